/* Numbers, and lists of them. A literal comes before its type, so the parser steps over it, reads
 * the type, and comes back. */
#include "model/number.h"
#include "syntax/parse/parser.h"

static bool is_number_type(const Type *type) {
    return type->kind == TYPE_INTEGER || type->kind == TYPE_INDEX || type->kind == TYPE_FLOAT;
}

static void convert_to_float(Parser *parser, Token literal, bool is_negative, const Type *type,
                             uint8_t *bits) {
    if (literal.kind == TOKEN_FLOAT) {
        double value = double_from_literal(literal.text, literal.length);
        float_from_double(type->float_format, is_negative ? -value : value, bits);
    } else if (literal.length < 3 || literal.text[1] != 'x') {
        fail_with_note(parser, literal.text,
                       "unexpected decimal integer literal for a floating point value",
                       literal.text, "add a trailing dot to make the literal a float");
    } else if (is_negative) {
        fail_at(parser, literal.text, "hexadecimal float literal should not have a leading minus");
    } else if (integer_from_literal(type, literal.text, literal.length, false, bits)) {
        fail_at(parser, literal.text, "hexadecimal float constant out of range for type");
    }
}

static void convert_to_integer(Parser *parser, Token literal, bool is_negative, const Type *type,
                               uint8_t *bits) {
    if (literal.kind == TOKEN_FLOAT)
        fail_at(parser, literal.text, "floating point value not valid for specified type");
    if (is_negative && type->signedness == UNSIGNED)
        fail_at(parser, literal.text,
                "negative integer literal not valid for unsigned integer type");
    IntegerFit fit = integer_from_literal(type, literal.text, literal.length, is_negative, bits);
    if (fit == INTEGER_OUT_OF_RANGE)
        fail_at(parser, literal.text, "integer constant out of range for attribute");
    if (fit == INTEGER_PAST_LIMIT)
        fail_at(parser, literal.text, "integer constant is wider than the limit of %d bits",
                LIMIT_INTEGER_BITS);
}

/* Appends the number's bits to `parser->bytes`. */
static const uint8_t *convert(Parser *parser, Token literal, bool is_negative, const Type *type) {
    if (!is_number_type(type))
        fail_at(parser, literal.text, "%s not valid for specified type",
                literal.kind == TOKEN_FLOAT ? "floating point value" : "integer literal");
    spend(parser, number_size(type));
    uint8_t *bits = stack_extend(parser->context, &parser->bytes, number_size(type));
    if (type->kind == TYPE_FLOAT)
        convert_to_float(parser, literal, is_negative, type, bits);
    else
        convert_to_integer(parser, literal, is_negative, type, bits);
    return bits;
}

static Token parse_literal(Parser *parser) {
    Token literal = parser->token;
    if (!accept(parser, TOKEN_INTEGER) && !accept(parser, TOKEN_FLOAT))
        fail_expected(parser, "constant integer or floating point value");
    return literal;
}

Attribute *parse_number(Parser *parser, Type *type_or_null) {
    bool is_negative = accept(parser, '-');
    Token literal = parse_literal(parser);
    Type *type = type_or_null;
    if (!type && accept(parser, ':'))
        type = parse_type(parser);
    else if (!type)
        type = type_named(parser->context, literal.kind == TOKEN_FLOAT ? "f64" : "i64");
    parser->bytes.length = 0;
    return make_number(parser->context, type, convert(parser, literal, is_negative, type));
}

int64_t parse_integer_bits(Parser *parser, int width) {
    if (!at(parser, TOKEN_INTEGER) && !at(parser, '-'))
        fail_expected(parser, "integer value");
    return parse_number(parser, make_integer_type(parser->context, width, SIGNLESS))->integer;
}

static void parse_string_element(Parser *parser) {
    if (!at(parser, TOKEN_STRING))
        fail_expected(parser, "string token");
    Buffer *strings = &parser->stack;
    const Buffer *bytes = decode_string(parser, parser->token.text, parser->token.length);
    PUSH(parser->context, strings, Attribute *,
         make_string(parser->context, bytes->data, bytes->length, NULL));
    advance(parser);
}

/* A number goes on `parser->bytes`, and a string on `parser->stack`. */
static void parse_element(Parser *parser, const Type *element) {
    if (!is_numeric_element(element)) {
        parse_string_element(parser);
    } else if (element->kind == TYPE_COMPLEX) {
        expect(parser, '(');
        parse_element(parser, element->element);
        expect(parser, ',');
        parse_element(parser, element->element);
        expect(parser, ')');
    } else if (at_word(parser, "true") || at_word(parser, "false")) {
        if (element->kind != TYPE_INTEGER || element->width != 1)
            fail_at(parser, parser->token.text, "expected i1 type for 'true' or 'false' values");
        PUSH(parser->context, &parser->bytes, uint8_t, at_word(parser, "true"));
        advance(parser);
    } else {
        bool is_negative = accept(parser, '-');
        convert(parser, parse_literal(parser), is_negative, element);
    }
}

