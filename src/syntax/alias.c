/* `#name` and `!name`: aliases, and the types and attributes of other dialects. */
#include "syntax/parser.h"

#include "base/limits.h"

static bool is_alias_name(const char *name, size_t length) {
    return name[length] != '<' && !memchr(name, '.', length);
}

bool at_alias(const Parser *parser) {
    return is_alias_name(parser->token.text, parser->token.length);
}

static Alias *add_alias(Parser *parser, const char *name, size_t length, Alias value) {
    Alias *alias = COPY(parser->context, &parser->scratch, Alias, &value, 1);
    const char *key = COPY(parser->context, &parser->scratch, char, name, length);
    require(parser->context, map_put(&parser->aliases, key, length, alias));
    return alias;
}

void define_type_alias(Parser *parser, const char *name, Type *type) {
    const char *key = SCRATCH_TEXT(parser, "!%s", name);
    add_alias(parser, key, strlen(key), (Alias){.type = type});
}

/* Reads `#name = value`. */
static const Alias *read_definition(Parser *parser) {
    Token name = parser->token;
    Alias alias = {.definition = name.text};
    int outer_deepest = parser->deepest;
    parser->deepest = parser->depth;
    advance(parser);
    expect(parser, '=');
    if (name.kind == TOKEN_BANG)
        alias.type = parse_type(parser);
    else if (at_word(parser, "loc"))
        alias.location = parse_location(parser);
    else
        alias.attribute = parse_attribute(parser);
    if (alias.attribute && alias.attribute->kind == ATTRIBUTE_LOCATION) {
        alias.location = location_of(alias.attribute);
        alias.attribute = NULL;
    }
    alias.depth = parser->deepest - parser->depth - 1;
    parser->deepest = outer_deepest;
    const Alias *known = map_get(&parser->aliases, name.text, name.length);
    return known ? known : add_alias(parser, name.text, name.length, alias);
}

void parse_alias_definition(Parser *parser) {
    Token name = parser->token;
    const char *sort = at(parser, TOKEN_BANG) ? "type" : "attribute";
    const Alias *known = map_get(&parser->aliases, name.text, name.length);
    if (known && known->definition != name.text)
        fail_at(parser, name.text, "redefinition of %s alias id '%.*s'", sort, (int)name.length - 1,
                name.text + 1);
    if (memchr(name.text, '.', name.length))
        fail_at(parser, name.text, "%s names with a '.' are reserved for dialect-defined names",
                sort);
    read_definition(parser);
}

/* Notes the name if a `=` follows it. */
static const char *note_definition(Parser *parser, const char *name) {
    const char *end = skip_suffix(name + 1);
    size_t length = (size_t)(end - name);
    const char *next = end;
    while (is_space(*next))
        next++;
    if (*next == '=' && !map_get(&parser->later_aliases, name, length)) {
        Token *token = NEW(parser->context, &parser->scratch, Token, 1);
        *token = (Token){*name, name, length};
        const char *key = COPY(parser->context, &parser->scratch, char, name, length);
        require(parser->context, map_put(&parser->later_aliases, key, length, token));
    }
    return end;
}

/* Finds the definitions in the rest of the text, without keeping that text in memory. */
static void look_ahead(Parser *parser) {
    const char *released = parser->token.text;
    for (const char *next = released; next < parser->end;) {
        next += strcspn(next, "\"/#!");
        if (next >= parser->end)
            break;
        const char *string_end = *next == '"' ? skip_string(next) : NULL;
        if (string_end)
            next = string_end;
        else if (next[0] == '/' && next[1] == '/')
            next += strcspn(next, "\r\n");
        else
            next = *next == '#' || *next == '!' ? note_definition(parser, next) : next + 1;
        if ((size_t)(next - released) > MEGABYTES(4)) {
            released = next;
            source_release(parser->source, (size_t)(next - parser->text));
        }
    }
    parser->has_looked_ahead = true;
}

