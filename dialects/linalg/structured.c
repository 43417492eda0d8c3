#include "dialects/linalg/structured.h"

#include "model/affine.h"

static const PropertyKind *iterator_kind(const OpDef *def) {
    return find_kind_in(def->dialect->enums, "iterator_type");
}

/* The case that the attribute stands for, or NULL. */
static const EnumCase *find_iterator(const PropertyKind *kind, const Attribute *attribute) {
    size_t skipped = strlen(kind->prefix);
    if (attribute->type || !starts_with(attribute->text, kind->prefix))
        return NULL;
    return find_case(kind, attribute->text + skipped, attribute->length - skipped - 1);
}

static Attribute *iterators_from_strings(OpReader *reader, const Attribute *strings) {
    const PropertyKind *kind = iterator_kind(reader->def);
    if (!strings || strings->kind != ATTRIBUTE_ARRAY)
        fail_op(reader, "expected iterator_types array attribute");
    Attribute **iterators =
        NEW(reader->context, reader->parser->arena, Attribute *, strings->count);
    for (int i = 0; i < strings->count; i++) {
        const Attribute *string = strings->elements[i];
        const EnumCase *found = string->kind == ATTRIBUTE_STRING
                                    ? find_case(kind, string->string, string->string_length)
                                    : find_iterator(kind, string);
        if (!found)
            fail_op(reader, SCRATCH_TEXT(reader->parser, "unexpected iterator_type (%.200s)",
                                         string->text));
        iterators[i] = make_enumerator(reader->context, kind, found->value);
    }
    return make_array(reader->context, iterators, strings->count);
}

void read_traits(OpReader *reader, Field *const *fields) {
    (void)fields;
    Parser *parser = reader->parser;
    const Attribute *traits =
        at(parser, '{') || at(parser, TOKEN_HASH) ? parse_attribute(parser) : NULL;
    if (!traits || traits->kind != ATTRIBUTE_DICTIONARY)
        fail_op(reader, "expected a dictionary with indexing_maps and iterator_types");
    for (int i = 0; i < traits->count; i++) {
        int index = find_property(reader->def, traits->names[i]);
        if (index >= 0)
            reader->fields[index].attribute = traits->elements[i];
        else
            PUSH(reader->context, &parser->entries, NamedAttribute,
                 {traits->names[i], traits->elements[i], false});
    }
    Field *iterators = field_named(reader, "iterator_types");
    iterators->attribute = iterators_from_strings(reader, iterators->attribute);
}

static void write_iterators(const OpView *view, const Attribute *iterators) {
    size_t skipped = strlen(iterator_kind(view->def)->prefix);
    print_text(view->printer, "iterator_types = [");
    for (int i = 0; i < iterators->count; i++) {
        const Attribute *iterator = iterators->elements[i];
        print_text(view->printer, i ? ", " : "");
        put_string_literal(&view->printer->out, iterator->text + skipped,
                           iterator->length - skipped - 1);
    }
    print_text(view->printer, "]");
}

void write_traits(const OpView *view, const Part *const *parts) {
    const char *separator = "{";
    for (; *parts; parts++) {
        const char *name = (*parts)->variable->name;
        if (!(*parts)->attribute)
            continue;
        print_text(view->printer, separator);
        if (!strcmp(name, "iterator_types"))
            write_iterators(view, (*parts)->attribute);
        else
            print_entry(view->printer, name, (*parts)->attribute);
        separator = ", ";
    }
    print_text(view->printer, "}");
}

bool check_traits(const OpView *view, const Part *const *parts) {
    (void)parts;
    const PropertyKind *kind = iterator_kind(view->def);
    const Attribute *iterators = part_named(view, "iterator_types")->attribute;
    for (int i = 0; i < iterators->count; i++) {
        if (!find_iterator(kind, iterators->elements[i]))
            return false;
    }
    return true;
}

Op *append_yield(Parser *parser, Block *block, const char *name, Value *const *values, int count) {
    Context *context = parser->context;
    Op *yield = new_op(parser, intern_op_name(context, name, strlen(name)), block, (Location){0});
    yield->operands = count ? COPY(context, parser->arena, Value *, values, count) : NULL;
    yield->operand_count = count;
    append_op(block, yield);
    return yield;
}

bool is_final_yield(const Op *op, const char *name, Value *const *values, int count) {
    if (!op || op->next || !op_is(op, name) || op->attributes || op->result_count ||
        op->region_count || op->successor_count || op->operand_count != count)
        return false;
    for (int i = 0; i < count; i++) {
        if (op->operands[i] != values[i])
            return false;
    }
    return true;
}

Attribute *make_minor_identity(Context *context, Arena *arena, int count, int result_count) {
    const AffineExpr **results = NEW(context, arena, const AffineExpr *, result_count);
    for (int i = 0; i < result_count; i++)
        results[i] = affine_leaf(context, AFFINE_DIMENSION, count - result_count + i);
    return make_affine_map(context, &(AffineMap){count, 0, result_count, results});
}

bool is_minor_identity(const Attribute *attribute, int count, int result_count) {
    const AffineMap *map = attribute->map;
    if (attribute->kind != ATTRIBUTE_AFFINE_MAP || map->dimension_count != count ||
        map->symbol_count || map->result_count != result_count)
        return false;
    for (int i = 0; i < result_count; i++) {
        const AffineExpr *result = map->results[i];
        if (result->kind != AFFINE_DIMENSION || result->value != count - result_count + i)
            return false;
    }
    return true;
}