static void check_element_width(Parser *parser, const Type *element) {
    if ((element->element ? element->element : element)->width > LIMIT_INTEGER_BITS)
        fail_at(parser, parser->token.text, "elements are wider than the limit of %d bits",
                LIMIT_INTEGER_BITS);
}

Attribute *parse_dense_array(Parser *parser) {
    advance(parser);
    expect(parser, '<');
    const char *start = parser->token.text;
    Type *element = parse_type(parser);
    if (element->kind != TYPE_INTEGER && element->kind != TYPE_FLOAT)
        fail_at(parser, start, "expected integer or float type, got: '%s'", element->text);
    if (element->width != 1 && element->width % 8)
        fail_at(parser, start, "element type bitwidth must be a multiple of 8");
    check_element_width(parser, element);
    parser->bytes.length = 0;
    size_t count = 0;
    for (bool more = accept(parser, ':'); more; more = accept(parser, ','), count++)
        parse_element(parser, element);
    expect(parser, '>');
    return make_dense_array(parser->context, element, BUFFER_ITEMS(&parser->bytes, uint8_t), count);
}

/* Lists within lists, `rank` deep. A negative first size takes any length, and is replaced. */
static void parse_lists(Parser *parser, const Type *element, int64_t *size, const int64_t *inner,
                        int rank) {
    const char *start = parser->token.text;
    if (at(parser, '[') != (rank > 0))
        fail_at(parser, start, "the shape of the elements literal does not match its type");
    if (!rank) {
        parse_element(parser, element);
        return;
    }
    check_depth(parser, rank);
    int64_t count = 0;
    for (bool more = open_list(parser, '[', ']'); more; more = continue_list(parser, ']')) {
        int64_t inner_size = rank > 1 ? inner[0] : 0;
        parse_lists(parser, element, &inner_size, rank > 1 ? inner + 1 : NULL, rank - 1);
        count++;
    }
    if (*size >= 0 && count != *size)
        fail_at(parser, start, "the elements literal has %lld elements where its type has %lld",
                (long long)count, (long long)*size);
    *size = count;
}

/* SIZE_MAX if there are more. */
static size_t count_elements(const int64_t *shape, int rank) {
    size_t count = 1;
    for (int i = 0; i < rank; i++) {
        if (__builtin_mul_overflow(count, (size_t)shape[i], &count))
            count = SIZE_MAX;
    }
    return count;
}

/* Spreads packed bits to a byte each. One byte of all zeros or all ones is a splat. */
static bool unpack_bits(Parser *parser, size_t count) {
    Buffer *bytes = &parser->bytes;
    if (bytes->length == 1 && (bytes->data[0] == 0 || (uint8_t)bytes->data[0] == 0xFF))
        count = 1;
    if (!count || bytes->length != (count - 1) / 8 + 1)
        return false;
    stack_extend(parser->context, bytes, count - bytes->length);
    for (size_t i = count; i-- > 0;)
        bytes->data[i] = (char)((uint8_t)bytes->data[i / 8] >> i % 8 & 1);
    return true;
}

static void clear_spare_bits(Buffer *bytes, const Type *element) {
    const Type *number = element->kind == TYPE_COMPLEX ? element->element : element;
    size_t size = number_size(number);
    int spare = (int)size * 8 - number->width;
    for (size_t i = size - 1; spare && i < bytes->length; i += size)
        bytes->data[i] = (char)(bytes->data[i] & 0xFF >> spare);
}

static void parse_hex(Parser *parser, const Type *element, size_t count) {
    Token literal = parser->token;
    bool is_hex = literal.length % 2 == 0 && starts_with(literal.text, "\"0x");
    size_t length = is_hex ? (literal.length - strlen("\"0x\"")) / 2 : 0;
    uint8_t *bytes = stack_extend(parser->context, &parser->bytes, length);
    const char *digits = literal.text + strlen("\"0x");
    for (size_t i = 0; i < length && is_hex; i++, digits += 2) {
        is_hex = hex_value(digits[0]) >= 0 && hex_value(digits[1]) >= 0;
        bytes[i] = (uint8_t)(hex_value(digits[0]) * 16 + hex_value(digits[1]));
    }
    if (!is_hex)
        fail_at(parser, literal.text, "expected string containing hex digits starting with `0x`");
    size_t size = element_size(element);
    bool fits = element->kind == TYPE_INTEGER && element->width == 1
                    ? unpack_bits(parser, count)
                    : length == size || (length % size == 0 && length / size == count);
    if (!fits)
        fail_at(parser, literal.text, "elements hex data size is invalid for provided type");
    clear_spare_bits(&parser->bytes, element);
    advance(parser);
}

