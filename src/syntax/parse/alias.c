/* `#name` and `!name`: aliases, and the types and attributes of other dialects. */
#include "syntax/parse/parser.h"

#include "base/limits.h"
#include "syntax/parametric/parametric.h"

/* Past this size, a text is printed with its aliases expanded. */
enum { LONGEST_SPELT_TEXT = 1 << 14 };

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

void bind_alias(Parser *parser, const Binding *binding) {
    const char *key = SCRATCH_TEXT(parser, "%c%s", binding->type ? '!' : '#', binding->name);
    add_alias(parser, key, strlen(key),
              (Alias){.type = binding->type, .attribute = binding->attribute});
}

static void report_alias(Parser *parser, Token name, const Alias *alias) {
    if (!parser->options->aliases || (!alias->type && !alias->attribute))
        return;
    PUSH(parser->context, parser->options->aliases, Binding,
         {.name =
              allocated(parser->context, arena_text(parser->kept, name.text + 1, name.length - 1)),
          .type = alias->type,
          .attribute = alias->attribute});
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
    return known && known->definition ? known : add_alias(parser, name.text, name.length, alias);
}

void parse_alias_definition(Parser *parser) {
    Token name = parser->token;
    const char *sort = at(parser, TOKEN_BANG) ? "type" : "attribute";
    const Alias *known = map_get(&parser->aliases, name.text, name.length);
    if (known && known->definition && known->definition != name.text)
        fail_at(parser, name.text, "redefinition of %s alias id '%.*s'", sort, (int)name.length - 1,
                name.text + 1);
    if (memchr(name.text, '.', name.length))
        fail_at(parser, name.text, "%s names with a '.' are reserved for dialect-defined names",
                sort);
    report_alias(parser, name, read_definition(parser));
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

static void note_spelling(Parser *parser, const char *group, Token key, Token value) {
    if (!parser->source || map_get(&parser->spelt, key.text, key.length))
        return;
    char *kept = allocated(parser->context, arena_text(parser->kept, key.text, key.length));
    require(parser->context, map_put(&parser->spelt, kept, key.length, kept));
    add_resource(parser, &parser->spellings,
                 (Resource){SPELLINGS, group, kept, value.text, value.length, NULL});
}

Token alias_expansion(Parser *parser, const Alias *alias) {
    if (alias->type)
        return (Token){TOKEN_BANG, alias->type->text, alias->type->length};
    const Attribute *attribute =
        alias->attribute ? alias->attribute : make_location(parser->context, alias->location);
    return (Token){TOKEN_HASH, attribute->text, attribute->length};
}

Token expand_alias(Parser *parser, Token name) {
    const Alias *alias = find_alias(parser, name.text, name.length, false);
    if (!alias)
        return (Token){TOKEN_END, name.text, 0};
    Token expansion = alias_expansion(parser, alias);
    spend(parser, expansion.length);
    if (expansion.length <= LONGEST_SPELT_TEXT)
        note_spelling(parser, "aliases", name, expansion);
    return expansion;
}

/* Steps over a string, a name or other text, and gives the alias that it is, or NULL. */
static const Alias *step_in_body(Parser *parser, const char **next, const char *end) {
    const char *start = *next;
    if (*start != '#' && *start != '!') {
        *next = *start == '"' ? skip_string(start) : start + 1;
        while (*start != '\r' && *next < end && (is_letter(**next) || **next == ' '))
            ++*next;
        return NULL;
    }
    *next = skip_suffix(start + 1);
    size_t length = (size_t)(*next - start);
    return is_alias_name(start, length) ? find_alias(parser, start, length, false) : NULL;
}

/* Appends the text with its aliases expanded, and says whether it has any. */
static bool expand_body(Parser *parser, const char *next, const char *end, Buffer *out) {
    bool has_aliases = false;
    while (next < end) {
        Token piece = {.text = next};
        const Alias *alias = step_in_body(parser, &next, end);
        piece.length = *piece.text == '\r' ? 0 : (size_t)(next - piece.text);
        if (alias) {
            piece = alias_expansion(parser, alias);
            spend(parser, piece.length);
            has_aliases = true;
        }
        buffer_append(out, piece.text, piece.length);
    }
    return has_aliases;
}

/* Notes how the source spelt a text that no description fits, and the aliases in that. */
static void note_source_text(Parser *parser, Token text, const char *start, const char *end) {
    if (text.length > LONGEST_SPELT_TEXT || map_get(&parser->spelt, text.text, text.length))
        return;
    for (const char *next = skip_suffix(start + 1); next < end;) {
        const char *name = next;
        const Alias *alias = step_in_body(parser, &next, end);
        if (alias)
            note_spelling(parser, "aliases", (Token){*name, name, (size_t)(next - name)},
                          alias_expansion(parser, alias));
    }
    note_spelling(parser, "texts", text, (Token){*start, start, (size_t)(end - start)});
}

/* Notes the same for the texts within one that a description does fit. */
static void note_inner_texts(Parser *parser, const char *next, const char *end) {
    enter(parser);
    while ((next = find_aliasable(next, end)) != NULL) {
        if (starts_identifier(*next) || *skip_suffix(next + 1) != '<') {
            next = skip_suffix(next + 1);
            continue;
        }
        lex_from(parser, next);
        parse_dialect_text(parser);
        next = parser->previous_end;
    }
    leave(parser);
}

/* Notes how the source spelt an attribute of a dialect that keeps its spelling. */
static void note_respelt_attribute(Parser *parser, const Attribute *attribute, Token written) {
    if (text_is(written.text, written.length, attribute->text) ||
        written.length > LONGEST_SPELT_TEXT)
        return;
    const DialectDef *dialect =
        find_dialect(parser->context, written.text + 1, strcspn(written.text + 1, ".<"));
    if (dialect && dialect->keeps_spelling)
        note_spelling(parser, "texts", (Token){*written.text, attribute->text, attribute->length},
                      written);
}

/* The end of the `<...>` that is at `body`, if one is. */
static const char *end_of_body(Parser *parser, const char *body) {
    const char *end = *body == '<' ? skip_brackets(body, parser->end) : body;
    if (!end || memchr(body, '\0', (size_t)(end - body)))
        fail_at(parser, body, "unbalanced '<' character in pretty dialect name");
    /* Reading a later definition needs `parser->bytes`, so that comes first. */
    for (const char *next = body; parser->lookaheads && next < end;)
        step_in_body(parser, &next, end);
    return end;
}

static DialectValue intern_bytes(Parser *parser) {
    require(parser->context, buffer_status(&parser->bytes));
    return intern_dialect_text(parser, parser->bytes.data, parser->bytes.length);
}

DialectValue parse_dialect_text(Parser *parser) {
    const char *start = parser->token.text;
    const char *body = start + parser->token.length;
    const char *end = end_of_body(parser, body);
    const char *dot = memchr(start, '.', parser->token.length);
    const char *data = dot ? dot + 1 : body + 1;
    const char *data_end = dot ? end : end - 1;
    if (is_digit(start[1]))
        fail_at(parser, start, "invalid dialect namespace: it begins with a digit");
    /* In brackets, a last '-' would make an arrow of the '>'. */
    bool pretty = is_pretty_dialect_data(data, data_end) || (dot && end[-1] == '-');

    Buffer *out = &parser->bytes;
    buffer_truncate(out, 0);
    buffer_append(out, start, (size_t)(data - 1 - start));
    buffer_putc(out, pretty ? '.' : '<');
    bool has_aliases = expand_body(parser, data, data_end, out);
    buffer_puts(out, pretty ? "" : ">");
    DialectValue value = intern_bytes(parser);
    bool fits = (value.type ? value.type->described : value.attribute->described).parameters;
    if (has_aliases && fits)
        note_inner_texts(parser, body, end);
    else if (has_aliases)
        note_source_text(parser, (Token){*start, out->data, out->length}, start, end);
    else if (fits && value.attribute)
        note_respelt_attribute(parser, value.attribute,
                               (Token){*start, start, (size_t)(end - start)});
    lex_from(parser, end);
    return value;
}

DialectValue parse_dialect_text_after(Parser *parser, const char *prefix) {
    const char *start = parser->token.text;
    const char *end = end_of_body(parser, at(parser, '<') ? start : start + parser->token.length);
    buffer_truncate(&parser->bytes, 0);
    buffer_puts(&parser->bytes, prefix);
    expand_body(parser, start, end, &parser->bytes);
    DialectValue value = intern_bytes(parser);
    lex_from(parser, end);
    return value;
}
