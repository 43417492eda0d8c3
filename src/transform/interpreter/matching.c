/* foreach_match and collect_matching: the ops that try matchers on every op below a root. */
#include "transform/interpreter/run.h"

#include "sql/transform/interpreter/control.sql.h"

typedef struct Walk {
    RoutineCall *call;
    Run *run;
    const PlannedOp *planned;
    int64_t op;       /* the payload op being tried */
    Buffer name;      /* its name */
    Capture failures; /* of the actions so far */
} Walk;

static int check_callees(Run *run, const PlannedOp *planned) {
    for (int i = 0; i < planned->callee_count; i++)
        if (!planned->callees[i]->body_count)
            return FAIL(run->diagnostics, planned_place(planned), "unresolved external symbol @%s",
                        op_symbol_name(planned->callees[i]->op));
    return IRDB_OK;
}

/* Most matchers begin by asking for the op's name, and most ops fail there. */
static bool is_ruled_out(const Walk *walk, const Body *matcher) {
    const PlannedOp *first = matcher->first;
    if (!first || !op_is(first->op, "transform.match.operation_name") ||
        first->inputs[0] != matcher->arguments[0] || strchr(matcher->arguments[0]->type->text, '<'))
        return false;
    const Attribute *names = planned_attribute(first, "op_names");
    for (int i = 0; names->kind == ATTRIBUTE_ARRAY && i < names->count; i++)
        if (names->elements[i]->string && !strcmp(names->elements[i]->string, walk->name.data))
            return false;
    return true;
}

static int run_matcher_body(const Walk *walk, const Body *matcher) {
    Run *run = walk->run;
    TRY(handle_write(run, matcher->arguments[0], &(Item){.id = walk->op}, 1));
    TRY(run_define(run, matcher->arguments[0]));
    TRY(bind_arguments(run, matcher, 1, walk->planned->inputs));
    for (PlannedOp *planned = matcher->first; planned; planned = planned->next) {
        if (planned->definition ? !planned->definition->is_matcher : !planned->foreign)
            return FAIL(run->diagnostics, planned_place(planned),
                        "expected operations in the match part to implement MatchOpInterface");
        TRY(run_planned(run, planned));
    }
    return IRDB_OK;
}

/* After a match, the matcher's yields hold what it found. */
static int match(const Walk *walk, const Body *matcher, bool *has_matched) {
    *has_matched = false;
    if (is_ruled_out(walk, matcher))
        return IRDB_OK;
    Scope scope = scope_enter(walk->run, true);
    bool was_matching = walk->run->is_matching;
    walk->run->is_matching = true;
    int outcome = run_matcher_body(walk, matcher);
    walk->run->is_matching = was_matching;
    scope_leave(walk->run, scope);
    *has_matched = outcome == IRDB_OK;
    return silence(walk->run, outcome);
}

/* Visits, in post-order, the ops that were below the root at the start and are still there. */
static int walk_root(Walk *walk, int64_t root, bool includes_root, int (*visit)(Walk *walk)) {
    Db *db = walk->run->db;
    Buffer ops = {0};
    int status = db_ids(db, &SQL_WALK_OPS, ARGS(root, includes_root), &ops);
    for (size_t i = 0; status == IRDB_OK && i < BUFFER_COUNT(&ops, int64_t); i++) {
        walk->op = BUFFER_ITEMS(&ops, int64_t)[i];
        buffer_truncate(&walk->name, 0);
        status = db_text(db, &SQL_NAME_OF_OP, ARGS(walk->op), &walk->name);
        if (status == IRDB_OK)
            status = walk->name.length ? visit(walk) : db_check_interrupt(db);
    }
    buffer_free(&ops);
    return status;
}

static int walk_roots(Walk *walk, bool includes_roots, int (*visit)(Walk *walk)) {
    Buffer roots = {0};
    int status = check_callees(walk->run, walk->planned);
    if (status == IRDB_OK)
        status = handle_read(walk->run, walk->planned->inputs[0], &roots);
    for (size_t i = 0; status == IRDB_OK && i < BUFFER_COUNT(&roots, Item); i++)
        status = walk_root(walk, BUFFER_ITEMS(&roots, Item)[i].id, includes_roots, visit);
    buffer_free(&roots);
    buffer_free(&walk->name);
    return status;
}

