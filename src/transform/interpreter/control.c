/* sequence, include, foreach and alternatives. */
#include "transform/interpreter/run.h"

#include "sql/transform/interpreter/control.sql.h"

#include <stdlib.h>

/* Runs a body whose arguments are defined, up to the first failure that is not suppressed. */
static int run_body(Run *run, const Body *body, bool suppresses) {
    for (PlannedOp *planned = body->first; planned; planned = planned->next) {
        int outcome = run_planned(run, planned);
        TRY(suppresses ? silence(run, outcome) : outcome);
    }
    return IRDB_OK;
}

int bind_arguments(Run *run, const Body *body, int first, Handle *const *handles) {
    for (int i = first; i < body->argument_count; i++) {
        TRY(handle_copy(run, body->arguments[i], handles[i]));
        TRY(run_define(run, body->arguments[i]));
    }
    return IRDB_OK;
}

int forward(Run *run, Handle *to, Handle *from, size_t *count) {
    Buffer items = {0};
    int status = handle_read(run, from, &items);
    if (status == IRDB_OK)
        status = handle_append(run, to, BUFFER_ITEMS(&items, Item), BUFFER_COUNT(&items, Item));
    if (count)
        *count = BUFFER_COUNT(&items, Item);
    buffer_free(&items);
    return status;
}

/* Runs a body whose arguments are defined, and adds what it yields to the op's results. */
static int run_and_yield(Run *run, const PlannedOp *planned, const Body *body, bool suppresses) {
    TRY(run_body(run, body, suppresses));
    for (int i = 0; i < body->yield_count; i++)
        TRY(forward(run, planned->results[i], body->yields[i], NULL));
    return IRDB_OK;
}

/* With no operands, the body's one argument is the payload's root. */
static int bind_inputs(Run *run, const PlannedOp *planned, const Body *body) {
    if (planned->input_count || !body->argument_count)
        return bind_arguments(run, body, 0, planned->inputs);
    if (body->argument_count > 1)
        return FAIL(run->diagnostics, planned_place(planned),
                    "operation expects %d extra value bindings, but 0 were provided to the "
                    "interpreter",
                    body->argument_count - 1);
    TRY(handle_write(run, body->arguments[0], &(Item){.id = run->unit}, 1));
    return run_define(run, body->arguments[0]);
}

static int run_region(Run *run, const PlannedOp *planned, const Body *body, bool suppresses) {
    Scope scope = scope_enter(run, planned->control != CONTROL_SEQUENCE);
    int status = bind_inputs(run, planned, body);
    if (status == IRDB_OK)
        status = run_and_yield(run, planned, body, suppresses);
    scope_leave(run, scope);
    return status;
}

int run_sequence(RoutineCall *call) {
    return run_region(call->run, call->planned, &call->planned->bodies[0],
                      planned_suppresses(call->planned));
}

int run_include(RoutineCall *call) {
    const PlannedOp *callee = call->planned->callees[0];
    if (!callee->body_count)
        return fail_planned(call->run, call->planned, "unresolved external named sequence %s",
                            planned_attribute(call->planned, "target")->text);
    return run_region(call->run, call->planned, &callee->bodies[0],
                      planned_suppresses(call->planned));
}

/* ---- foreach ---- */

/* What the targets held at `epoch`, when the loop began. */
typedef struct Targets {
    Buffer *items;
    int64_t epoch;
} Targets;

/* An iteration is left out if an earlier one erased its op or value. */
static int run_iteration(Run *run, const PlannedOp *planned, const Targets *targets, size_t index) {
    const Body *body = &planned->bodies[0];
    for (int i = 0; i < body->argument_count; i++) {
        Handle *argument = body->arguments[i];
        int64_t size = 1;
        TRY(handle_write(run, argument, BUFFER_ITEMS(&targets->items[i], Item) + index, 1));
        argument->epoch = targets->epoch;
        if (argument->epoch != run->epoch)
            TRY(handle_size(run, argument, &size));
        if (!size)
            return IRDB_OK;
        TRY(run_define(run, argument));
    }
    return run_and_yield(run, planned, body, false);
}

