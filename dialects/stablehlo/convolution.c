/* The layout and the window of a convolution. */
#include "dialects/stablehlo/stablehlo.h"

static Attribute *parse_layout(Parser *parser, const char *letters) {
    const char *start = parser->token.text;
    size_t mark = parser->stack.length;
    int counts[2] = {0};
    for (bool more = open_list(parser, '[', ']'); more; more = continue_list(parser, ']')) {
        char first = *parser->token.text;
        bool is_named = parser->token.length == 1 && (first == letters[0] || first == letters[1]);
        if (is_named || at(parser, '?')) {
            counts[first == letters[1]] += is_named;
            PUSH(parser->context, &parser->stack, int64_t, -first);
            advance(parser);
        } else {
            PUSH(parser->context, &parser->stack, int64_t,
                 parse_integer_between(parser, 0, INT32_MAX));
        }
    }
    if (counts[0] != 1 || counts[1] != 1)
        fail_at(parser, start, "expected one '%c' and one '%c' among these dimensions", letters[0],
                letters[1]);
    return pop_integer_array(parser, mark, 64);
}

/* `[b, 0, f]x[0, i, o]->[b, 0, f]` */
void parse_layouts(Parser *parser, Attribute **layouts) {
    layouts[INPUT] = parse_layout(parser, "bf");
    expect_word(parser, "x");
    layouts[KERNEL] = parse_layout(parser, "io");
    expect(parser, TOKEN_ARROW);
    layouts[OUTPUT] = parse_layout(parser, "bf");
}

void print_layouts(Printer *printer, Attribute *const *layouts) {
    static const char *const ENDS[LAYOUTS] = {"]x", "]->", "]"};
    for (int i = 0; i < LAYOUTS; i++) {
        for (int j = 0; j < layouts[i]->count; j++) {
            int64_t dimension = layouts[i]->integers[j];
            print_text(printer, j ? ", " : "[");
            if (dimension < 0)
                buffer_putc(&printer->out, (char)-dimension);
            else
                buffer_put_integer(&printer->out, dimension);
        }
        print_text(printer, ENDS[i]);
    }
}

void read_convolution_layouts(OpReader *reader, Field *const *fields) {
    Attribute *layouts[LAYOUTS];
    parse_layouts(reader->parser, layouts);
    fields[0]->attribute =
        make_parametric(reader->context, fields[0]->variable->kind->def, layouts).attribute;
}

void write_convolution_layouts(const OpView *view, const Part *const *parts) {
    print_layouts(view->printer, parts[0]->attribute->described.parameters);
}

enum { STRIDES, PADDING, LHS_DILATION, RHS_DILATION, REVERSAL, WINDOW_PARTS };

static const char *const WINDOW_KEYS[WINDOW_PARTS] = {"stride", "pad", "lhs_dilate", "rhs_dilate",
                                                      "reverse"};

/* `[[1, 1], [0, 2]]` */
static Attribute *parse_padding(Parser *parser) {
    Context *context = parser->context;
    size_t mark = parser->stack.length;
    for (bool more = open_list(parser, '[', ']'); more; more = continue_list(parser, ']')) {
        expect(parser, '[');
        PUSH(context, &parser->stack, int64_t, parse_integer(parser));
        expect(parser, ',');
        PUSH(context, &parser->stack, int64_t, parse_integer(parser));
        expect(parser, ']');
    }
    const int64_t shape[] = {COUNT_SINCE(&parser->stack, mark, int64_t) / 2, 2};
    Type *type = make_shaped_type(context, &(Type){.kind = TYPE_TENSOR,
                                                   .rank = 2,
                                                   .shape = shape,
                                                   .element = type_named(context, "i64")});
    Attribute *padding =
        make_dense_integers(context, type, ITEMS_SINCE(&parser->stack, mark, int64_t));
    parser->stack.length = mark;
    return padding;
}

/* `[true, false]`, which older versions print as `[1, 0]`. */
static Attribute *parse_reversal(Parser *parser) {
    size_t mark = parser->stack.length;
    for (bool more = open_list(parser, '[', ']'); more; more = continue_list(parser, ']')) {
        int64_t flag = accept_word(parser, "true");
        if (!flag && !accept_word(parser, "false"))
            flag = parse_integer_between(parser, 0, 1);
        PUSH(parser->context, &parser->stack, int64_t, flag);
    }
    return pop_integer_array(parser, mark, 1);
}

/* `{stride = [2], pad = [[1, 1]]}`, in any order. */
void read_convolution_window(OpReader *reader, Field *const *fields) {
    Parser *parser = reader->parser;
    expect(parser, '{');
    while (!accept(parser, '}')) {
        int part = 0;
        while (part < WINDOW_PARTS && !accept_word(parser, WINDOW_KEYS[part]))
            part++;
        if (part == WINDOW_PARTS)
            fail_expected(parser, "one of: stride pad lhs_dilate rhs_dilate reverse");
        if (fields[part]->attribute)
            fail_on_repeat(reader, WINDOW_KEYS[part]);
        expect(parser, '=');
        if (part == PADDING)
            fields[part]->attribute = parse_padding(parser);
        else if (part == REVERSAL)
            fields[part]->attribute = parse_reversal(parser);
        else
            read_property(reader, fields + part);
        if (!at(parser, '}'))
            expect(parser, ',');
    }
}

static void write_padding(Buffer *out, const Attribute *padding) {
    const char *values = padding->text + strlen("dense<");
    int length = (int)strcspn(values, ">");
    if (*values == '[') {
        buffer_append(out, values, (size_t)length);
        return;
    }
    buffer_putc(out, '[');
    for (int64_t i = 0; i < padding->type->shape[0]; i++)
        buffer_printf(out, "%s[%.*s, %.*s]", i ? ", " : "", length, values, length, values);
    buffer_putc(out, ']');
}

void write_convolution_window(const OpView *view, const Part *const *parts) {
    Buffer *out = &view->printer->out;
    const char *separator = "";
    buffer_putc(out, '{');
    for (int i = 0; i < WINDOW_PARTS; i++) {
        if (!parts[i]->attribute)
            continue;
        buffer_printf(out, "%s%s = ", separator, WINDOW_KEYS[i]);
        if (i == PADDING)
            write_padding(out, parts[i]->attribute);
        else
            print_property(view->printer, parts[i]->variable, parts[i]->attribute);
        separator = ", ";
    }
    buffer_putc(out, '}');
}

/* More rows than this are stored in hexadecimal, or may be a huge splat. */
enum { MOST_PADDED_DIMENSIONS = 50 };

bool check_convolution_window(const OpView *view, const Part *const *parts) {
    (void)view;
    const Attribute *padding = parts[PADDING]->attribute;
    if (!padding)
        return true;
    const Type *type = padding->type;
    return starts_with(padding->text, "dense<") && type->kind == TYPE_TENSOR && type->rank == 2 &&
           type->shape[0] <= MOST_PADDED_DIMENSIONS && type->shape[1] == 2 && !type->layout &&
           is_signless(type->element, 64);
}
