/* Holding an op of a script against its definition. */
#include "transform/interpreter/run.h"

#include "base/suggest.h"

static const char *const KIND_CONSTRAINTS[] = {
    [HANDLE_OP] = "TransformHandleTypeInterface instance",
    [HANDLE_VALUE] = "TransformValueHandleTypeInterface instance",
    [HANDLE_PARAM] = "TransformParamTypeInterface instance",
    [HANDLE_ANY] = "any transform handle or parameter",
};

int fail_node(Run *run, const PlannedOp *node, const char *format, ...) {
    Buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    int status = message.failed ? IRDB_NOMEM
                                : FAIL(run->diagnostics, node_place(node), "'%s' op %s",
                                       node->op->name->text, buffer_text(&message));
    buffer_free(&message);
    return status;
}

int fail_noting(Run *run, const Op *at, const char *note) {
    diagnose(run->diagnostics, IRDB_NOTE, at->location.place, "%s", note);
    return IRDB_ERROR;
}

/* Shares the operands, or the results, out among the slots. What the plain ones leave over goes to
 * the others in order. */
static int share_out(Run *run, PlannedOp *node, bool of_results) {
    const Definition *definition = node->definition;
    int given = of_results ? node->op->result_count : node->op->operand_count;
    int required = 0;
    for (int i = 0; i < definition->slot_count; i++)
        required +=
            definition->slots[i].is_result == of_results && definition->slots[i].arity == ARITY_ONE;
    int spare = given - required;
    for (int i = 0; i < definition->slot_count && spare >= 0; i++) {
        Arity arity = definition->slots[i].arity;
        if (definition->slots[i].is_result != of_results)
            continue;
        node->slot_sizes[i] = arity == ARITY_VARIADIC ? spare : arity == ARITY_ONE || spare > 0;
        spare -= arity == ARITY_ONE ? 0 : node->slot_sizes[i];
    }
    int wanted = given - spare;
    if (spare)
        return fail_node(run, node, "expected %d %s%s, but found %d", wanted,
                         of_results ? "result" : "operand", wanted == 1 ? "" : "s", given);
    return IRDB_OK;
}

static int check_kinds(Run *run, PlannedOp *node) {
    int next[2] = {0, 0};
    for (int i = 0; i < node->definition->slot_count; i++) {
        const Slot *slot = &node->definition->slots[i];
        for (int j = 0; j < node->slot_sizes[i]; j++) {
            int index = next[slot->is_result]++;
            const Handle *handle = (slot->is_result ? node->results : node->inputs)[index];
            if (handle->kind == HANDLE_ANY ||
                (slot->kind != HANDLE_ANY && slot->kind != handle->kind))
                return fail_node(run, node, "%s #%d must be %s%s, but got '%s'",
                                 slot->is_result ? "result" : "operand", index,
                                 slot->arity == ARITY_VARIADIC ? "variadic of " : "",
                                 KIND_CONSTRAINTS[slot->kind], handle->type->text);
            if (!slot->is_result)
                node->consumes[index] = slot->is_consumed;
        }
    }
    return IRDB_OK;
}

static int check_settings(Run *run, const PlannedOp *node) {
    for (int i = 0; i < node->definition->setting_count; i++) {
        const Setting *setting = &node->definition->settings[i];
        const Attribute *given = node_attribute(node, setting->name);
        if (!given && !setting->is_optional)
            return fail_node(run, node, "requires attribute '%s'", setting->name);
        if (given && setting_mismatch(setting, given))
            return fail_node(run, node, "attribute '%s' failed to satisfy constraint: %s",
                             setting->name, setting_mismatch(setting, given));
    }
    return IRDB_OK;
}

/* MLIR lets any op carry attributes that mean nothing to it, but on a user's op one that has no
 * dialect prefix is a mistake. On a built-in op, one that is nearly a setting's name gets a
 * warning. */
static int check_stray_attribute(Run *run, const PlannedOp *node, const char *name) {
    Suggestion suggestion = {.word = name};
    for (int i = 0; i < node->definition->setting_count; i++) {
        if (!strcmp(node->definition->settings[i].name, name))
            return IRDB_OK;
        suggestion_consider(&suggestion, node->definition->settings[i].name);
    }
    if (strchr(name, '.'))
        return IRDB_OK;
    if (node->definition->is_built_in) {
        if (suggestion.best && !node_attribute(node, suggestion.best))
            diagnose(run->diagnostics, IRDB_WARNING, node_place(node),
                     "'%s' op ignores the attribute '%s'; did you mean '%s'?", node->op->name->text,
                     name, suggestion.best);
        return IRDB_OK;
    }
    if (suggestion.best)
        return fail_node(run, node, "has no attribute '%s'; did you mean '%s'?", name,
                         suggestion.best);
    return fail_node(run, node, "has no attribute '%s'", name);
}

int check_signature(Run *run, PlannedOp *node) {
    const AttributeSet *attributes = node->op->attributes;
    node->slot_sizes = ARENA_ARRAY(&run->arena, int, node->definition->slot_count + 1);
    if (!node->slot_sizes)
        return IRDB_NOMEM;
    if (node->op->region_count && !node->control)
        return fail_node(run, node, "requires zero regions");
    TRY(share_out(run, node, false));
    TRY(share_out(run, node, true));
    for (int i = 0; attributes && i < attributes->count; i++)
        TRY(check_stray_attribute(run, node, attributes->entries[i].name));
    TRY(check_settings(run, node));
    TRY(check_kinds(run, node));
    return program_verify(run, node);
}