/* Fills in the data and count, which last until the parser next uses its buffers. */
static void parse_values(Parser *parser, Elements *elements) {
    size_t mark = parser->stack.length;
    size_t count = count_elements(elements->shape, elements->rank);
    bool is_numeric = is_numeric_element(elements->element);
    int64_t size = elements->rank ? elements->shape[0] : 0;
    parser->bytes.length = 0;
    if (at(parser, TOKEN_STRING) && is_numeric)
        parse_hex(parser, elements->element, count);
    else if (at(parser, '['))
        parse_lists(parser, elements->element, &size, elements->rank ? elements->shape + 1 : NULL,
                    elements->rank);
    else if (count || !at(parser, '>'))
        parse_element(parser, elements->element);
    const Buffer *data = is_numeric ? &parser->bytes : &parser->stack;
    size_t start = is_numeric ? 0 : mark;
    elements->data = ITEMS_SINCE(data, start, uint8_t);
    elements->count = (data->length - start) / element_size(elements->element);
    parser->stack.length = mark;
}

static void check_sparse_indices(Parser *parser, const Type *type, const Elements *indices) {
    for (size_t i = 0; i < indices->count; i++) {
        int64_t index = 0;
        integer_to_int64(indices->element, indices->data + i * sizeof index, &index);
        if (index < 0 || (type->rank && index >= type->shape[i % (size_t)type->rank]))
            fail_at(parser, parser->token.text, "sparse index is not contained within the shape");
    }
}

static Attribute *parse_sparse(Parser *parser, Type *type) {
    int64_t shape[] = {1, type->rank};
    Elements indices = {type_named(parser->context, "i64"), shape, 2, NULL, 0};
    Elements values = {type->element, shape, 1, NULL, 0};
    if (at(parser, '>'))
        return make_sparse(parser->context, type, &indices, &values);
    parser->bytes.length = 0;
    if (at(parser, '[')) {
        Token list = parser->token;
        advance(parser);
        indices.rank = at(parser, '[') || type->rank != 1 ? 2 : 1;
        parser->token = list;
        shape[0] = -1;
        parse_lists(parser, indices.element, &shape[0], &shape[1], indices.rank);
    } else {
        parse_element(parser, indices.element);
    }
    indices.count = parser->bytes.length / sizeof(int64_t);
    indices.data =
        COPY(parser->context, &parser->scratch, uint8_t, parser->bytes.data, parser->bytes.length);
    check_sparse_indices(parser, type, &indices);
    if (shape[0] && !indices.count)
        fail_at(parser, parser->token.text, "sparse elements need a type with a dimension");
    expect(parser, ',');
    parse_values(parser, &values);
    return make_sparse(parser->context, type, &indices, &values);
}

static Attribute *parse_dense(Parser *parser, Type *type) {
    Elements elements = {type->element, type->shape, type->rank, NULL, 0};
    parse_values(parser, &elements);
    return make_dense(parser->context, type, elements.data, elements.count);
}

static Attribute *parse_dense_resource(Parser *parser, Type *type) {
    const char *key = parse_name(parser, "identifier key for 'resource' entry");
    Attribute prototype = {.kind = ATTRIBUTE_ELEMENTS, .string = key, .string_length = strlen(key)};
    Buffer *out = begin_text(parser->context);
    buffer_puts(out, "dense_resource<");
    put_keyword_or_string(out, key, strlen(key));
    buffer_putc(out, '>');
    put_attribute_type(out, &prototype, type);
    return intern_attribute(parser->context, &prototype);
}

static void check_elements_type(Parser *parser, const char *position, const Type *type,
                                bool needs_sizes) {
    if (!is_shaped(type))
        fail_at(parser, position, "elements literal must be a shaped type");
    bool is_static = type->rank >= 0;
    for (int i = 0; i < type->rank; i++)
        is_static &= type->shape[i] != DYNAMIC_SIZE;
    if (needs_sizes && !is_static)
        fail_at(parser, position, "elements literal type must have static shape");
    check_element_width(parser, type->element);
}

/* Most constants are short, spelt canonically and seen before, and so cost one look-up. */
static Attribute *find_known(Parser *parser, const char *start, const char *end, const Type *type) {
    enum { LONGEST_REMEMBERED = 200 };
    Attribute *known = end - start <= LONGEST_REMEMBERED
                           ? map_get(&parser->context->attributes, start, (size_t)(end - start))
                           : NULL;
    return known && known->type == type ? known : NULL;
}

Attribute *parse_elements(Parser *parser, Type *type_or_null) {
    bool is_dense = at_word(parser, "dense");
    bool is_sparse = at_word(parser, "sparse");
    const char *start = parser->token.text;
    advance(parser);
    expect(parser, '<');
    Token literal = parser->token;
    while (!at(parser, '>') && !at(parser, TOKEN_END) && !at(parser, ':'))
        advance(parser);
    expect(parser, '>');
    if (!type_or_null)
        expect(parser, ':');
    Type *type = type_or_null ? type_or_null : parse_type(parser);
    check_elements_type(parser, start, type, is_dense || is_sparse);

    const char *rest = parser->previous_end;
    Attribute *attribute = is_dense && !type_or_null ? find_known(parser, start, rest, type) : NULL;
    if (attribute)
        return attribute;
    parser->token = literal;
    parser->previous_end = literal.text;
    if (is_dense)
        attribute = parse_dense(parser, type);
    else
        attribute = is_sparse ? parse_sparse(parser, type) : parse_dense_resource(parser, type);
    expect(parser, '>');
    lex_from(parser, rest);
    return attribute;
}
