/* A step for each rewrite pattern that applied.
 *
 * A stock tool can list the patterns that it tries, but not which of them applied. It can also be
 * told to skip all tries after the Nth, which gives "version N" of the pass. Where two versions
 * differ, a try between them applied, and halving the range finds it. */
#include "base/limits.h"
#include "bridge/pass/private.h"

#include <stdio.h>

typedef struct Search {
    Pipeline *pipeline;
    Passes pass;
    Exchange exchange; /* its runs have tags */
    Exchange plain;    /* for the true result */
    ToolRun result;
    const char *flag; /* that runs the pass */
    Buffer tries;     /* of Try */
    size_t runs_left;
    size_t lumps; /* steps that stand for several tries, as the runs were used up */
    CarriedTags carried;
} Search;

/* What the pass makes of the IR if it may make only the first `tries`. */
typedef struct Version {
    size_t tries;
    ToolRun run; /* it fails if the pass cannot do without the rest, as a full conversion can't */
} Version;

static bool exists(const Version *version) {
    return version->run.output.length > 0;
}

static bool are_same(const Version *first, const Version *second) {
    return exists(first) && exists(second) &&
           !strcmp(first->run.output.text, second->run.output.text);
}

/* ---- Runs ---- */

/* A pass that is cut short may crash, which is no fault of the tool's. */
static int make_version(Search *search, Version *version) {
    char counter[sizeof "--mlir-debug-counter=apply-pattern-skip=0,apply-pattern-count=" + 20];
    snprintf(counter, sizeof counter,
             "--mlir-debug-counter=apply-pattern-skip=0,apply-pattern-count=%zu", version->tries);
    version->run.flags =
        (const char *const[]){search->flag, "--mlir-disable-threading", counter, NULL};
    search->runs_left -= search->runs_left > 0;
    Diagnostics *diagnostics = search->exchange.ir->diagnostics;
    Capture said = {0};
    Messages messages;
    capture_begin(diagnostics, &said);
    int status =
        capture_end(diagnostics, &said, exchange_run(&search->exchange, &version->run, &messages));
    capture_close(diagnostics, &said, !version->run.has_crashed);
    if (version->run.has_crashed)
        tool_run_forget(&version->run);
    return status == IRDB_ERROR && version->run.has_crashed ? IRDB_OK : status;
}

static int list_tries(Search *search) {
    ToolRun run = {.flags = (const char *const[]){search->flag, "--mlir-disable-threading",
                                                  "--log-actions-to=-", NULL}};
    Messages messages;
    int status = exchange_run(&search->exchange, &run, &messages);
    if (status == IRDB_OK && run.exit_status)
        status = messages_conclude(search->pipeline->tool, &run, messages);
    if (status == IRDB_OK)
        status = tries_read(run.printed.text, &search->pipeline->arena, &search->tries);
    tool_run_free(&run);
    return status;
}

/* ---- Steps ---- */

static int merge_revision(Search *search, Exchange *exchange) {
    TRY(carried_tags_translate(&search->carried, &exchange->revision));
    TRY(exchange_merge(exchange));
    return carried_tags_update(&search->carried);
}

static int merge_version(Search *search, const Version *version) {
    TRY(exchange_receive(&search->exchange, &version->run));
    TRY(merge_revision(search, &search->exchange));
    return exchange_advance(&search->exchange);
}

/* Without a try, the step is named after the pass. */
static int begin_pattern_step(Search *search, const Try *try) {
    Pipeline *pipeline = search->pipeline;
    const char *pass = search->pass.items->name;
    Step step = {.kind = "pattern",
                 .name = try ? try->name : pass,
                 .text = try ? arena_printf(&pipeline->arena, "%s on %s, in %s", try->full_name,
                                            try->op_name, pass)
                             : arena_printf(&pipeline->arena, "several patterns, in %s", pass),
                 .unit = pipeline->root,
                 .flags = STEP_TOLERANT | STEP_IF_CHANGED};
    TRY(tool_engine(pipeline->tool, &step.engine));
    return step.text ? step_begin(pipeline->command, &step) : IRDB_NOMEM;
}

