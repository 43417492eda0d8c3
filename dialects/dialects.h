/* The dialects whose custom syntax is built in. A new one is also listed in ../dialect.c. */
#ifndef DIALECTS_DIALECTS_H
#define DIALECTS_DIALECTS_H

#include "syntax/format/format.h"

/* A row gives only the members that it needs. */
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

extern const Dialect affine_dialect;
extern const Dialect arith_dialect;
extern const Dialect bufferization_dialect;
extern const Dialect builtin_dialect;
extern const Dialect cf_dialect;
extern const Dialect func_dialect;
extern const Dialect index_dialect;
extern const Dialect linalg_dialect;
extern const Dialect llvm_dialect;
extern const Dialect math_dialect;
extern const Dialect memref_dialect;
extern const Dialect scf_dialect;
extern const Dialect tensor_dialect;
extern const Dialect transform_dialect;
extern const Dialect ub_dialect;
extern const Dialect vector_dialect;

/* structured.c: what linalg and vector share */

/* For a directive that is an attr-dict but for how it prints. */
void read_any_attributes(OpReader *reader, Field *const *fields);
/* For a directive that only reads. */
void write_nothing(const OpView *view, const Part *const *parts);
/* `{indexing_maps = [...], iterator_types = ["parallel"]}` or an alias of it, given the properties
 * that are printed there, in order of their names. */
void read_traits(OpReader *reader, Field *const *fields);
void write_traits(const OpView *view, const Part *const *parts);
bool check_traits(const OpView *view, const Part *const *parts);
/* Ends the block with an op of this name, at an unknown location. */
Op *append_yield(Parser *parser, Block *block, const char *name, Value *const *values, int count);
/* Whether the op, which may be NULL, is just what append_yield() would make. */
bool is_final_yield(const Op *op, const char *name, Value *const *values, int count);
/* The map from `count` dimensions to the last `result_count` of them. */
Attribute *make_minor_identity(Context *context, Arena *arena, int count, int result_count);
bool is_minor_identity(const Attribute *attribute, int count, int result_count);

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
#define DESTINATION(block, operands)                                                               \
    " $" block " (`(` $" operands "^ `:` type($" operands ") `)`)? "
#define BRANCH(properties)                                                                         \
    "%operands* ^target " properties, DESTINATION("target", "operands") "attr-dict", TERMINATOR
#define CONDITIONAL_BRANCH(properties)                                                             \
    "%condition:i1 %if_true* %if_false* branch_weights:i32_array? ^true ^false " properties,       \
        "$condition (`weights` `(` $branch_weights^ `)`)? `,`" DESTINATION(                        \
            "true", "if_true") "`,`" DESTINATION("false", "if_false") "attr-dict",                 \
        TERMINATOR
#define PREFETCH "isWrite:access localityHint:i32 isDataCache:cache"
#define PREFETCH_FORMAT " `,` $isWrite `,` `locality` `<` $localityHint `>` `,` $isDataCache"
#define SLICE                                                                                      \
    "%offsets*:index %sizes*:index %strides*:index static_offsets:i64_array "                      \
    "static_sizes:i64_array static_strides:i64_array"
#define SLICE_FORMAT                                                                               \
    "`` custom<DynamicIndexList>($offsets, $static_offsets) "                                      \
    "custom<DynamicIndexList>($sizes, $static_sizes) "                                             \
    "custom<DynamicIndexList>($strides, $static_strides)"
#define CAST_FORMAT "$source attr-dict `:` type($source) `to` type($result)"
#define CAST "%source -> %result", CAST_FORMAT

#endif
