#include "model/number.h"
#include "syntax/parse/parser.h"

enum { WIDEST_INTEGER = (1 << 24) - 1, LONGEST_REMEMBERED_TYPE = 120 };

/* The digits of `i32`, `si32` or `ui32`, or NULL for any other word. */
static const char *integer_width_text(Token word) {
    const char *digits = word.text + (word.text[0] == 's' || word.text[0] == 'u');
    if (*digits++ != 'i' || !is_digit(*digits))
        return NULL;
    return skip_suffix(digits) == word.text + word.length ? digits : NULL;
}

/* The kind that the word names, or -1. */
static int kind_named(Token word) {
    static const TypeKind kinds[] = {TYPE_TENSOR,  TYPE_MEMREF, TYPE_VECTOR, TYPE_INDEX,
                                     TYPE_COMPLEX, TYPE_TUPLE,  TYPE_NONE};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (text_is(word.text, word.length, type_kind_name(kinds[i])))
            return (int)kinds[i];
    }
    if (integer_width_text(word))
        return TYPE_INTEGER;
    return find_float_format(word.text, word.length) ? TYPE_FLOAT : -1;
}

bool is_type_word(Token word) {
    return kind_named(word) >= 0;
}

bool at_type(const Parser *parser) {
    return at(parser, '(') || at(parser, TOKEN_BANG) ||
           (at(parser, TOKEN_WORD) && kind_named(parser->token) >= 0);
}

static Type *parse_integer_type(Parser *parser) {
    Token word = parser->token;
    int width = 0;
    for (const char *digit = integer_width_text(word); is_digit(*digit); digit++) {
        width = width * 10 + (*digit - '0');
        if (width > WIDEST_INTEGER)
            fail_at(parser, word.text, "integer bitwidth is limited to %d bits", WIDEST_INTEGER);
    }
    advance(parser);
    Signedness with_sign = word.text[0] == 's' ? SIGNED : UNSIGNED;
    return make_integer_type(parser->context, width, word.text[0] == 'i' ? SIGNLESS : with_sign);
}

static Type *parse_word_type(Parser *parser, TypeKind kind) {
    Token word = parser->token;
    Type prototype = {.kind = kind, .width = kind == TYPE_INDEX ? 64 : 0};
    if (kind == TYPE_FLOAT) {
        prototype.float_format = find_float_format(word.text, word.length);
        prototype.width = float_width(prototype.float_format);
    }
    advance(parser);
    buffer_append(begin_text(parser->context), word.text, word.length);
    return intern_type(parser->context, &prototype);
}

/* The lexer takes `x4xf32` for a word, and `0x4` for a number. */
void expect_x(Parser *parser) {
    if (!at(parser, TOKEN_WORD) || parser->token.text[0] != 'x')
        fail_expected(parser, "'x' in dimension list");
    const char *next = parser->token.text + 1;
    lex_from(parser, next);
}

int64_t parse_dimension(Parser *parser) {
    if (starts_with(parser->token.text, "0x"))
        parser->token.length = 1;
    return parse_size(parser);
}

static int64_t parse_dimension_of(Parser *parser, TypeKind kind) {
    const char *start = parser->token.text;
    int64_t size = parse_dimension(parser);
    if (kind == TYPE_VECTOR && size <= 0)
        fail_at(parser, start, "vector types must have positive constant sizes");
    return size;
}

/* Pushes the sizes, with scalable ones negated. Returns the rank. */
static int parse_shape(Parser *parser, TypeKind kind) {
    if (kind != TYPE_VECTOR && accept(parser, '*')) {
        expect_x(parser);
        return -1;
    }
    int rank = 0;
    while (at(parser, TOKEN_INTEGER) || at(parser, '?') ||
           (kind == TYPE_VECTOR && at(parser, '['))) {
        check_depth(parser, ++rank);
        bool is_scalable = accept(parser, '[');
        int64_t size = parse_dimension_of(parser, kind);
        PUSH(parser->context, &parser->stack, int64_t, is_scalable ? -size : size);
        if (is_scalable)
            expect(parser, ']');
        expect_x(parser);
    }
    return rank;
}

static bool is_element_of(const Type *element, TypeKind kind) {
    switch (element->kind) {
    case TYPE_INTEGER:
    case TYPE_FLOAT:
        return true;
    case TYPE_INDEX:
    case TYPE_DIALECT:
        return kind != TYPE_COMPLEX;
    case TYPE_COMPLEX:
    case TYPE_VECTOR:
        return kind == TYPE_TENSOR || kind == TYPE_MEMREF;
    default:
        return element->kind == TYPE_MEMREF && kind == TYPE_MEMREF;
    }
}

static Type *parse_element_type(Parser *parser, TypeKind kind) {
    const char *start = parser->token.text;
    Type *element = parse_type(parser);
    if (!is_element_of(element, kind))
        fail_at(parser, start, "invalid %s element type", type_kind_name(kind));
    return element;
}

static void parse_memref_attributes(Parser *parser, Type *type) {
    const char *start = parser->token.text;
    Attribute *first = parse_attribute(parser);
    bool is_map = first->kind == ATTRIBUTE_AFFINE_MAP;
    bool is_builtin_layout = is_map || first->kind == ATTRIBUTE_STRIDED;
    if (!is_builtin_layout && (first->kind != ATTRIBUTE_DIALECT || !at(parser, ','))) {
        type->memory_space = first;
        return;
    }
    if (type->rank < 0)
        fail_at(parser, start, "cannot have affine map for unranked memref type");
    int rank = is_map ? first->map->dimension_count : first->count;
    if (is_builtin_layout && rank != type->rank)
        fail_at(parser, start, "memref layout mismatch between rank and layout: %d != %d",
                type->rank, rank);
    type->layout = first;
    if (accept(parser, ','))
        type->memory_space = parse_attribute(parser);
}

