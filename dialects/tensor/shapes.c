#include "dialects/tensor/shapes.h"

#include <inttypes.h>
#include <stdio.h>

int64_t add_sizes(int64_t left, int64_t right) {
    int64_t sum;
    if (left == DYNAMIC_SIZE || right == DYNAMIC_SIZE || __builtin_add_overflow(left, right, &sum))
        return DYNAMIC_SIZE;
    return sum;
}

int64_t multiply_sizes(int64_t left, int64_t right) {
    int64_t product;
    if (!left || !right)
        return 0;
    if (left == DYNAMIC_SIZE || right == DYNAMIC_SIZE ||
        __builtin_mul_overflow(left, right, &product))
        return DYNAMIC_SIZE;
    return product;
}

SizeText size_text(int64_t size) {
    SizeText result = {"?"};
    if (size != DYNAMIC_SIZE)
        snprintf(result.text, sizeof result.text, "%" PRId64, size);
    return result;
}

bool check_dimensions(const OpView *view, const char *field, const Type *type, bool is_permutation,
                      Buffer *why) {
    const Attribute *list = attribute_in(view, field);
    bool fits = is_permutation ? list->count == type->rank : list->count <= type->rank;
    for (int i = 0; fits && i < list->count; i++) {
        fits = list->integers[i] >= 0 && list->integers[i] < type->rank;
        for (int j = 0; fits && j < i; j++)
            fits = list->integers[j] != list->integers[i];
    }
    return fits ||
           fault(why, "needs '%s' to be %s dimensions of %s, not %s", field,
                 is_permutation ? "a permutation of the" : "distinct", type->text, list->text);
}

/* ---- Slices ---- */

bool check_dynamic_entries(const OpView *view, const char *field, const char *static_field,
                           int count, Buffer *why) {
    const Attribute *list = attribute_in(view, static_field);
    if (list->count != count)
        return fault(why, "needs %d entries in '%s', not %d", count, static_field, list->count);
    int dynamic = 0;
    for (int i = 0; i < count; i++)
        dynamic += list->integers[i] == DYNAMIC_SIZE;
    int given = part_named(view, field)->count;
    return given == dynamic ||
           fault(why, "needs %d operands in '%s', one for each dynamic entry of '%s', not %d",
                 dynamic, field, static_field, given);
}

static bool check_not_negative(const OpView *view, const char *field, Buffer *why) {
    const Attribute *list = attribute_in(view, field);
    for (int i = 0; i < list->count; i++) {
        if (list->integers[i] < 0 && list->integers[i] != DYNAMIC_SIZE)
            return fault(why, "needs '%s' that are not negative, not %" PRId64, field,
                         list->integers[i]);
    }
    return true;
}

bool check_slice_lists(const OpView *view, int offset_count, int rank, Buffer *why) {
    return check_dynamic_entries(view, "offsets", "static_offsets", offset_count, why) &&
           check_dynamic_entries(view, "sizes", "static_sizes", rank, why) &&
           check_dynamic_entries(view, "strides", "static_strides", rank, why) &&
           check_not_negative(view, "static_offsets", why) &&
           check_not_negative(view, "static_sizes", why);
}

static bool check_bounds(const OpView *view, const Type *whole, Buffer *why) {
    const int64_t *offsets = attribute_in(view, "static_offsets")->integers;
    const int64_t *sizes = attribute_in(view, "static_sizes")->integers;
    const int64_t *strides = attribute_in(view, "static_strides")->integers;
    for (int i = 0; i < whole->rank; i++) {
        int64_t last = add_sizes(offsets[i], multiply_sizes(add_sizes(sizes[i], -1), strides[i]));
        int64_t reach = last > offsets[i] ? last : offsets[i];
        if (whole->shape[i] != DYNAMIC_SIZE && reach >= whole->shape[i])
            return fault(why, "reaches index %" PRId64 " in dimension %d, which is outside %s",
                         reach, i, whole->text);
    }
    return true;
}

static bool has_sizes_less_ones(const Type *type, const Attribute *sizes) {
    int matched = 0;
    for (int i = 0; i < sizes->count; i++) {
        if (matched < type->rank && type->shape[matched] == sizes->integers[i])
            matched++;
        else if (sizes->integers[i] != 1)
            return false;
    }
    return matched == type->rank;
}

static bool refuse_sizes(const Attribute *sizes, const Type *slice, Buffer *why) {
    fault(why, "needs a slice of the 'sizes' [");
    for (int i = 0; i < sizes->count; i++)
        fault(why, "%s%s", i ? ", " : "", size_text(sizes->integers[i]).text);
    return fault(why, "], less any that are 1, not %s", slice->text);
}

bool check_slice(const OpView *view, const Type *whole, const Type *slice, Buffer *why) {
    if (!check_slice_lists(view, whole->rank, whole->rank, why))
        return false;
    if (slice->element != whole->element)
        return fault(why, "needs a slice with elements of %s, not %s", whole->element->text,
                     slice->text);
    const Attribute *sizes = attribute_in(view, "static_sizes");
    if (!has_sizes_less_ones(slice, sizes))
        return refuse_sizes(sizes, slice, why);
    return check_bounds(view, whole, why);
}

/* ---- Reassociations ---- */

/* Whether the groups, one after another, count from 0 up to the rank. */
static bool are_consecutive_groups(const Attribute *groups, int rank) {
    int next = 0;
    for (int i = 0; i < groups->count; i++) {
        const Attribute *group = groups->elements[i];
        if (group->kind != ATTRIBUTE_ARRAY || !group->count)
            return false;
        for (int j = 0; j < group->count; j++) {
            const Attribute *member = group->elements[j];
            if (member->kind != ATTRIBUTE_INTEGER || member->integer != next++)
                return false;
        }
    }
    return next == rank || !groups->count;
}

bool check_reassociation(const OpView *view, const Type *expanded, const Type *collapsed,
                         Buffer *why) {
    const Attribute *groups = attribute_in(view, "reassociation");
    if (groups->count != collapsed->rank)
        return fault(why, "needs a group in 'reassociation' for each dimension of %s, not %d",
                     collapsed->text, groups->count);
    if (!are_consecutive_groups(groups, expanded->rank))
        return fault(why, "needs a 'reassociation' of the dimensions of %s in order, not %s",
                     expanded->text, groups->text);
    const int64_t *next = expanded->shape;
    for (int i = 0; i < groups->count; i++) {
        int64_t size = 1;
        for (int j = 0; j < groups->elements[i]->count; j++, next++) {
            bool is_dynamic = size == DYNAMIC_SIZE || *next == DYNAMIC_SIZE;
            size = is_dynamic ? DYNAMIC_SIZE : multiply_sizes(size, *next);
        }
        if (size != collapsed->shape[i])
            return fault(why, "needs dimension %d of %s to be %s, the product of its group", i,
                         collapsed->text, size_text(size).text);
    }
    return true;
}

bool check_expansion(const OpView *view, Buffer *why) {
    const Type *result = result_type(view);
    if (!check_dynamic_entries(view, "output_shape", "static_output_shape", result->rank, why))
        return false;
    return check_reassociation(view, result, source_type(view), why);
}
