/* The checks of the linalg dialect that its description can't say. */
#include "dialects/linalg/linalg.h"
#include "dialects/tensor/shapes.h"

#include <inttypes.h>

/* The loops of an op with more are not held against its shapes. */
enum { MOST_CHECKED_LOOPS = 64 };

/* A vector is one element, as a scalar is. */
static int operand_rank(const Type *type) {
    return type->kind == TYPE_TENSOR || type->kind == TYPE_MEMREF ? type->rank : 0;
}

/* ---- Operands, results and the body ---- */

/* The outputs are the last operands, from `first_output` on. */
static bool check_results(const Op *op, int first_output, Buffer *why) {
    int tensors = 0;
    for (int i = first_output; i < op->operand_count; i++) {
        const Type *output = op->operands[i]->type;
        if (output->kind != TYPE_TENSOR)
            continue;
        if (tensors < op->result_count && op->results[tensors]->type != output)
            return fault(why, "needs result %d to be %s, as its output is, not %s", tensors,
                         output->text, op->results[tensors]->type->text);
        tensors++;
    }
    return tensors == op->result_count ||
           fault(why, "needs %d results, one for each tensor output, not %d", tensors,
                 op->result_count);
}

static bool check_body(const Op *op, int first_output, Buffer *why) {
    const Block *body = op_body(op);
    if (op->regions[0].block_count != 1 || body->argument_count != op->operand_count)
        return fault(why, "needs a body of one block with %d arguments, one for each operand",
                     op->operand_count);
    for (int i = 0; i < op->operand_count; i++) {
        const Type *element = scalar_type(op->operands[i]->type);
        if (body->arguments[i]->type && body->arguments[i]->type != element)
            return fault(why, "needs argument %d of its body to be %s, not %s", i, element->text,
                         body->arguments[i]->type->text);
    }
    const Op *yield = body->last;
    if (!yield || !op_is(yield, "linalg.yield"))
        return fault(why, "needs a body that ends with 'linalg.yield'");
    if (yield->operand_count != op->operand_count - first_output)
        return fault(why, "needs its body to yield %d values, one for each output, not %d",
                     op->operand_count - first_output, yield->operand_count);
    for (int i = 0; i < yield->operand_count; i++) {
        const Type *element = scalar_type(op->operands[first_output + i]->type);
        const Type *yielded = yield->operands[i]->type;
        if (yielded && yielded != element)
            return fault(why, "needs its body to yield %s for output %d, not %s", element->text, i,
                         yielded->text);
    }
    return true;
}

/* Its first field of operands is its inputs, and its second its outputs. */
static bool check_structured(const OpView *view, Buffer *why) {
    const Op *op = view->op;
    bool has_tensor = false;
    bool has_memref = false;
    for (int i = 0; i < op->operand_count; i++) {
        const Type *type = op->operands[i]->type;
        if (operand_rank(type) < 0)
            return fault(why, "needs operand %d to have a rank, not %s", i, type->text);
        has_tensor |= type->kind == TYPE_TENSOR;
        has_memref |= type->kind == TYPE_MEMREF;
    }
    if (has_tensor && has_memref)
        return fault(why, "takes tensors or memrefs, but not both");
    int first_output = view->parts[0].count;
    return check_results(op, first_output, why) && check_body(op, first_output, why);
}

static bool check_parent(const OpView *view, Buffer *why) {
    const Op *parent = op_parent(view->op);
    return !parent || !parent->name->def || parent->name->def->dialect == view->def->dialect ||
           fault(why, "must be directly in a structured op, not in '%s'", parent->name->text);
}

/* ---- Loops ---- */

/* The value of the expression when each loop is at its first index, or else at its last. */
static int64_t index_at(const AffineExpr *expr, const int64_t *sizes, bool is_last) {
    if (expr->kind == AFFINE_CONSTANT)
        return expr->value;
    if (expr->kind == AFFINE_DIMENSION)
        return is_last ? sizes[expr->value] - 1 : 0;
    int64_t left = index_at(expr->left, sizes, is_last);
    int64_t right = index_at(expr->right, sizes, is_last);
    if (expr->kind == AFFINE_ADD)
        return add_sizes(left, right);
    if (expr->kind == AFFINE_MUL)
        return multiply_sizes(left, right);
    if (left < 0 || right <= 0)
        return DYNAMIC_SIZE;
    if (expr->kind == AFFINE_MOD)
        return left % right;
    return left / right + (expr->kind == AFFINE_CEILDIV && left % right);
}

