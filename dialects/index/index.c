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

static const PropertyKind kinds[] = {
    {"index_predicate", .cases = "eq ne slt sle sgt sge ult ule ugt uge",
     .prefix = "#index<cmp_predicate ", .is_bare = true},
    {NULL},
};

#define ARITHMETIC "%lhs:index %rhs:index -> %result:index", "$lhs `,` $rhs attr-dict"

static const OpSyntax ops[] = {
    {"index.add", ARITHMETIC},
    {"index.and", ARITHMETIC},
    {"index.bool.constant", "value:bool -> %result:i1", "attr-dict $value", 0, &constant_hooks},
    {"index.casts", CAST},
    {"index.castu", CAST},
    {"index.ceildivs", ARITHMETIC},
    {"index.ceildivu", ARITHMETIC},
    {"index.cmp", "pred:index_predicate %lhs:index %rhs:index -> %result:i1",
     "$pred `(` $lhs `,` $rhs `)` attr-dict"},
    {"index.constant", "value:index -> %result:index", "attr-dict $value", 0, &constant_hooks},
    {"index.divs", ARITHMETIC},
    {"index.divu", ARITHMETIC},
    {"index.floordivs", ARITHMETIC},
    {"index.maxs", ARITHMETIC},
    {"index.maxu", ARITHMETIC},
    {"index.mins", ARITHMETIC},
    {"index.minu", ARITHMETIC},
    {"index.mul", ARITHMETIC},
    {"index.or", ARITHMETIC},
    {"index.rems", ARITHMETIC},
    {"index.remu", ARITHMETIC},
    {"index.shl", ARITHMETIC},
    {"index.shrs", ARITHMETIC},
    {"index.shru", ARITHMETIC},
    {"index.sizeof", "-> %result:index", "attr-dict"},
    {"index.sub", ARITHMETIC},
    {"index.xor", ARITHMETIC},
    {NULL},
};

const Dialect index_dialect = {"index", ops, NULL, kinds};
