#include "dialects/dialects.h"

/* %idx4, %true or %false. */
static void name_constant(const Op *op, int index, Buffer *out) {
    const Attribute *value = attribute_set_get(op->attributes, "value");
    if (!value || value->kind != ATTRIBUTE_INTEGER)
        return;
    buffer_puts(out, op->results[index]->type->kind == TYPE_INDEX ? "idx" : "");
    buffer_append(out, value->text, value->bare_length);
}

static const OpHooks constant_hooks = {.name_result = name_constant};

static const NamedHooks hooks[] = {
    {"Constant", &constant_hooks},
    {NULL},
};

const DialectCode index_code = {"index", .hooks = hooks};