/* A dimension that one loop indexes has that loop's size. Any other holds all its indices. */
static bool check_extents(const Type *type, const AffineMap *map, int operand, const int64_t *sizes,
                          Buffer *why) {
    for (int i = 0; i < map->result_count; i++) {
        int64_t first = index_at(map->results[i], sizes, false);
        int64_t last = index_at(map->results[i], sizes, true);
        int64_t needed = add_sizes(first > last ? first : last, 1);
        if (type->shape[i] <= 0 || first == DYNAMIC_SIZE || last == DYNAMIC_SIZE)
            continue;
        if (first < 0 || last < 0)
            return fault(why, "has a negative index into dimension %d of operand %d", i, operand);
        bool is_loop = map->results[i]->kind == AFFINE_DIMENSION;
        if (is_loop ? needed != type->shape[i] : needed > type->shape[i])
            return fault(why, "needs dimension %d of operand %d, %s, to be %s%" PRId64, i, operand,
                         type->text, is_loop ? "" : "at least ", needed);
    }
    return true;
}

/* A loop's size is that of the first dimension that it indexes alone. As in MLIR, the shapes are
 * held against the loops only if all those sizes are known. */
static bool check_loops(const Op *op, const Attribute *maps, int loops, Buffer *why) {
    int64_t sizes[MOST_CHECKED_LOOPS];
    uint64_t found = 0;
    for (int i = 0; i < op->operand_count; i++) {
        const AffineMap *map = maps->elements[i]->map;
        for (int j = 0; j < map->result_count; j++) {
            const AffineExpr *result = map->results[j];
            if (result->kind != AFFINE_DIMENSION || found >> result->value & 1)
                continue;
            found |= (uint64_t)1 << result->value;
            sizes[result->value] = op->operands[i]->type->shape[j];
        }
    }
    bool are_known = true;
    for (int i = 0; i < loops; i++) {
        if (!(found >> i & 1))
            return fault(why, "needs loop %d to be a result of an indexing map, for its size", i);
        are_known &= sizes[i] != DYNAMIC_SIZE;
    }
    for (int i = 0; are_known && i < op->operand_count; i++) {
        if (!check_extents(op->operands[i]->type, maps->elements[i]->map, i, sizes, why))
            return false;
    }
    return true;
}

static bool check_maps(const Op *op, const Attribute *maps, Buffer *why) {
    if (maps->kind != ATTRIBUTE_ARRAY || maps->count != op->operand_count)
        return fault(why, "needs %d 'indexing_maps', one for each operand, not %d",
                     op->operand_count, maps->count);
    const Attribute *iterators =
        op_is(op, "linalg.generic") ? attribute_set_get(op->attributes, "iterator_types") : NULL;
    int loops = iterators ? iterators->count : 0;
    for (int i = 0; i < maps->count; i++) {
        const Attribute *map = maps->elements[i];
        int rank = operand_rank(op->operands[i]->type);
        if (map->kind != ATTRIBUTE_AFFINE_MAP || map->map->symbol_count)
            return fault(why, "needs indexing map %d to be a map with no symbols, not %s", i,
                         map->text);
        if (!iterators && !i)
            loops = map->map->dimension_count;
        if (map->map->dimension_count != loops || map->map->result_count != rank)
            return fault(why, "needs indexing map %d to take %d loops to the %d dimensions of %s",
                         i, loops, rank, op->operands[i]->type->text);
    }
    return loops > MOST_CHECKED_LOOPS || check_loops(op, maps, loops, why);
}

/* Each operand of an op that works element by element is a scalar, or has the output's shape. */
static bool check_same_shapes(const Op *op, Buffer *why) {
    const Type *output = op->operands[op->operand_count - 1]->type;
    const Type *loops = NULL;
    for (int i = 0; i < op->operand_count; i++) {
        const Type *type = op->operands[i]->type;
        if (!operand_rank(type))
            continue;
        loops = loops ? loops : type;
        bool fits = type->rank == operand_rank(output);
        bool are_known = true;
        for (int j = 0; fits && j < type->rank; j++)
            are_known &= loops->shape[j] != DYNAMIC_SIZE;
        for (int j = 0; fits && are_known && j < type->rank; j++)
            fits = type->shape[j] <= 0 || type->shape[j] == loops->shape[j];
        if (!fits)
            return fault(why, "needs operands of one shape, not %s and %s", loops->text,
                         type == loops ? output->text : type->text);
    }
    return true;
}

