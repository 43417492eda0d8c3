/* Verifying what a script consumes, and that it does not recur. */
#include "transform/interpreter/run.h"

#include "base/limits.h"

/* ---- Annotations ---- */

int check_annotations(Run *run, const PlannedOp *sequence, bool is_called) {
    for (int i = 0; i < planned_attribute(sequence, "function_type")->type->input_count; i++) {
        bool is_consumed = argument_is(sequence->op, i, "transform.consumed");
        bool is_read_only = argument_is(sequence->op, i, "transform.readonly");
        if (is_consumed && is_read_only)
            return FAIL(run->diagnostics, planned_place(sequence),
                        "argument #%d cannot be both readonly and consumed", i);
        if (is_called && !is_consumed && !is_read_only)
            return FAIL(run->diagnostics, planned_place(sequence),
                        "must provide consumed/readonly status for arguments of external or "
                        "called ops");
    }
    return IRDB_OK;
}

/* As in MLIR, only the ops directly in the body count. */
static bool body_consumes(const Body *body, int argument) {
    for (const PlannedOp *planned = body->first; planned; planned = planned->next)
        for (int i = 0; i < planned->op->operand_count; i++)
            if (planned->consumes[i] && planned->inputs[i] == body->arguments[argument])
                return true;
    return false;
}

static int check_named_sequence(Run *run, const PlannedOp *planned) {
    TRY(check_annotations(run, planned, !planned->body_count));
    for (int i = 0; i < planned->bodies[0].argument_count; i++) {
        bool is_consumed = body_consumes(&planned->bodies[0], i);
        if (is_consumed && argument_is(planned->op, i, "transform.readonly"))
            return FAIL(run->diagnostics, planned_place(planned),
                        "argument #%d is consumed in the body but is not marked as such", i);
        if (!is_consumed && !planned->has_unknown_effects &&
            argument_is(planned->op, i, "transform.consumed"))
            diagnose(run->diagnostics, IRDB_WARNING, planned_place(planned),
                     "op argument #%d is not consumed in the body but is marked as consumed", i);
    }
    return IRDB_OK;
}

static int take_callee_effects(Run *run, PlannedOp *planned) {
    for (int i = 0; i < planned->input_count; i++) {
        planned->consumes[i] = argument_is(planned->callees[0]->op, i, "transform.consumed");
        if (planned->consumes[i] || argument_is(planned->callees[0]->op, i, "transform.readonly"))
            continue;
        diagnose(run->diagnostics, IRDB_FAILURE, planned_place(planned),
                 "TransformOpInterface requires memory effects on operands to be specified");
        diagnose(run->diagnostics, IRDB_NOTE, planned_place(planned),
                 "no effects specified for operand #%d: mark the argument of %s "
                 "{transform.readonly} or {transform.consumed}",
                 i, planned_attribute(planned, "target")->text);
        return IRDB_ERROR;
    }
    return IRDB_OK;
}

/* A value of a transform.sequence may have one consumer. Elsewhere a second fails as it runs. */
static int check_only_consumer(Run *run, const PlannedOp *planned, int operand) {
    const Value *value = planned->op->operands[operand];
    const Block *block = value->op ? value->op->block : value->block;
    const Op *owner = block && block->region ? block->region->op : NULL;
    Handle *handle = planned->inputs[operand];
    if (!handle->consumer || !owner || !op_is(owner, "transform.sequence")) {
        handle->consumer = planned;
        handle->consumer_operand = operand;
        return IRDB_OK;
    }
    diagnose(run->diagnostics, IRDB_FAILURE, (value->op ? value->op : owner)->location.place,
             "%s #%d has more than one potential consumer",
             value->op ? "result" : "'transform.sequence' op block argument", value->index);
    diagnose(run->diagnostics, IRDB_NOTE, planned_place(planned), "used here as operand #%d",
             operand);
    diagnose(run->diagnostics, IRDB_NOTE, planned_place(handle->consumer),
             "used here as operand #%d", handle->consumer_operand);
    return IRDB_ERROR;
}

int check_consumption(Run *run, PlannedOp *planned) {
    for (int i = 0; i < planned->body_count; i++)
        for (const PlannedOp *child = planned->bodies[i].first; child; child = child->next)
            planned->has_unknown_effects |= child->has_unknown_effects;
    if (planned->control == CONTROL_NAMED_SEQUENCE)
        return check_named_sequence(run, planned);
    if (planned->control == CONTROL_INCLUDE)
        TRY(take_callee_effects(run, planned));
    for (int i = 0; i < planned->op->operand_count; i++) {
        if (planned->control == CONTROL_SEQUENCE || planned->control == CONTROL_FOREACH)
            planned->consumes[i] = body_consumes(&planned->bodies[0], i);
        if (planned->consumes[i])
            TRY(check_only_consumer(run, planned, i));
    }
    return IRDB_OK;
}

/* ---- Recursion ---- */

/* An op's `call_depth` is 0 until it is reached, then this, and then how deep it runs. */
enum { BEING_MEASURED = -1 };

/* The ops that are being measured, innermost first. */
typedef struct Path Path;
struct Path {
    const PlannedOp *planned;
    const Path *outer;
    int length;
};

static int report_recursion(Run *run, const Path *path, const PlannedOp *repeated) {
    bool is_first = true;
    for (; path; path = path->planned == repeated ? NULL : path->outer) {
        if (path->planned->control != CONTROL_NAMED_SEQUENCE)
            continue;
        diagnose(
            run->diagnostics, is_first ? IRDB_FAILURE : IRDB_NOTE, planned_place(path->planned),
            is_first ? "recursion not allowed in named sequences" : "operation on recursion stack");
        is_first = false;
    }
    return IRDB_ERROR;
}

/* Raises *deepest to the op's depth. */
static int measure(Run *run, PlannedOp *planned, const Path *outer, int *deepest) {
    Path path = {planned, outer, outer ? outer->length + 1 : 1};
    if (planned->call_depth == BEING_MEASURED)
        return report_recursion(run, outer, planned);
    if (path.length + planned->call_depth > LIMIT_NESTING)
        return FAIL(run->diagnostics, planned_place(planned),
                    "sequences and the calls between them may be nested at most %d deep",
                    LIMIT_NESTING);
    if (!planned->call_depth) {
        int inside = 0;
        planned->call_depth = BEING_MEASURED;
        for (int i = 0; i < planned->body_count; i++)
            for (PlannedOp *child = planned->bodies[i].first; child; child = child->next)
                TRY(measure(run, child, &path, &inside));
        for (int i = 0; i < planned->callee_count; i++)
            TRY(measure(run, planned->callees[i], &path, &inside));
        planned->call_depth = inside + 1;
    }
    *deepest = planned->call_depth > *deepest ? planned->call_depth : *deepest;
    return IRDB_OK;
}

int check_recursion(Run *run) {
    int deepest = 0;
    for (size_t i = 0; i < BUFFER_COUNT(&run->script.outermost, Op *); i++) {
        const Op *op = BUFFER_ITEMS(&run->script.outermost, Op *)[i];
        TRY(measure(run, idmap_get(&run->planned_of, address_key(op)), NULL, &deepest));
    }
    return IRDB_OK;
}
