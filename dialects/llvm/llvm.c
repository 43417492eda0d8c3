/* Only the arithmetic, casts, constants and branches, which are often mixed with other dialects. */
#include "dialects/dialects.h"

static const PropertyKind kinds[] = {
    {"llvm_overflow", .type = "i32", .cases = "none nsw nuw", .separator = ", "},
    {"llvm_fastmath", .cases = "none nnan ninf nsz arcp contract afn reassoc",
     .prefix = "#llvm.fastmath<", .separator = ", ", .all = "fast"},
    {"llvm_float_predicate", .type = "i64",
     .cases = "_false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno _true"},
    {NULL},
};

static void write_predicate(const OpView *view, const Part *const *parts) {
    print_text(view->printer, "\"");
    print_property(view->printer, parts[0]->variable, parts[0]->attribute);
    print_text(view->printer, "\"");
}

static const Directive directives[] = {
    {"Quoted", read_property, write_predicate},
    {NULL},
};

#define FLAGS "fastmathFlags:llvm_fastmath=none"
#define OVERFLOW "overflowFlags:llvm_overflow=none"
#define OVERFLOW_FORMAT " (`overflow` `<` $overflowFlags^ `>`)? "
#define KEYWORD(word, property) "(`" word "` $" property "^)? "

#define OVERFLOWING BINARY_WITH(OVERFLOW, OVERFLOW_FORMAT)
#define FLOATING BINARY_WITH(FLAGS, "")
#define PREFIXED(word, property)                                                                   \
    "%lhs:$result %rhs:$result " property ":unit -> %result",                                      \
        KEYWORD(word, property) "$lhs `,` $rhs attr-dict `:` type($result)"
#define EXACT PREFIXED("exact", "isExact")
#define COMPARISON(properties)                                                                     \
    properties " %lhs %rhs:$lhs -> %result:bool($lhs)",                                            \
        "custom<Quoted>($predicate) $lhs `,` $rhs attr-dict `:` type($lhs)"
#define UNSIGNED_CAST "%source nonNeg:unit -> %result", KEYWORD("nneg", "nonNeg") CAST_FORMAT
#define NULLARY "-> %result", "attr-dict `:` type($result)"
#define UNARY(properties)                                                                          \
    "%operand:$result " properties " -> %result", "$operand attr-dict `:` type($result)"

static const OpSyntax ops[] = {
    {"llvm.add", OVERFLOWING},
    {"llvm.addrspacecast", CAST},
    {"llvm.and", BINARY},
    {"llvm.ashr", EXACT},
    {"llvm.bitcast", CAST},
    {"llvm.br", BRANCH("loop_annotation:any?")},
    {"llvm.cond_br", CONDITIONAL_BRANCH("loop_annotation:any?")},
    {"llvm.fadd", FLOATING},
    {"llvm.fcmp", COMPARISON("predicate:llvm_float_predicate " FLAGS)},
    {"llvm.fdiv", FLOATING},
    {"llvm.fmul", FLOATING},
    {"llvm.fneg", UNARY(FLAGS)},
    {"llvm.fpext", CAST},
    {"llvm.fptosi", CAST},
    {"llvm.fptoui", CAST},
    {"llvm.fptrunc", CAST},
    {"llvm.freeze", UNARY("")},
    {"llvm.frem", FLOATING},
    {"llvm.fsub", FLOATING},
    {"llvm.icmp", COMPARISON("predicate:integer_predicate")},
    {"llvm.lshr", EXACT},
    {"llvm.mlir.constant", "value:any -> %result", "`(` $value `)` attr-dict `:` type($result)"},
    {"llvm.mlir.poison", NULLARY},
    {"llvm.mlir.undef", NULLARY},
    {"llvm.mlir.zero", NULLARY},
    {"llvm.mul", OVERFLOWING},
    {"llvm.or", PREFIXED("disjoint", "isDisjoint")},
    {"llvm.ptrtoint", CAST},
    {"llvm.return", "%values?", YIELD_FORMAT, TERMINATOR},
    {"llvm.sdiv", EXACT},
    {"llvm.select", "%condition %true:$result %false:$result " FLAGS " -> %result",
     "$condition `,` $true `,` $false attr-dict `:` type($condition) `,` type($result)"},
    {"llvm.sext", CAST},
    {"llvm.shl", OVERFLOWING},
    {"llvm.sitofp", CAST},
    {"llvm.srem", BINARY},
    {"llvm.sub", OVERFLOWING},
    {"llvm.trunc", "%source " OVERFLOW " -> %result",
     "$source" OVERFLOW_FORMAT "attr-dict `:` type($source) `to` type($result)"},
    {"llvm.udiv", EXACT},
    {"llvm.uitofp", UNSIGNED_CAST},
    {"llvm.unreachable", "", "attr-dict", TERMINATOR},
    {"llvm.urem", BINARY},
    {"llvm.xor", BINARY},
    {"llvm.zext", UNSIGNED_CAST},
    {NULL},
};

const Dialect llvm_dialect = {"llvm", ops, directives, kinds};
