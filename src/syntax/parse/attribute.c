#include "syntax/format/format.h"

#include <limits.h>

static Attribute *parse_string(Parser *parser, Type *type) {
    Token literal = parser->token;
    advance(parser);
    if (!type && accept(parser, ':'))
        type = parse_type(parser);
    const Buffer *bytes = decode_string(parser, literal.text, literal.length);
    return make_string(parser->context, bytes->data, bytes->length, type);
}

Attribute *parse_symbol_name(Parser *parser) {
    if (!at(parser, TOKEN_SYMBOL))
        fail_expected(parser, "valid '@'-identifier for symbol name");
    const char *name = parser->token.text + 1;
    size_t length = parser->token.length - 1;
    advance(parser);
    if (*name != '"')
        return make_string(parser->context, name, length, NULL);
    const Buffer *bytes = decode_string(parser, name, length);
    return make_string(parser->context, bytes->data, bytes->length, NULL);
}

static bool accept_double_colon(Parser *parser) {
    if (!at(parser, ':') || parser->token.text[1] != ':')
        return false;
    lex_from(parser, parser->token.text + 2);
    return true;
}

static Attribute *parse_symbol(Parser *parser) {
    size_t mark = parser->stack.length;
    do
        PUSH(parser->context, &parser->stack, Attribute *, parse_symbol_name(parser));
    while (accept_double_colon(parser));
    int count = COUNT_SINCE(&parser->stack, mark, Attribute *);
    parser->stack.length = mark;
    return make_symbol(parser->context, ITEMS_SINCE(&parser->stack, mark, Attribute *), count);
}

Attribute *pop_array(Parser *parser, size_t mark) {
    int count = COUNT_SINCE(&parser->stack, mark, Attribute *);
    parser->stack.length = mark;
    return make_array(parser->context, ITEMS_SINCE(&parser->stack, mark, Attribute *), count);
}

static Attribute *parse_array(Parser *parser) {
    size_t mark = parser->stack.length;
    for (bool more = open_list(parser, '[', ']'); more; more = continue_list(parser, ']'))
        PUSH(parser->context, &parser->stack, Attribute *, parse_attribute(parser));
    return pop_array(parser, mark);
}

Attribute *pop_integer_array(Parser *parser, size_t mark, int width) {
    int count = COUNT_SINCE(&parser->stack, mark, int64_t);
    parser->stack.length = mark;
    return make_integer_array(parser->context, width, ITEMS_SINCE(&parser->stack, mark, int64_t),
                              count);
}

int parse_entries(Parser *parser, bool are_properties) {
    const char *start = parser->token.text;
    size_t mark = parser->entries.length;
    for (bool more = open_list(parser, '{', '}'); more; more = continue_list(parser, '}')) {
        const char *position = parser->token.text;
        const char *name = parse_name(parser, "attribute name");
        if (!*name)
            fail_at(parser, position, "expected valid attribute name");
        Attribute *value =
            accept(parser, '=') ? parse_attribute(parser) : make_unit(parser->context);
        PUSH(parser->context, &parser->entries, NamedAttribute, {name, value, are_properties});
    }
    NamedAttribute *entries = ITEMS_SINCE(&parser->entries, mark, NamedAttribute);
    int count = COUNT_SINCE(&parser->entries, mark, NamedAttribute);
    sort_entries(entries, count);
    for (int i = 1; i < count; i++) {
        if (entries[i].name == entries[i - 1].name)
            fail_at(parser, start, "duplicate key '%s' in dictionary attribute", entries[i].name);
    }
    return count;
}

static Attribute *parse_dictionary(Parser *parser) {
    size_t mark = parser->entries.length;
    int count = parse_entries(parser, false);
    parser->entries.length = mark;
    return make_dictionary(parser->context, ITEMS_SINCE(&parser->entries, mark, NamedAttribute),
                           count);
}

static Attribute *parse_strided(Parser *parser) {
    size_t mark = parser->stack.length;
    int64_t offset = 0;
    advance(parser);
    expect(parser, '<');
    for (bool more = open_list(parser, '[', ']'); more; more = continue_list(parser, ']'))
        PUSH(parser->context, &parser->stack, int64_t, parse_size(parser));
    if (accept(parser, ',')) {
        expect_word(parser, "offset");
        expect(parser, ':');
        offset = parse_size(parser);
    }
    expect(parser, '>');
    int count = COUNT_SINCE(&parser->stack, mark, int64_t);
    parser->stack.length = mark;
    return make_strided(parser->context, ITEMS_SINCE(&parser->stack, mark, int64_t), count, offset);
}

static Attribute *parse_distinct(Parser *parser) {
    advance(parser);
    expect(parser, '[');
    int64_t number = parse_integer_between(parser, 0, INT64_MAX);
    expect(parser, ']');
    expect(parser, '<');
    const Attribute *inner = at(parser, '>') ? NULL : parse_attribute(parser);
    expect(parser, '>');
    buffer_printf(begin_text(parser->context), "distinct[%lld]<%s>", (long long)number,
                  inner && inner->kind != ATTRIBUTE_UNIT ? inner->text : "");
    return intern_attribute(parser->context, &(Attribute){.kind = ATTRIBUTE_DISTINCT});
}

static Attribute *parse_constant_word(Parser *parser) {
    char initial = parser->token.text[0];
    advance(parser);
    return initial == 'u' ? make_unit(parser->context) : make_bool(parser->context, initial == 't');
}

