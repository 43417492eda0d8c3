/* The ranges of a slice, and the dimensions and options of a dot product. */
#include "dialects/stablehlo/stablehlo.h"

enum { START, LIMIT, STRIDE, RANGE_PARTS };

/* `[0:4, 1:7:2]` */
void read_slice_ranges(OpReader *reader, Field *const *fields) {
    Parser *parser = reader->parser;
    Buffer *stack = &parser->stack;
    size_t mark = stack->length;
    for (bool more = open_list(parser, '[', ']'); more; more = continue_list(parser, ']')) {
        PUSH(reader->context, stack, int64_t, parse_integer(parser));
        expect(parser, ':');
        PUSH(reader->context, stack, int64_t, parse_integer(parser));
        PUSH(reader->context, stack, int64_t, accept(parser, ':') ? parse_integer(parser) : 1);
    }
    size_t first = mark / sizeof(int64_t);
    size_t top = stack->length;
    for (int part = START; part < RANGE_PARTS; part++) {
        for (size_t i = first + (size_t)part; i < top / sizeof(int64_t); i += RANGE_PARTS)
            PUSH(reader->context, stack, int64_t, BUFFER_ITEMS(stack, int64_t)[i]);
        fields[part]->attribute = pop_integer_array(parser, top, 64);
    }
    stack->length = mark;
}

void write_slice_ranges(const OpView *view, const Part *const *parts) {
    Buffer *out = &view->printer->out;
    buffer_putc(out, '[');
    for (int i = 0; i < parts[START]->attribute->count; i++) {
        int shown = parts[STRIDE]->attribute->integers[i] == 1 ? STRIDE : RANGE_PARTS;
        buffer_puts(out, i ? ", " : "");
        for (int part = START; part < shown; part++) {
            buffer_puts(out, part ? ":" : "");
            buffer_put_integer(out, parts[part]->attribute->integers[i]);
        }
    }
    buffer_putc(out, ']');
}

bool check_slice_ranges(const OpView *view, const Part *const *parts) {
    (void)view;
    return parts[LIMIT]->attribute->count == parts[START]->attribute->count &&
           parts[STRIDE]->attribute->count == parts[START]->attribute->count;
}

static void read_dot_pair(Parser *parser, const ParametricDef *dot, int lhs, Attribute **lists) {
    expect(parser, '=');
    lists[lhs] = parse_property(parser, &dot->parameters[lhs]);
    expect_word(parser, "x");
    lists[lhs + 1] = parse_property(parser, &dot->parameters[lhs + 1]);
}

/* `batching_dims = [0] x [0], contracting_dims = [2] x [1]` */
void read_dot_dimensions(OpReader *reader, Field *const *fields) {
    Parser *parser = reader->parser;
    const ParametricDef *dot = fields[0]->variable->kind->def;
    Attribute *lists[DOT_LISTS] = {0};
    if (accept_word(parser, "batching_dims")) {
        read_dot_pair(parser, dot, LHS_BATCHING, lists);
        expect(parser, ',');
    }
    expect_word(parser, "contracting_dims");
    read_dot_pair(parser, dot, LHS_CONTRACTING, lists);
    fields[0]->attribute = make_parametric(reader->context, dot, lists).attribute;
}

static void write_dot_pair(Printer *printer, const Described *dot, int lhs) {
    print_text(printer, " = ");
    print_property(printer, &dot->def->parameters[lhs], dot->parameters[lhs]);
    print_text(printer, " x ");
    print_property(printer, &dot->def->parameters[lhs + 1], dot->parameters[lhs + 1]);
}

void write_dot_dimensions(const OpView *view, const Part *const *parts) {
    const Described *dot = &parts[0]->attribute->described;
    if (dot->parameters[LHS_BATCHING]->count || dot->parameters[RHS_BATCHING]->count) {
        print_text(view->printer, "batching_dims");
        write_dot_pair(view->printer, dot, LHS_BATCHING);
        print_text(view->printer, ", ");
    }
    print_text(view->printer, "contracting_dims");
    write_dot_pair(view->printer, dot, LHS_CONTRACTING);
}

bool has_known_parameters(const OpView *view, const Part *const *parts) {
    (void)view;
    return parts[0]->attribute->described.parameters != NULL;
}

static const char *const DOT_OPTIONS[] = {"precision", "algorithm"};

/* `, precision = [...], algorithm = <...>`, each of which may be left out. */
void read_dot_options(OpReader *reader, Field *const *fields) {
    Parser *parser = reader->parser;
    for (size_t i = 0; i < COUNT_OF(DOT_OPTIONS) && accept(parser, ','); i++) {
        i += !i && at_word(parser, DOT_OPTIONS[1]);
        expect_word(parser, DOT_OPTIONS[i]);
        expect(parser, '=');
        read_property(reader, fields + i);
    }
}

void write_dot_options(const OpView *view, const Part *const *parts) {
    for (size_t i = 0; i < COUNT_OF(DOT_OPTIONS); i++) {
        if (!parts[i]->attribute)
            continue;
        buffer_printf(&view->printer->out, ", %s = ", DOT_OPTIONS[i]);
        print_property(view->printer, parts[i]->variable, parts[i]->attribute);
    }
}
