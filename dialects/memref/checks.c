#include "dialects/memref/checks.h"

#include "dialects/tensor/shapes.h"

/* ---- Strides ---- */

/* Whether the two functions below apply. They don't work out the strides of an affine map, or of
 * a memref with no elements; no check of strides refuses those. */
static bool has_strides(const Type *type) {
    if (type->layout)
        return type->layout->kind == ATTRIBUTE_STRIDED && type->layout->count == type->rank;
    for (int i = 0; i < type->rank; i++) {
        if (!type->shape[i])
            return false;
    }
    return type->rank >= 0;
}

static int64_t offset_of(const Type *type) {
    return type->layout ? type->layout->integer : 0;
}

static int64_t stride_of(const Type *type, int dimension) {
    if (type->layout)
        return type->layout->integers[dimension];
    int64_t stride = 1;
    for (int i = dimension + 1; i < type->rank; i++)
        stride = multiply_sizes(stride, type->shape[i]);
    return stride;
}

/* Whether a layout that is spelt out is, as an affine map, the identity. */
static bool is_identity_layout(const Type *type) {
    return has_strides(type) && type->rank == 1 && !offset_of(type) && stride_of(type, 0) == 1;
}

static bool both_have_strides(const OpView *view) {
    return has_strides(source_type(view)) && has_strides(result_type(view));
}

static bool expect_offset(const Type *result, int64_t offset, Buffer *why) {
    return offset_of(result) == offset || fault(why, "needs a result with offset %s, not %s",
                                                size_text(offset).text, result->text);
}

static bool expect_stride(const Type *result, int dimension, int64_t stride, Buffer *why) {
    return stride_of(result, dimension) == stride ||
           fault(why, "needs a result with stride %s in dimension %d, not %s",
                 size_text(stride).text, dimension, result->text);
}

/* ---- Views ---- */

static bool check_contiguous(const OpView *view, Buffer *why) {
    const Type *type = source_type(view)->layout ? source_type(view) : result_type(view);
    return !type->layout || type->layout->kind == ATTRIBUTE_DIALECT || is_identity_layout(type) ||
           fault(why, "needs a source and a result with no layout, not %s", type->text);
}

static bool check_cast(const OpView *view, Buffer *why) {
    const Type *source = source_type(view);
    const Type *result = result_type(view);
    if (!both_have_strides(view))
        return true;
    bool agree = may_be_equal(offset_of(source), offset_of(result));
    for (int i = 0; agree && i < source->rank; i++)
        agree = may_be_equal(stride_of(source, i), stride_of(result, i));
    return agree || fault(why, "can't change the offset or the strides of %s to those of %s",
                          source->text, result->text);
}

static bool check_subview(const OpView *view, Buffer *why) {
    const Type *source = source_type(view);
    const Type *result = result_type(view);
    if (!check_slice(view, source, result, why))
        return false;
    if (!both_have_strides(view))
        return true;
    const int64_t *offsets = attribute_in(view, "static_offsets")->integers;
    const int64_t *steps = attribute_in(view, "static_strides")->integers;
    int64_t offset = offset_of(source);
    int kept = 0; /* dimensions of the result whose strides have been found, in order */
    for (int i = 0; i < source->rank; i++) {
        offset = add_sizes(offset, multiply_sizes(offsets[i], stride_of(source, i)));
        int64_t stride = multiply_sizes(steps[i], stride_of(source, i));
        bool may_drop = i - kept < source->rank - result->rank;
        if (kept < result->rank && stride == stride_of(result, kept))
            kept++;
        else if (!may_drop)
            return expect_stride(result, kept, stride, why);
    }
    return expect_offset(result, offset, why);
}

/* The result may be dynamic where the operands are not. */
static bool check_reinterpret_cast(const OpView *view, Buffer *why) {
    const Type *result = result_type(view);
    if (!check_slice_lists(view, 1, result->rank, why))
        return false;
    const int64_t *sizes = attribute_in(view, "static_sizes")->integers;
    const int64_t *strides = attribute_in(view, "static_strides")->integers;
    for (int i = 0; i < result->rank; i++) {
        if (result->shape[i] != DYNAMIC_SIZE && result->shape[i] != sizes[i])
            return fault(why, "needs a result with size %s in dimension %d, not %s",
                         size_text(sizes[i]).text, i, result->text);
        if (has_strides(result) && stride_of(result, i) != DYNAMIC_SIZE &&
            !expect_stride(result, i, strides[i], why))
            return false;
    }
    return !has_strides(result) || offset_of(result) == DYNAMIC_SIZE ||
           expect_offset(result, attribute_in(view, "static_offsets")->integers[0], why);
}

