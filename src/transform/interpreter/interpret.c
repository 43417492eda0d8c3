/* Running the planned ops. Each op of the entry is a step, which also saves its results. An op
 * further in is a step only if it changes the IR, and a control op's own step comes after those. */
#include "transform/interpreter/run.h"

#include "sql/transform/interpreter/summary.sql.h"

int hold(Run *run, Capture *held, irdb_severity severity, Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    capture_begin(run->diagnostics, held);
    vdiagnose(run->diagnostics, severity, place, format, arguments);
    va_end(arguments);
    return capture_end(run->diagnostics, held, IRDB_OK);
}

int silence(Run *run, int status) {
    if (status != SILENCEABLE)
        return status;
    buffer_truncate(&run->held.items, 0);
    arena_reset(&run->held.text);
    return IRDB_OK;
}

int fail_at_payload(Run *run, int64_t op, const char *note) {
    Place place = NOWHERE;
    TRY(ir_op_place(run->ir, op, &place));
    diagnose(run->diagnostics, IRDB_NOTE, place, "%s", note);
    return IRDB_ERROR;
}

Scope scope_enter(Run *run, bool is_isolated) {
    Scope scope = {run->live.length, run->scope};
    run->scope = is_isolated ? BUFFER_COUNT(&run->live, Handle *) : run->scope;
    return scope;
}

void scope_leave(Run *run, Scope scope) {
    buffer_truncate(&run->live, scope.live_length);
    run->scope = scope.outer;
}

int run_define(Run *run, Handle *handle) {
    TRY(handle_check_type(run, handle));
    BUFFER_PUSH(&run->live, Handle *, handle);
    return buffer_status(&run->live);
}

static bool is_definite(int status) {
    return status != IRDB_OK && status != SILENCEABLE;
}

/* Runs the op, and defines its results unless it fails definitely. */
static int apply(Run *run, PlannedOp *planned) {
    TRY(db_check_interrupt(run->db));
    if (!planned->definition && !planned->foreign)
        return FAIL(run->diagnostics, planned_place(planned), "'%s' is not a transform op",
                    planned->op->name->text);
    for (int i = 0; i < planned->op->result_count; i++)
        TRY(handle_reset(run, planned->results[i]));
    int outcome = consume_inputs(run, planned);
    if (outcome == IRDB_OK)
        outcome = planned->definition ? program_run(run, planned) : DELEGATED;
    if (outcome == DELEGATED)
        outcome = foreign_run(run, planned);
    for (int i = 0; !is_definite(outcome) && i < planned->op->result_count; i++) {
        if (planned->control && outcome == SILENCEABLE && planned->control != CONTROL_FOREACH_MATCH)
            TRY(handle_reset(run, planned->results[i]));
        TRY(run_define(run, planned->results[i]));
    }
    return outcome;
}

/* ---- Steps ---- */

static int describe(Run *run, PlannedOp *planned, unsigned flags, Step *step) {
    TRY(record_text(run, planned));
    *step = (Step){.kind = "transform",
                   .name = planned->op->name->text,
                   .source = planned_place(planned),
                   .text = planned->text,
                   .unit = run->unit,
                   .flags = flags};
    return IRDB_OK;
}

static int begin_step(Run *run, PlannedOp *planned, unsigned flags) {
    Step step;
    TRY(describe(run, planned,
                 flags | (planned->definition && planned->definition->is_raw ? STEP_RAW : 0U),
                 &step));
    return step_begin(&run->command, &step);
}

/* A silenceable failure keeps what it changed, as in MLIR. */
static int end_step(Run *run, int outcome) {
    int status = step_end(&run->command, is_definite(outcome) ? outcome : IRDB_OK);
    run->is_failure_logged |= status != IRDB_OK;
    TRY(status);
    if (run->command.erased_something && !run->is_ending)
        TRY(handles_note_erasures(run));
    return outcome;
}

/* Makes the log name this op as the one that failed, unless it already names one. */
static int blame(Run *run, PlannedOp *planned, int status) {
    if (!is_definite(status) || run->is_failure_logged)
        return status;
    Step attempt;
    run->is_failure_logged = true;
    TRY(describe(run, planned, 0, &attempt));
    TRY(command_blame(&run->command, &attempt));
    return status;
}

