/* Verifying the ops that run other ops, in MLIR's words. */
#include "transform/interpreter/run.h"

#define REFUSE(planned, ...) FAIL(run->diagnostics, planned_place(planned), __VA_ARGS__)

/* Of a named sequence; NULL if it is malformed. */
static const Type *signature_of(const PlannedOp *sequence) {
    const Type *type = planned_attribute(sequence, "function_type")->type;
    return type->kind == TYPE_FUNCTION ? type : NULL;
}

static int result_count(const Type *signature) {
    return signature->member_count - signature->input_count;
}

static Type *result_type(const Type *signature, int index) {
    return signature->members[signature->input_count + index];
}

/* ---- Ops with bodies ---- */

static int check_symbol_table(Run *run, const PlannedOp *planned) {
    const Op *module = op_parent(planned->op);
    if (op_is_transform(module))
        return fail_planned(run, planned, "symbol's parent must have the SymbolTable trait");
    if (module != run->fragment &&
        !attribute_set_get(module->attributes, "transform.with_named_sequence")) {
        (void)REFUSE(planned, "expects the parent symbol table to have the "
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

static int check_named_sequence(Run *run, PlannedOp *planned) {
    const Type *signature = signature_of(planned);
    const Body *body = &planned->bodies[0];
    if (!signature)
        return fail_planned(run, planned, "requires a function type");
    TRY(check_symbol_table(run, planned));
    if (!planned->body_count)
        return IRDB_OK;
    bool matches = body->argument_count == signature->input_count;
    for (int i = 0; matches && i < body->argument_count; i++)
        matches = body->arguments[i]->type == signature->members[i];
    if (!matches)
        return fail_planned(run, planned,
                            "entry block must have the arguments of the function signature");
    if (!op_body(planned->op)->first)
        return REFUSE(planned, "expected a non-empty body block");
    if (!body->terminator) {
        (void)REFUSE(planned, "expected 'transform.yield' as terminator");
        return fail_noting(run, op_body(planned->op)->last, "terminator");
    }
    return check_returned(run, body, signature);
}

/* For sequence and alternatives, which without an operand work on the payload's root. */
static int check_scope_argument(Run *run, const PlannedOp *planned, const Body *body) {
    if (!body->argument_count)
        return fail_planned(run, planned, "expects the entry block to have at least one argument");
    if (body->arguments[0]->kind != HANDLE_OP)
        return fail_planned(run, planned,
                            "expects the first entry block argument to be of type implementing "
                            "TransformHandleTypeInterface");
    if (planned->input_count && body->arguments[0]->type != planned->inputs[0]->type)
        return fail_planned(
            run, planned,
            "expects the type of the block argument to match the type of the operand");
    for (int i = 1; i < body->argument_count; i++) {
        if (body->arguments[i]->kind != HANDLE_ANY)
            continue;
        fail_planned(run, planned,
                     "expects trailing entry block arguments to be of type implementing "
                     "TransformHandleTypeInterface, TransformValueHandleTypeInterface or "
                     "TransformParamTypeInterface");
        diagnose(run->diagnostics, IRDB_NOTE, planned_place(planned), "argument #%d does not", i);
        return IRDB_ERROR;
    }
    for (const Op *around = op_parent(planned->op); around; around = op_parent(around)) {
        if (planned->input_count != body->argument_count &&
            (op_is(around, "transform.sequence") || op_is(around, "transform.alternatives"))) {
            fail_planned(run, planned, "expects operands to be provided for a nested op");
            return fail_noting(run, around, "nested in another possible top-level op");
        }
    }
    bool matches = !planned->input_count || planned->input_count == body->argument_count;
    for (int i = 0; matches && i < planned->input_count; i++)
        matches = planned->inputs[i]->kind == body->arguments[i]->kind;
    return matches ? IRDB_OK
                   : fail_planned(run, planned, "expects an operand for each block argument");
}

static int check_yielded(Run *run, const PlannedOp *planned, const Body *body) {
    if (!body->terminator)
        return fail_planned(run, planned, "expects to have a terminator in the body");
    bool matches = body->yield_count == planned->op->result_count;
    for (int i = 0; matches && i < body->yield_count; i++)
        matches = body->yields[i]->type == planned->results[i]->type;
    if (matches)
        return IRDB_OK;
    fail_planned(
        run, planned, "%s",
        planned->control == CONTROL_SEQUENCE
            ? "expects the types of the terminator operands to match the types of the result"
            : "expects terminator operands to have the same type as results of the operation");
    return fail_noting(run, body->terminator, "terminator");
}

static int check_scopes(Run *run, PlannedOp *planned) {
    for (int i = 0; i < planned->body_count; i++) {
        TRY(check_scope_argument(run, planned, &planned->bodies[i]));
        for (const PlannedOp *child = planned->bodies[i].first; child; child = child->next) {
            if (op_is_transform(child->op))
                continue;
            fail_planned(run, planned, "expected children ops to implement TransformOpInterface");
            return fail_noting(run, child->op, "op without interface");
        }
        TRY(check_yielded(run, planned, &planned->bodies[i]));
    }
    return IRDB_OK;
}

static int check_foreach(Run *run, PlannedOp *planned) {
    const Body *body = &planned->bodies[0];
    if (body->argument_count != planned->input_count)
        return fail_planned(run, planned,
                            "expects the same number of targets as the body has block arguments");
    for (int i = 0; i < planned->input_count; i++)
        if (body->arguments[i]->type != planned->inputs[i]->type)
            return fail_planned(
                run, planned,
                "expects co-indexed targets and the body's block arguments to have the "
                "same op/value/param type");
    if (body->yield_count != planned->op->result_count)
        return fail_planned(
            run, planned,
            "expects the same number of results as the yield terminator has operands");
    for (int i = 0; i < body->yield_count; i++)
        if (body->yields[i]->type != planned->results[i]->type)
            return fail_planned(run, planned,
                                "expects co-indexed results and yield operands to have the same "
                                "op/value/param type");
    return IRDB_OK;
}

/* ---- Ops with callees ---- */

/* Adds the callee. Its place stays NULL if the reference is not to a named sequence. */
static int add_callee(Run *run, PlannedOp *planned, const Attribute *reference,
                      PlannedOp **callee) {
    Op *symbol = NULL;
    TRY(script_resolve(&run->script, planned->op, reference, &symbol));
    *callee = symbol ? idmap_get(&run->planned_of, address_key(symbol)) : NULL;
    if (*callee && ((*callee)->control != CONTROL_NAMED_SEQUENCE || !signature_of(*callee)))
        *callee = NULL;
    planned->callee_count += *callee != NULL;
    return IRDB_OK;
}

static int check_include(Run *run, PlannedOp *planned) {
    TRY(add_callee(run, planned, planned_attribute(planned, "target"), &planned->callees[0]));
    if (!planned->callees[0])
        return fail_planned(run, planned, "does not reference a named transform sequence");
    const Type *signature = signature_of(planned->callees[0]);
    if (signature->input_count != planned->input_count)
        return REFUSE(planned, "incorrect number of operands for callee");
    for (int i = 0; i < planned->input_count; i++)
        if (signature->members[i] != planned->inputs[i]->type)
            return fail_planned(
                run, planned,
                "operand type mismatch: expected operand type '%s', but provided '%s' "
                "for operand number %d",
                signature->members[i]->text, planned->inputs[i]->type->text, i);
    if (result_count(signature) != planned->op->result_count)
        return REFUSE(planned, "incorrect number of results for callee");
    for (int i = 0; i < planned->op->result_count; i++)
        if (handle_kind_of(result_type(signature, i)) != planned->results[i]->kind)
            return fail_planned(run, planned,
                                "type of result #%d must implement the same transform dialect "
                                "interface as the corresponding callee result",
                                i);
    return IRDB_OK;
}

static int check_collect_matching(Run *run, PlannedOp *planned) {
    const Attribute *name = planned_attribute(planned, "matcher");
    TRY(add_callee(run, planned, name, &planned->callees[0]));
    if (!planned->callees[0])
        return REFUSE(planned, "unresolved matcher symbol %s", name->text);
    const Type *signature = signature_of(planned->callees[0]);
    if (signature->input_count != 1 || handle_kind_of(signature->members[0]) != HANDLE_OP)
        return REFUSE(planned, "expected the matcher to take one operation handle argument");
    if (!argument_is(planned->callees[0]->op, 0, "transform.readonly"))
        return REFUSE(planned, "expected the matcher argument to be marked readonly");
    if (result_count(signature) != planned->op->result_count)
        return REFUSE(planned,
                      "expected the matcher to yield as many values as op has results (%d), got %d",
                      planned->op->result_count, result_count(signature));
    for (int i = 0; i < planned->op->result_count; i++)
        if (handle_kind_of(result_type(signature, i)) != planned->results[i]->kind)
            return REFUSE(planned,
                          "mismatching type interfaces for matcher result and op result #%d", i);
    return IRDB_OK;
}

/* These two report no note: the caller points at the symbol. */
static int check_matcher(Run *run, const PlannedOp *planned, const PlannedOp *matcher,
                         const char *name) {
    const Type *signature = signature_of(matcher);
    if (signature->input_count != planned->input_count)
        return REFUSE(planned,
                      "the number of operands (%d) doesn't match the number of matcher arguments "
                      "(%d) for %s",
                      planned->input_count, signature->input_count, name);
    for (int i = 0; i < planned->input_count; i++) {
        if (argument_is(matcher->op, i, "transform.consumed"))
            return fail_planned(run, planned,
                                "does not expect matcher symbol to consume its operand #%d", i);
        if (handle_kind_of(signature->members[i]) != planned->inputs[i]->kind)
            return REFUSE(planned,
                          "mismatching type interfaces for operand and matcher argument #%d of "
                          "matcher %s",
                          i, name);
    }
    return IRDB_OK;
}

static int check_action(Run *run, const PlannedOp *planned, const Type *signature,
                        const char *name) {
    if (result_count(signature) != planned->op->result_count - 1)
        return REFUSE(planned,
                      "the number of action results (%d) for %s doesn't match the number of extra "
                      "op results (%d)",
                      result_count(signature), name, planned->op->result_count - 1);
    for (int i = 0; i < result_count(signature); i++)
        if (handle_kind_of(result_type(signature, i)) != planned->results[i + 1]->kind)
            return REFUSE(planned,
                          "mismatching type interfaces for action result #%d of action %s and op "
                          "result",
                          i, name);
    return IRDB_OK;
}

static int check_pair(Run *run, PlannedOp *planned, const Attribute *matcher,
                      const Attribute *action) {
    PlannedOp **pair = planned->callees + planned->callee_count;
    TRY(add_callee(run, planned, matcher, &pair[0]));
    if (!pair[0])
        return REFUSE(planned, "unresolved matcher symbol %s", matcher->text);
    TRY(add_callee(run, planned, action, &pair[1]));
    if (!pair[1])
        return REFUSE(planned, "unresolved action symbol %s", action->text);
    TRY(check_annotations(run, pair[0], true));
    TRY(check_annotations(run, pair[1], true));
    if (check_matcher(run, planned, pair[0], matcher->text) != IRDB_OK)
        return fail_noting(run, pair[0]->op, "symbol declaration");
    const Type *giver = signature_of(pair[0]);
    const Type *taker = signature_of(pair[1]);
    if (result_count(giver) != taker->input_count)
        return REFUSE(planned,
                      "mismatching number of matcher results and action arguments between %s (%d) "
                      "and %s (%d)",
                      matcher->text, result_count(giver), action->text, taker->input_count);
    for (int i = 0; i < taker->input_count; i++)
        if (handle_kind_of(result_type(giver, i)) != handle_kind_of(taker->members[i]))
            return REFUSE(planned,
                          "mismatching type interfaces for matcher result and action argument #%d "
                          "of matcher %s and action %s",
                          i, matcher->text, action->text);
    if (check_action(run, planned, taker, action->text) != IRDB_OK)
        return fail_noting(run, pair[1]->op, "symbol declaration");
    return IRDB_OK;
}

static int check_foreach_match(Run *run, PlannedOp *planned) {
    const Attribute *matchers = planned_attribute(planned, "matchers");
    const Attribute *actions = planned_attribute(planned, "actions");
    if (!matchers->elements || !actions->elements || !matchers->count)
        return fail_planned(run, planned, "expected at least one match/action pair");
    if (matchers->count != actions->count)
        return fail_planned(run, planned, "expected the same number of matchers and actions");
    planned->callees = ARENA_ARRAY(&run->arena, PlannedOp *, 2 * matchers->count);
    if (!planned->callees)
        return IRDB_NOMEM;
    for (int i = 0; i < matchers->count; i++) {
        int first = 0;
        while (matchers->elements[first] != matchers->elements[i])
            first++;
        if (first < i)
            diagnose(run->diagnostics, IRDB_WARNING, planned_place(planned),
                     "matcher %s is used more than once, only the first match will apply",
                     matchers->elements[i]->text);
    }
    for (int i = 0; i < matchers->count; i++)
        TRY(check_pair(run, planned, matchers->elements[i], actions->elements[i]));
    return IRDB_OK;
}

int check_control(Run *run, PlannedOp *planned) {
    enum { SEVERAL = -1 };
    static const struct {
        int regions;
        int (*check)(Run *run, PlannedOp *planned);
    } CHECKS[] = {
        [CONTROL_NAMED_SEQUENCE] = {1, check_named_sequence},
        [CONTROL_SEQUENCE] = {1, check_scopes},
        [CONTROL_INCLUDE] = {0, check_include},
        [CONTROL_FOREACH] = {1, check_foreach},
        [CONTROL_ALTERNATIVES] = {SEVERAL, check_scopes},
        [CONTROL_FOREACH_MATCH] = {0, check_foreach_match},
        [CONTROL_COLLECT_MATCHING] = {0, check_collect_matching},
    };
    if (!CHECKS[planned->control].check)
        return IRDB_OK;
    int regions = CHECKS[planned->control].regions;
    if (regions == SEVERAL ? !planned->op->region_count : planned->op->region_count != regions)
        return fail_planned(run, planned, "%s",
                            regions ? "expects at least one region" : "requires zero regions");
    planned->callees = ARENA_NEW(&run->arena, PlannedOp *);
    return planned->callees ? CHECKS[planned->control].check(run, planned) : IRDB_NOMEM;
}
