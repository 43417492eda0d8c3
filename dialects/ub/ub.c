#include "dialects/dialects.h"

static const OpSyntax ops[] = {
    {"ub.poison", "value:any=#ub.poison -> %result",
     "attr-dict (`<` $value^ `>`)? `:` type($result)"},
    {"ub.unreachable", "", "attr-dict", TERMINATOR},
    {NULL},
};

const Dialect ub_dialect = {"ub", ops};
