/* Checking an op of a script against the header of its op file. */
#include "transform/interpreter/run.h"

#include "base/suggest.h"

static const char *const KIND_CONSTRAINTS[] = {
    [HANDLE_OP] = "TransformHandleTypeInterface instance",
    [HANDLE_VALUE] = "TransformValueHandleTypeInterface instance",
    [HANDLE_PARAM] = "TransformParamTypeInterface instance",
    [HANDLE_ANY] = "any transform handle or parameter",
};

int fail_planned(Run *run, const PlannedOp *planned, const char *format, ...) {
    Buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    int status = message.failed ? IRDB_NOMEM
                                : FAIL(run->diagnostics, planned_place(planned), "'%s' op %s",
                                       planned->op->name->text, buffer_text(&message));
    buffer_free(&message);
    return status;
}

int fail_noting(Run *run, const Op *at, const char *note) {
    diagnose(run->diagnostics, IRDB_NOTE, at->location.place, "%s", note);
    return IRDB_ERROR;
}

/* Divides the operands, or the results, among the declared slots. Each required slot takes one,
 * and the rest go to the optional and variadic slots in order. */
static int share_out(Run *run, PlannedOp *planned, bool of_results) {
    const OpFile *definition = planned->definition;
    int given = of_results ? planned->op->result_count : planned->op->operand_count;
    int required = 0;
    for (int i = 0; i < definition->slot_count; i++)
        required +=
            definition->slots[i].is_result == of_results && definition->slots[i].arity == ARITY_ONE;
    int spare = given - required;
    for (int i = 0; i < definition->slot_count && spare >= 0; i++) {
        Arity arity = definition->slots[i].arity;
        if (definition->slots[i].is_result != of_results)
            continue;
        planned->slot_sizes[i] = arity == ARITY_VARIADIC ? spare : arity == ARITY_ONE || spare > 0;
        spare -= arity == ARITY_ONE ? 0 : planned->slot_sizes[i];
    }
    int wanted = given - spare;
    if (spare)
        return fail_planned(run, planned, "expected %d %s%s, but found %d", wanted,
                            of_results ? "result" : "operand", wanted == 1 ? "" : "s", given);
    return IRDB_OK;
}

static int check_kinds(Run *run, PlannedOp *planned) {
    int next[2] = {0, 0};
    for (int i = 0; i < planned->definition->slot_count; i++) {
        const Slot *slot = &planned->definition->slots[i];
        for (int j = 0; j < planned->slot_sizes[i]; j++) {
            int index = next[slot->is_result]++;
            const Handle *handle = (slot->is_result ? planned->results : planned->inputs)[index];
            if (handle->kind == HANDLE_ANY ||
                (slot->kind != HANDLE_ANY && slot->kind != handle->kind))
                return fail_planned(run, planned, "%s #%d must be %s%s, but got '%s'",
                                    slot->is_result ? "result" : "operand", index,
                                    slot->arity == ARITY_VARIADIC ? "variadic of " : "",
                                    KIND_CONSTRAINTS[slot->kind], handle->type->text);
            if (!slot->is_result)
                planned->consumes[index] = slot->is_consumed;
        }
    }
    return IRDB_OK;
}

static int check_attributes(Run *run, const PlannedOp *planned) {
    for (int i = 0; i < planned->definition->attribute_count; i++) {
        const DeclaredAttribute *declared = &planned->definition->attributes[i];
        const Attribute *given = planned_attribute(planned, declared->name);
        if (!given && !declared->is_optional)
            return fail_planned(run, planned, "requires attribute '%s'", declared->name);
        if (given && attribute_mismatch(declared, given))
            return fail_planned(run, planned, "attribute '%s' failed to satisfy constraint: %s",
                                declared->name, attribute_mismatch(declared, given));
    }
    return IRDB_OK;
}

/* MLIR lets any op carry attributes that mean nothing to it, but on a user's op one that has no
 * dialect prefix is a mistake. On a built-in op, one that is nearly a declared name gets a
 * warning. */
static int check_stray_attribute(Run *run, const PlannedOp *planned, const char *name) {
    Suggestion suggestion = {.word = name};
    for (int i = 0; i < planned->definition->attribute_count; i++) {
        if (!strcmp(planned->definition->attributes[i].name, name))
            return IRDB_OK;
        suggestion_consider(&suggestion, planned->definition->attributes[i].name);
    }
    if (strchr(name, '.'))
        return IRDB_OK;
    if (planned->definition->is_built_in) {
        if (suggestion.best && !planned_attribute(planned, suggestion.best))
            diagnose(run->diagnostics, IRDB_WARNING, planned_place(planned),
                     "'%s' op ignores the attribute '%s'; did you mean '%s'?",
                     planned->op->name->text, name, suggestion.best);
        return IRDB_OK;
    }
    if (suggestion.best)
        return fail_planned(run, planned, "has no attribute '%s'; did you mean '%s'?", name,
                            suggestion.best);
    return fail_planned(run, planned, "has no attribute '%s'", name);
}

int check_signature(Run *run, PlannedOp *planned) {
    const AttributeSet *attributes = planned->op->attributes;
    planned->slot_sizes = ARENA_ARRAY(&run->arena, int, planned->definition->slot_count + 1);
    if (!planned->slot_sizes)
        return IRDB_NOMEM;
    if (planned->op->region_count && !planned->control)
        return fail_planned(run, planned, "requires zero regions");
    TRY(share_out(run, planned, false));
    TRY(share_out(run, planned, true));
    for (int i = 0; attributes && i < attributes->count; i++)
        TRY(check_stray_attribute(run, planned, attributes->entries[i].name));
    TRY(check_attributes(run, planned));
    TRY(check_kinds(run, planned));
    return program_verify(run, planned);
}
