/* Verifying the ops that run other ops, in MLIR's words. */
#include "transform/interpreter/run.h"

#define REFUSE(node, ...) FAIL(run->diagnostics, node_place(node), __VA_ARGS__)

/* Of a named sequence; NULL if it is malformed. */
static const Type *signature_of(const PlannedOp *sequence) {
    const Type *type = node_attribute(sequence, "function_type")->type;
    return type->kind == TYPE_FUNCTION ? type : NULL;
}

static int result_count(const Type *signature) {
    return signature->member_count - signature->input_count;
}

static Type *result_type(const Type *signature, int index) {
    return signature->members[signature->input_count + index];
}

/* ---- Ops with bodies ---- */

static int check_symbol_table(Run *run, const PlannedOp *node) {
    const Op *module = op_parent(node->op);
    if (op_is_transform(module))
        return fail_node(run, node, "symbol's parent must have the SymbolTable trait");
    if (module != run->fragment &&
        !attribute_set_get(module->attributes, "transform.with_named_sequence")) {
        (void)REFUSE(node, "expects the parent symbol table to have the "
                           "'transform.with_named_sequence' attribute");
        return fail_noting(run, module, "symbol table operation");
    }
    return IRDB_OK;
}

static int check_returned(Run *run, const Body *body, const Type *signature) {
    Place place = body->terminator->location.place;
    if (body->yield_count != result_count(signature))
        return FAIL(run->diagnostics, place,
                    "expected terminator to have as many operands as the parent op has results");
    for (int i = 0; i < body->yield_count; i++)
        if (body->yields[i]->type != result_type(signature, i))
            return FAIL(run->diagnostics, place,
                        "the type of the terminator operand #%d must match the type of the "
                        "corresponding parent op result ('%s' vs '%s')",
                        i, body->yields[i]->type->text, result_type(signature, i)->text);
    return IRDB_OK;
}

static int check_named_sequence(Run *run, PlannedOp *node) {
    const Type *signature = signature_of(node);
    const Body *body = &node->bodies[0];
    if (!signature)
        return fail_node(run, node, "requires a function type");
    TRY(check_symbol_table(run, node));
    if (!node->body_count)
        return IRDB_OK;
    bool matches = body->argument_count == signature->input_count;
    for (int i = 0; matches && i < body->argument_count; i++)
        matches = body->arguments[i]->type == signature->members[i];
    if (!matches)
        return fail_node(run, node,
                         "entry block must have the arguments of the function signature");
    if (!op_body(node->op)->first)
        return REFUSE(node, "expected a non-empty body block");
    if (!body->terminator) {
        (void)REFUSE(node, "expected 'transform.yield' as terminator");
        return fail_noting(run, op_body(node->op)->last, "terminator");
    }
    return check_returned(run, body, signature);
}

/* For sequence and alternatives, which without an operand work on the payload's root. */
static int check_scope_argument(Run *run, const PlannedOp *node, const Body *body) {
    if (!body->argument_count)
        return fail_node(run, node, "expects the entry block to have at least one argument");
    if (body->arguments[0]->kind != HANDLE_OP)
        return fail_node(run, node,
                         "expects the first entry block argument to be of type implementing "
                         "TransformHandleTypeInterface");
    if (node->input_count && body->arguments[0]->type != node->inputs[0]->type)
        return fail_node(run, node,
                         "expects the type of the block argument to match the type of the operand");
    for (int i = 1; i < body->argument_count; i++) {
        if (body->arguments[i]->kind != HANDLE_ANY)
            continue;
        fail_node(run, node,
                  "expects trailing entry block arguments to be of type implementing "
                  "TransformHandleTypeInterface, TransformValueHandleTypeInterface or "
                  "TransformParamTypeInterface");
        diagnose(run->diagnostics, IRDB_NOTE, node_place(node), "argument #%d does not", i);
        return IRDB_ERROR;
    }
    for (const Op *around = op_parent(node->op); around; around = op_parent(around)) {
        if (node->input_count != body->argument_count &&
            (op_is(around, "transform.sequence") || op_is(around, "transform.alternatives"))) {
            fail_node(run, node, "expects operands to be provided for a nested op");
            return fail_noting(run, around, "nested in another possible top-level op");
        }
    }
    bool matches = !node->input_count || node->input_count == body->argument_count;
    for (int i = 0; matches && i < node->input_count; i++)
        matches = node->inputs[i]->kind == body->arguments[i]->kind;
    return matches ? IRDB_OK : fail_node(run, node, "expects an operand for each block argument");
}

static int check_yielded(Run *run, const PlannedOp *node, const Body *body) {
    if (!body->terminator)
        return fail_node(run, node, "expects to have a terminator in the body");
    bool matches = body->yield_count == node->op->result_count;
    for (int i = 0; matches && i < body->yield_count; i++)
        matches = body->yields[i]->type == node->results[i]->type;
    if (matches)
        return IRDB_OK;
    fail_node(
        run, node, "%s",
        node->control == CONTROL_SEQUENCE
            ? "expects the types of the terminator operands to match the types of the result"
            : "expects terminator operands to have the same type as results of the operation");
    return fail_noting(run, body->terminator, "terminator");
}

