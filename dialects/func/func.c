#include "dialects/dialects.h"

#define CALL_PROPERTIES "arg_attrs:array? res_attrs:array?"

static const OpSyntax ops[] = {
    {"func.call", "callee:flat_symbol %operands* no_inline:unit " CALL_PROPERTIES " -> %results*",
     "$callee `(` $operands `)` attr-dict `:` functional-type(operands, results)"},
    {"func.call_indirect",
     "%callee %operands*:inputs($callee) " CALL_PROPERTIES " -> %results*:results($callee)",
     "$callee `(` $operands `)` attr-dict `:` type($callee)"},
    {"func.constant", "value:flat_symbol -> %f", "attr-dict $value `:` type($f)", NAMED_RESULTS},
    {"func.func", FUNCTION_SIGNATURE " no_inline:unit", FUNCTION_FORMAT, OWN_DIALECT_INSIDE},
    {"func.return", "%values*", YIELD_FORMAT, TERMINATOR},
    {NULL},
};

const Dialect func_dialect = {"func", ops};
