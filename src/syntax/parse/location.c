#include "syntax/parse/parser.h"

#include <limits.h>

static Location parse_bare_location(Parser *parser);

static Attribute *parse_part(Parser *parser) {
    return make_location(parser->context, parse_bare_location(parser));
}

static int64_t parse_coordinate(Parser *parser) {
    return parse_integer_between(parser, 0, UINT32_MAX);
}

/* What follows `"file":`. */
static Location parse_position(Parser *parser, Token file) {
    int64_t bounds[4] = {parse_coordinate(parser)};
    if (accept(parser, ':'))
        bounds[1] = parse_coordinate(parser);
    bounds[2] = bounds[0];
    bounds[3] = bounds[1];
    if (accept_word(parser, "to")) {
        if (at(parser, TOKEN_INTEGER))
            bounds[2] = parse_coordinate(parser);
        expect(parser, ':');
        bounds[3] = parse_coordinate(parser);
    }
    const Buffer *name = decode_string(parser, file.text, file.length);
    if (bounds[2] != bounds[0] || bounds[3] != bounds[1] || bounds[0] > INT_MAX ||
        bounds[1] > INT_MAX || strlen(name->data) != name->length)
        return location_of(make_range_location(parser->context, name->data, name->length, bounds));
    const char *interned = intern_string(parser->context, name->data, name->length);
    return (Location){.place = {interned, (int)bounds[0], (int)bounds[1]}};
}

static Location parse_name_or_position(Parser *parser) {
    Token literal = parser->token;
    advance(parser);
    if (accept(parser, ':'))
        return parse_position(parser, literal);
    const Buffer *bytes = decode_string(parser, literal.text, literal.length);
    const Attribute *name = make_string(parser->context, bytes->data, bytes->length, NULL);
    Attribute *child = make_location(parser->context, (Location){0});
    if (accept(parser, '(')) {
        child = parse_part(parser);
        expect(parser, ')');
    }
    return location_of(make_name_location(parser->context, name, child));
}

static Location parse_call_site(Parser *parser) {
    expect(parser, '(');
    Attribute *callee = parse_part(parser);
    expect_word(parser, "at");
    Attribute *caller = parse_part(parser);
    expect(parser, ')');
    return location_of(make_call_site_location(parser->context, callee, caller));
}

static Location parse_fused(Parser *parser) {
    Attribute *metadata = NULL;
    if (accept(parser, '<')) {
        metadata = parse_attribute(parser);
        expect(parser, '>');
    }
    size_t mark = parser->stack.length;
    for (bool more = open_list(parser, '[', ']'); more; more = continue_list(parser, ']'))
        PUSH(parser->context, &parser->stack, Attribute *, parse_part(parser));
    int count = COUNT_SINCE(&parser->stack, mark, Attribute *);
    parser->stack.length = mark;
    return location_of(make_fused_location(parser->context, metadata,
                                           ITEMS_SINCE(&parser->stack, mark, Attribute *), count));
}

static Location parse_location_attribute(Parser *parser) {
    const char *start = parser->token.text;
    const Alias *alias = at_alias(parser) ? parse_alias(parser, true) : NULL;
    const Attribute *attribute = alias ? alias->attribute : parse_attribute(parser);
    if (alias && !attribute)
        return alias->location;
    if (attribute->kind != ATTRIBUTE_DIALECT)
        fail_at(parser, start, "expected location, but found '%.200s'", attribute->text);
    return location_of(make_dialect_location(parser->context, attribute));
}

static Location parse_bare_location(Parser *parser) {
    Location location = {0};
    enter_composite(parser);
    if (at(parser, TOKEN_HASH))
        location = parse_location_attribute(parser);
    else if (at(parser, TOKEN_STRING))
        location = parse_name_or_position(parser);
    else if (accept_word(parser, "callsite"))
        location = parse_call_site(parser);
    else if (accept_word(parser, "fused"))
        location = parse_fused(parser);
    else if (!accept_word(parser, "unknown"))
        fail_expected(parser, "location instance");
    leave_composite(parser, location.detail ? location.detail->length : 0);
    return location;
}

Location parse_location(Parser *parser) {
    advance(parser);
    expect(parser, '(');
    Location location = parse_bare_location(parser);
    expect(parser, ')');
    return location;
}

void parse_trailing_location(Parser *parser, Location *location) {
    if (at_word(parser, "loc"))
        *location = parse_location(parser);
}

Location location_at(Parser *parser, const char *position) {
    return (Location){.place = place_at(parser, position)};
}
