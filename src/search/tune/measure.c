/* Running the command on variants. No lock is held and irdb does nothing else while it runs, and
 * a run is stored as soon as it and those beside it have ended. */
#include "search/tune/private.h"

#include "history/past.h"
#include "ir/store/export.h"
#include "search/run/runner.h"
#include "sql/search/tune/measure.sql.h"

#include <math.h>

enum { UNFINISHED = -1 }; /* the code of a trial that has not ended by itself */

/* Runs that go on at the same time. */
typedef struct Group {
    Tuner *tuner;
    size_t count;
    Variant *variants[MOST_JOBS];
    Buffer texts[MOST_JOBS];
    Trial trials[MOST_JOBS];
} Group;

static int export_from(Ir *past, const char *unit_name, int64_t step, Buffer *text) {
    Moment moment;
    int64_t unit = 0;
    TRY(timeline_moment(past, step, &moment));
    TRY(past_go(past, moment.state));
    TRY(ir_find_unit(past, unit_name, &unit));
    int status = ir_export(past, unit, &(PrintOptions){0}, buffer_write, text);
    return text->failed ? IRDB_NOMEM : status;
}

static int export_variant(Tuner *tuner, const Variant *variant, Buffer *text) {
    Ir past = {0};
    TRY(db_savepoint(&tuner->ir->db));
    int64_t next = 0;
    int status = timeline_next_step(tuner->ir, &next); /* takes the read lock */
    if (status == IRDB_OK)
        status = past_open(tuner->ir, tuner->ir->diagnostics, &past);
    if (status == IRDB_OK)
        status = export_from(&past, tuner->application.unit_name, variant->step, text);
    ir_close(&past);
    return db_savepoint_end(&tuner->ir->db, status);
}

/* ---- One run ---- */

static const char *describe_failure(Arena *arena, const Trial *trial) {
    if (trial->ending == ENDING_TIMED_OUT)
        return arena_printf(arena, "the command timed out after %g s", trial->seconds);
    if (trial->ending == ENDING_CRASHED)
        return arena_printf(arena, "the command crashed: %s", strsignal(trial->code));
    if (trial->code)
        return arena_printf(arena, "the command exits with status %d", trial->code);
    return "the measure is not a finite number";
}

static int store_run(Tuner *tuner, Variant *variant, Trial *trial) {
    Diagnostics *diagnostics = tuner->ir->diagnostics;
    if (trial->ending == ENDING_MISSING) {
        trial_explain(diagnostics, IRDB_FAILURE, trial, variant->params);
        return IRDB_ERROR;
    }
    double measure = 0;
    bool is_wall_time = !output_take_measure(&trial->printed, &measure);
    if (is_wall_time)
        measure = trial->seconds;
    const char *error = NULL;
    if (!trial_holds(trial) || !isfinite(measure)) {
        if (!(error = describe_failure(&tuner->arena, trial)))
            return IRDB_NOMEM;
        if (trial_holds(trial))
            diagnose(diagnostics, IRDB_WARNING, NOWHERE, "%s on %s", error, variant->params);
        else
            trial_explain(diagnostics, IRDB_WARNING, trial, variant->params);
    }
    /* Well inside what the runner keeps, so that the measure's length can't move the cut. */
    size_t length = trial->printed.length;
    size_t kept = length < KEPT_OUTPUT_BYTES / 2 ? length : KEPT_OUTPUT_BYTES / 2;
    variant->has_failed |= error != NULL;
    variant->runs += !error;
    tuner->runs_done++;
    return tuner_store(
        tuner, &SQL_ADD_RUN,
        ARGS(variant->id, tuner->tuning->command.text, error ? NULL_ARG : arg_real(measure),
             is_wall_time, arg_bytes(buffer_text(&trial->printed) + length - kept, kept), error,
             trial->ending == ENDING_TIMED_OUT ? arg_real(trial->seconds) : NULL_ARG));
}

/* ---- Groups ---- */

static void empty_group(Group *group) {
    for (size_t i = 0; i < group->count; i++) {
        buffer_free(&group->texts[i]);
        trial_free(&group->trials[i]);
    }
    group->count = 0;
}

static int run_group(Group *group) {
    Tuner *tuner = group->tuner;
    const irdb_tuning *tuning = tuner->tuning;
    if (!group->count)
        return IRDB_OK;
    if (tuning->progress)
        tuning->progress(tuning->context, group->variants[0]->params,
                         tuner->runs_done + tuner->runs_reused, tuner->goal * wanted_runs(tuner));
    int status = run_trials(&tuner->ir->db, &tuning->command, group->trials, group->count);
    TRY(status == IRDB_INTERRUPTED ? IRDB_OK : status);
    for (size_t i = 0; i < group->count; i++) {
        Trial *trial = &group->trials[i];
        if (trial->code != UNFINISHED || trial->ending == ENDING_TIMED_OUT)
            TRY(store_run(tuner, group->variants[i], trial));
    }
    empty_group(group);
    return status;
}

static int add_to_group(Group *group, Variant *variant) {
    size_t index = group->count++;
    group->variants[index] = variant;
    group->trials[index] =
        (Trial){.ir = &group->texts[index], .keeps_output = true, .code = UNFINISHED};
    TRY(export_variant(group->tuner, variant, &group->texts[index]));
    return (int)group->count < group->tuner->tuning->command.jobs ? IRDB_OK : run_group(group);
}

static int count_earlier_runs(Tuner *tuner, Variant *variant) {
    const irdb_command *command = &tuner->tuning->command;
    int64_t counts[2] = {0};
    TRY(db_integers(&tuner->ir->db, &SQL_COUNT_RUNS,
                    ARGS(variant->id, command->text, command->timeout), counts, COUNT_OF(counts)));
    variant->runs = counts[0];
    variant->has_failed |= counts[1] > 0;
    tuner->runs_reused += counts[0] + counts[1];
    return IRDB_OK;
}

/* The variants take turns, so that a slow spell of the machine doesn't fall on one alone. */
static int run_rounds(Group *group, Variant *const *variants, size_t count) {
    for (size_t i = 0; i < count; i++)
        TRY(count_earlier_runs(group->tuner, variants[i]));
    for (int round = 0; round < wanted_runs(group->tuner); round++)
        for (size_t i = 0; i < count; i++)
            if (!variants[i]->has_failed && variants[i]->runs <= round)
                TRY(add_to_group(group, variants[i]));
    return run_group(group);
}

int variants_measure(Tuner *tuner, Variant *const *variants, size_t count) {
    Arena arena = {0};
    Group *group = ARENA_NEW(&arena, Group);
    if (!group)
        return IRDB_NOMEM;
    group->tuner = tuner;
    int status = run_rounds(group, variants, count);
    empty_group(group);
    arena_free(&arena);
    return status;
}
