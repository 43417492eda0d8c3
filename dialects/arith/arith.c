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

static const PropertyKind kinds[] = {
    {"fastmath", .cases = "none reassoc nnan ninf nsz arcp contract afn",
     .prefix = "#arith.fastmath<", .separator = ",", .all = "fast"},
    {"overflow", .cases = "none nsw nuw", .prefix = "#arith.overflow<", .separator = ", "},
    {"integer_predicate", .type = "i64", .cases = "eq ne slt sle sgt sge ult ule ugt uge"},
    {"float_predicate", .type = "i64",
     .cases = "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true"},
    {"rounding", .type = "i32",
     .cases = "to_nearest_even downward upward toward_zero to_nearest_away"},
    {"atomic_kind", .type = "i64",
     .cases = "addf addi andi assign maximumf maxnumf maxs maxu minimumf minnumf mins minu mulf "
              "muli ori xori"},
    {NULL},
};

#define OVERFLOW "overflowFlags:overflow=none"
#define OVERFLOW_FORMAT "(`overflow` `` $overflowFlags^)?"

#define OVERFLOWING BINARY_WITH(OVERFLOW, OVERFLOW_FORMAT)
#define EXACT BINARY_WITH("isExact:unit", "(`exact` $isExact^)?")
#define EXTENDED                                                                                   \
    "%lhs %rhs:$lhs -> %low:$lhs %high:$lhs", "$lhs `,` $rhs attr-dict `:` type($lhs)",            \
        NAMED_RESULTS

#define CAST_WITH(property, format)                                                                \
    "%in " property " -> %out", "$in " format " attr-dict `:` type($in) `to` type($out)"
#define SCALING_WITH(property, format)                                                             \
    "%in %scale fastmath:fastmath? " property " -> %out",                                          \
        "$in `,` $scale " format FASTMATH_FORMAT                                                   \
        " attr-dict `:` type($in) `,` type($scale) `to` type($out)"

static const OpSyntax ops[] = {
    {"arith.addf", FLOAT_BINARY},
    {"arith.addi", OVERFLOWING},
    {"arith.addui_extended", "%lhs:$sum %rhs:$sum -> %sum %overflow",
     "$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)", NAMED_RESULTS},
    {"arith.andi", BINARY},
    {"arith.bitcast", CAST},
    {"arith.ceildivsi", BINARY},
    {"arith.ceildivui", BINARY},
    {"arith.cmpf", "predicate:float_predicate %lhs %rhs:$lhs " FASTMATH " -> %result:bool($lhs)",
     "$predicate `,` $lhs `,` $rhs " FASTMATH_FORMAT " attr-dict `:` type($lhs)"},
    {"arith.cmpi", "predicate:integer_predicate %lhs %rhs:$lhs -> %result:bool($lhs)",
     "$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)"},
    {"arith.constant", "value:typed -> %result:$value", "attr-dict $value", 0, &constant_hooks},
    {"arith.divf", FLOAT_BINARY},
    {"arith.divsi", EXACT},
    {"arith.divui", EXACT},
    {"arith.extf", CAST_WITH("fastmath:fastmath?", FASTMATH_FORMAT)},
    {"arith.extsi", CAST},
    {"arith.extui", CAST},
    {"arith.floordivsi", BINARY},
    {"arith.fptosi", CAST},
    {"arith.fptoui", CAST},
    {"arith.index_cast", CAST},
    {"arith.index_castui", CAST},
    {"arith.maximumf", FLOAT_BINARY},
    {"arith.maxnumf", FLOAT_BINARY},
    {"arith.maxsi", BINARY},
    {"arith.maxui", BINARY},
    {"arith.minimumf", FLOAT_BINARY},
    {"arith.minnumf", FLOAT_BINARY},
    {"arith.minsi", BINARY},
    {"arith.minui", BINARY},
    {"arith.mulf", FLOAT_BINARY},
    {"arith.muli", OVERFLOWING, 0, &product_hooks},
    {"arith.mulsi_extended", EXTENDED},
    {"arith.mului_extended", EXTENDED},
    {"arith.negf", FLOAT_UNARY},
    {"arith.ori", BINARY},
    {"arith.remf", FLOAT_BINARY},
    {"arith.remsi", BINARY},
    {"arith.remui", BINARY},
    {"arith.scaling_extf", SCALING_WITH("", "")},
    {"arith.scaling_truncf", SCALING_WITH("roundingmode:rounding?", "($roundingmode^)? ")},
    {"arith.select", "%condition %true:$result %false:$result -> %result",
     "$condition `,` $true `,` $false attr-dict `:` "
     "custom<SelectTypes>(type($condition), type($result))"},
    {"arith.shli", OVERFLOWING},
    {"arith.shrsi", EXACT},
    {"arith.shrui", EXACT},
    {"arith.sitofp", CAST},
    {"arith.subf", FLOAT_BINARY},
    {"arith.subi", OVERFLOWING},
    {"arith.truncf",
     CAST_WITH("roundingmode:rounding? fastmath:fastmath?", "($roundingmode^)? " FASTMATH_FORMAT)},
    {"arith.trunci", CAST_WITH(OVERFLOW, OVERFLOW_FORMAT)},
    {"arith.uitofp", CAST},
    {"arith.xori", BINARY},
    {NULL},
};

const Dialect arith_dialect = {"arith", ops, directives, kinds};