/* Whether the op is all built-in SQL, none of which reads the history, or only runs other ops. */
static bool ignores_history(const PlannedOp *planned) {
    const OpFile *definition = planned->definition;
    if (!definition || !definition->is_built_in || definition->may_delegate)
        return false;
    for (int i = 0; !planned->control && i < definition->instruction_count; i++) {
        if (definition->instructions[i].directive == DO_RUN)
            return false;
    }
    return true;
}

int run_planned(Run *run, PlannedOp *planned) {
    bool is_light = ignores_history(planned);
    if (!is_light)
        TRY(steps_settle(&run->command));
    if (!planned_edits(planned))
        return blame(run, planned, apply(run, planned));
    TRY(begin_step(run, planned,
                   STEP_IF_CHANGED | STEP_OWNS_HANDLES | (is_light ? STEP_LIGHT : 0U)));
    return end_step(run, apply(run, planned));
}

/* ---- The entry ---- */

/* Only the entry point can still silence a failure. */
static int settle(Run *run, int outcome) {
    if (outcome != SILENCEABLE || run->suppresses)
        return silence(run, outcome);
    capture_replay(run->diagnostics, &run->held);
    return IRDB_ERROR;
}

static int save(Run *run, const PlannedOp *planned, int outcome, bool tracks) {
    TRY(settle(run, outcome));
    TRY(saved_update(run, planned, tracks));
    return record_for_replay(run, planned, outcome == SILENCEABLE);
}

static int run_top_control(Run *run, PlannedOp *planned) {
    int64_t epoch = run->epoch;
    int outcome = run_planned(run, planned);
    if (is_definite(outcome))
        return outcome;
    TRY(begin_step(run, planned, STEP_OWNS_HANDLES));
    return end_step(run, save(run, planned, outcome, run->epoch != epoch));
}

static int run_top(Run *run, PlannedOp *planned) {
    run->consumed_unit = false;
    if (!planned->control) {
        run->is_ending = !planned->next && !planned->op->result_count;
        TRY(begin_step(run, planned, 0));
        return end_step(run, save(run, planned, apply(run, planned), false));
    }
    if (!(run->command.flags & COMMAND_KEEP))
        return run_top_control(run, planned);
    /* A failed script can keep only the top-level ops that ran to their end. */
    TRY(db_savepoint(run->db));
    return db_savepoint_end(run->db, run_top_control(run, planned));
}

static int summarize(Run *run, const PlannedOp *planned, int64_t first_step, Buffer *summary) {
    buffer_printf(summary, "step %lld %s", (long long)run->command.step_id,
                  planned->op->name->text);
    size_t bare_length = summary->length;
    buffer_puts(summary, ": ");
    if (planned->rewritten)
        buffer_printf(summary, "%lld match%s; ", (long long)planned->rewritten,
                      planned->rewritten == 1 ? "" : "es");
    TRY(db_text(run->db, &SQL_SUMMARIZE_CHANGES, ARGS(first_step), summary));
    for (int i = 0; i < planned->op->result_count; i++) {
        Handle *result = planned->results[i];
        int64_t size = 0;
        if (!result->name)
            continue;
        TRY(handle_size(run, result, &size));
        buffer_printf(summary, "%s%%%s holds %lld %s%s",
                      summary->length > bare_length + 2 ? "; " : "", result->name, (long long)size,
                      HANDLE_KINDS[result->kind], size == 1 ? "" : "s");
        if (names_root(result->name))
            buffer_puts(summary, ", and is not saved");
    }
    if (summary->length == bare_length + 2)
        buffer_truncate(summary, bare_length);
    buffer_putc(summary, '\n');
    return buffer_status(summary);
}

int run_entry(Run *run, Buffer *summary) {
    TRY(handle_write(run, run->root, &(Item){.id = run->unit}, 1));
    TRY(run_define(run, run->root));
    if (run->root_consumer)
        run->root->invalidation = (Invalidation){
            .cause = EARLIER_COMMAND, .step = run->root_consumer, .ancestor = run->unit};
    int64_t first_step = run->command.first_step;
    for (PlannedOp *planned = run->entry->first; planned; planned = planned->next) {
        TRY(run_top(run, planned));
        if (summary)
            TRY(summarize(run, planned, first_step, summary));
        first_step = run->command.step_id + 1;
    }
    return IRDB_OK;
}
