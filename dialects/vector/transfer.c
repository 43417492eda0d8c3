/* vector.transfer_read and vector.transfer_write, whose types imply much of the rest. */
#include "dialects/vector/vector.h"

static bool are_transferable(const Type *base, const Type *vector) {
    return (base->kind == TYPE_MEMREF || base->kind == TYPE_TENSOR) && base->rank >= 0 &&
           vector->kind == TYPE_VECTOR;
}

int transfer_rank(const Type *base, const Type *vector) {
    return vector->rank - (base->element->kind == TYPE_VECTOR ? base->element->rank : 0);
}

/* The mask has the dimensions that are not broadcast, in the base's order. NULL if the map is not
 * a permutation of them. */
static Type *mask_type(Context *context, Arena *arena, const Type *vector, const AffineMap *map) {
    if (map->result_count != vector->rank)
        return NULL;
    /* Each holds one more than a dimension of the vector, or 0. */
    int *places = NEW(context, arena, int, map->dimension_count);
    for (int i = 0; i < map->result_count; i++) {
        const AffineExpr *result = map->results[i];
        if (result->kind == AFFINE_DIMENSION && !places[result->value])
            places[result->value] = i + 1;
        else if (result->kind != AFFINE_CONSTANT)
            return NULL;
    }
    int64_t *shape = NEW(context, arena, int64_t, vector->rank + 1);
    bool *scalable = NEW(context, arena, bool, vector->rank + 1);
    Type mask = {.kind = TYPE_VECTOR,
                 .shape = shape,
                 .scalable = scalable,
                 .element = type_named(context, "i1")};
    for (int i = 0; i < map->dimension_count; i++) {
        if (!places[i])
            continue;
        shape[mask.rank] = vector->shape[places[i] - 1];
        scalable[mask.rank++] = vector->scalable && vector->scalable[places[i] - 1];
    }
    if (!mask.rank)
        shape[mask.rank++] = 1;
    return make_shaped_type(context, &mask);
}

static Attribute *default_map(OpReader *reader, const Type *base, const Type *vector) {
    int rank = transfer_rank(base, vector);
    if (rank < 0 || rank > base->rank)
        fail_op(reader, "expected a custom permutation_map when rank(source) != rank(destination)");
    return make_minor_identity(reader->context, reader->parser->arena, base->rank, rank);
}

static Attribute *default_bounds(OpReader *reader, int count) {
    Attribute **bounds = NEW(reader->context, reader->parser->arena, Attribute *, count);
    for (int i = 0; i < count; i++)
        bounds[i] = make_bool(reader->context, false);
    return make_array(reader->context, bounds, count);
}

/* Only a write has a result besides its vector, and only if it writes to a tensor. */
static bool is_write(const OpDef *def) {
    return def->list_counts[RESULT];
}

static const char *vector_field(const OpDef *def) {
    return is_write(def) ? "valueToStore" : "vector";
}

static void finish_transfer(OpReader *reader) {
    Type *base = field_type(reader, field_named(reader, "base"), 0);
    const Type *vector = field_type(reader, field_named(reader, vector_field(reader->def)), 0);
    if (!are_transferable(base, vector))
        fail_op(reader, "requires a vector type, and a memref or ranked tensor type");
    Attribute **map = &field_named(reader, "permutation_map")->attribute;
    if (!*map)
        *map = default_map(reader, base, vector);
    if ((*map)->kind != ATTRIBUTE_AFFINE_MAP)
        fail_op(reader, "requires an affine map for its permutation_map");
    Field *bounds = field_named(reader, "in_bounds");
    if (!bounds->attribute)
        bounds->attribute = default_bounds(reader, (*map)->map->result_count);
    Field *mask = field_named(reader, "mask");
    if (mask->use_count) {
        Type *type = mask_type(reader->context, reader->parser->arena, vector, (*map)->map);
        if (!type)
            fail_op(reader, "needs a permutation_map of the vector's dimensions to have a mask");
        add_type(reader, mask, type);
    }
    if (is_write(reader->def) && base->kind == TYPE_TENSOR)
        add_type(reader, field_named(reader, "result"), base);
}

static bool check_transfer(const OpView *view) {
    const Type *base = part_named(view, "base")->values[0]->type;
    const Type *vector = part_named(view, vector_field(view->def))->values[0]->type;
    const AffineMap *map = part_named(view, "permutation_map")->attribute->map;
    const Part *mask = part_named(view, "mask");
    const Op *op = view->op;
    if (!are_transferable(base, vector))
        return false;
    if (is_write(view->def) && (op->result_count != (base->kind == TYPE_TENSOR) ||
                                !all_have_type(op->results, op->result_count, base)))
        return false;
    return !mask->count ||
           mask->values[0]->type == mask_type(view->context, &view->printer->arena, vector, map);
}

const OpHooks transfer_hooks = {finish_transfer, check_transfer};

static bool are_default_bounds(const Attribute *bounds, int count) {
    for (int i = 0; i < bounds->count; i++) {
        if (!text_is(bounds->elements[i]->text, bounds->elements[i]->length, "false"))
            return false;
    }
    return bounds->count == count;
}

void write_transfer_attributes(const OpView *view, const Part *const *parts) {
    (void)parts;
    const Type *base = part_named(view, "base")->values[0]->type;
    const Type *vector = part_named(view, vector_field(view->def))->values[0]->type;
    const Part *map = part_named(view, "permutation_map");
    const Part *bounds = part_named(view, "in_bounds");
    OpView shown = *view;
    if (is_minor_identity(map->attribute, base->rank, transfer_rank(base, vector)))
        shown.present &= ~(1U << (map - view->parts));
    if (are_default_bounds(bounds->attribute, map->attribute->map->result_count))
        shown.present &= ~(1U << (bounds - view->parts));
    write_attributes(&shown, false);
}