static int iterate(RoutineCall *call, const Targets *targets) {
    const PlannedOp *planned = call->planned;
    size_t count = 0;
    for (int i = 0; i < planned->input_count; i++) {
        TRY(handle_read(call->run, planned->inputs[i], &targets->items[i]));
        size_t size = BUFFER_COUNT(&targets->items[i], Item);
        if (i > 0 && size != count && !planned_attribute(planned, "with_zip_shortest"))
            return call_fail_silenceably(
                call,
                "prior targets' payload size (%zu) differs from payload size (%zu) of target %%%s",
                count, size, planned->inputs[i]->name ? planned->inputs[i]->name : "?");
        count = i == 0 || size < count ? size : count;
    }
    for (size_t i = 0; i < count; i++) {
        Scope scope = scope_enter(call->run, false);
        int status = run_iteration(call->run, planned, targets, i);
        scope_leave(call->run, scope);
        TRY(status);
    }
    return IRDB_OK;
}

int run_foreach(RoutineCall *call) {
    int count = call->planned->input_count;
    Targets targets = {calloc((size_t)count + 1, sizeof(Buffer)), call->run->epoch};
    if (!targets.items)
        return IRDB_NOMEM;
    int status = iterate(call, &targets);
    for (int i = 0; i < count; i++)
        buffer_free(&targets.items[i]);
    free(targets.items);
    return status;
}

/* ---- alternatives ---- */

static int check_scope(Run *run, const PlannedOp *planned) {
    Handle *scope = planned->input_count ? planned->inputs[0] : planned->bodies[0].arguments[0];
    if (!planned->input_count)
        TRY(handle_write(run, scope, &(Item){.id = run->unit}, 1));
    Query query = table_query(run, scope->table, &SQL_UNFIT_SCOPE, ARGS(planned->op->id));
    if (query_next(&query)) {
        diagnose(run->diagnostics, IRDB_FAILURE, planned_place(planned), "%s",
                 query_int(&query, 1) ? "scope must not contain the transforms being applied"
                                      : "only isolated-from-above ops can be alternative scopes");
        query.status = fail_at_payload(run, query_integer(&query, 0), "scope");
    }
    return query_end(&query);
}

/* Handle tables roll back with the IR. What is known about them outside the database does not. */
static int try_alternative(Run *run, const PlannedOp *planned, const Body *body) {
    for (size_t i = 0; i < BUFFER_COUNT(&run->live, Handle *); i++)
        if (BUFFER_ITEMS(&run->live, Handle *)[i]->saved_list)
            TRY(handle_refresh(run, BUFFER_ITEMS(&run->live, Handle *)[i]));
    TRY(steps_settle(&run->command));
    TRY(db_savepoint(run->db));
    int outcome = run_region(run, planned, body, false);
    if (outcome == IRDB_OK || outcome == SILENCEABLE) {
        int settled = steps_settle(&run->command);
        outcome = settled == IRDB_OK ? outcome : settled;
    }
    int status = db_savepoint_end(run->db, outcome == SILENCEABLE ? IRDB_ERROR : outcome);
    if (outcome != SILENCEABLE || status != IRDB_ERROR)
        return status;
    run->epoch++;
    for (size_t i = 0; i < BUFFER_COUNT(&run->live, Handle *); i++)
        idmap_free(&BUFFER_ITEMS(&run->live, Handle *)[i]->members);
    return SILENCEABLE;
}

int run_alternatives(RoutineCall *call) {
    TRY(check_scope(call->run, call->planned));
    for (int i = 0; i < call->planned->body_count; i++) {
        int outcome = try_alternative(call->run, call->planned, &call->planned->bodies[i]);
        if (outcome != SILENCEABLE)
            return outcome;
        silence(call->run, outcome);
    }
    return call_fail_silenceably(call, "all alternatives failed");
}