/* ---- collect_matching ---- */

static int collect(Walk *walk) {
    const Body *matcher = &walk->planned->callees[0]->bodies[0];
    bool has_matched = false;
    TRY(match(walk, matcher, &has_matched));
    for (int i = 0; has_matched && i < matcher->yield_count; i++) {
        size_t count = 0;
        TRY(forward(walk->run, walk->planned->results[i], matcher->yields[i], &count));
        if (count != 1)
            return call_fail_silenceably(
                walk->call, "result #%d, associated with %zu payload objects, expected 1", i,
                count);
    }
    return IRDB_OK;
}

int run_collect_matching(RoutineCall *call) {
    return walk_roots(&(Walk){.call = call, .run = call->run, .planned = call->planned}, true,
                      collect);
}

/* ---- foreach_match ---- */

/* Turns the failure that is held into notes on the one that foreach_match will end in. */
static int note_failure(Walk *walk, const PlannedOp *action) {
    Run *run = walk->run;
    Place payload = NOWHERE;
    TRY(ir_op_place(run->ir, walk->op, &payload));
    if (!walk->failures.items.length)
        TRY(hold(run, &walk->failures, IRDB_FAILURE, planned_place(walk->planned),
                 "actions failed"));
    for (size_t i = 0; i < BUFFER_COUNT(&run->held.items, irdb_diagnostic); i++) {
        const irdb_diagnostic *held = BUFFER_ITEMS(&run->held.items, irdb_diagnostic) + i;
        if (held->severity != IRDB_NOTE)
            TRY(hold(run, &walk->failures, IRDB_NOTE, planned_place(action), "failed action: %s",
                     held->message));
    }
    TRY(hold(run, &walk->failures, IRDB_NOTE, payload, "when applied to this matching payload"));
    return silence(run, SILENCEABLE);
}

static int run_action(Walk *walk, const Body *matcher, const PlannedOp *action) {
    Run *run = walk->run;
    const Body *body = &action->bodies[0];
    TRY(bind_arguments(run, body, 0, matcher->yields));
    for (PlannedOp *planned = body->first; planned; planned = planned->next) {
        int outcome = run_planned(run, planned);
        TRY(outcome == SILENCEABLE ? note_failure(walk, action) : outcome);
    }
    for (int i = 0; i < body->yield_count; i++) {
        size_t count = 0;
        TRY(forward(run, walk->planned->results[i + 1], body->yields[i], &count));
        if (count != 1 && !planned_attribute(walk->planned, "flatten_results"))
            return FAIL(run->diagnostics, planned_place(walk->planned),
                        "action @%s has results associated with multiple payload entities, but "
                        "flattening was not requested",
                        op_symbol_name(action->op));
    }
    return IRDB_OK;
}

static int match_and_act(Walk *walk) {
    for (int i = 0; i < walk->planned->callee_count; i += 2) {
        const Body *matcher = &walk->planned->callees[i]->bodies[0];
        bool has_matched = false;
        TRY(match(walk, matcher, &has_matched));
        if (has_matched) {
            Scope scope = scope_enter(walk->run, true);
            int status = run_action(walk, matcher, walk->planned->callees[i + 1]);
            scope_leave(walk->run, scope);
            return status;
        }
    }
    return IRDB_OK;
}

int run_foreach_match(RoutineCall *call) {
    Run *run = call->run;
    Walk walk = {.call = call, .run = run, .planned = call->planned};
    int status = forward(run, call->planned->results[0], call->planned->inputs[0], NULL);
    if (status == IRDB_OK)
        status =
            walk_roots(&walk, planned_attribute(call->planned, "restrict_root"), match_and_act);
    if (status == IRDB_OK && walk.failures.items.length) {
        Capture empty = run->held;
        run->held = walk.failures;
        walk.failures = empty;
        status = SILENCEABLE;
    }
    capture_free(&walk.failures);
    return status;
}
