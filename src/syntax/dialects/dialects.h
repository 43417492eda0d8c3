/* The dialects whose custom syntax is built in. A new one is also listed in ../dialect.c. */
#ifndef SYNTAX_DIALECTS_H
#define SYNTAX_DIALECTS_H

#include "syntax/format.h"

/* A row gives only the members that it needs. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

extern const Dialect affine_dialect;
extern const Dialect arith_dialect;
extern const Dialect builtin_dialect;
extern const Dialect cf_dialect;
extern const Dialect func_dialect;
extern const Dialect index_dialect;
extern const Dialect math_dialect;
extern const Dialect memref_dialect;
extern const Dialect scf_dialect;
extern const Dialect transform_dialect;
extern const Dialect ub_dialect;

#define FASTMATH "fastmath:fastmath=none"
#define FASTMATH_FORMAT "(`fastmath` `` $fastmath^)?"
#define BINARY_WITH(property, format)                                                              \
    "%lhs:$result %rhs:$result " property " -> %result",                                           \
        "$lhs `,` $rhs " format " attr-dict `:` type($result)"
#define BINARY BINARY_WITH("", "")
#define FLOAT_BINARY BINARY_WITH(FASTMATH, FASTMATH_FORMAT)
#define FLOAT_UNARY                                                                                \
    "%operand:$result " FASTMATH " -> %result",                                                    \
        "$operand " FASTMATH_FORMAT " attr-dict `:` type($result)"
#define PREFETCH "isWrite:access localityHint:i32 isDataCache:cache"
#define PREFETCH_FORMAT " `,` $isWrite `,` `locality` `<` $localityHint `>` `,` $isDataCache"
#define CAST_FORMAT "$source attr-dict `:` type($source) `to` type($result)"

#endif
