/* Pieces of custom syntax that several dialects use. */
#include "dialects/dialects.h"
#include "syntax/format/function.h"

void read_property(OpReader *reader, Field *const *fields) {
    fields[0]->attribute = parse_property(reader->parser, fields[0]->variable);
}

void read_any_attributes(OpReader *reader, Field *const *fields) {
    (void)fields;
    read_attributes(reader, false);
}

void write_nothing(const OpView *view, const Part *const *parts) {
    (void)view;
    (void)parts;
}

void read_mixed_list(OpReader *reader, Field *values, Field *integers, const char *brackets) {
    Parser *parser = reader->parser;
    size_t mark = parser->stack.length;
    for (bool more = open_list(parser, brackets[0], brackets[1]); more;
         more = continue_list(parser, brackets[1])) {
        int64_t integer = DYNAMIC_SIZE;
        if (at(parser, TOKEN_VALUE))
            read_use(reader, values);
        else if (at(parser, TOKEN_INTEGER) || at(parser, '-'))
            integer = parse_integer_between(parser, DYNAMIC_SIZE + 1, INT64_MAX);
        else
            fail_expected(parser, "SSA value or integer");
        PUSH(reader->context, &parser->stack, int64_t, integer);
    }
    integers->attribute = pop_integer_array(parser, mark, 64);
}

void write_mixed_list(const OpView *view, const Part *values, const Part *integers,
                      const char *brackets) {
    Printer *printer = view->printer;
    buffer_putc(&printer->out, brackets[0]);
    for (int i = 0, used = 0; i < integers->attribute->count; i++) {
        print_text(printer, i ? ", " : "");
        if (integers->attribute->integers[i] == DYNAMIC_SIZE)
            print_value(printer, values->values[used++]);
        else
            buffer_put_integer(&printer->out, integers->attribute->integers[i]);
    }
    buffer_putc(&printer->out, brackets[1]);
}

bool check_mixed_list(const Part *values, const Part *integers) {
    int dynamic = 0;
    for (int i = 0; integers->attribute && i < integers->attribute->count; i++)
        dynamic += integers->attribute->integers[i] == DYNAMIC_SIZE;
    return integers->attribute && dynamic == values->count;
}

static void read_index_list(OpReader *reader, Field *const *fields) {
    read_mixed_list(reader, fields[0], fields[1], "[]");
}

static void write_index_list(const OpView *view, const Part *const *parts) {
    write_mixed_list(view, parts[0], parts[1], "[]");
}

static void read_index_tuple(OpReader *reader, Field *const *fields) {
    read_mixed_list(reader, fields[0], fields[1], "()");
}

static void write_index_tuple(const OpView *view, const Part *const *parts) {
    write_mixed_list(view, parts[0], parts[1], "()");
}

static bool check_index_list(const OpView *view, const Part *const *parts) {
    (void)view;
    return check_mixed_list(parts[0], parts[1]);
}

void read_argument(OpReader *reader, Type *type) {
    Argument argument = parse_argument_name(reader->parser);
    parse_trailing_location(reader->parser, &argument.location);
    declare_argument(reader, argument, type);
}

void read_assignments(OpReader *reader, Field *values) {
    Parser *parser = reader->parser;
    for (bool more = open_list(parser, '(', ')'); more; more = continue_list(parser, ')')) {
        read_argument(reader, NULL);
        expect(parser, '=');
        read_use(reader, values);
    }
}

void write_assignments(const OpView *view, Value *const *arguments, const Part *values) {
    print_text(view->printer, "(");
    for (int i = 0; i < values->count; i++) {
        print_text(view->printer, i ? ", " : "");
        print_value(view->printer, arguments[i]);
        print_text(view->printer, " = ");
        print_value(view->printer, values->values[i]);
    }
    print_text(view->printer, ")");
}

void type_assignments(OpReader *reader, const Field *values, const Field *types) {
    if (values->use_count != types->type_count)
        fail_op(reader, "has a mismatch in number of loop-carried values and defined values");
    int count = 0;
    Argument *arguments = declared_arguments(reader, &count);
    for (int i = 0; i < types->type_count; i++)
        arguments[count - types->type_count + i].type = field_type(reader, types, i);
}

int read_induction_variables(OpReader *reader) {
    Parser *parser = reader->parser;
    int count = 0;
    for (bool more = open_list(parser, '(', ')'); more; more = continue_list(parser, ')')) {
        read_argument(reader, type_named(reader->context, "index"));
        count++;
    }
    return count;
}

bool check_loop_arguments(const Block *body, int count, const Type *type, const Part *rest) {
    int rest_count = rest ? rest->count : 0;
    return body && body->argument_count == count + rest_count &&
           all_have_type(body->arguments, count, type) &&
           (!rest_count ||
            have_same_types(body->arguments + count, rest_count, rest->values, rest_count));
}

static void read_arrow_types(OpReader *reader, Field *const *fields) {
    Parser *parser = reader->parser;
    take_types(reader, fields[0], accept(parser, TOKEN_ARROW) ? parse_result_types(parser) : 0);
}

static void write_arrow_types(const OpView *view, const Part *const *parts) {
    if (!parts[0]->count)
        return;
    print_text(view->printer, " -> ");
    print_result_types(view->printer, parts[0]->values, parts[0]->count);
}