static int check_scopes(Run *run, PlannedOp *node) {
    for (int i = 0; i < node->body_count; i++) {
        TRY(check_scope_argument(run, node, &node->bodies[i]));
        for (const PlannedOp *child = node->bodies[i].first; child; child = child->next) {
            if (op_is_transform(child->op))
                continue;
            fail_node(run, node, "expected children ops to implement TransformOpInterface");
            return fail_noting(run, child->op, "op without interface");
        }
        TRY(check_yielded(run, node, &node->bodies[i]));
    }
    return IRDB_OK;
}

static int check_foreach(Run *run, PlannedOp *node) {
    const Body *body = &node->bodies[0];
    if (body->argument_count != node->input_count)
        return fail_node(run, node,
                         "expects the same number of targets as the body has block arguments");
    for (int i = 0; i < node->input_count; i++)
        if (body->arguments[i]->type != node->inputs[i]->type)
            return fail_node(
                run, node,
                "expects co-indexed targets and the body's block arguments to have the "
                "same op/value/param type");
    if (body->yield_count != node->op->result_count)
        return fail_node(run, node,
                         "expects the same number of results as the yield terminator has operands");
    for (int i = 0; i < body->yield_count; i++)
        if (body->yields[i]->type != node->results[i]->type)
            return fail_node(run, node,
                             "expects co-indexed results and yield operands to have the same "
                             "op/value/param type");
    return IRDB_OK;
}

/* ---- Ops with callees ---- */

/* Adds the callee. Its place stays NULL if the reference is not to a named sequence. */
static int add_callee(Run *run, PlannedOp *node, const Attribute *reference, PlannedOp **callee) {
    Op *symbol = NULL;
    TRY(script_resolve(&run->script, node->op, reference, &symbol));
    *callee = symbol ? idmap_get(&run->node_of, address_key(symbol)) : NULL;
    if (*callee && ((*callee)->control != CONTROL_NAMED_SEQUENCE || !signature_of(*callee)))
        *callee = NULL;
    node->callee_count += *callee != NULL;
    return IRDB_OK;
}

static int check_include(Run *run, PlannedOp *node) {
    TRY(add_callee(run, node, node_attribute(node, "target"), &node->callees[0]));
    if (!node->callees[0])
        return fail_node(run, node, "does not reference a named transform sequence");
    const Type *signature = signature_of(node->callees[0]);
    if (signature->input_count != node->input_count)
        return REFUSE(node, "incorrect number of operands for callee");
    for (int i = 0; i < node->input_count; i++)
        if (signature->members[i] != node->inputs[i]->type)
            return fail_node(run, node,
                             "operand type mismatch: expected operand type '%s', but provided '%s' "
                             "for operand number %d",
                             signature->members[i]->text, node->inputs[i]->type->text, i);
    if (result_count(signature) != node->op->result_count)
        return REFUSE(node, "incorrect number of results for callee");
    for (int i = 0; i < node->op->result_count; i++)
        if (handle_kind_of(result_type(signature, i)) != node->results[i]->kind)
            return fail_node(run, node,
                             "type of result #%d must implement the same transform dialect "
                             "interface as the corresponding callee result",
                             i);
    return IRDB_OK;
}

static int check_collect_matching(Run *run, PlannedOp *node) {
    const Attribute *name = node_attribute(node, "matcher");
    TRY(add_callee(run, node, name, &node->callees[0]));
    if (!node->callees[0])
        return REFUSE(node, "unresolved matcher symbol %s", name->text);
    const Type *signature = signature_of(node->callees[0]);
    if (signature->input_count != 1 || handle_kind_of(signature->members[0]) != HANDLE_OP)
        return REFUSE(node, "expected the matcher to take one operation handle argument");
    if (!argument_is(node->callees[0]->op, 0, "transform.readonly"))
        return REFUSE(node, "expected the matcher argument to be marked readonly");
    if (result_count(signature) != node->op->result_count)
        return REFUSE(node,
                      "expected the matcher to yield as many values as op has results (%d), got %d",
                      node->op->result_count, result_count(signature));
    for (int i = 0; i < node->op->result_count; i++)
        if (handle_kind_of(result_type(signature, i)) != node->results[i]->kind)
            return REFUSE(node, "mismatching type interfaces for matcher result and op result #%d",
                          i);
    return IRDB_OK;
}

/* These two report no note: the caller points at the symbol. */
static int check_matcher(Run *run, const PlannedOp *node, const PlannedOp *matcher,
                         const char *name) {
    const Type *signature = signature_of(matcher);
    if (signature->input_count != node->input_count)
        return REFUSE(node,
                      "the number of operands (%d) doesn't match the number of matcher arguments "
                      "(%d) for %s",
                      node->input_count, signature->input_count, name);
    for (int i = 0; i < node->input_count; i++) {
        if (argument_is(matcher->op, i, "transform.consumed"))
            return fail_node(run, node, "does not expect matcher symbol to consume its operand #%d",
                             i);
        if (handle_kind_of(signature->members[i]) != node->inputs[i]->kind)
            return REFUSE(node,
                          "mismatching type interfaces for operand and matcher argument #%d of "
                          "matcher %s",
                          i, name);
    }
    return IRDB_OK;
}

