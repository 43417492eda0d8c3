/* The checks of the tensor dialect that its description can't say. */
#include "dialects/tensor/shapes.h"

static bool check_extract_slice(const OpView *view, Buffer *why) {
    return check_slice(view, source_type(view), result_type(view), why);
}

static bool check_insert_slice(const OpView *view, Buffer *why) {
    return check_slice(view, type_in(view, "dest"), source_type(view), why);
}

static bool check_collapse(const OpView *view, Buffer *why) {
    return check_reassociation(view, source_type(view), result_type(view), why);
}

static bool check_pad(const OpView *view, Buffer *why) {
    const Type *source = source_type(view);
    const Type *result = result_type(view);
    if (!check_dynamic_entries(view, "low", "static_low", source->rank, why) ||
        !check_dynamic_entries(view, "high", "static_high", source->rank, why))
        return false;
    const int64_t *low = attribute_in(view, "static_low")->integers;
    const int64_t *high = attribute_in(view, "static_high")->integers;
    for (int i = 0; i < source->rank; i++) {
        int64_t size = add_sizes(source->shape[i], add_sizes(low[i], high[i]));
        if (size != DYNAMIC_SIZE && size != result->shape[i])
            return fault(why, "pads dimension %d to %s, but its result is %s", i,
                         size_text(size).text, result->text);
    }
    return true;
}

/* The slices have the leading dimensions of `indices`, and then those of the whole, with the ones
 * that the coordinates index either all of size 1 or all left out. */
static bool check_slices_at(const OpView *view, const char *field, const Type *whole,
                            const Type *slices, Buffer *why) {
    const Type *indices = type_in(view, "indices");
    const Attribute *indexed = attribute_in(view, field);
    if (!check_dimensions(view, field, whole, false, why))
        return false;
    int next = indices->rank - 1;
    if (next < 0 || !indexed->count || indices->shape[next] != indexed->count)
        return fault(why, "needs 'indices' whose last size is the length of '%s', not %s", field,
                     indices->text);
    bool keeps_ones = slices->rank == next + whole->rank;
    bool fits = keeps_ones || slices->rank == next + whole->rank - indexed->count;
    for (int i = 0; fits && i < next; i++)
        fits = slices->shape[i] == indices->shape[i];
    for (int seen = 0, i = 0; fits && i < whole->rank; i++) {
        bool is_indexed = seen < indexed->count && indexed->integers[seen] == i;
        seen += is_indexed;
        if (keeps_ones || !is_indexed)
            fits =
                next < slices->rank && slices->shape[next++] == (is_indexed ? 1 : whole->shape[i]);
    }
    return fits || fault(why, "needs the slices of %s at %s, not %s", whole->text, indices->text,
                         slices->text);
}

static bool check_gather(const OpView *view, Buffer *why) {
    return check_slices_at(view, "gather_dims", source_type(view), result_type(view), why);
}

static bool check_scatter(const OpView *view, Buffer *why) {
    return check_slices_at(view, "scatter_dims", type_in(view, "dest"), source_type(view), why);
}

static const NamedCheck checks[] = {
    {"Collapse", check_collapse},
    {"Expand", check_expansion},
    {"ExtractSlice", check_extract_slice},
    {"Gather", check_gather},
    {"InsertSlice", check_insert_slice},
    {"Pad", check_pad},
    {"Scatter", check_scatter},
    {NULL},
};

const DialectCode tensor_code = {"tensor", .checks = checks};
