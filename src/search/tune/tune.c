/* A tuning from start to end: check it, pick variants, build and measure them, and rank them. */
#include "search/tune/private.h"

#include "base/limits.h"
#include "bridge/tool/tool.h"
#include "search/run/runner.h"
#include "sql/search/tune/tune.sql.h"

#include <inttypes.h>
#include <sys/stat.h>

enum {
    VARIANTS_IN_BATCH = 16, /* are built before any of them is measured */
    SAMPLED_PART = 3        /* a search spreads one in this many of its variants evenly */
};

int tuner_store(Tuner *tuner, const Sql *sql, Args args) {
    Db *db = &tuner->ir->db;
    /* What is done by now is kept, even if Ctrl-C has just come. */
    volatile sig_atomic_t *interrupted = db->interrupted;
    db->interrupted = NULL;
    Command command;
    int status = command_begin(&command, tuner->ir, COMMAND_UNLOGGED | COMMAND_STAYS);
    if (status == IRDB_OK)
        status = db_run(db, sql, args);
    status = command_end(&command, status);
    db->interrupted = interrupted;
    return status;
}

Query tuner_rank(Tuner *tuner) {
    const irdb_command *command = &tuner->tuning->command;
    return db_query(&tuner->ir->db, &SQL_RANKING,
                    ARGS(tuner->built->data, command->text, command->timeout));
}

/* ---- Before anything runs ---- */

static int check_settings(Tuner *tuner) {
    const irdb_tuning *tuning = tuner->tuning;
    Diagnostics *diagnostics = tuner->ir->diagnostics;
    struct stat about;
    if (!tuning->script || !strcmp(tuning->script, "-") ||
        (!stat(tuning->script, &about) && !S_ISREG(about.st_mode)))
        return FAIL_WITH(IRDB_MISUSE, diagnostics, NOWHERE,
                         "the script must be a regular file, as it is read for each variant");
    if (tuning->repeat < 0 || tuning->repeat > LIMIT_REPEATS)
        return FAIL_WITH(IRDB_MISUSE, diagnostics, NOWHERE,
                         "the number of runs of a variant must be from 1 to %d", LIMIT_REPEATS);
    if (tuning->budget < 0 || tuning->budget > LIMIT_VARIANTS)
        return FAIL_WITH(IRDB_MISUSE, diagnostics, NOWHERE, "the budget must be from 1 to %d",
                         LIMIT_VARIANTS);
    return run_trials(&tuner->ir->db, &tuning->command, NULL, 0);
}

static int survey(Tuner *tuner) {
    const irdb_tuning *tuning = tuner->tuning;
    Ir *ir = tuner->ir;
    if (ir->target.session && !ir->target.is_fork)
        TRY(timeline_session(ir, ir->target.session, &tuner->start));
    else
        TRY(timeline_head(ir, &tuner->start));
    if (tuning->step)
        TRY(timeline_find(ir, tuning->step, &tuner->start));
    TRY(axes_find(tuner));
    int64_t size = axes_size(tuner);
    tuner->goal = tuning->budget && tuning->budget < size ? tuning->budget : size;
    if (tuner->goal > LIMIT_VARIANTS)
        return FAIL(ir->diagnostics, NOWHERE,
                    "there are more variants than the limit of %d; --budget N searches among them",
                    LIMIT_VARIANTS);
    return tuning->starts_over ? db_run(&ir->db, &SQL_MAKE_STALE, ARGS(tuner->start.state))
                               : IRDB_OK;
}

/* As a command, so that an outdated file is upgraded and another client's edit is a step. */
static int prepare(Tuner *tuner) {
    TRY(check_settings(tuner));
    Command command;
    int status = command_begin(&command, tuner->ir, COMMAND_UNLOGGED | COMMAND_STAYS);
    return command_end(&command, status == IRDB_OK ? survey(tuner) : status);
}

/* ---- Trying variants ---- */

/* Builds and measures those that were picked, from `first` on. */
static int try_picked(Tuner *tuner, size_t first) {
    size_t jobs = (size_t)tuner->tuning->command.jobs;
    size_t most = jobs > VARIANTS_IN_BATCH ? jobs : VARIANTS_IN_BATCH;
    for (; first < tried_count(tuner); first += most) {
        Variant **batch = tried_variants(tuner) + first;
        size_t count = tried_count(tuner) - first < most ? tried_count(tuner) - first : most;
        for (size_t i = 0; i < count; i++)
            TRY(variant_build(tuner, batch[i]));
        TRY(variants_measure(tuner, batch, count));
    }
    return IRDB_OK;
}

