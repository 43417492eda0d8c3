#include "dialects/affine/operands.h"

enum { MAP, OPERANDS };

static void read_applied(OpReader *reader, Field *const *fields) {
    fields[MAP]->attribute =
        read_applied_map(reader, fields[OPERANDS], fields[MAP]->variable->kind->kind);
}

static void write_applied(const OpView *view, const Part *const *parts) {
    write_applied_map(view->printer, parts[MAP]->attribute, parts[OPERANDS]->values);
}

static bool check_applied(const OpView *view, const Part *const *parts) {
    (void)view;
    return input_count(parts[MAP]->attribute) == parts[OPERANDS]->count;
}

static void read_access(OpReader *reader, Field *const *fields) {
    fields[MAP]->attribute = read_subscripts(reader, fields[OPERANDS]);
}

static void write_access(const OpView *view, const Part *const *parts) {
    write_subscripts(view->printer, parts[MAP]->attribute, parts[OPERANDS]->values);
}

static bool check_access(const OpView *view, const Part *const *parts) {
    (void)view;
    return check_expressions(parts[MAP]->attribute, parts[OPERANDS]->values,
                             parts[OPERANDS]->count);
}

/* Each bound is a map and then its operands. */
enum { BODY, RESULTS, INITS, LOWER, UPPER = LOWER + 2, STEP = UPPER + 2 };

static const char identity_symbol[] = "affine_map<()[s0] -> (s0)>";

/* A number, a value, or a map with its operands, after `keyword` if it has several results. */
static void read_bound(OpReader *reader, Field *const *bound, const char *keyword) {
    Parser *parser = reader->parser;
    bool has_keyword = accept_word(parser, keyword);
    if (at(parser, TOKEN_VALUE)) {
        read_use(reader, bound[OPERANDS]);
        bound[MAP]->attribute = attribute_named(reader->context, identity_symbol);
    } else if (at(parser, TOKEN_INTEGER) || at(parser, '-')) {
        bound[MAP]->attribute = make_constant_map(reader->context, parse_integer(parser));
    } else {
        read_applied(reader, bound);
    }
    if (bound[MAP]->attribute->map->result_count > 1 && !has_keyword)
        fail_op(reader,
                SCRATCH_TEXT(parser, "needs '%s' before a bound with several results", keyword));
}

static void write_bound(const OpView *view, const Part *const *bound, const char *keyword) {
    const Attribute *map = bound[MAP]->attribute;
    if (map->map->result_count == 1 && !input_count(map) &&
        map->map->results[0]->kind == AFFINE_CONSTANT) {
        buffer_put_integer(&view->printer->out, map->map->results[0]->value);
    } else if (!strcmp(map->text, identity_symbol)) {
        print_value(view->printer, bound[OPERANDS]->values[0]);
    } else {
        print_text(view->printer, map->map->result_count == 1 ? "" : keyword);
        write_applied(view, bound);
    }
}

/* `%i = 0 to %n step 2 iter_args(...) -> (types)` */
static void read_for(OpReader *reader, Field *const *fields) {
    Parser *parser = reader->parser;
    Type *index = type_named(reader->context, "index");
    read_argument(reader, index);
    expect(parser, '=');
    read_bound(reader, fields + LOWER, "max");
    expect_word(parser, "to");
    read_bound(reader, fields + UPPER, "min");
    int64_t step = accept_word(parser, "step") ? parse_integer_between(parser, 0, INT64_MAX) : 1;
    fields[STEP]->attribute = make_integer(reader->context, index, step);
    read_carried_values(reader, "iter_args", fields[INITS], fields[RESULTS]);
}

static void write_for(const OpView *view, const Part *const *parts) {
    Printer *printer = view->printer;
    const Block *body = parts[BODY]->regions->first;
    print_value(printer, body->arguments[0]);
    print_location(printer, body->arguments[0]->location, "arg", body->arguments[0]->id, false);
    print_text(printer, " = ");
    write_bound(view, parts + LOWER, "max ");
    print_text(printer, " to ");
    write_bound(view, parts + UPPER, "min ");
    if (parts[STEP]->attribute->integer != 1) {
        print_text(printer, " step ");
        buffer_put_integer(&printer->out, parts[STEP]->attribute->integer);
    }
    write_carried_values(view, "iter_args", body, parts[INITS]);
}

static bool check_for(const OpView *view, const Part *const *parts) {
    const Attribute *step = parts[STEP]->attribute;
    return check_applied(view, parts + LOWER) && check_applied(view, parts + UPPER) &&
           step->integer >= 0 &&
           check_loop_arguments(parts[BODY]->regions->first, 1, step->type, parts[INITS]);
}

/* The DMA ops have one list of operands: memrefs, each with its subscripts, and then indices. Their
 * maps are plain attributes. affine.dma_wait has only the last memref. */
static const char *const dma_maps[] = {"src_map", "dst_map", "tag_map"};
enum { DMA_MEMREFS = COUNT_OF(dma_maps) };

