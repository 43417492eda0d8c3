#include "dialects/dialects.h"

static const char VALUE_RANGE[] = "!pdl.range<value>";

/* `{"name" = %value, ...}`, or nothing */
static void read_named_values(OpReader *reader, Field *const *fields) {
    Parser *parser = reader->parser;
    size_t mark = parser->stack.length;
    for (bool more = at(parser, '{') && open_list(parser, '{', '}'); more;
         more = continue_list(parser, '}')) {
        if (!at(parser, TOKEN_STRING))
            fail_expected(parser, "string");
        PUSH(reader->context, &parser->stack, Attribute *, parse_attribute(parser));
        expect(parser, '=');
        read_use(reader, fields[0]);
    }
    fields[1]->attribute = pop_array(parser, mark);
}

static void write_named_values(const OpView *view, const Part *const *parts) {
    for (int i = 0; i < parts[0]->count; i++) {
        print_text(view->printer, i ? ", " : " {");
        print_attribute(view->printer, parts[1]->attribute->elements[i]);
        print_text(view->printer, " = ");
        print_value(view->printer, parts[0]->values[i]);
    }
    print_text(view->printer, parts[0]->count ? "}" : "");
}

static bool check_named_values(const OpView *view, const Part *const *parts) {
    const Attribute *names = parts[1]->attribute;
    for (int i = 0; i < names->count; i++) {
        if (names->elements[i]->kind != ATTRIBUTE_STRING)
            return false;
    }
    /* With nothing before it, the op's own dictionary would be read as this. */
    bool is_first = !names->count && !part_named(view, "typeValues")->count;
    for (int i = 0; is_first && i < view->op->attributes->count; i++) {
        if (!view->op->attributes->entries[i].is_property)
            return false;
    }
    return names->count == parts[0]->count;
}

/* The range that holds a handle, or the handles of a range. */
static Type *range_of(Context *context, const Type *type) {
    bool is_type = !strcmp(type->text, "!pdl.type") || !strcmp(type->text, "!pdl.range<type>");
    return type_named(context, is_type ? "!pdl.range<type>" : VALUE_RANGE);
}

/* `: type`, if there is no argument to imply it */
static void read_range_type(OpReader *reader, Field *const *fields) {
    if (fields[0]->type_count) {
        add_type(reader, fields[1], range_of(reader->context, field_type(reader, fields[0], 0)));
        return;
    }
    expect(reader->parser, ':');
    add_type(reader, fields[1], parse_type(reader->parser));
}

static void write_range_type(const OpView *view, const Part *const *parts) {
    if (parts[0]->count)
        return;
    print_text(view->printer, ": ");
    print_type(view->printer, parts[1]->values[0]->type);
}

static bool check_range_type(const OpView *view, const Part *const *parts) {
    return !parts[0]->count ||
           parts[1]->values[0]->type == range_of(view->context, parts[0]->values[0]->type);
}

/* `-> type`, if there is an index */
static void read_results_type(OpReader *reader, Field *const *fields) {
    if (!fields[0]->attribute) {
        add_type(reader, fields[1], type_named(reader->context, VALUE_RANGE));
        return;
    }
    expect(reader->parser, TOKEN_ARROW);
    add_type(reader, fields[1], parse_type(reader->parser));
}

static void write_results_type(const OpView *view, const Part *const *parts) {
    if (!parts[0]->attribute)
        return;
    print_text(view->printer, " -> ");
    print_type(view->printer, parts[1]->values[0]->type);
}

static bool check_results_type(const OpView *view, const Part *const *parts) {
    return parts[0]->attribute ||
           parts[1]->values[0]->type == type_named(view->context, VALUE_RANGE);
}

static const Directive directives[] = {
    {"NamedValues", read_named_values, write_named_values, check_named_values},
    {"RangeType", read_range_type, write_range_type, check_range_type},
    {"ResultsType", read_results_type, write_results_type, check_results_type},
    {NULL},
};

const DialectCode pdl_code = {"pdl", .directives = directives};
