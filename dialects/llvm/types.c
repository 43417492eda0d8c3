/* The irregular parts of llvm's types. Inside one of them, another has no `!llvm.` prefix. */
#include "dialects/llvm/types.h"

static const char PREFIX[] = "!llvm.";

static Attribute *read_nested_type(Parser *parser) {
    bool lacks_prefix = at(parser, TOKEN_WORD) && !at_type(parser);
    Type *type = lacks_prefix ? parse_dialect_text_after(parser, PREFIX).type : parse_type(parser);
    return make_type_attribute(parser->context, type);
}

static void write_nested_type(Printer *printer, const Attribute *attribute) {
    const Type *type = attribute->type;
    /* To MLIR, ppc_fp128 is a float like the builtin ones. */
    if (!starts_with(type->text, PREFIX) || is_described_as(&type->described, "!llvm.ppc_fp128"))
        print_type(printer, type);
    else if (type->has_aliases && printer->uses_aliases)
        print_with_aliases(printer, type->text + strlen(PREFIX), type->length - strlen(PREFIX));
    else
        print_text(printer, type->text + strlen(PREFIX));
}

const PropertyKind llvm_kinds[] = {
    {"nested_type", .kind = ATTRIBUTE_TYPE, .read = read_nested_type, .write = write_nested_type},
    {0},
};

/* `(i32, ptr)`. With `is_variadic`, the last may be `...`, which sets that. */
static Attribute *read_type_list(Parser *parser, Attribute **is_variadic) {
    size_t mark = parser->stack.length;
    for (bool more = open_list(parser, '(', ')'); more; more = continue_list(parser, ')')) {
        if (is_variadic && accept(parser, TOKEN_ELLIPSIS)) {
            *is_variadic = make_unit(parser->context);
            expect(parser, ')');
            break;
        }
        PUSH(parser->context, &parser->stack, Attribute *, read_nested_type(parser));
    }
    return pop_array(parser, mark);
}

static void write_type_list(Printer *printer, const Attribute *types, bool is_variadic) {
    print_text(printer, "(");
    for (int i = 0; i < types->count; i++) {
        write_nested_type(printer, types->elements[i]);
        print_text(printer, i + 1 < types->count || is_variadic ? ", " : "");
    }
    print_text(printer, is_variadic ? "...)" : ")");
}

static void read_inputs(Parser *parser, Attribute **values) {
    values[0] = read_type_list(parser, &values[1]);
}

static void write_inputs(Printer *printer, Attribute *const *values) {
    write_type_list(printer, values[0], values[1] != NULL);
}

enum { STRUCT_NAME, STRUCT_IS_OPAQUE, STRUCT_IS_PACKED, STRUCT_MEMBERS };

/* A name alone is how a struct refers to itself. */
static void read_struct_body(Parser *parser, Attribute **values) {
    if (at(parser, TOKEN_STRING)) {
        values[STRUCT_NAME] = parse_attribute(parser);
        if (!accept(parser, ','))
            return;
        if (accept_word(parser, "opaque")) {
            values[STRUCT_IS_OPAQUE] = make_unit(parser->context);
            return;
        }
    }
    if (accept_word(parser, "packed"))
        values[STRUCT_IS_PACKED] = make_unit(parser->context);
    values[STRUCT_MEMBERS] = read_type_list(parser, NULL);
}

static void write_struct_body(Printer *printer, Attribute *const *values) {
    if (values[STRUCT_NAME]) {
        print_attribute(printer, values[STRUCT_NAME]);
        print_text(printer, values[STRUCT_IS_OPAQUE] || values[STRUCT_MEMBERS] ? ", " : "");
    }
    print_text(printer, values[STRUCT_IS_OPAQUE] ? "opaque" : "");
    print_text(printer, values[STRUCT_IS_PACKED] ? "packed " : "");
    if (values[STRUCT_MEMBERS])
        write_type_list(printer, values[STRUCT_MEMBERS], false);
}

/* Any types and then any integers, each after a comma. */
static void read_target_parameters(Parser *parser, Attribute **values) {
    size_t mark = parser->stack.length;
    bool more = accept(parser, ',');
    for (; more && !at(parser, TOKEN_INTEGER); more = accept(parser, ','))
        PUSH(parser->context, &parser->stack, Attribute *, read_nested_type(parser));
    values[0] = pop_array(parser, mark);
    for (; more; more = accept(parser, ','))
        PUSH(parser->context, &parser->stack, int64_t, parse_integer(parser));
    values[1] = pop_integer_array(parser, mark, 64);
}

static void write_target_parameters(Printer *printer, Attribute *const *values) {
    for (int i = 0; i < values[0]->count; i++) {
        print_text(printer, ", ");
        print_attribute(printer, values[0]->elements[i]);
    }
    for (int i = 0; i < values[1]->count; i++) {
        print_text(printer, ", ");
        buffer_put_integer(&printer->out, values[1]->integers[i]);
    }
}

const ParameterDirective llvm_parameter_directives[] = {
    {"Inputs", read_inputs, write_inputs},
    {"StructBody", read_struct_body, write_struct_body},
    {"TargetParameters", read_target_parameters, write_target_parameters},
    {0},
};
