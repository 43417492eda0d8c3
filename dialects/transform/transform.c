#include "dialects/dialects.h"

/* `%root, %extra : (types)`, or nothing */
static void read_bindings(OpReader *reader, Field *const *fields) {
    Parser *parser = reader->parser;
    if (!at(parser, TOKEN_VALUE))
        return;
    read_use(reader, fields[0]);
    if (accept(parser, ','))
        read_uses(reader, fields[1]);
    if (!accept(parser, ':'))
        return;
    bool has_parentheses = accept(parser, '(');
    add_type(reader, fields[0], parse_type(parser));
    take_types(reader, fields[1], accept(parser, ',') ? parse_types(parser) : 0);
    if (has_parentheses)
        expect(parser, ')');
}

static void write_bindings(const OpView *view, const Part *const *parts) {
    const Op *op = view->op;
    if (!op->operand_count)
        return;
    print_values(view->printer, op->operands, op->operand_count);
    print_text(view->printer, parts[1]->count ? " : (" : " : ");
    print_types_of(view->printer, op->operands, op->operand_count);
    print_text(view->printer, parts[1]->count ? ")" : "");
}

static bool check_bindings(const OpView *view, const Part *const *parts) {
    (void)view;
    return parts[0]->count || !parts[1]->count;
}

enum { POSITIONS, IS_INVERTED, IS_ALL };

/* `0, -1`, `except(0)` or `all` */
static void read_positions(OpReader *reader, Field *const *fields) {
    Parser *parser = reader->parser;
    size_t mark = parser->stack.length;
    if (accept_word(parser, "all"))
        fields[IS_ALL]->attribute = make_unit(reader->context);
    else if (accept_word(parser, "except"))
        fields[IS_INVERTED]->attribute = make_unit(reader->context);
    if (fields[IS_INVERTED]->attribute)
        expect(parser, '(');
    for (bool more = !fields[IS_ALL]->attribute; more; more = accept(parser, ','))
        PUSH(reader->context, &parser->stack, int64_t, parse_integer(parser));
    if (fields[IS_INVERTED]->attribute)
        expect(parser, ')');
    fields[POSITIONS]->attribute = pop_integer_array(parser, mark, 64);
}

static void write_positions(const OpView *view, const Part *const *parts) {
    const Attribute *positions = parts[POSITIONS]->attribute;
    print_text(view->printer, parts[IS_ALL]->attribute ? "all" : "");
    print_text(view->printer, parts[IS_INVERTED]->attribute ? "except(" : "");
    for (int i = 0; i < positions->count; i++) {
        print_text(view->printer, i ? ", " : "");
        buffer_put_integer(&view->printer->out, positions->integers[i]);
    }
    print_text(view->printer, parts[IS_INVERTED]->attribute ? ")" : "");
}

static bool check_positions(const OpView *view, const Part *const *parts) {
    (void)view;
    int count = parts[POSITIONS]->attribute->count;
    return parts[IS_ALL]->attribute ? !count && !parts[IS_INVERTED]->attribute : count > 0;
}

static Attribute *parse_flat_symbol(Parser *parser) {
    Attribute *name = parse_symbol_name(parser);
    return make_symbol(parser->context, &name, 1);
}

/* `@matcher -> @action, ...` */
static void read_pairs(OpReader *reader, Field *const *fields) {
    Parser *parser = reader->parser;
    size_t mark = parser->stack.length;
    do {
        PUSH(reader->context, &parser->stack, Attribute *, parse_flat_symbol(parser));
        expect(parser, TOKEN_ARROW);
        PUSH(reader->context, &parser->stack, Attribute *, parse_flat_symbol(parser));
    } while (accept(parser, ','));
    int count = COUNT_SINCE(&parser->stack, mark, Attribute *) / 2;
    Attribute **symbols = NEW(reader->context, parser->arena, Attribute *, count);
    Attribute **pairs = ITEMS_SINCE(&parser->stack, mark, Attribute *);
    for (int side = 0; side < 2; side++) {
        for (int i = 0; pairs && i < count; i++)
            symbols[i] = pairs[2 * i + side];
        fields[side]->attribute = make_array(reader->context, symbols, count);
    }
    parser->stack.length = mark;
}

static void write_pairs(const OpView *view, const Part *const *parts) {
    for (int i = 0; i < parts[0]->attribute->count; i++) {
        print_text(view->printer, i ? ", " : "");
        print_newline(view->printer);
        print_text(view->printer, "    ");
        print_attribute(view->printer, parts[0]->attribute->elements[i]);
        print_text(view->printer, " -> ");
        print_attribute(view->printer, parts[1]->attribute->elements[i]);
    }
}

static bool check_pairs(const OpView *view, const Part *const *parts) {
    (void)view;
    int count = parts[0]->attribute->count;
    if (!count || parts[1]->attribute->count != count)
        return false;
    for (int i = 0; i < 2 * count; i++) {
        const Attribute *symbol = parts[i % 2]->attribute->elements[i / 2];
        if (symbol->kind != ATTRIBUTE_SYMBOL || symbol->count != 1)
            return false;
    }
    return true;
}

static const Directive directives[] = {
    {"Bindings", read_bindings, write_bindings, check_bindings},
    {"Positions", read_positions, write_positions, check_positions},
    {"Pairs", read_pairs, write_pairs, check_pairs},
    {NULL},
};

static void type_constant(OpReader *reader) {
    Field *param = field_named(reader, "param");
    const Attribute *value = field_named(reader, "value")->attribute;
    if (param->has_types)
        return;
    bool is_integer = value->kind == ATTRIBUTE_INTEGER && value->type->kind == TYPE_INTEGER;
    const char *type = is_integer
                           ? SCRATCH_TEXT(reader->parser, "!transform.param<%s>", value->type->text)
                           : "!transform.any_param";
    add_type(reader, param, type_named(reader->context, type));
}

static const OpHooks constant_hooks = {.finish = type_constant};

static void name_foreach_match(const Op *op, int index, Buffer *out) {
    (void)op;
    buffer_puts(out, index ? "yielded" : "updated_root");
}

static const OpHooks foreach_match_hooks = {.name_result = name_foreach_match};

static const NamedHooks hooks[] = {
    {"Constant", &constant_hooks},
    {"ForeachMatch", &foreach_match_hooks},
    {NULL},
};

const DialectCode transform_code = {"transform", .directives = directives, .hooks = hooks};
