#include "dialects/dialects.h"

static const OpSyntax ops[] = {
    {"builtin.module", "sym_name:symbol_name? sym_visibility:string? {body:none}",
     "($sym_name^)? attr-dict-with-keyword $body", OWN_DIALECT_INSIDE},
    {"builtin.unrealized_conversion_cast", "%inputs* -> %outputs*",
     "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict"},
    {NULL},
};

const Dialect builtin_dialect = {"builtin", ops};
