/* The dialects whose custom syntax is built in. A new one is also listed in ../dialect.c. */
#ifndef SYNTAX_DIALECTS_H
#define SYNTAX_DIALECTS_H

#include "syntax/format.h"

/* A row gives only the members that it needs. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

extern const Dialect arith_dialect;
extern const Dialect builtin_dialect;
extern const Dialect cf_dialect;
extern const Dialect func_dialect;
extern const Dialect scf_dialect;
extern const Dialect transform_dialect;

#define FASTMATH "fastmath:fastmath=none"
#define FASTMATH_FORMAT "(`fastmath` `` $fastmath^)?"
#define FLOAT_UNARY                                                                                \
    "%operand:$result " FASTMATH " -> %result",                                                    \
        "$operand " FASTMATH_FORMAT " attr-dict `:` type($result)"
#define CAST_FORMAT "$source attr-dict `:` type($source) `to` type($result)"

#endif
