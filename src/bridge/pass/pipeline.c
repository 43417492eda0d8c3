/* Choosing how a pipeline is run, and the plain way: a run of the tool for each step. */
#include "bridge/pass/private.h"
#include "bridge/tool/tags.h"

#include "sql/bridge/pass/pipeline.sql.h"

Exchange pipeline_exchange(const Pipeline *pipeline) {
    return (Exchange){.tool = pipeline->tool,
                      .ir = pipeline->command->ir,
                      .root = pipeline->root,
                      .reads_locations = true};
}

int pipeline_begin_step(Pipeline *pipeline, Passes passes) {
    Step step = {.kind = "pass",
                 .name = passes.count == 1 ? passes.items->name : "pipeline",
                 .unit = pipeline->root,
                 .flags = STEP_TOLERANT};
    TRY(tool_engine(pipeline->tool, &step.engine));
    TRY(pipeline_describe(pipeline, passes, &step.text));
    return step_begin(pipeline->command, &step);
}

int pipeline_start_passes(Pipeline *pipeline, Passes passes, const char *const *between,
                          Exchange *exchange, ToolRun *run) {
    const char **flags = ARENA_ARRAY(&pipeline->arena, const char *, 2);
    const char **twin_flags = ARENA_ARRAY(&pipeline->arena, const char *, 3);
    if (!flags || !twin_flags || !(flags[0] = pipeline_flag(pipeline, passes, NULL)) ||
        !(twin_flags[0] = pipeline_flag(pipeline, passes, between)))
        return IRDB_NOMEM;
    twin_flags[1] = "--verify-each=false"; /* the run without tags does the verifying */
    tool_run_free(run);
    run->flags = flags;
    return exchange_start(exchange, run, twin_flags);
}

/* Leaves a failure of the passes to the caller. */
static int finish_nesting(Pipeline *pipeline, Passes passes, const char *const *between,
                          Exchange *exchange, ToolRun *run, Messages *messages) {
    for (;;) {
        bool has_nested;
        TRY(exchange_finish(exchange, run, messages));
        TRY(pipeline_nest(pipeline, passes, run, &has_nested));
        if (!has_nested)
            return IRDB_OK;
        TRY(pipeline_start_passes(pipeline, passes, between, exchange, run));
    }
}

int pipeline_pass_on(const Pipeline *pipeline, const ToolRun *run) {
    return tags_pass_on(&run->printed, pipeline->source.diagnostics, pipeline->print,
                        pipeline->print_context);
}

int pipeline_finish_passes(Pipeline *pipeline, Passes passes, const char *const *between,
                           Exchange *exchange, ToolRun *run) {
    Messages messages;
    TRY(finish_nesting(pipeline, passes, between, exchange, run, &messages));
    return messages_conclude(pipeline->tool, run, messages);
}

/* ---- One step ---- */

/* Passes that are all nested in one kind of op see only the ops of that kind. */
static int choose_focus(Passes passes, Exchange *exchange) {
    const char *anchors = passes.items->anchors;
    size_t length = strcspn(anchors, "(");
    for (size_t i = 0; i < passes.count; i++)
        if (!passes.items[i].depth || strncmp(passes.items[i].anchors, anchors, length + 1) != 0)
            return IRDB_OK;
    const char *name = arena_text(&exchange->arena, anchors, length);
    return name ? db_ids(&exchange->ir->db, &SQL_ANCHORED_OPS, ARGS(exchange->root, name),
                         &exchange->focus)
                : IRDB_NOMEM;
}

static int exchange_unit(Pipeline *pipeline, Passes passes, Exchange *exchange, ToolRun *run) {
    Messages messages;
    TRY(exchange_begin(exchange));
    TRY(pipeline_start_passes(pipeline, passes, NULL, exchange, run));
    TRY(finish_nesting(pipeline, passes, NULL, exchange, run, &messages));
    TRY(pipeline_describe(pipeline, passes, &pipeline->command->step.text));
    /* An excerpt may have failed for want of the rest. */
    exchange->needs_whole = exchange->is_excerpt && run->exit_status;
    if (!run->exit_status) {
        TRY(exchange_receive(exchange, run));
        TRY(exchange_check_fit(exchange, run));
    }
    if (exchange->needs_whole)
        return IRDB_OK;
    TRY(messages_conclude(pipeline->tool, run, messages));
    TRY(pipeline_pass_on(pipeline, run));
    return exchange_merge(exchange);
}

static int make_change(Pipeline *pipeline, Passes passes, bool may_focus) {
    Exchange exchange = pipeline_exchange(pipeline);
    ToolRun run = {0};
    int status = may_focus ? choose_focus(passes, &exchange) : IRDB_OK;
    if (status == IRDB_OK)
        status = exchange_unit(pipeline, passes, &exchange, &run);
    bool needs_whole = status == IRDB_OK && exchange.needs_whole;
    tool_run_free(&run);
    exchange_free(&exchange);
    return needs_whole ? make_change(pipeline, passes, false) : status;
}

static int run_as_step(Pipeline *pipeline, Passes passes) {
    TRY(pipeline_begin_step(pipeline, passes));
    return step_end(pipeline->command, make_change(pipeline, passes, true));
}

/* ---- The whole ---- */

static int check_tool(Pipeline *pipeline, Passes all) {
    bool exists = false;
    TRY(tool_exists(pipeline->tool, &exists));
    if (!exists)
        return FAIL(
            pipeline->source.diagnostics, NOWHERE,
            "passes run in an opt tool, and there is none; name one with --opt or IRDB_OPT");
    Step attempt = {.kind = "pass",
                    .name = all.items->name,
                    .text = all.items->call,
                    .engine = tool_name(pipeline->tool),
                    .unit = pipeline->root};
    int status = tool_engine(pipeline->tool, &attempt.engine);
    if (status != IRDB_OK)
        TRY(command_blame(pipeline->command, &attempt));
    return status == IRDB_OK ? tool_warn_if_other(pipeline->tool, pipeline->root) : status;
}

static int run_pipeline(Pipeline *pipeline, const char *text, unsigned flags) {
    TRY(source_from_text(&pipeline->source, pipeline->command->ir->diagnostics, "<pipeline>", text,
                         strlen(text)));
    TRY(pipeline_read(pipeline));
    Passes all = pipeline_passes(pipeline);
    TRY(check_tool(pipeline, all));
    if (flags & IRDB_PASS_ONE_STEP)
        return run_as_step(pipeline, all);
    bool is_done = false;
    if (all.count > 1 && !(flags & IRDB_PASS_BY_PATTERN))
        TRY(run_with_snapshots(pipeline, &is_done));
    for (Pass *pass = all.items; !is_done && pass < all.items + all.count; pass++)
        TRY(flags & IRDB_PASS_BY_PATTERN ? run_by_pattern(pipeline, pass)
                                         : run_as_step(pipeline, (Passes){pass, 1}));
    return IRDB_OK;
}

int pipeline_run(OptTool *tool, Command *command, int64_t root, const char *text, unsigned flags,
                 irdb_write_fn *print, void *print_context) {
    Pipeline pipeline = {.tool = tool,
                         .command = command,
                         .root = root,
                         .print = print,
                         .print_context = print_context};
    int status = run_pipeline(&pipeline, text, flags);
    source_close(&pipeline.source);
    buffer_free(&pipeline.passes);
    arena_free(&pipeline.arena);
    return status;
}
