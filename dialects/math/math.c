#include "dialects/dialects.h"

#define INTEGER_UNARY "%operand:$result -> %result", "$operand attr-dict `:` type($result)"
#define TEST                                                                                       \
    "%operand " FASTMATH " -> %result:bool($operand)", "$operand attr-dict `:` type($operand)"
#define TERNARY "%a:$result %b:$result %c:$result " FASTMATH " -> %result"
#define RESULT_TYPE " " FASTMATH_FORMAT " attr-dict `:` type($result)"

static const OpSyntax ops[] = {
    {"math.absf", FLOAT_UNARY},
    {"math.absi", INTEGER_UNARY},
    {"math.acos", FLOAT_UNARY},
    {"math.acosh", FLOAT_UNARY},
    {"math.asin", FLOAT_UNARY},
    {"math.asinh", FLOAT_UNARY},
    {"math.atan", FLOAT_UNARY},
    {"math.atan2", FLOAT_BINARY},
    {"math.atanh", FLOAT_UNARY},
    {"math.cbrt", FLOAT_UNARY},
    {"math.ceil", FLOAT_UNARY},
    {"math.clampf", TERNARY, "$a `to` ` ` `[` $b `,` $c `]`" RESULT_TYPE},
    {"math.copysign", FLOAT_BINARY},
    {"math.cos", FLOAT_UNARY},
    {"math.cosh", FLOAT_UNARY},
    {"math.ctlz", INTEGER_UNARY},
    {"math.ctpop", INTEGER_UNARY},
    {"math.cttz", INTEGER_UNARY},
    {"math.erf", FLOAT_UNARY},
    {"math.erfc", FLOAT_UNARY},
    {"math.exp", FLOAT_UNARY},
    {"math.exp2", FLOAT_UNARY},
    {"math.expm1", FLOAT_UNARY},
    {"math.floor", FLOAT_UNARY},
    {"math.fma", TERNARY, "$a `,` $b `,` $c" RESULT_TYPE},
    {"math.fpowi", "%lhs %rhs " FASTMATH " -> %result:$lhs",
     "$lhs `,` $rhs " FASTMATH_FORMAT " attr-dict `:` type($lhs) `,` type($rhs)"},
    {"math.ipowi", BINARY},
    {"math.isfinite", TEST},
    {"math.isinf", TEST},
    {"math.isnan", TEST},
    {"math.isnormal", TEST},
    {"math.log", FLOAT_UNARY},
    {"math.log10", FLOAT_UNARY},
    {"math.log1p", FLOAT_UNARY},
    {"math.log2", FLOAT_UNARY},
    {"math.powf", FLOAT_BINARY},
    {"math.round", FLOAT_UNARY},
    {"math.roundeven", FLOAT_UNARY},
    {"math.rsqrt", FLOAT_UNARY},
    {"math.sin", FLOAT_UNARY},
    {"math.sincos", "%operand " FASTMATH " -> %sin:$operand %cos:$operand",
     "$operand " FASTMATH_FORMAT " attr-dict `:` type($operand)", NAMED_RESULTS},
    {"math.sinh", FLOAT_UNARY},
    {"math.sqrt", FLOAT_UNARY},
    {"math.tan", FLOAT_UNARY},
    {"math.tanh", FLOAT_UNARY},
    {"math.trunc", FLOAT_UNARY},
    {NULL},
};

const Dialect math_dialect = {"math", ops};
