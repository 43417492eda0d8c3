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
        shown.present |= 1U << (part_named(view, "kind") - view->parts);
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
                               field_type(reader, field_named(reader, "first"), 0),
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

static const OpHooks shuffle_hooks = {finish_shuffle, check_shuffle};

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

static const PropertyKind kinds[] = {
    {"combining_kind",
     .cases = "add mul minui minsi minnumf maxui maxsi maxnumf and or xor minimumf maximumf",
     .prefix = "#vector.kind<"},
    {"iterator_type", .cases = "parallel reduction", .prefix = "#vector.iterator_type<"},
    {"punctuation", .cases = "no_punctuation newline comma open close",
     .prefix = "#vector.punctuation<"},
    {NULL},
};

#define PLACE "%base %indices*:index"
#define PLACE_FORMAT "$base `[` $indices `]`"
#define MASKED_LOAD                                                                                \
    PLACE " %mask %passthru alignment:i64? -> %result",                                            \
        PLACE_FORMAT " `,` $mask `,` $passthru attr-dict `:` type($base) `,` type($mask) `,` "     \
                     "type($passthru) `into` type($result)"
#define MASKED_STORE                                                                               \
    PLACE " %mask %value alignment:i64?", PLACE_FORMAT                                             \
        " `,` $mask `,` $value attr-dict `:` type($base) `,` type($mask) `,` type($value)"
#define POSITION "%position*:index static_position:i64_array"
#define POSITION_FORMAT "custom<DynamicIndexList>($position, $static_position)"
#define INSERTION_FORMAT " attr-dict `:` type($value) `into` type($dest)"
#define EXTRACTION_FORMAT " attr-dict `:` type($result) `from` type($source)"
#define TRANSFER "%mask? permutation_map:map in_bounds:array"
#define TRANSFER_FORMAT " (`,` $mask^)? custom<TransferAttributes>() `:` "

