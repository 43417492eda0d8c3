#include "dialects/stablehlo/stablehlo.h"

/* Until 2024 a list was dense elements, and not an array. */
static bool is_list_of_width(const Attribute *attribute, int width) {
    return attribute->kind == ATTRIBUTE_ELEMENTS ||
           (attribute->kind == ATTRIBUTE_DENSE_ARRAY && is_signless(attribute->type, width));
}

static bool is_integer_list(const Attribute *attribute) {
    return is_list_of_width(attribute, 64);
}

static bool is_flag_list(const Attribute *attribute) {
    return is_list_of_width(attribute, 1);
}

static const PropertyKind kinds[] = {
    {"integers", is_integer_list, ATTRIBUTE_DENSE_ARRAY, "i64"},
    {"flags", is_flag_list, ATTRIBUTE_DENSE_ARRAY, "i1"},
    {NULL},
};

/* `[1, 2]` is read as an array, so only generic form can show a list that is dense elements. */
static bool spells_only_arrays(const OpView *view) {
    FOR_EACH_VARIABLE (i, view->present & view->def->categories[PROPERTY]) {
        const Part *part = &view->parts[i];
        if (part->variable->kind->kind == ATTRIBUTE_DENSE_ARRAY &&
            part->attribute->kind != ATTRIBUTE_DENSE_ARRAY)
            return false;
    }
    return true;
}

static void name_constant(const Op *op, int index, Buffer *out) {
    const Type *type = op->results[index]->type;
    bool has_integers = type && type->element && type->element->kind == TYPE_INTEGER;
    buffer_puts(out, has_integers ? "c" : "cst");
}

static void name_carried_value(const Block *block, int index, Buffer *out) {
    (void)block;
    (void)index;
    buffer_puts(out, "iterArg");
}

static const OpHooks list_hooks = {.check = spells_only_arrays};
static const OpHooks constant_hooks = {.name_result = name_constant};
static const OpHooks while_hooks = {.name_argument = name_carried_value};

/* `{attributes} VALUE`; or, for a result of another type, as a quantized one is, all that follows
 * the name in generic form. */
static void read_constant(OpReader *reader, Field *const *fields) {
    Parser *parser = reader->parser;
    if (!accept(parser, '(')) {
        read_attributes(reader, false);
        if (fields[0]->attribute)
            fail_on_repeat(reader, "value");
        read_property(reader, fields);
        add_type(reader, fields[1], fields[0]->attribute->type);
        return;
    }
    expect(parser, ')');
    if (accept(parser, '<')) {
        read_attributes(reader, false);
        expect(parser, '>');
    }
    read_attributes(reader, false);
    expect(parser, ':');
    read_op_signature(reader);
}

static void write_constant(const OpView *view, const Part *const *parts) {
    Printer *printer = view->printer;
    if (parts[0]->attribute->type == parts[1]->values[0]->type) {
        write_attributes(view, false);
        print_text(printer, " ");
        print_attribute(printer, parts[0]->attribute);
        return;
    }
    print_text(printer, "() <{");
    print_entry(printer, "value", parts[0]->attribute);
    print_text(printer, "}>");
    write_attributes(view, false);
    print_text(printer, " : ");
    write_op_signature(view);
}

/* `%a, %b, `. For none, StableHLO prints a lone comma, which it can't read itself. */
static void read_leading_operands(OpReader *reader, Field *const *fields) {
    if (accept(reader->parser, ','))
        return;
    while (at(reader->parser, TOKEN_VALUE)) {
        read_use(reader, fields[0]);
        expect(reader->parser, ',');
    }
}

static void write_leading_operands(const OpView *view, const Part *const *parts) {
    for (int i = 0; i < parts[0]->count; i++) {
        print_text(view->printer, " ");
        print_value(view->printer, parts[0]->values[i]);
        print_text(view->printer, ",");
    }
}

/* `e5m10` */
static void read_float_format(OpReader *reader, Field *const *fields) {
    enum { MOST_DIGITS = 9 };
    Parser *parser = reader->parser;
    const char *next = parser->token.text;
    for (int i = 0; i < 2; i++) {
        size_t digits = *next == "em"[i] ? strspn(++next, "0123456789") : 0;
        if (!digits || digits > MOST_DIGITS ||
            (i && next + digits != parser->token.text + parser->token.length))
            fail_expected(parser, "a float format such as e5m10");
        int64_t bits = 0;
        while (digits--)
            bits = bits * 10 + (*next++ - '0');
        fields[i]->attribute = make_integer(reader->context, fields[i]->variable->type, bits);
    }
    advance(parser);
}

static void write_float_format(const OpView *view, const Part *const *parts) {
    buffer_printf(&view->printer->out, "e%lldm%lld", (long long)parts[0]->attribute->integer,
                  (long long)parts[1]->attribute->integer);
}

static bool check_float_format(const OpView *view, const Part *const *parts) {
    (void)view;
    const uint64_t most = 999999999;
    return (uint64_t)parts[0]->attribute->integer <= most &&
           (uint64_t)parts[1]->attribute->integer <= most;
}

static const Directive directives[] = {
    {"SameTypes", read_same_types, write_same_types},
    {"SelectTypes", read_predicated_types, write_predicated_types},
    {"ComplexTypes", read_complex_types, write_complex_types},
    {"TupleTypes", read_tuple_types, write_tuple_types},
    {"Constant", read_constant, write_constant, .spaces_itself = true, .has_attributes = true},
    {"LeadingOperands", read_leading_operands, write_leading_operands, .spaces_itself = true},
    {"FloatFormat", read_float_format, write_float_format, check_float_format},
    {"SliceRanges", read_slice_ranges, write_slice_ranges, check_slice_ranges},
    {"DotDimensions", read_dot_dimensions, write_dot_dimensions, has_known_parameters},
    {"DotOptions", read_dot_options, write_dot_options, .spaces_itself = true},
    {"Layouts", read_convolution_layouts, write_convolution_layouts, has_known_parameters},
    {"Window", read_convolution_window, write_convolution_window, check_convolution_window},
    {"Reduce", read_reduction, write_reduction, check_reduction, .spaces_itself = true,
     .has_attributes = true},
    {"While", read_while_loop, write_while_loop, check_while_loop, .spaces_itself = true,
     .has_attributes = true},
    {NULL},
};

static const ParameterDirective parameter_directives[] = {
    {"Layouts", parse_layouts, print_layouts},
    {NULL},
};

static const NamedCheck checks[] = {
    {"DotGeneral", check_dot_general},
    {"Gather", check_gather},
    {"Convolution", check_convolution},
    {NULL},
};

static const NamedHooks hooks[] = {
    {"Lists", &list_hooks},
    {"Constant", &constant_hooks},
    {"While", &while_hooks},
    {NULL},
};

const DialectCode stablehlo_code = {"stablehlo",      .directives = directives,
                                    .hooks = hooks,   .kinds = kinds,
                                    .checks = checks, .parameter_directives = parameter_directives};