/* The tables hold `low`. Makes the steps that lead to `high`. Both exist. */
static int search_between(Search *search, const Version *low, const Version *high) {
    if (are_same(low, high))
        return IRDB_OK;
    bool is_one_try = high->tries == low->tries + 1;
    Version middle = {.tries = low->tries + (high->tries - low->tries) / 2};
    int status = is_one_try || !search->runs_left ? IRDB_OK : make_version(search, &middle);
    if (status == IRDB_OK && exists(&middle)) {
        status = search_between(search, low, &middle);
        if (status == IRDB_OK)
            status = search_between(search, &middle, high);
    } else if (status == IRDB_OK) {
        search->lumps += !is_one_try;
        status = begin_pattern_step(
            search, is_one_try ? &BUFFER_ITEMS(&search->tries, Try)[low->tries] : NULL);
        if (status == IRDB_OK)
            status = step_end(search->pipeline->command, merge_version(search, high));
    }
    tool_run_free(&middle.run);
    return status;
}

/* Where tags have misled the pass, the true result differs from the last version. */
static int merge_result(Search *search) {
    TRY(exchange_advance(&search->plain));
    TRY(exchange_receive(&search->plain, &search->result));
    return merge_revision(search, &search->plain);
}

static void warn(const Search *search, const char *what) {
    diagnose(search->exchange.ir->diagnostics, IRDB_WARNING, NOWHERE, "'%s' %s",
             search->pass.items->name, what);
}

/* The step of the pass has what it does with no pattern, or else all that it does. */
static int begin_pass(Search *search, Version *first, Version *last) {
    Pipeline *pipeline = search->pipeline;
    TRY(exchange_begin(&search->plain));
    TRY(pipeline_start_passes(pipeline, search->pass, NULL, &search->plain, &search->result));
    TRY(pipeline_finish_passes(pipeline, search->pass, NULL, &search->plain, &search->result));
    TRY(pipeline_describe(pipeline, search->pass, &pipeline->command->step.text));
    TRY(pipeline_pass_on(pipeline, &search->result));
    if (!(search->flag = pipeline_flag(pipeline, search->pass, NULL)))
        return IRDB_NOMEM;
    TRY(exchange_begin(&search->exchange));
    search->runs_left = MEGABYTES(LIMIT_PATTERN_MEGABYTES) / exchange_size(&search->exchange);
    if (search->runs_left > LIMIT_PATTERN_RUNS)
        search->runs_left = LIMIT_PATTERN_RUNS;
    TRY(list_tries(search));
    last->tries = BUFFER_COUNT(&search->tries, Try);
    if (last->tries)
        TRY(make_version(search, first));
    if (exists(first))
        TRY(make_version(search, last));
    if (exists(last))
        return merge_version(search, first);
    if (last->tries)
        warn(search, "is one step: it fails unless all its patterns apply");
    return merge_result(search);
}

static int run_search(Search *search, Version *first, Version *last) {
    Command *command = search->pipeline->command;
    TRY(pipeline_begin_step(search->pipeline, search->pass));
    TRY(step_end(command, begin_pass(search, first, last)));
    if (!exists(last))
        return IRDB_OK;
    TRY(search_between(search, first, last));
    if (search->lumps)
        warn(search, search->runs_left
                         ? "has steps of several patterns, between which it cannot be stopped"
                         : "has steps of several patterns, as the search reached its limit; "
                           "`irdb extract` gives a smaller piece to try");
    TRY(begin_pattern_step(search, NULL));
    return step_end(command, merge_result(search));
}

int run_by_pattern(Pipeline *pipeline, Pass *pass) {
    Search search = {.pipeline = pipeline,
                     .pass = {pass, 1},
                     .exchange = pipeline_exchange(pipeline),
                     .plain = pipeline_exchange(pipeline)};
    search.exchange.reads_locations = false;
    Version first = {0};
    Version last = {0};
    int status = run_search(&search, &first, &last);
    tool_run_free(&first.run);
    tool_run_free(&last.run);
    tool_run_free(&search.result);
    exchange_free(&search.exchange);
    exchange_free(&search.plain);
    buffer_free(&search.tries);
    carried_tags_free(&search.carried);
    return status;
}
