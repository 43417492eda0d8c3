#include "dialects/dialects.h"

/* %c4, %c4_i32, %true or %cst. */
static void name_constant(const Op *op, int index, Buffer *out) {
    const Attribute *value = attribute_set_get(op->attributes, "value");
    const Type *type = op->results[index]->type;
    if (!value || value->kind != ATTRIBUTE_INTEGER) {
        buffer_puts(out, "cst");
    } else if (type->kind == TYPE_INTEGER && type->width == 1) {
        buffer_puts(out, value->integer ? "true" : "false");
    } else {
        buffer_putc(out, 'c');
        buffer_append(out, value->text, value->bare_length);
        if (type->kind == TYPE_INTEGER) {
            buffer_putc(out, '_');
            buffer_append(out, type->text, type->length);
        }
    }
}

static const OpHooks constant_hooks = {.name_result = name_constant};

static bool is_result_of(const Value *value, const char *name) {
    return value->op && op_is(value->op, name);
}

/* %c4_vscale, for a constant times vector.vscale. */
static void name_product(const Op *op, int index, Buffer *out) {
    if (op->operand_count != 2 || op->results[index]->type->kind != TYPE_INDEX)
        return;
    const Value *factor = op->operands[is_result_of(op->operands[0], "vector.vscale")];
    const Value *scale = op->operands[factor == op->operands[0]];
    if (!is_result_of(scale, "vector.vscale") ||
        !(is_result_of(factor, "arith.constant") || is_result_of(factor, "index.constant")))
        return;
    const Attribute *value = attribute_set_get(factor->op->attributes, "value");
    if (value && value->kind == ATTRIBUTE_INTEGER)
        buffer_printf(out, "c%lld_vscale", (long long)value->integer);
}

static const OpHooks product_hooks = {.name_result = name_product};

/* The result's type, after the condition's if that is not i1. */
static void read_select_types(OpReader *reader, Field *const *fields) {
    Type *first = parse_type(reader->parser);
    bool has_both = accept(reader->parser, ',');
    add_type(reader, fields[0], has_both ? first : type_named(reader->context, "i1"));
    add_type(reader, fields[1], has_both ? parse_type(reader->parser) : first);
}

static void write_select_types(const OpView *view, const Part *const *parts) {
    if (!is_signless(parts[0]->values[0]->type, 1)) {
        print_type(view->printer, parts[0]->values[0]->type);
        print_text(view->printer, ", ");
    }
    print_type(view->printer, parts[1]->values[0]->type);
}

static const Directive directives[] = {
    {"SelectTypes", read_select_types, write_select_types},
    {NULL},
};

static const NamedHooks hooks[] = {
    {"Constant", &constant_hooks},
    {"Product", &product_hooks},
    {NULL},
};

const DialectCode arith_code = {"arith", .directives = directives, .hooks = hooks};