static int search(Tuner *tuner) {
    if (tuner->goal == axes_size(tuner))
        TRY(pick_all(tuner));
    else
        TRY(pick_sample(tuner, (int)(tuner->goal + SAMPLED_PART - 1) / SAMPLED_PART));
    int jobs = tuner->tuning->command.jobs ? tuner->tuning->command.jobs : 1;
    for (size_t first = 0; first < tried_count(tuner);) {
        TRY(try_picked(tuner, first));
        first = tried_count(tuner);
        int64_t left = tuner->goal - (int64_t)first;
        if (left)
            TRY(pick_neighbours(tuner, left < jobs ? left : jobs));
    }
    return IRDB_OK;
}

/* ---- The outcome ---- */

static int conclude(Tuner *tuner, Ranking *ranking) {
    const irdb_command *command = &tuner->tuning->command;
    Diagnostics *diagnostics = tuner->ir->diagnostics;
    int64_t is_wall_time = false;
    Query query = tuner_rank(tuner);
    ranking->has_best = query_next(&query) && !query_is_null(&query, RANKING_RANK);
    bool has_one_run = ranking->has_best && query_integer(&query, RANKING_RUNS) == 1;
    TRY(query_end(&query));
    TRY(db_integer(&tuner->ir->db, &SQL_IS_WALL_TIME, ARGS(tuner->built->data, command->text),
                   &is_wall_time));
    if (tuner->runs_reused)
        diagnose(diagnostics, IRDB_REMARK, NOWHERE,
                 "%" PRId64 " of the %" PRId64 " runs were made earlier; --again starts over",
                 tuner->runs_reused, tuner->runs_reused + tuner->runs_done);
    if (is_wall_time)
        diagnose(diagnostics, IRDB_REMARK, NOWHERE,
                 "the measure is wall time in seconds, as the command's last line does not have "
                 "exactly one number");
    if (has_one_run && tuner->goal > 1)
        diagnose(diagnostics, IRDB_REMARK, NOWHERE,
                 "one run of each says nothing about noise; --repeat N adds more");
    const char *text = command->text;
    *ranking = (Ranking){
        .sql = SQL_RANKING.text,
        .parameters = {{"variants",
                        {IRDB_TEXT, .bytes = tuner->built->data, .length = tuner->built->length}},
                       {"command", {IRDB_TEXT, .bytes = text, .length = strlen(text)}},
                       {"timeout", {IRDB_REAL, .real = command->timeout}}},
        .has_best = ranking->has_best,
        .variants = ranking->variants};
    return IRDB_OK;
}

static int run_tuner(Tuner *tuner, Ranking *ranking) {
    buffer_puts(tuner->built, "[]");
    TRY(buffer_status(tuner->built));
    TRY(prepare(tuner));
    int status = search(tuner);
    if (status == IRDB_INTERRUPTED)
        diagnose(tuner->ir->diagnostics, IRDB_NOTE, NOWHERE,
                 "what was measured is kept, and the same command%s goes on from here",
                 tuner->tuning->starts_over ? " without --again" : "");
    TRY(status);
    return conclude(tuner, ranking);
}

int tune(Transformer *transformer, const Application *application, const irdb_tuning *tuning,
         Ranking *ranking) {
    Tuner tuner = {.transformer = transformer,
                   .ir = transformer->ir,
                   .tuning = tuning,
                   .application = *application,
                   .built = &ranking->variants};
    /* Each variant has the tool read the same script, and name the effects of the same ops. */
    ToolAnswers answers = {0};
    transformer->tool->answers = &answers;
    int status = run_tuner(&tuner, ranking);
    transformer->tool->answers = NULL;
    tool_answers_free(&answers);
    buffer_free(&tuner.axes);
    buffer_free(&tuner.tried);
    map_free(&tuner.by_choices);
    idmap_free(&tuner.prefixes);
    arena_free(&tuner.arena);
    return status;
}