static int first_dma_memref(const Op *op) {
    return op_is(op, "affine.dma_wait") ? DMA_MEMREFS - 1 : 0;
}

static void read_dma(OpReader *reader, Field *const *fields) {
    Parser *parser = reader->parser;
    int first = first_dma_memref(reader->op);
    int starts[DMA_MEMREFS] = {0};
    for (int i = first; i < DMA_MEMREFS; i++) {
        starts[i] = fields[0]->use_count;
        read_use(reader, fields[0]);
        const char *name = intern_string(reader->context, dma_maps[i], strlen(dma_maps[i]));
        PUSH(reader->context, &parser->entries, NamedAttribute,
             {name, read_subscripts(reader, fields[0]), false});
        expect(parser, ',');
    }
    read_uses(reader, fields[0]);
    for (int position = 0, i = first; position < fields[0]->use_count; position++) {
        bool is_memref = i < DMA_MEMREFS && position == starts[i];
        if (is_memref)
            expect(parser, i++ == first ? ':' : ',');
        add_type(reader, fields[0],
                 is_memref ? parse_type(parser) : type_named(reader->context, "index"));
    }
}

static void write_dma(const OpView *view, const Part *const *parts) {
    Printer *printer = view->printer;
    Value *memrefs[DMA_MEMREFS];
    int count = 0;
    int next = 0;
    for (int i = first_dma_memref(view->op); i < DMA_MEMREFS; i++) {
        const Attribute *map = attribute_set_get(view->op->attributes, dma_maps[i]);
        memrefs[count++] = parts[0]->values[next];
        print_value(printer, parts[0]->values[next++]);
        write_subscripts(printer, map, parts[0]->values + next);
        print_text(printer, ", ");
        next += input_count(map);
    }
    print_values(printer, parts[0]->values + next, parts[0]->count - next);
    print_text(printer, " : ");
    print_types_of(printer, memrefs, count);
}

static bool check_dma(const OpView *view, const Part *const *parts) {
    const Type *index = type_named(view->context, "index");
    const AttributeSet *set = view->op->attributes;
    Value *const *values = parts[0]->values;
    int first = first_dma_memref(view->op);
    int next = 0;
    for (int i = first; i < DMA_MEMREFS; i++) {
        const Attribute *map = attribute_set_get(set, dma_maps[i]);
        if (!map || map->kind != ATTRIBUTE_AFFINE_MAP ||
            ++next + input_count(map) >= parts[0]->count ||
            !all_have_type(values + next, input_count(map), index) ||
            !check_expressions(map, values + next, input_count(map)))
            return false;
        next += input_count(map);
    }
    return set->count == DMA_MEMREFS - first &&
           all_have_type(values + next, parts[0]->count - next, index);
}

/* MLIR spells this property `disjoint` when it is set, and `disjoint = false` when not. */
static void read_disjoint(OpReader *reader, Field *const *fields) {
    if (accept_word(reader->parser, "disjoint"))
        fields[0]->attribute = make_unit(reader->context);
}

static void write_disjoint(const OpView *view, const Part *const *parts) {
    print_text(view->printer, parts[0]->attribute->kind == ATTRIBUTE_UNIT ? " disjoint" : "");
}

static bool check_disjoint(const OpView *view, const Part *const *parts) {
    (void)view;
    const Attribute *value = parts[0]->attribute;
    return value->kind == ATTRIBUTE_UNIT || value == parts[0]->variable->default_value;
}

static const Directive directives[] = {
    {"Applied", read_applied, write_applied, check_applied},
    {"Subscripts", read_access, write_access, check_access, .spaces_itself = true},
    {"For", read_for, write_for, check_for},
    {"Parallel", read_affine_parallel, write_affine_parallel, check_affine_parallel},
    {"Dma", read_dma, write_dma, check_dma},
    {"Disjoint", read_disjoint, write_disjoint, check_disjoint, .spaces_itself = true},
    {NULL},
};

static bool check_dma_operands(const OpView *view, Buffer *why) {
    const Op *op = view->op;
    int next = 0;
    for (int i = first_dma_memref(op); i < DMA_MEMREFS; i++) {
        const Attribute *map = attribute_set_get(op->attributes, dma_maps[i]);
        if (!map || map->kind != ATTRIBUTE_AFFINE_MAP)
            return fault(why, "needs an affine map '%s'", dma_maps[i]);
        if (next >= op->operand_count || op->operands[next]->type->kind != TYPE_MEMREF)
            return fault(why, "needs the memref of '%s' as operand %d", dma_maps[i], next);
        next += 1 + input_count(map);
    }
    bool has_stride = !first_dma_memref(op) && op->operand_count == next + 3;
    return op->operand_count == next + 1 || has_stride ||
           fault(why, "needs %d operands, ending with the number of elements, not %d", next + 1,
                 op->operand_count);
}

static const NamedCheck checks[] = {{"Dma", check_dma_operands}, {NULL}};

const DialectCode affine_code = {"affine", .directives = directives, .checks = checks};
