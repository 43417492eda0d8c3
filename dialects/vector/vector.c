#include "dialects/vector/vector.h"

/* The result of an outer product, or of scaling a vector; NULL if the types allow neither. */
static Type *product_type(Context *context, Type *left, const Type *right) {
    if (left->kind != TYPE_VECTOR || left->rank != 1)
        return NULL;
    if (right->kind != TYPE_VECTOR)
        return left;
    if (right->rank != 1)
        return NULL;
    Type product = *left;
    product.rank = 2;
    product.shape = (int64_t[]){left->shape[0], right->shape[0]};
    product.scalable =
        (bool[]){left->scalable && left->scalable[0], right->scalable && right->scalable[0]};
    return make_shaped_type(context, &product);
}

static void finish_product(OpReader *reader) {
    Type *type = product_type(reader->context, field_type(reader, field_named(reader, "lhs"), 0),
                              field_type(reader, field_named(reader, "rhs"), 0));
    if (!type)
        fail_op(reader, "expected a 1-d vector, and another or a scalar");
    add_type(reader, field_named(reader, "result"), type);
}

static bool check_product(const OpView *view) {
    const Op *op = view->op;
    return op->results[0]->type ==
           product_type(view->context, op->operands[0]->type, op->operands[1]->type);
}

static const OpHooks product_hooks = {finish_product, check_product};

/* With an accumulator, MLIR prints even the default kind. */
static void write_product_attributes(const OpView *view, const Part *const *parts) {
    (void)parts;
    OpView shown = *view;
    if (part_named(view, "acc")->count)
        shown.present |= variable_bit((int)(part_named(view, "kind") - view->parts));
    write_attributes(&shown, false);
}

/* The first vector with a leading dimension for each place in the mask, or NULL. */
static Type *shuffled_type(Context *context, Arena *arena, const Type *first,
                           const Attribute *mask) {
    if (first->kind != TYPE_VECTOR || !mask->count)
        return NULL;
    Type shuffled = *first;
    shuffled.rank = first->rank ? first->rank : 1;
    int64_t *shape = NEW(context, arena, int64_t, shuffled.rank);
    for (int i = 0; i < shuffled.rank; i++)
        shape[i] = i ? first->shape[i] : mask->count;
    shuffled.shape = shape;
    shuffled.scalable = NULL;
    return make_shaped_type(context, &shuffled);
}

static void finish_shuffle(OpReader *reader) {
    Type *type = shuffled_type(reader->context, reader->parser->arena,
                               field_type(reader, field_named(reader, "v1"), 0),
                               field_named(reader, "mask")->attribute);
    if (!type)
        fail_op(reader, "expected vectors, and a mask that is not empty");
    add_type(reader, field_named(reader, "result"), type);
}

static bool check_shuffle(const OpView *view) {
    return view->op->results[0]->type == shuffled_type(view->context, &view->printer->arena,
                                                       view->op->operands[0]->type,
                                                       part_named(view, "mask")->attribute);
}

/* In MLIR 19, these lists of integers were plain arrays. */
static bool has_earlier_list(const Op *op) {
    static const char *const NAMES[] = {"mask", "mask_dim_sizes", "reduction_dims"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        const Attribute *list = attribute_set_get(op->attributes, NAMES[i]);
        if (list && list->kind == ATTRIBUTE_ARRAY && op_name_has_property(op->name, NAMES[i]))
            return true;
    }
    return false;
}

static const OpHooks changed_hooks = {.is_of_earlier_version = has_earlier_list};
static const OpHooks shuffle_hooks = {finish_shuffle, check_shuffle,
                                      .is_of_earlier_version = has_earlier_list};

/* -1 unless it is a vector with a number of elements that an op's results can have. */
static int element_count(const Type *type) {
    int count = type->kind == TYPE_VECTOR ? 1 : -1;
    for (int i = 0; i < type->rank && count > 0; i++) {
        if (__builtin_mul_overflow(count, type->shape[i], &count))
            return -1;
    }
    return count;
}

