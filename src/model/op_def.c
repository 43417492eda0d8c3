#include "model/op_def.h"

#include "model/parametric.h"

int find_variable(const OpDef *def, const char *name, size_t length) {
    for (int i = 0; i < def->variable_count; i++) {
        if (text_is(name, length, def->variables[i].name))
            return i;
    }
    return -1;
}

int find_property(const OpDef *def, const char *name) {
    FOR_EACH_VARIABLE (i, def->categories[PROPERTY]) {
        if (def->variables[i].name == name)
            return i;
    }
    return def->segments >= 0 && !strcmp(name, "operand_segment_sizes") ? def->segments : -1;
}

bool op_name_has_property(const OpName *name, const char *attribute) {
    FOR_EACH_VARIABLE (i, name->def ? name->def->categories[PROPERTY] : 0) {
        if (!strcmp(name->def->variables[i].name, attribute))
            return true;
    }
    return false;
}

const char *find_detail(const OpDef *def, const char *name) {
    size_t length = strlen(name);
    for (int i = def->line_count - 1; i >= 0; i--) {
        const char *value = def->lines[i].value;
        if (!strcmp(def->lines[i].key, "detail") && starts_with(value, name) &&
            is_space(value[length]))
            return value + length + 1;
    }
    return NULL;
}

const PropertyKind *find_kind_in(const PropertyKind *kinds, const char *name) {
    while (kinds && kinds->name && strcmp(kinds->name, name) != 0)
        kinds++;
    return kinds && kinds->name ? kinds : NULL;
}

const PropertyKind *enum_named(Context *context, const char *dialect, const char *name) {
    return find_kind_in(find_dialect(context, dialect, strlen(dialect))->enums, name);
}

int rule_count(const Variable *variable, const Type *source, int source_count) {
    if (variable->rule == RULE_INPUTS && source)
        return source->input_count;
    if (variable->rule == RULE_RESULTS && source)
        return source->member_count - source->input_count;
    return variable->is_pairwise ? source_count : -1;
}

/* NULL unless it is a pointer, or a shaped type of pointers to what has no shape. */
static Type *pointee_of(Context *context, const Type *type) {
    const Type *pointer = is_shaped(type) ? type->element : type;
    Type *pointee = type_parameter_named(&pointer->described, "pointee");
    if (!pointee || pointer == type)
        return pointee;
    Type shaped = *type;
    shaped.element = pointee;
    return is_shaped(pointee) ? NULL : make_shaped_type(context, &shaped);
}

Type *apply_rule(Context *context, const Variable *variable, Type *source, int index) {
    if (variable->rule == RULE_FIXED)
        return variable->type;
    if (!source || variable->rule == RULE_SAME)
        return source;
    if (variable->rule == RULE_ELEMENT)
        return source->element;
    if (variable->rule == RULE_BOOL)
        return make_bool_like_type(context, source);
    if (variable->rule == RULE_POINTEE)
        return pointee_of(context, source);
    if (variable->rule == RULE_TENSOR) {
        Type tensor = *source;
        tensor.kind = TYPE_TENSOR;
        tensor.layout = NULL;
        return source->kind == TYPE_MEMREF ? make_shaped_type(context, &tensor) : NULL;
    }
    if (source->kind != TYPE_FUNCTION)
        return NULL;
    return source->members[index + (variable->rule == RULE_RESULTS ? source->input_count : 0)];
}

const RolePart *find_role_part(const OpDef *def, Trait role, const char *part) {
    for (int i = 0; i < def->role_part_count; i++) {
        if (def->role_parts[i].role == role && !strcmp(def->role_parts[i].part, part))
            return &def->role_parts[i];
    }
    return NULL;
}