static Type *parse_shaped_type(Parser *parser, TypeKind kind) {
    size_t mark = parser->stack.length;
    Type type = {.kind = kind, .rank = parse_shape(parser, kind)};
    type.element = parse_element_type(parser, kind);
    if (kind == TYPE_MEMREF && accept(parser, ','))
        parse_memref_attributes(parser, &type);
    else if (kind == TYPE_TENSOR && type.rank >= 0 && accept(parser, ','))
        type.layout = parse_attribute(parser);

    int64_t *shape = ITEMS_SINCE(&parser->stack, mark, int64_t);
    buffer_truncate(&parser->bytes, 0);
    for (int i = 0; kind == TYPE_VECTOR && i < type.rank; i++) {
        PUSH(parser->context, &parser->bytes, bool, shape[i] < 0);
        shape[i] = shape[i] < 0 ? -shape[i] : shape[i];
    }
    type.shape = shape;
    type.scalable = BUFFER_ITEMS(&parser->bytes, bool);
    parser->stack.length = mark;
    return make_shaped_type(parser->context, &type);
}

static Type *parse_tuple_type(Parser *parser) {
    size_t mark = parser->types.length;
    int count = at(parser, '>') ? 0 : parse_types(parser);
    parser->types.length = mark;
    return make_tuple_type(parser->context, ITEMS_SINCE(&parser->types, mark, Type *), count);
}

static Type *parse_builtin_type(Parser *parser) {
    int named = at(parser, TOKEN_WORD) ? kind_named(parser->token) : -1;
    if (named < 0)
        fail_expected(parser, "non-function type");
    TypeKind kind = (TypeKind)named;
    if (kind == TYPE_INTEGER)
        return parse_integer_type(parser);
    if (kind == TYPE_FLOAT || kind == TYPE_INDEX || kind == TYPE_NONE)
        return parse_word_type(parser, kind);
    advance(parser);
    expect(parser, '<');
    Type *type = NULL;
    if (kind == TYPE_COMPLEX)
        type = make_complex_type(parser->context, parse_element_type(parser, kind));
    else
        type = kind == TYPE_TUPLE ? parse_tuple_type(parser) : parse_shaped_type(parser, kind);
    expect(parser, '>');
    return type;
}

static Type *parse_function_type(Parser *parser) {
    size_t mark = parser->types.length;
    int input_count = parse_function_type_parts(parser);
    int count = COUNT_SINCE(&parser->types, mark, Type *);
    parser->types.length = mark;
    return make_function_type(parser->context, ITEMS_SINCE(&parser->types, mark, Type *),
                              input_count, count);
}

static Type *parse_dialect_type(Parser *parser) {
    if (at_alias(parser))
        return parse_alias(parser, false)->type;
    return parse_dialect_text(parser).type;
}

/* Most types are short, spelt canonically and seen before, and so cost one look-up. */
static Type *accept_known_type(Parser *parser) {
    const char *start = parser->token.text;
    const char *end = start + parser->token.length;
    if (*end == '<') {
        for (int open = 1; open; open += (*end == '<') - (*end == '>')) {
            if (!*++end || *end == '!' || *end == '#' || end - start > LONGEST_REMEMBERED_TYPE)
                return NULL;
        }
        end++;
    }
    Type *type = map_get(&parser->context->types, start, (size_t)(end - start));
    if (type)
        lex_from(parser, end);
    return type;
}

Type *parse_type(Parser *parser) {
    enter_composite(parser);
    Type *type = at(parser, TOKEN_WORD) ? accept_known_type(parser) : NULL;
    if (!type && at(parser, '('))
        type = parse_function_type(parser);
    else if (!type)
        type = at(parser, TOKEN_BANG) ? parse_dialect_type(parser) : parse_builtin_type(parser);
    leave_composite(parser, type->length);
    return type;
}

int parse_types(Parser *parser) {
    int count = 0;
    do {
        PUSH(parser->context, &parser->types, Type *, parse_type(parser));
        count++;
    } while (accept(parser, ','));
    return count;
}

static int parse_parenthesized_types(Parser *parser) {
    if (!open_list(parser, '(', ')'))
        return 0;
    int count = parse_types(parser);
    expect(parser, ')');
    return count;
}

int parse_result_types(Parser *parser) {
    if (at(parser, '('))
        return parse_parenthesized_types(parser);
    PUSH(parser->context, &parser->types, Type *, parse_type(parser));
    return 1;
}

int parse_function_type_parts(Parser *parser) {
    if (at(parser, '(')) {
        int input_count = parse_parenthesized_types(parser);
        expect(parser, TOKEN_ARROW);
        parse_result_types(parser);
        return input_count;
    }
    const char *start = parser->token.text;
    const Type *type = parse_type(parser);
    if (type->kind != TYPE_FUNCTION)
        fail_at(parser, start, "expected function type");
    for (int i = 0; i < type->member_count; i++)
        PUSH(parser->context, &parser->types, Type *, type->members[i]);
    return type->input_count;
}
