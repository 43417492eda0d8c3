/* The checks that read dimension numbers. Each passes an op with an unranked tensor, or with
 * dimension numbers in a spelling that is not known here. */
#include "dialects/stablehlo/stablehlo.h"

static bool sizes_agree(int64_t first, int64_t second) {
    return first == second || first == DYNAMIC_SIZE || second == DYNAMIC_SIZE;
}

static int count_in(const Attribute *list, int64_t dimension) {
    int count = 0;
    for (int i = 0; i < list->count; i++)
        count += list->integers[i] == dimension;
    return count;
}

/* Whether the two lists together are distinct dimensions of the type. */
static bool are_dimensions_of(const Type *type, const Attribute *first, const Attribute *second) {
    int found = 0;
    for (int i = 0; i < type->rank; i++)
        found += count_in(first, i) || count_in(second, i);
    return found == first->count + second->count;
}

/* The parameters of the op's dimension numbers, or NULL if the op can't be judged. */
static Attribute *const *numbers_of(const OpView *view, const char *field) {
    const Op *op = view->op;
    if (op->operands[0]->type->rank < 0 || op->operands[1]->type->rank < 0 ||
        op->results[0]->type->rank < 0)
        return NULL;
    return part_named(view, field)->attribute->described.parameters;
}

static bool pairs_agree(const Op *op, Attribute *const *pair) {
    for (int i = 0; i < pair[0]->count && pair[0]->count == pair[1]->count; i++) {
        if (!sizes_agree(op->operands[0]->type->shape[pair[0]->integers[i]],
                         op->operands[1]->type->shape[pair[1]->integers[i]]))
            return false;
    }
    return pair[0]->count == pair[1]->count;
}

/* Whether the result's next dimension, which it steps over, may have this size. */
static bool has_next_size(const Type *result, int *next, int64_t size) {
    return *next < result->rank && sizes_agree(result->shape[(*next)++], size);
}

bool check_dot_general(const OpView *view, Buffer *why) {
    const Op *op = view->op;
    Attribute *const *lists = numbers_of(view, "dot_dimension_numbers");
    if (!lists)
        return true;
    for (int side = 0; side < 2; side++) {
        if (!are_dimensions_of(op->operands[side]->type, lists[LHS_BATCHING + side],
                               lists[LHS_CONTRACTING + side]))
            return fault(why, "needs distinct dimensions of '%s'", op->operands[side]->type->text);
    }
    if (!pairs_agree(op, lists + LHS_BATCHING) || !pairs_agree(op, lists + LHS_CONTRACTING))
        return fault(why, "needs batching and contracting dimensions in pairs of one size");
    const Type *result = op->results[0]->type;
    int next = 0;
    bool fits = true;
    for (int i = 0; i < lists[LHS_BATCHING]->count; i++)
        fits &= has_next_size(result, &next,
                              op->operands[0]->type->shape[lists[LHS_BATCHING]->integers[i]]);
    for (int side = 0; side < 2; side++) {
        const Type *type = op->operands[side]->type;
        for (int i = 0; i < type->rank; i++) {
            if (!count_in(lists[LHS_BATCHING + side], i) &&
                !count_in(lists[LHS_CONTRACTING + side], i))
                fits &= has_next_size(result, &next, type->shape[i]);
        }
    }
    return (fits && next == result->rank) ||
           fault(why, "needs a result with the batch sizes and then the free ones, not '%s'",
                 result->text);
}

enum { OFFSETS, COLLAPSED, OPERAND_BATCHING, INDEX_BATCHING, INDEX_MAP, INDEX_VECTOR };

bool check_gather(const OpView *view, Buffer *why) {
    Attribute *const *lists = numbers_of(view, "dimension_numbers");
    const Attribute *sizes = part_named(view, "slice_sizes")->attribute;
    const Type *operand = view->op->operands[0]->type;
    if (!lists || !sizes->integers || sizes->count != operand->rank)
        return true;
    const Type *indices = view->op->operands[1]->type;
    const Type *result = view->op->results[0]->type;
    if (!are_dimensions_of(operand, lists[COLLAPSED], lists[OPERAND_BATCHING]) ||
        lists[OFFSETS]->count + lists[COLLAPSED]->count + lists[OPERAND_BATCHING]->count !=
            operand->rank)
        return fault(why, "needs each dimension of its operand to be offset, collapsed or batched");
    int64_t vector = lists[INDEX_VECTOR]->integer;
    if (vector < 0 || vector > indices->rank ||
        !sizes_agree(vector < indices->rank ? indices->shape[vector] : 1, lists[INDEX_MAP]->count))
        return fault(why, "needs index vectors as long as its start_index_map");
    bool fits = result->rank == lists[OFFSETS]->count + indices->rank - (vector < indices->rank);
    for (int i = 0, slice = 0, batch = 0; fits && i < result->rank; i++) {
        while (count_in(lists[COLLAPSED], slice) || count_in(lists[OPERAND_BATCHING], slice))
            slice++;
        batch += batch == vector;
        if (count_in(lists[OFFSETS], i))
            fits = sizes_agree(result->shape[i], sizes->integers[slice++]);
        else
            fits = batch < indices->rank && sizes_agree(result->shape[i], indices->shape[batch++]);
    }
    return fits || fault(why, "needs a result with a slice for each index, not '%s'", result->text);
}

/* The size of the dimension that has this letter in the layout. */
static int64_t size_of(const Type *type, const Attribute *layout, char letter) {
    int i = 0;
    while (layout->integers[i] != -letter)
        i++;
    return type->shape[i];
}

static int64_t share_of(int64_t size, int64_t groups) {
    return size == DYNAMIC_SIZE || groups <= 0 ? DYNAMIC_SIZE : size % groups ? -1 : size / groups;
}

bool check_convolution(const OpView *view, Buffer *why) {
    Attribute *const *layouts = numbers_of(view, "dimension_numbers");
    if (!layouts)
        return true;
    const Type *input = view->op->operands[0]->type;
    const Type *kernel = view->op->operands[1]->type;
    const Type *result = view->op->results[0]->type;
    if (layouts[INPUT]->count != input->rank || layouts[KERNEL]->count != kernel->rank ||
        layouts[OUTPUT]->count != result->rank)
        return fault(why, "needs layouts with the ranks of its input, kernel and result");
    int64_t features = share_of(size_of(input, layouts[INPUT], 'f'),
                                part_named(view, "feature_group_count")->attribute->integer);
    int64_t batch = share_of(size_of(input, layouts[INPUT], 'b'),
                             part_named(view, "batch_group_count")->attribute->integer);
    if (!sizes_agree(features, size_of(kernel, layouts[KERNEL], 'i')))
        return fault(why, "needs a kernel that takes the features of one group of its input");
    return (sizes_agree(batch, size_of(result, layouts[OUTPUT], 'b')) &&
            sizes_agree(size_of(kernel, layouts[KERNEL], 'o'),
                        size_of(result, layouts[OUTPUT], 'f'))) ||
           fault(why, "needs a result with the batch of its input and the features of its kernel");
}