static Attribute *parse_location_attribute(Parser *parser) {
    return make_location(parser->context, parse_location(parser));
}

static Attribute *parse_dialect_attribute(Parser *parser, const Type *given_type) {
    if (at_alias(parser)) {
        const Alias *alias = parse_alias(parser, false);
        return alias->attribute ? alias->attribute
                                : make_location(parser->context, alias->location);
    }
    Attribute *enumerator = accept_enumeration_attribute(parser);
    if (enumerator)
        return enumerator;
    Attribute *bare = parse_dialect_text(parser).attribute;
    Type *type = !given_type && accept(parser, ':') ? parse_type(parser) : NULL;
    if (!type || type->kind == TYPE_NONE)
        return bare;
    Attribute prototype = {.kind = ATTRIBUTE_DIALECT, .described = bare->described};
    Buffer *out = begin_text(parser->context);
    buffer_append(out, bare->text, bare->length);
    put_attribute_type(out, &prototype, type);
    return intern_attribute(parser->context, &prototype);
}

typedef Attribute *AttributeParser(Parser *parser);

static AttributeParser *parser_for_word(const Parser *parser) {
    static const struct {
        const char *word;
        AttributeParser *parse;
    } words[] = {
        {"true", parse_constant_word},
        {"false", parse_constant_word},
        {"unit", parse_constant_word},
        {"array", parse_dense_array},
        {"affine_map", parse_affine_attribute},
        {"affine_set", parse_affine_attribute},
        {"strided", parse_strided},
        {"loc", parse_location_attribute},
        {"distinct", parse_distinct},
    };
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (at_word(parser, words[i].word))
            return words[i].parse;
    }
    return NULL;
}

static bool at_elements(const Parser *parser) {
    return at_word(parser, "dense") || at_word(parser, "sparse") ||
           at_word(parser, "dense_resource");
}

bool at_attribute(const Parser *parser) {
    int kind = parser->token.kind;
    return kind == TOKEN_INTEGER || kind == TOKEN_FLOAT ||
           (kind > 0 && kind <= CHAR_MAX && strchr("-\"@[{#", kind)) || at_type(parser) ||
           at_elements(parser) || parser_for_word(parser);
}

static Attribute *parse_by_token(Parser *parser, Type *type) {
    switch (parser->token.kind) {
    case TOKEN_INTEGER:
    case TOKEN_FLOAT:
    case '-':
        return parse_number(parser, type);
    case TOKEN_STRING:
        return parse_string(parser, type);
    case TOKEN_SYMBOL:
        return parse_symbol(parser);
    case '[':
        return parse_array(parser);
    case '{':
        return parse_dictionary(parser);
    case TOKEN_HASH:
        return parse_dialect_attribute(parser, type);
    default:
        break;
    }
    AttributeParser *parse = parser_for_word(parser);
    if (parse)
        return parse(parser);
    if (at_elements(parser))
        return parse_elements(parser, type);
    if (!at_type(parser))
        fail_expected(parser, "attribute value");
    return make_type_attribute(parser->context, parse_type(parser));
}

Attribute *parse_attribute_of_type(Parser *parser, Type *type) {
    enter_composite(parser);
    Attribute *attribute = parse_by_token(parser, type);
    leave_composite(parser, attribute->length);
    return attribute;
}

Attribute *parse_attribute(Parser *parser) {
    return parse_attribute_of_type(parser, NULL);
}

/* A text that is one type or one attribute. */
typedef struct LoneText {
    Parser parser;
    Type **type;
    Attribute **attribute;
} LoneText;

static void parse_lone_text(void *argument) {
    LoneText *lone = argument;
    Parser *parser = &lone->parser;
    size_t length = (size_t)(parser->end - parser->text);
    parser->text = allocated(parser->context, arena_text(&parser->scratch, parser->text, length));
    parser->end = parser->text + length;
    lex_from(parser, parser->text);
    if (lone->type)
        *lone->type = parse_type(parser);
    else
        *lone->attribute = parse_attribute(parser);
    if (!at(parser, TOKEN_END))
        fail_at(parser, parser->token.text, "unexpected '%.*s' after the %s", SHOWN(parser->token),
                lone->type ? "type" : "attribute");
}

static int read_lone_text(Context *context, const char *text, size_t length, Type **type,
                          Attribute **attribute) {
    LoneText lone = {.type = type, .attribute = attribute};
    parser_init(&lone.parser, context, text, length);
    int status = context_guard(context, parse_lone_text, &lone);
    parser_free(&lone.parser);
    return status;
}

int type_from_text(Context *context, const char *text, size_t length, Type **type) {
    *type = map_get(&context->types, text, length);
    return *type ? IRDB_OK : read_lone_text(context, text, length, type, NULL);
}

int attribute_from_text(Context *context, const char *text, size_t length, Attribute **attribute) {
    *attribute = map_get(&context->attributes, text, length);
    return *attribute ? IRDB_OK : read_lone_text(context, text, length, NULL, attribute);
}

Type *type_named(Context *context, const char *text) {
    Type *type = NULL;
    require(context, type_from_text(context, text, strlen(text), &type));
    return type;
}

Attribute *attribute_named(Context *context, const char *text) {
    Attribute *attribute = NULL;
    require(context, attribute_from_text(context, text, strlen(text), &attribute));
    return attribute;
}
