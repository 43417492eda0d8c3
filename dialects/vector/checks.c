/* The checks of the vector dialect that its description can't say: those that read affine maps. */
#include "dialects/tensor/shapes.h"
#include "dialects/vector/vector.h"

/* The first result of the map that is this dimension, or -1. */
static int find_dimension(const AffineMap *map, int64_t dimension) {
    for (int i = 0; i < map->result_count; i++) {
        if (map->results[i]->kind == AFFINE_DIMENSION && map->results[i]->value == dimension)
            return i;
    }
    return -1;
}

/* Whether each result is a dimension that no other is, or else 0 if the map may broadcast. */
static bool is_projection(const AffineMap *map, bool may_broadcast) {
    for (int i = 0; i < map->result_count; i++) {
        const AffineExpr *result = map->results[i];
        bool is_zero = result->kind == AFFINE_CONSTANT && !result->value;
        if (is_zero ? !may_broadcast : find_dimension(map, result->value) != i)
            return false;
    }
    return !map->symbol_count;
}

/* ---- Transfers ---- */

/* A mask has the vector's dimensions that are not broadcast, in the base's order. */
static bool check_transfer_mask(const AffineMap *map, const Type *vector, const Type *mask,
                                Buffer *why) {
    int count = 0;
    bool fits = true;
    for (int i = 0; fits && i < map->dimension_count; i++) {
        int place = find_dimension(map, i);
        if (place >= 0)
            fits = count < mask->rank && mask->shape[count++] == vector->shape[place];
    }
    return (fits && (count ? count == mask->rank : mask->rank == 1 && mask->shape[0] == 1)) ||
           fault(why, "needs a 'mask' with the sizes of %s in the order of its base, not %s",
                 vector->text, mask->text);
}

static bool check_transfer(const OpView *view, const Type *vector, bool may_broadcast,
                           Buffer *why) {
    const Type *base = type_in(view, "base");
    const Attribute *permutation = attribute_in(view, "permutation_map");
    const AffineMap *map = permutation->map;
    int rank = transfer_rank(base, vector);
    if (map->dimension_count != base->rank || map->result_count != rank)
        return fault(why, "needs a 'permutation_map' from %d dimensions to %d, not %s", base->rank,
                     rank, permutation->text);
    if (!is_projection(map, may_broadcast))
        return fault(why, "needs a 'permutation_map' to distinct dimensions%s, not %s",
                     may_broadcast ? " or 0" : "", permutation->text);
    if (!part_named(view, "mask")->count)
        return true;
    if (base->element->kind == TYPE_VECTOR)
        return fault(why, "can't have a 'mask' when its base holds vectors");
    return check_transfer_mask(map, vector, type_in(view, "mask"), why);
}

static bool check_read(const OpView *view, Buffer *why) {
    return check_transfer(view, result_type(view), true, why);
}

static bool check_write(const OpView *view, Buffer *why) {
    return check_transfer(view, source_type(view), false, why);
}

/* ---- Contractions ---- */

enum { CONTRACTED = 3 }; /* operands */

static bool check_contracted_map(const OpView *view, int operand, int loops, Buffer *why) {
    const Attribute *map = attribute_in(view, "indexing_maps")->elements[operand];
    const Type *type = view->op->operands[operand]->type;
    int rank = type->kind == TYPE_VECTOR ? type->rank : 0;
    return (map->kind == ATTRIBUTE_AFFINE_MAP && map->map->dimension_count == loops &&
            map->map->result_count == rank && is_projection(map->map, false)) ||
           fault(why, "needs indexing map %d to pick %d of its %d loops for %s, not %s", operand,
                 rank, loops, type->text, map->text);
}

/* The operands that the loop indexes agree on its size. Sets a bit in `users` for each. */
static bool check_contracted_loop(const OpView *view, int loop, unsigned *users, Buffer *why) {
    const Attribute *maps = attribute_in(view, "indexing_maps");
    int64_t size = DYNAMIC_SIZE;
    for (int i = 0; i < CONTRACTED; i++) {
        const Type *type = view->op->operands[i]->type;
        int place = find_dimension(maps->elements[i]->map, loop);
        if (place < 0)
            continue;
        if (!may_be_equal(size, type->shape[place]))
            return fault(why, "needs dimension %d of %s to be %s, the size of loop %d", place,
                         type->text, size_text(size).text, loop);
        size = type->shape[place];
        *users |= 1U << i;
    }
    return *users & 3 || fault(why, "needs loop %d to index 'lhs' or 'rhs'", loop);
}

static bool check_contract(const OpView *view, Buffer *why) {
    const Attribute *iterators = attribute_in(view, "iterator_types");
    for (int i = 0; i < CONTRACTED; i++) {
        if (!check_contracted_map(view, i, iterators->count, why))
            return false;
    }
    bool contracts = false;
    for (int i = 0; i < iterators->count; i++) {
        unsigned users = 0;
        if (!check_contracted_loop(view, i, &users, why))
            return false;
        contracts |= (users & 3) == 3 && strstr(iterators->elements[i]->text, "reduction");
    }
    return contracts || fault(why, "needs a reduction that indexes both 'lhs' and 'rhs'");
}

const NamedCheck vector_checks[] = {
    {"Contract", check_contract},
    {"Read", check_read},
    {"Write", check_write},
    {NULL},
};