static void write_arrow_tuple(const OpView *view, const Part *const *parts) {
    if (!parts[0]->count)
        return;
    print_text(view->printer, " -> (");
    print_types_of(view->printer, parts[0]->values, parts[0]->count);
    print_text(view->printer, ")");
}

void read_carried_values(OpReader *reader, const char *keyword, Field *values, Field *results) {
    take_types(reader, results, 0);
    if (accept_word(reader->parser, keyword)) {
        read_assignments(reader, values);
        read_arrow_types(reader, &results);
    }
    type_assignments(reader, values, results);
}

void write_carried_values(const OpView *view, const char *keyword, const Block *body,
                          const Part *values) {
    if (!values->count)
        return;
    print_text(view->printer, " ");
    print_text(view->printer, keyword);
    write_assignments(view, body->arguments + body->argument_count - values->count, values);
    write_arrow_tuple(view, &values);
}

static const Variable *argument_of(const OpDef *def, const Element *element, int index) {
    return &def->variables[element->arguments[index]];
}

static bool is_list_of(const Variable *variable, Category category) {
    return variable->category == category && variable->arity == VARIADIC;
}

static bool is_property_of(const Variable *variable, const char *kind) {
    return variable->category == PROPERTY && variable->kind == find_kind_in(shared_kinds, kind);
}

static bool fits_index_list(const OpDef *def, const Element *element) {
    return element->argument_count == 2 && is_list_of(argument_of(def, element, 0), OPERAND) &&
           is_property_of(argument_of(def, element, 1), "i64_array");
}

static bool fits_arrow_types(const OpDef *def, const Element *element) {
    return element->argument_count == 1 && is_list_of(argument_of(def, element, 0), RESULT);
}

/* The name and the type have to be there, and the other attributes may not. */
static bool fits_signature(const OpDef *def, const Element *element, const char *const *kinds) {
    int count = 0;
    for (; kinds[count] && count < element->argument_count; count++) {
        const Variable *variable = argument_of(def, element, count);
        bool is_needed = !count || !strcmp(kinds[count], "type");
        if (!is_property_of(variable, kinds[count]) ||
            variable->arity != (is_needed ? SINGLE : OPTIONAL))
            return false;
    }
    if (element->argument_count != count + 1 || def->fixed_counts[REGION] != 1)
        return false;
    const Variable *body = argument_of(def, element, count);
    return body->category == REGION && body->arity != VARIADIC;
}

static bool fits_function(const OpDef *def, const Element *element) {
    static const char *const KINDS[] = {"symbol_name", "string", "type", "array", "array", NULL};
    return fits_signature(def, element, KINDS);
}

static bool fits_public_function(const OpDef *def, const Element *element) {
    static const char *const KINDS[] = {"symbol_name", "type", "array", "array", NULL};
    return fits_signature(def, element, KINDS);
}

static bool fits_visibility(const OpDef *def, const Element *element) {
    return element->argument_count == 1 && is_property_of(argument_of(def, element, 0), "string");
}

static void read_nothing(OpReader *reader, Field *const *fields) {
    (void)reader;
    (void)fields;
}

static bool fits_operands(const OpDef *def, const Element *element) {
    return !(element->variables & ~def->categories[OPERAND]);
}

static void refuse_to_read(OpReader *reader, Field *const *fields) {
    (void)fields;
    fail_op(reader, "has a part here whose syntax is not described");
}

static bool refuse_to_write(const OpView *view, const Part *const *parts) {
    (void)view;
    (void)parts;
    return false;
}

static bool fits_anything(const OpDef *def, const Element *element) {
    return def && element;
}

const Directive shared_directives[] = {
    /* ($values, $integers): `[%a, 4]`, and `(%a, 4)` */
    {"DynamicIndexList", read_index_list, write_index_list, check_index_list,
     .fits = fits_index_list},
    {"DynamicIndexTuple", read_index_tuple, write_index_tuple, check_index_list,
     .fits = fits_index_list},
    /* (type($results)): `-> types` if there are any; the second always prints parentheses */
    {"ArrowTypes", read_arrow_types, write_arrow_types, .spaces_itself = true,
     .fits = fits_arrow_types},
    {"ArrowTuple", read_arrow_types, write_arrow_tuple, .spaces_itself = true,
     .fits = fits_arrow_types},
    /* ($sym_name, $sym_visibility, $function_type, $arg_attrs, $res_attrs, $body) */
    {"Function", read_function, write_function, check_function, .has_attributes = true,
     .fits = fits_function},
    /* The same without $sym_visibility */
    {"PublicFunction", read_public_function, write_public_function, check_public_function,
     .has_attributes = true, .fits = fits_public_function},
    /* ($sym_visibility): `private`, `nested`, or `public`, which the text may leave out */
    {"SymbolVisibility", read_visibility, write_visibility, check_visibility,
     .fits = fits_visibility},
    /* (type($operand), ...): no text; the operands have the types of their values */
    {"TypesOfValues", read_nothing, write_nothing, .spaces_itself = true, .fits = fits_operands},
    /* (any fields): a piece that is not described, so that an op which has it does not fit */
    {"Held", refuse_to_read, write_nothing, refuse_to_write, .fits = fits_anything},
    {NULL},
};