static bool check_generic(const OpView *view, Buffer *why) {
    return check_structured(view, why) &&
           check_maps(view->op, attribute_in(view, "indexing_maps"), why);
}

static bool check_named(const OpView *view, Buffer *why) {
    int inputs = named_details(view->def).input_count;
    if (inputs && part_named(view, "inputs")->count != inputs)
        return fault(why, "needs %d 'inputs', not %d", inputs, part_named(view, "inputs")->count);
    if (part_named(view, "outputs")->count != 1)
        return fault(why, "needs one of 'outputs', not %d", part_named(view, "outputs")->count);
    if (!check_structured(view, why))
        return false;
    const Attribute *maps = named_op_maps(view->context, view->op);
    if (maps)
        return check_maps(view->op, maps, why);
    if (named_details(view->def).maps)
        return fault(why, "needs one stride and one dilation for each dimension of its window");
    return check_same_shapes(view->op, why);
}

/* ---- Packing ---- */

/* The number of tiles along a dimension of the unpacked type; it is its size if it is not tiled. */
static int64_t count_tiles(const OpView *view, const Type *unpacked, int64_t dimension) {
    const Attribute *tiled = attribute_in(view, "inner_dims_pos");
    int64_t size = unpacked->shape[dimension];
    for (int i = 0; i < tiled->count; i++) {
        int64_t tile = attribute_in(view, "static_inner_tiles")->integers[i];
        if (tiled->integers[i] == dimension)
            return size < 0 || tile <= 0 ? DYNAMIC_SIZE : size / tile + (size % tile != 0);
    }
    return size;
}

static bool check_packing(const OpView *view, const Type *unpacked, const Type *packed,
                          Buffer *why) {
    const Attribute *order = attribute_in(view, "outer_dims_perm");
    const Attribute *tiles = attribute_in(view, "static_inner_tiles");
    int count = attribute_in(view, "inner_dims_pos")->count;
    if (order && !order->count)
        order = NULL;
    if (!check_dimensions(view, "inner_dims_pos", unpacked, false, why) ||
        (order && !check_dimensions(view, "outer_dims_perm", unpacked, true, why)) ||
        !check_dynamic_entries(view, "inner_tiles", "static_inner_tiles", count, why))
        return false;
    if (packed->rank != unpacked->rank + count)
        return fault(why, "needs a packed type of rank %d, not %s", unpacked->rank + count,
                     packed->text);
    for (int i = 0; i < packed->rank; i++) {
        bool is_tile = i >= unpacked->rank;
        int64_t size = is_tile ? tiles->integers[i - unpacked->rank]
                               : count_tiles(view, unpacked, order ? order->integers[i] : i);
        if (is_tile ? size != packed->shape[i] : !may_be_equal(size, packed->shape[i]))
            return fault(why, "needs dimension %d of %s to be %s, the %s", i, packed->text,
                         size_text(size).text, is_tile ? "size of its tile" : "number of tiles");
    }
    return true;
}

static bool check_pack(const OpView *view, Buffer *why) {
    const Type *source = source_type(view);
    if (!check_packing(view, source, result_type(view), why))
        return false;
    const Attribute *tiled = attribute_in(view, "inner_dims_pos");
    for (int i = 0; i < tiled->count && !part_named(view, "padding_value")->count; i++) {
        int64_t size = source->shape[tiled->integers[i]];
        int64_t tile = attribute_in(view, "static_inner_tiles")->integers[i];
        if (size > 0 && tile > 0 && size % tile)
            return fault(why, "needs a 'padding_value' to cut %" PRId64 " into tiles of %" PRId64,
                         size, tile);
    }
    return true;
}

static bool check_unpack(const OpView *view, Buffer *why) {
    return check_packing(view, result_type(view), source_type(view), why);
}

const NamedCheck linalg_checks[] = {
    {"Generic", check_generic},
    {"InStructured", check_parent},
    {"Named", check_named},
    {"Pack", check_pack},
    {"Structured", check_structured},
    {"Unpack", check_unpack},
    {NULL},
};
