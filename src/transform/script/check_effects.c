/* Verifying what a script consumes, and that it does not recur. */
#include "transform/interpreter/run.h"

#include "base/limits.h"

/* ---- Annotations ---- */

int check_annotations(Run *run, const PlannedOp *sequence, bool is_called) {
    for (int i = 0; i < node_attribute(sequence, "function_type")->type->input_count; i++) {
        bool is_consumed = argument_is(sequence->op, i, "transform.consumed");
        bool is_read_only = argument_is(sequence->op, i, "transform.readonly");
        if (is_consumed && is_read_only)
            return FAIL(run->diagnostics, node_place(sequence),
                        "argument #%d cannot be both readonly and consumed", i);
        if (is_called && !is_consumed && !is_read_only)
            return FAIL(run->diagnostics, node_place(sequence),
                        "must provide consumed/readonly status for arguments of external or "
                        "called ops");
    }
    return IRDB_OK;
}

/* As in MLIR, only the ops directly in the body count. */
static bool body_consumes(const Body *body, int argument) {
    for (const PlannedOp *node = body->first; node; node = node->next)
        for (int i = 0; i < node->op->operand_count; i++)
            if (node->consumes[i] && node->inputs[i] == body->arguments[argument])
                return true;
    return false;
}

static int check_named_sequence(Run *run, const PlannedOp *node) {
    TRY(check_annotations(run, node, !node->body_count));
    for (int i = 0; i < node->bodies[0].argument_count; i++) {
        bool is_consumed = body_consumes(&node->bodies[0], i);
        if (is_consumed && argument_is(node->op, i, "transform.readonly"))
            return FAIL(run->diagnostics, node_place(node),
                        "argument #%d is consumed in the body but is not marked as such", i);
        if (!is_consumed && !node->has_unknown_effects &&
            argument_is(node->op, i, "transform.consumed"))
            diagnose(run->diagnostics, IRDB_WARNING, node_place(node),
                     "op argument #%d is not consumed in the body but is marked as consumed", i);
    }
    return IRDB_OK;
}

static int take_callee_effects(Run *run, PlannedOp *node) {
    for (int i = 0; i < node->input_count; i++) {
        node->consumes[i] = argument_is(node->callees[0]->op, i, "transform.consumed");
        if (node->consumes[i] || argument_is(node->callees[0]->op, i, "transform.readonly"))
            continue;
        diagnose(run->diagnostics, IRDB_FAILURE, node_place(node),
                 "TransformOpInterface requires memory effects on operands to be specified");
        diagnose(run->diagnostics, IRDB_NOTE, node_place(node),
                 "no effects specified for operand #%d: mark the argument of %s "
                 "{transform.readonly} or {transform.consumed}",
                 i, node_attribute(node, "target")->text);
        return IRDB_ERROR;
    }
    return IRDB_OK;
}

/* A value of a transform.sequence may have one consumer. Elsewhere a second fails as it runs. */
static int check_only_consumer(Run *run, const PlannedOp *node, int operand) {
    const Value *value = node->op->operands[operand];
    const Block *block = value->op ? value->op->block : value->block;
    const Op *owner = block && block->region ? block->region->op : NULL;
    Handle *handle = node->inputs[operand];
    if (!handle->consumer || !owner || !op_is(owner, "transform.sequence")) {
        handle->consumer = node;
        handle->consumer_operand = operand;
        return IRDB_OK;
    }
    diagnose(run->diagnostics, IRDB_FAILURE, (value->op ? value->op : owner)->location.place,
             "%s #%d has more than one potential consumer",
             value->op ? "result" : "'transform.sequence' op block argument", value->index);
    diagnose(run->diagnostics, IRDB_NOTE, node_place(node), "used here as operand #%d", operand);
    diagnose(run->diagnostics, IRDB_NOTE, node_place(handle->consumer), "used here as operand #%d",
             handle->consumer_operand);
    return IRDB_ERROR;
}

int check_consumption(Run *run, PlannedOp *node) {
    for (int i = 0; i < node->body_count; i++)
        for (const PlannedOp *child = node->bodies[i].first; child; child = child->next)
            node->has_unknown_effects |= child->has_unknown_effects;
    if (node->control == CONTROL_NAMED_SEQUENCE)
        return check_named_sequence(run, node);
    if (node->control == CONTROL_INCLUDE)
        TRY(take_callee_effects(run, node));
    for (int i = 0; i < node->op->operand_count; i++) {
        if (node->control == CONTROL_SEQUENCE || node->control == CONTROL_FOREACH)
            node->consumes[i] = body_consumes(&node->bodies[0], i);
        if (node->consumes[i])
            TRY(check_only_consumer(run, node, i));
    }
    return IRDB_OK;
}

/* ---- Recursion ---- */

/* A node's `call_depth` is 0 until it is reached, then this, and then how deep it runs. */
enum { BEING_MEASURED = -1 };

/* The ops that are being measured, innermost first. */
typedef struct Path Path;
struct Path {
    const PlannedOp *node;
    const Path *outer;
    int length;
};

static int report_recursion(Run *run, const Path *path, const PlannedOp *repeated) {
    bool is_first = true;
    for (; path; path = path->node == repeated ? NULL : path->outer) {
        if (path->node->control != CONTROL_NAMED_SEQUENCE)
            continue;
        diagnose(run->diagnostics, is_first ? IRDB_FAILURE : IRDB_NOTE, node_place(path->node),
                 is_first ? "recursion not allowed in named sequences"
                          : "operation on recursion stack");
        is_first = false;
    }
    return IRDB_ERROR;
}

/* Raises *deepest to the node's depth. */
static int measure(Run *run, PlannedOp *node, const Path *outer, int *deepest) {
    Path path = {node, outer, outer ? outer->length + 1 : 1};
    if (node->call_depth == BEING_MEASURED)
        return report_recursion(run, outer, node);
    if (path.length + node->call_depth > LIMIT_NESTING)
        return FAIL(run->diagnostics, node_place(node),
                    "sequences and the calls between them may be nested at most %d deep",
                    LIMIT_NESTING);
    if (!node->call_depth) {
        int inside = 0;
        node->call_depth = BEING_MEASURED;
        for (int i = 0; i < node->body_count; i++)
            for (PlannedOp *child = node->bodies[i].first; child; child = child->next)
                TRY(measure(run, child, &path, &inside));
        for (int i = 0; i < node->callee_count; i++)
            TRY(measure(run, node->callees[i], &path, &inside));
        node->call_depth = inside + 1;
    }
    *deepest = node->call_depth > *deepest ? node->call_depth : *deepest;
    return IRDB_OK;
}

int check_recursion(Run *run) {
    int deepest = 0;
    for (size_t i = 0; i < BUFFER_COUNT(&run->script.outermost, Op *); i++) {
        const Op *op = BUFFER_ITEMS(&run->script.outermost, Op *)[i];
        TRY(measure(run, idmap_get(&run->node_of, address_key(op)), NULL, &deepest));
    }
    return IRDB_OK;
}
