#include "dialects/dialects.h"

/* `!pdl.range<value>` for `!pdl.value`; NULL for a type that no range holds. */
static Type *range_type(Context *context, const Type *element) {
    static const char *const TYPES[][2] = {{"!pdl.attribute", "!pdl.range<attribute>"},
                                           {"!pdl.operation", "!pdl.range<operation>"},
                                           {"!pdl.type", "!pdl.range<type>"},
                                           {"!pdl.value", "!pdl.range<value>"}};
    for (size_t i = 0; i < COUNT_OF(TYPES); i++) {
        if (!strcmp(element->text, TYPES[i][0]))
            return type_named(context, TYPES[i][1]);
    }
    return NULL;
}

static void add_range_type(OpReader *reader, Field *range, const Type *element) {
    Type *type = range_type(reader->context, element);
    if (!type)
        fail_op(reader, "needs a type that a !pdl.range can hold");
    add_type(reader, range, type);
}

/* `%element : type in %range` */
static void read_element(OpReader *reader, Field *const *fields) {
    Parser *parser = reader->parser;
    Argument argument = parse_argument_name(parser);
    expect(parser, ':');
    Type *type = parse_type(parser);
    declare_argument(reader, argument, type);
    expect_word(parser, "in");
    read_use(reader, fields[1]);
    add_range_type(reader, fields[1], type);
}

static void write_element(const OpView *view, const Part *const *parts) {
    const Value *argument = parts[0]->regions->first->arguments[0];
    print_value(view->printer, argument);
    print_text(view->printer, " : ");
    print_type(view->printer, argument->type);
    print_text(view->printer, " in ");
    print_value(view->printer, parts[1]->values[0]);
}

static bool check_element(const OpView *view, const Part *const *parts) {
    const Block *entry = parts[0]->regions->first;
    return entry && entry->argument_count == 1 &&
           parts[1]->values[0]->type == range_type(view->context, entry->arguments[0]->type);
}

/* `-> <inferred>`, `-> (%types : types)`, or nothing */
static void read_created_types(OpReader *reader, Field *const *fields) {
    Parser *parser = reader->parser;
    if (!accept(parser, TOKEN_ARROW))
        return;
    if (accept(parser, '<')) {
        expect_word(parser, "inferred");
        expect(parser, '>');
        fields[1]->attribute = make_unit(reader->context);
        return;
    }
    expect(parser, '(');
    read_uses(reader, fields[0]);
    expect(parser, ':');
    take_types(reader, fields[0], parse_types(parser));
    expect(parser, ')');
}

static void write_created_types(const OpView *view, const Part *const *parts) {
    print_text(view->printer, parts[1]->attribute ? " -> <inferred>" : "");
    if (!parts[0]->count)
        return;
    print_text(view->printer, " -> (");
    print_values(view->printer, parts[0]->values, parts[0]->count);
    print_text(view->printer, " : ");
    print_types_of(view->printer, parts[0]->values, parts[0]->count);
    print_text(view->printer, ")");
}

static bool check_created_types(const OpView *view, const Part *const *parts) {
    (void)view;
    return !parts[0]->count || !parts[1]->attribute;
}

static const Directive directives[] = {
    {"Element", read_element, write_element, check_element},
    {"ResultTypes", read_created_types, write_created_types, check_created_types},
    {NULL},
};

static Type *result_read(OpReader *reader) {
    return field_type(reader, field_named(reader, "result"), 0);
}

static void type_extracted_range(OpReader *reader) {
    add_range_type(reader, field_named(reader, "range"), result_read(reader));
}

static bool check_extracted_range(const OpView *view) {
    return view->op->operands[0]->type == range_type(view->context, view->op->results[0]->type);
}

/* The handle to the value, or the values, whose types the other handle is to. */
static Type *values_type(Context *context, const Type *types) {
    return type_named(context,
                      starts_with(types->text, "!pdl.range") ? "!pdl.range<value>" : "!pdl.value");
}

static void type_values(OpReader *reader) {
    add_type(reader, field_named(reader, "value"),
             values_type(reader->context, result_read(reader)));
}

static bool check_values(const OpView *view) {
    return view->op->operands[0]->type == values_type(view->context, view->op->results[0]->type);
}

static const OpHooks extract_hooks = {type_extracted_range, check_extracted_range};
static const OpHooks value_type_hooks = {type_values, check_values};

static const NamedHooks hooks[] = {
    {"Extract", &extract_hooks},
    {"ValueType", &value_type_hooks},
    {NULL},
};

const DialectCode pdl_interp_code = {"pdl_interp", .directives = directives, .hooks = hooks};