/* Reads a definition out of turn, so that no op has to wait for its location. */
static const Alias *read_later_definition(Parser *parser, const char *name, size_t length) {
    if (!parser->has_looked_ahead)
        look_ahead(parser);
    const Token *definition = map_get(&parser->later_aliases, name, length);
    if (!definition)
        return NULL;
    Token token = parser->token;
    const char *previous_end = parser->previous_end;
    int composites = parser->composites;
    map_remove(&parser->later_aliases, name, length); /* so a cycle is an undefined alias */
    parser->token = *definition;
    parser->composites = 0;
    parser->lookaheads++;
    const Alias *alias = read_definition(parser);
    parser->lookaheads--;
    parser->composites = composites;
    parser->token = token;
    parser->previous_end = previous_end;
    return alias;
}

static const Alias *find_alias(Parser *parser, const char *name, size_t length, bool may_be_later) {
    const Alias *alias = map_get(&parser->aliases, name, length);
    if (alias || !parser->source || !(may_be_later || parser->lookaheads))
        return alias;
    return read_later_definition(parser, name, length);
}

const Alias *parse_alias(Parser *parser, bool may_be_later) {
    Token name = parser->token;
    const Alias *alias = find_alias(parser, name.text, name.length, may_be_later);
    if (!alias && may_be_later)
        fail_at(parser, name.text, "operation location alias was never defined");
    if (!alias)
        fail_at(parser, name.text, "undefined symbol alias id '%.*s'", (int)name.length - 1,
                name.text + 1);
    check_depth(parser, alias->depth);
    advance(parser);
    return alias;
}

/* Calls for the text of each alias in a body. With no `out`, it only finds their definitions. */
static void expand_body(Parser *parser, const char *next, const char *end, Buffer *out) {
    while (next < end) {
        const char *piece = next;
        const Alias *alias = NULL;
        if (*next == '"') {
            next = skip_string(next);
        } else if (*next == '#' || *next == '!') {
            next = skip_suffix(next + 1);
            if (is_alias_name(piece, (size_t)(next - piece)))
                alias = find_alias(parser, piece, (size_t)(next - piece), false);
        } else {
            next++;
        }
        if (!out || *piece == '\r')
            continue;
        size_t length = (size_t)(next - piece);
        if (alias && alias->type) {
            piece = alias->type->text;
            length = alias->type->length;
        } else if (alias) {
            const Attribute *attribute = alias->attribute;
            attribute = attribute ? attribute : make_location(parser->context, alias->location);
            piece = attribute->text;
            length = attribute->length;
        }
        spend(parser, alias ? length : 0);
        buffer_append(out, piece, length);
    }
}

/* Whether MLIR prints `dialect.data` for this data, and not `dialect<data>`. */
static bool is_pretty(const char *data, const char *end) {
    if (data == end || !is_letter(*data))
        return false;
    while (data < end && continues_identifier(*data) && *data != '$')
        data++;
    return data == end || (*data == '<' && skip_brackets(data, end) == end);
}

void parse_dialect_text(Parser *parser) {
    const char *start = parser->token.text;
    const char *body = start + parser->token.length;
    const char *end = *body == '<' ? skip_brackets(body, parser->end) : body;
    if (!end || memchr(body, '\0', (size_t)(end - body)))
        fail_at(parser, body, "unbalanced '<' character in pretty dialect name");
    const char *dot = memchr(start, '.', parser->token.length);
    const char *data = dot ? dot + 1 : body + 1;
    const char *data_end = dot ? end : end - 1;
    bool pretty = is_pretty(data, data_end);
    if (parser->lookaheads)
        expand_body(parser, data, data_end, NULL);

    Buffer *out = &parser->bytes;
    buffer_truncate(out, 0);
    buffer_append(out, start, (size_t)(data - 1 - start));
    buffer_putc(out, pretty ? '.' : '<');
    expand_body(parser, data, data_end, out);
    buffer_puts(out, pretty ? "" : ">");
    require(parser->context, buffer_status(out));
    lex_from(parser, end);
}
