#include "dialects/memref/checks.h"

/* The type of a global's initial value, or NULL if it can have none. */
static Type *contents_type(Context *context, Type *memref) {
    return apply_rule(context, &(Variable){.rule = RULE_TENSOR}, memref, 0);
}

/* `type = uninitialized`, `type = dense<...>`, or the type alone */
static void read_global(OpReader *reader, Field *const *fields) {
    Parser *parser = reader->parser;
    Type *type = parse_type(parser);
    Type *contents = contents_type(reader->context, type);
    if (!contents)
        fail_op(reader, "needs a memref type with a static shape");
    fields[0]->attribute = make_type_attribute(reader->context, type);
    if (!accept(parser, '='))
        return;
    if (accept_word(parser, "uninitialized")) {
        fields[1]->attribute = make_unit(reader->context);
        return;
    }
    fields[1]->attribute = parse_attribute_of_type(parser, contents);
    if (fields[1]->attribute->kind != ATTRIBUTE_ELEMENTS)
        fail_op(reader, "needs a unit or elements attribute for its initial value");
}

static void write_global(const OpView *view, const Part *const *parts) {
    const Attribute *value = parts[1]->attribute;
    print_type(view->printer, parts[0]->attribute->type);
    print_text(view->printer, value ? " = " : "");
    if (value && value->kind == ATTRIBUTE_UNIT)
        print_text(view->printer, "uninitialized");
    else if (value)
        print_piece(view->printer, value->text, value->text + value->bare_length);
}

static bool check_global(const OpView *view, const Part *const *parts) {
    const Attribute *value = parts[1]->attribute;
    const Type *contents = contents_type(view->context, parts[0]->attribute->type);
    return contents && (!value || value->kind == ATTRIBUTE_UNIT ||
                        (value->kind == ATTRIBUTE_ELEMENTS && value->type == contents));
}

/* memref.dma_start has one list of operands: three memrefs, each with its indices, the number of
 * elements before the third, and perhaps two more for a stride. */
enum { DMA_MEMREFS = 3, DMA_TAG = 2, DMA_STRIDE_OPERANDS = 2 };

static void add_index_types(OpReader *reader, Field *field, int count) {
    for (int i = 0; i < count; i++)
        add_type(reader, field, type_named(reader->context, "index"));
}

static void read_dma(OpReader *reader, Field *const *fields) {
    Parser *parser = reader->parser;
    Field *operands = fields[0];
    int ranks[DMA_MEMREFS];
    for (int i = 0; i < DMA_MEMREFS; i++) {
        if (i == DMA_TAG) {
            read_use(reader, operands);
            expect(parser, ',');
        }
        read_use(reader, operands);
        ranks[i] = -operands->use_count;
        read_uses_in(reader, operands, "[]");
        ranks[i] += operands->use_count;
        if (i != DMA_TAG)
            expect(parser, ',');
    }
    int stride_count = 0;
    for (; accept(parser, ','); stride_count++)
        read_use(reader, operands);
    if (stride_count && stride_count != DMA_STRIDE_OPERANDS)
        fail_op(reader, "expected two stride related operands");
    for (int i = 0; i < DMA_MEMREFS; i++) {
        expect(parser, i ? ',' : ':');
        add_index_types(reader, operands, i == DMA_TAG);
        add_type(reader, operands, parse_type(parser));
        add_index_types(reader, operands, ranks[i]);
    }
    add_index_types(reader, operands, stride_count);
}

static void write_dma(const OpView *view, const Part *const *parts) {
    Printer *printer = view->printer;
    Value *memrefs[DMA_MEMREFS];
    Value *const *next = parts[0]->values;
    for (int i = 0; i < DMA_MEMREFS; i++) {
        print_text(printer, i ? ", " : "");
        print_values(printer, next, i == DMA_TAG ? 2 : 1);
        next += i == DMA_TAG;
        memrefs[i] = *next++;
        print_text(printer, "[");
        print_values(printer, next, memrefs[i]->type->rank);
        print_text(printer, "]");
        next += memrefs[i]->type->rank;
    }
    int rest = parts[0]->count - (int)(next - parts[0]->values);
    print_text(printer, rest ? ", " : "");
    print_values(printer, next, rest);
    print_text(printer, " : ");
    print_types_of(printer, memrefs, DMA_MEMREFS);
}

static bool check_dma(const OpView *view, const Part *const *parts) {
    const Type *index = type_named(view->context, "index");
    Value *const *values = parts[0]->values;
    int count = parts[0]->count;
    int next = 0;
    for (int i = 0; i < DMA_MEMREFS; i++) {
        if (next >= count || values[next]->type->rank < 0)
            return false;
        int indices = values[next]->type->rank + (i + 1 == DMA_TAG);
        if (++next + indices > count || !all_have_type(values + next, indices, index))
            return false;
        next += indices;
    }
    return !view->op->attributes && (count == next || count == next + DMA_STRIDE_OPERANDS) &&
           all_have_type(values + next, count - next, index);
}

static const Directive directives[] = {
    {"Global", read_global, write_global, check_global},
    {"Dma", read_dma, write_dma, check_dma},
    {NULL},
};

static Attribute *read_choice(Parser *parser, const char *yes, const char *no) {
    bool value = accept_word(parser, yes);
    if (!value && !accept_word(parser, no))
        fail_expected(parser, SCRATCH_TEXT(parser, "'%s' or '%s'", yes, no));
    return make_bool(parser->context, value);
}

static Attribute *read_access(Parser *parser) {
    return read_choice(parser, "write", "read");
}

static void write_access(Printer *printer, const Attribute *is_write) {
    print_text(printer, is_write->integer ? "write" : "read");
}

static Attribute *read_cache(Parser *parser) {
    return read_choice(parser, "data", "instr");
}

static void write_cache(Printer *printer, const Attribute *is_data) {
    print_text(printer, is_data->integer ? "data" : "instr");
}

static Attribute *read_bare_map(Parser *parser) {
    return parse_bare_affine(parser, false);
}

static void write_bare_map(Printer *printer, const Attribute *map) {
    print_piece(printer, map->text + strlen("affine_map<"), map->text + map->length - 1);
}

static const PropertyKind kinds[] = {
    {"access", .kind = ATTRIBUTE_INTEGER, .type = "i1", .read = read_access, .write = write_access},
    {"cache", .kind = ATTRIBUTE_INTEGER, .type = "i1", .read = read_cache, .write = write_cache},
    {"bare_map", .kind = ATTRIBUTE_AFFINE_MAP, .read = read_bare_map, .write = write_bare_map},
    {NULL},
};

const DialectCode memref_code = {"memref", .directives = directives, .kinds = kinds,
                                 .checks = memref_checks};