static bool check_transpose(const OpView *view, Buffer *why) {
    const Type *source = source_type(view);
    const Type *result = result_type(view);
    const AffineMap *map = attribute_in(view, "permutation")->map;
    bool is_strided = both_have_strides(view);
    for (int i = 0; i < result->rank; i++) {
        int from = (int)map->results[i]->value;
        if (result->shape[i] != source->shape[from])
            return fault(why, "needs a result with size %s in dimension %d, not %s",
                         size_text(source->shape[from]).text, i, result->text);
        if (is_strided && !expect_stride(result, i, stride_of(source, from), why))
            return false;
    }
    return !is_strided || expect_offset(result, offset_of(source), why);
}

/* A group has the stride of its last dimension that is not 1, if that one's size is known. */
static bool check_collapse(const OpView *view, Buffer *why) {
    const Type *source = source_type(view);
    const Type *result = result_type(view);
    if (!check_reassociation(view, source, result, why))
        return false;
    if (!source->layout || !both_have_strides(view))
        return true;
    const Attribute *groups = attribute_in(view, "reassociation");
    for (int first = 0, i = 0; i < groups->count; first += groups->elements[i++]->count) {
        int last = first + groups->elements[i]->count - 1;
        while (last > first && source->shape[last] == 1)
            last--;
        bool is_known = last == first || source->shape[last] != DYNAMIC_SIZE;
        if (!expect_stride(result, i, is_known ? stride_of(source, last) : DYNAMIC_SIZE, why))
            return false;
    }
    return expect_offset(result, offset_of(source), why);
}

/* Each group is contiguous, and its last dimension has the stride of the one that it came from. */
static bool check_expand(const OpView *view, Buffer *why) {
    const Type *source = source_type(view);
    const Type *result = result_type(view);
    if (!check_expansion(view, why))
        return false;
    if (!source->layout || !both_have_strides(view))
        return true;
    const Attribute *groups = attribute_in(view, "reassociation");
    for (int next = result->rank - 1, i = groups->count - 1; i >= 0; i--) {
        int64_t stride = stride_of(source, i);
        for (int j = 0; j < groups->elements[i]->count; j++, next--) {
            if (!expect_stride(result, next, stride, why))
                return false;
            stride = multiply_sizes(stride, result->shape[next]);
        }
    }
    return expect_offset(result, offset_of(source), why);
}

/* ---- Others ---- */

/* A strided layout has a symbol for each `?` in it. */
static bool check_symbols(const OpView *view, Buffer *why) {
    const Type *result = result_type(view);
    const Attribute *layout = result->layout;
    int count = 0;
    if (layout && layout->kind == ATTRIBUTE_AFFINE_MAP) {
        count = layout->map->symbol_count;
    } else if (layout && layout->kind == ATTRIBUTE_STRIDED) {
        count = layout->integer == DYNAMIC_SIZE;
        for (int i = 0; i < layout->count; i++)
            count += layout->integers[i] == DYNAMIC_SIZE;
    } else if (layout) {
        return true;
    }
    int given = part_named(view, "symbolOperands")->count;
    return given == count || fault(why, "needs %d 'symbolOperands' for the layout of %s, not %d",
                                   count, result->text, given);
}

/* The operands are the source, the target, the number of elements, the tag, and perhaps a stride
 * and the elements in each. Each memref is followed by its indices. */
static bool check_dma_start(const OpView *view, Buffer *why) {
    static const char *const memrefs[] = {"source", "target", "tag"};
    const Op *op = view->op;
    int next = 0;
    int other_count = 0;
    for (int i = 0; i < 3; i++) {
        const Type *type = next < op->operand_count ? op->operands[next]->type : NULL;
        if (!type || type->kind != TYPE_MEMREF || type->rank < 0)
            return fault(why, "needs a ranked memref, its %s, as operand %d", memrefs[i], next);
        next += 1 + type->rank + (i == 1);
    }
    if (op->operand_count != next && op->operand_count != next + 2)
        return fault(why, "needs %d operands, or %d with a stride, not %d", next, next + 2,
                     op->operand_count);
    for (int i = 0; i < op->operand_count; i++)
        other_count += op->operands[i]->type->kind != TYPE_INDEX;
    return other_count == 3 || fault(why, "needs an index for each operand but its three memrefs");
}

const NamedCheck memref_checks[] = {
    {"Cast", check_cast},
    {"Collapse", check_collapse},
    {"Contiguous", check_contiguous},
    {"DmaStart", check_dma_start},
    {"Expand", check_expand},
    {"ReinterpretCast", check_reinterpret_cast},
    {"Subview", check_subview},
    {"Symbols", check_symbols},
    {"Transpose", check_transpose},
    {NULL},
};
