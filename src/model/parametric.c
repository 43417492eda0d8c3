#include "model/parametric.h"

const ParametricDef *find_parametric(Context *context, const char *text, size_t length) {
    const char *end = text + length;
    const char *dialect_end = text + 1;
    while (dialect_end < end && *dialect_end != '.' && *dialect_end != '<')
        dialect_end++;
    DialectDef *dialect = dialect_end < end
                              ? find_dialect(context, text + 1, (size_t)(dialect_end - text - 1))
                              : NULL;
    if (!dialect)
        return NULL;
    const char *name = dialect_end + 1;
    size_t name_length = 0;
    while (name + name_length < end && continues_identifier(name[name_length]))
        name_length++;
    return context->lookup->find_parametric(context, dialect, (Token){*text, name, name_length});
}

bool is_described_as(const Described *described, const char *name) {
    return described->parameters && !strcmp(described->def->name, name);
}

Attribute *parameter_named(const Described *described, const char *name) {
    for (int i = 0; described->parameters && i < described->def->parameter_count; i++) {
        if (!strcmp(described->def->parameters[i].name, name))
            return described->parameters[i];
    }
    return NULL;
}

Type *type_parameter_named(const Described *described, const char *name) {
    const Attribute *value = parameter_named(described, name);
    return value && value->kind == ATTRIBUTE_TYPE ? value->type : NULL;
}
