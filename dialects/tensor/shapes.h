/* What the checks of the dialects of shaped types share. See docs/checks.md. */
#ifndef DIALECTS_TENSOR_SHAPES_H
#define DIALECTS_TENSOR_SHAPES_H

#include "dialects/dialects.h"

/* The type of a field that has one value. */
static inline const Type *type_in(const OpView *view, const char *field) {
    return part_named(view, field)->values[0]->type;
}

/* NULL if it is absent. */
static inline const Attribute *attribute_in(const OpView *view, const char *field) {
    return part_named(view, field)->attribute;
}

/* The type of an op's first operand, and of its first result. */
static inline const Type *source_type(const OpView *view) {
    return view->op->operands[0]->type;
}

static inline const Type *result_type(const OpView *view) {
    return view->op->results[0]->type;
}

/* Arithmetic on sizes, strides and offsets. What can't be known, or overflows, is dynamic. */
int64_t add_sizes(int64_t left, int64_t right);
int64_t multiply_sizes(int64_t left, int64_t right);

static inline bool may_be_equal(int64_t left, int64_t right) {
    return left == right || left == DYNAMIC_SIZE || right == DYNAMIC_SIZE;
}

typedef struct SizeText {
    char text[24];
} SizeText;

/* The number, or `?`, for a message. */
SizeText size_text(int64_t size);

/* The list `static_FIELD` has `count` entries, and FIELD has an operand for each dynamic one. */
bool check_dynamic_entries(const OpView *view, const char *field, const char *static_field,
                           int count, Buffer *why);
/* The fields `offsets`, `sizes` and `strides`, of these lengths. */
bool check_slice_lists(const OpView *view, int offset_count, int rank, Buffer *why);
/* Those fields lie within `whole`, and `slice` has their sizes, less any that are 1. */
bool check_slice(const OpView *view, const Type *whole, const Type *slice, Buffer *why);
/* The attribute lists distinct dimensions of the type, and all of them if `is_permutation`. */
bool check_dimensions(const OpView *view, const char *field, const Type *type, bool is_permutation,
                      Buffer *why);
/* The `reassociation` groups the dimensions of one ranked type into those of the other. */
bool check_reassociation(const OpView *view, const Type *expanded, const Type *collapsed,
                         Buffer *why);
/* That, from the source to the result, and the `output_shape`. */
bool check_expansion(const OpView *view, Buffer *why);

#endif