static void finish_to_elements(OpReader *reader) {
    const Type *source = field_type(reader, field_named(reader, "source"), 0);
    Field *elements = field_named(reader, "elements");
    int count = element_count(source);
    if (count < 0)
        fail_op(reader, "expected a vector with a result for each element");
    spend(reader->parser, (size_t)count * sizeof(Value));
    take_types(reader, elements, 0);
    for (int i = 0; i < count; i++)
        add_type(reader, elements, source->element);
}

static bool check_to_elements(const OpView *view) {
    return view->op->result_count == element_count(view->op->operands[0]->type);
}

static const OpHooks to_elements_hooks = {finish_to_elements, check_to_elements};

/* `{ op }`, whose results are yielded; or a region with a terminator of its own */
static void read_masked(OpReader *reader, Field *const *fields) {
    Parser *parser = reader->parser;
    read_region(reader, fields[0]);
    Region *region = reader->op->regions;
    Block *block = region->first ? region->first : append_block(parser, region, NULL);
    const Op *last = block->last;
    if (last && is_terminator(last))
        return;
    if (block->next || last != block->first)
        fail_op(reader, "expects only one operation to mask");
    append_yield(parser, block, "vector.yield", last ? last->results : NULL,
                 last ? last->result_count : 0)
        ->location = reader->op->location;
}

static void write_masked(const OpView *view, const Part *const *parts) {
    if (view->printer->options->skip_regions && !parts[0]->regions->first) {
        write_region(view, parts[0], 0);
        return;
    }
    print_text(view->printer, "{ ");
    const Op *op = parts[0]->regions->first->first;
    /* MLIR defines an alias for the location, though it doesn't print it. */
    if (view->printer->is_collecting)
        print_location(view->printer, op->location, "id", op->id, true);
    descend(view->printer);
    print_bare_op(view->printer, op);
    view->printer->depth--;
    print_text(view->printer, " }");
}

static bool check_masked(const OpView *view, const Part *const *parts) {
    const Block *block = parts[0]->regions->first;
    if (!block)
        return view->printer->options->skip_regions;
    const Op *op = block->first;
    if (!op || block->next || block->argument_count || op->successor_count)
        return false;
    if (is_terminator(op))
        return is_final_yield(op, "vector.yield", op->operands, op->operand_count);
    for (int i = 0; i < op->operand_count; i++) {
        if (op->operands[i]->op == op)
            return false;
    }
    return is_final_yield(op->next, "vector.yield", op->results, op->result_count);
}

/* What is passed through has the type of the first result. */
static void finish_mask(OpReader *reader) {
    const Field *results = field_named(reader, "results");
    Field *passed = field_named(reader, "passthru");
    if (passed->use_count && !results->type_count)
        fail_op(reader, "expects a result if passthru operand is provided");
    if (passed->use_count)
        add_type(reader, passed, field_type(reader, results, 0));
}

static bool check_mask(const OpView *view) {
    const Op *op = view->op;
    return op->operand_count == 1 ||
           (op->result_count && op->operands[1]->type == op->results[0]->type);
}

static const OpHooks mask_hooks = {finish_mask, check_mask};

/* MLIR reads a list of any length for vector.contract's two types, and ignores the rest. */
static void read_spare_types(OpReader *reader, Field *const *fields) {
    (void)fields;
    while (accept(reader->parser, ','))
        parse_type(reader->parser);
}

static const Directive directives[] = {
    {"SpareTypes", read_spare_types, write_nothing, .spaces_itself = true},
    {"TransferAttributes", read_any_attributes, write_transfer_attributes, .spaces_itself = true},
    {"ProductAttributes", read_any_attributes, write_product_attributes, .spaces_itself = true},
    {"Masked", read_masked, write_masked, check_masked},
    {NULL},
};

static const NamedHooks hooks[] = {
    {"Changed", &changed_hooks},
    {"Mask", &mask_hooks},
    {"Product", &product_hooks},
    {"Shuffle", &shuffle_hooks},
    {"ToElements", &to_elements_hooks},
    {"Transfer", &transfer_hooks},
    {NULL},
};

const DialectCode vector_code = {"vector", .directives = directives, .hooks = hooks,
                                 .checks = vector_checks};