static const OpSyntax ops[] = {
    {"vector.bitcast", CAST},
    {"vector.broadcast", CAST},
    {"vector.compressstore", MASKED_STORE},
    {"vector.constant_mask", "mask_dim_sizes:i64_array -> %result",
     "$mask_dim_sizes attr-dict `:` type($result)"},
    {"vector.contract",
     "%lhs %rhs %acc:$result indexing_maps:array iterator_types:array kind:combining_kind=add -> "
     "%result",
     "custom<Traits>($indexing_maps, $iterator_types, $kind) $lhs `,` $rhs `,` $acc attr-dict `:` "
     "type($lhs) `,` type($rhs) custom<SpareTypes>() `into` type($result)"},
    {"vector.create_mask", "%sizes*:index -> %result", "$sizes attr-dict `:` type($result)"},
    {"vector.deinterleave", "%source -> %res1 %res2:$res1",
     "$source attr-dict `:` type($source) `->` type($res1)", NAMED_RESULTS},
    {"vector.expandload", MASKED_LOAD},
    {"vector.extract", "%source " POSITION " -> %result",
     "$source `` " POSITION_FORMAT EXTRACTION_FORMAT},
    {"vector.extract_strided_slice", "%source offsets:array sizes:array strides:array -> %result",
     CAST_FORMAT},
    {"vector.fma", "%lhs %rhs:$lhs %acc:$lhs -> %result:$lhs",
     "$lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)"},
    {"vector.from_elements", "%elements*:element($result) -> %result",
     "$elements attr-dict `:` type($result)"},
    {"vector.gather", PLACE " %offsets %mask %passthru alignment:i64? -> %result",
     PLACE_FORMAT " `[` $offsets `]` `,` $mask `,` $passthru attr-dict `:` type($base) `,` "
                  "type($offsets) `,` type($mask) `,` type($passthru) `into` type($result)"},
    {"vector.insert", "%value %dest " POSITION " -> %result:$dest",
     "$value `,` $dest " POSITION_FORMAT INSERTION_FORMAT},
    {"vector.insert_strided_slice", "%value %dest offsets:array strides:array -> %result:$dest",
     "$value `,` $dest" INSERTION_FORMAT},
    {"vector.interleave", "%lhs %rhs:$lhs -> %result",
     "$lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)"},
    {"vector.load", PLACE " nontemporal:bool? alignment:i64? -> %result",
     PLACE_FORMAT " attr-dict `:` type($base) `,` type($result)"},
    {"vector.mask", "%mask %passthru? {body} -> %results*",
     "$mask (`,` $passthru^)? custom<Masked>($body) attr-dict `:` type($mask) "
     "custom<ArrowTypes>(type($results))",
     0, &mask_hooks},
    {"vector.maskedload", MASKED_LOAD},
    {"vector.maskedstore", MASKED_STORE},
    {"vector.multi_reduction",
     "kind:combining_kind %source %acc:$result reduction_dims:i64_array -> %result",
     "$kind `,` $source `,` $acc attr-dict $reduction_dims `:` type($source) `to` type($result)"},
    {"vector.outerproduct", "%lhs %rhs %acc?:$result kind:combining_kind=add -> %result",
     "$lhs `,` $rhs (`,` $acc^)? custom<ProductAttributes>() `:` type($lhs) `,` type($rhs)", 0,
     &product_hooks},
    {"vector.print", "%source? punctuation:punctuation=newline stringLiteral:string?",
     "($source^ `:` type($source))? "
     "oilist((`str` $stringLiteral^)? (`punctuation` $punctuation^)?) attr-dict"},
    {"vector.reduction", "kind:combining_kind %vector %acc?:$result " FASTMATH " -> %result",
     "$kind `,` $vector (`,` $acc^)? " FASTMATH_FORMAT
     " attr-dict `:` type($vector) `into` type($result)"},
    {"vector.scalable.extract", "%source pos:i64 -> %result",
     "$source `[` $pos `]`" EXTRACTION_FORMAT},
    {"vector.scalable.insert", "%value %dest pos:i64 -> %result:$dest",
     "$value `,` $dest `[` $pos `]`" INSERTION_FORMAT},
    {"vector.scan",
     "kind:combining_kind %source %initial reduction_dim:i64 inclusive:bool "
     "-> %dest:$source %accumulated_value:$initial",
     "$kind `,` $source `,` $initial attr-dict `:` type($source) `,` type($initial)",
     NAMED_RESULTS},
    {"vector.scatter", PLACE " %offsets %mask %value alignment:i64? -> %result?",
     PLACE_FORMAT " `[` $offsets `]` `,` $mask `,` $value attr-dict `:` type($base) `,` "
                  "type($offsets) `,` type($mask) `,` type($value) (`->` type($result)^)?"},
    {"vector.shape_cast", CAST},
    {"vector.shuffle", "%first %second mask:i64_array -> %result",
     "$first `,` $second $mask attr-dict `:` type($first) `,` type($second)", 0, &shuffle_hooks},
    {"vector.step", "-> %result", "attr-dict `:` type($result)"},
    {"vector.store", "%value " PLACE " nontemporal:bool? alignment:i64?",
     "$value `,` " PLACE_FORMAT " attr-dict `:` type($base) `,` type($value)"},
    {"vector.to_elements", "%source -> %elements*:element($source)",
     "$source attr-dict `:` type($source)", 0, &to_elements_hooks},
    {"vector.transfer_read", PLACE " %padding:element($base) " TRANSFER " -> %vector",
     PLACE_FORMAT " `,` $padding" TRANSFER_FORMAT "type($base) `,` type($vector)", 0,
     &transfer_hooks},
    {"vector.transfer_write", "%vector " PLACE " " TRANSFER " -> %result?",
     "$vector `,` " PLACE_FORMAT TRANSFER_FORMAT "type($vector) `,` type($base)", 0,
     &transfer_hooks},
    {"vector.transpose", "%source permutation:i64_array -> %result",
     "$source `,` $permutation attr-dict `:` type($source) `to` type($result)"},
    {"vector.type_cast", CAST},
    {"vector.vscale", "-> %vscale:index", "attr-dict", NAMED_RESULTS},
    {"vector.yield", "%values*", YIELD_FORMAT, TERMINATOR},
    {NULL},
};

const Dialect vector_dialect = {"vector", ops, directives, kinds};
