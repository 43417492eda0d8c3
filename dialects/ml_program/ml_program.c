#include "dialects/dialects.h"

/* The syntax always has a visibility, and reading it sets one. */
static bool has_visibility(const OpView *view) {
    return part_named(view, "sym_visibility")->attribute != NULL;
}

static void name_after_global(const Op *op, int index, Buffer *out) {
    (void)index;
    const Attribute *global = attribute_set_get(op->attributes, "global");
    if (!global || global->kind != ATTRIBUTE_SYMBOL)
        return;
    const Attribute *name = global->elements[global->count - 1];
    for (size_t i = 0; i < name->string_length; i++) {
        if (!continues_identifier(name->string[i]) || (!i && !starts_identifier(name->string[i])))
            return;
    }
    buffer_append(out, name->string, name->string_length);
}

static const OpHooks global_hooks = {.check = has_visibility};
static const OpHooks load_hooks = {.name_result = name_after_global};

static const NamedHooks hooks[] = {{"Global", &global_hooks}, {"Load", &load_hooks}, {NULL}};

const DialectCode ml_program_code = {"ml_program", .hooks = hooks};