static int check_action(Run *run, const PlannedOp *node, const Type *signature, const char *name) {
    if (result_count(signature) != node->op->result_count - 1)
        return REFUSE(node,
                      "the number of action results (%d) for %s doesn't match the number of extra "
                      "op results (%d)",
                      result_count(signature), name, node->op->result_count - 1);
    for (int i = 0; i < result_count(signature); i++)
        if (handle_kind_of(result_type(signature, i)) != node->results[i + 1]->kind)
            return REFUSE(node,
                          "mismatching type interfaces for action result #%d of action %s and op "
                          "result",
                          i, name);
    return IRDB_OK;
}

static int check_pair(Run *run, PlannedOp *node, const Attribute *matcher,
                      const Attribute *action) {
    PlannedOp **pair = node->callees + node->callee_count;
    TRY(add_callee(run, node, matcher, &pair[0]));
    if (!pair[0])
        return REFUSE(node, "unresolved matcher symbol %s", matcher->text);
    TRY(add_callee(run, node, action, &pair[1]));
    if (!pair[1])
        return REFUSE(node, "unresolved action symbol %s", action->text);
    TRY(check_annotations(run, pair[0], true));
    TRY(check_annotations(run, pair[1], true));
    if (check_matcher(run, node, pair[0], matcher->text) != IRDB_OK)
        return fail_noting(run, pair[0]->op, "symbol declaration");
    const Type *giver = signature_of(pair[0]);
    const Type *taker = signature_of(pair[1]);
    if (result_count(giver) != taker->input_count)
        return REFUSE(node,
                      "mismatching number of matcher results and action arguments between %s (%d) "
                      "and %s (%d)",
                      matcher->text, result_count(giver), action->text, taker->input_count);
    for (int i = 0; i < taker->input_count; i++)
        if (handle_kind_of(result_type(giver, i)) != handle_kind_of(taker->members[i]))
            return REFUSE(node,
                          "mismatching type interfaces for matcher result and action argument #%d "
                          "of matcher %s and action %s",
                          i, matcher->text, action->text);
    if (check_action(run, node, taker, action->text) != IRDB_OK)
        return fail_noting(run, pair[1]->op, "symbol declaration");
    return IRDB_OK;
}

static int check_foreach_match(Run *run, PlannedOp *node) {
    const Attribute *matchers = node_attribute(node, "matchers");
    const Attribute *actions = node_attribute(node, "actions");
    if (!matchers->elements || !actions->elements || !matchers->count)
        return fail_node(run, node, "expected at least one match/action pair");
    if (matchers->count != actions->count)
        return fail_node(run, node, "expected the same number of matchers and actions");
    node->callees = ARENA_ARRAY(&run->arena, PlannedOp *, 2 * matchers->count);
    if (!node->callees)
        return IRDB_NOMEM;
    for (int i = 0; i < matchers->count; i++) {
        int first = 0;
        while (matchers->elements[first] != matchers->elements[i])
            first++;
        if (first < i)
            diagnose(run->diagnostics, IRDB_WARNING, node_place(node),
                     "matcher %s is used more than once, only the first match will apply",
                     matchers->elements[i]->text);
    }
    for (int i = 0; i < matchers->count; i++)
        TRY(check_pair(run, node, matchers->elements[i], actions->elements[i]));
    return IRDB_OK;
}

int check_control(Run *run, PlannedOp *node) {
    enum { SEVERAL = -1 };
    static const struct {
        int regions;
        int (*check)(Run *run, PlannedOp *node);
    } CHECKS[] = {
        [CONTROL_NAMED_SEQUENCE] = {1, check_named_sequence},
        [CONTROL_SEQUENCE] = {1, check_scopes},
        [CONTROL_INCLUDE] = {0, check_include},
        [CONTROL_FOREACH] = {1, check_foreach},
        [CONTROL_ALTERNATIVES] = {SEVERAL, check_scopes},
        [CONTROL_FOREACH_MATCH] = {0, check_foreach_match},
        [CONTROL_COLLECT_MATCHING] = {0, check_collect_matching},
    };
    if (!CHECKS[node->control].check)
        return IRDB_OK;
    int regions = CHECKS[node->control].regions;
    if (regions == SEVERAL ? !node->op->region_count : node->op->region_count != regions)
        return fail_node(run, node, "%s",
                         regions ? "expects at least one region" : "requires zero regions");
    node->callees = ARENA_NEW(&run->arena, PlannedOp *);
    return node->callees ? CHECKS[node->control].check(run, node) : IRDB_NOMEM;
}
