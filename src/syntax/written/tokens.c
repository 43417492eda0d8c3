#include "syntax/written/private.h"

static const char *skip_word(const char *next) {
    while (continues_identifier(*next))
        next++;
    return next;
}

/* An unclosed string or `<` is left out of the token, and is then met by itself. */
static const char *end_of_token(const Parser *parser, const char *start, int *kind) {
    const char *end = NULL;
    switch (*start) {
    case '%':
    case '^':
        return skip_suffix(start + 1);
    case '#':
    case '!':
        end = skip_suffix(start + 1);
        start = *end == '<' ? skip_brackets(end, parser->end) : NULL;
        return start ? start : end;
    case '@':
        end = start[1] == '"' ? skip_string(start + 1) : skip_word(start + 1);
        return end ? end : start + 1;
    case '"':
        end = skip_string(start);
        return end ? end : start + 1;
    case '-':
    case '=':
        *kind = start[1] == '>' ? TOKEN_ARROW : *kind;
        return start + 1 + (start[1] == '>');
    default:
        if (!is_digit(*start) && !starts_identifier(*start))
            return start + 1;
        *kind = is_digit(*start) ? TOKEN_INTEGER : TOKEN_WORD;
        return skip_word(start);
    }
}

Token peek(const Parser *parser, const char *next) {
    const char *start = skip_to_token(parser, next);
    if (start >= parser->end)
        return (Token){TOKEN_END, start, 0};
    int kind = (unsigned char)*start;
    const char *end = end_of_token(parser, start, &kind);
    return (Token){kind, start, (size_t)(end - start)};
}

bool has_line_break(const char *from, const char *to) {
    for (; from < to; from++) {
        if (*from == '\n' || *from == '\r')
            return true;
    }
    return false;
}

const char *skip_enclosed(const Parser *parser, const char *bracket) {
    const char *stops = *bracket == '{' ? "{}\"/" : "()\"/";
    size_t depth = 0;
    for (const char *next = bracket; (next += strcspn(next, stops)) < parser->end;) {
        const char *string_end = *next == '"' ? skip_string(next) : NULL;
        if (*next == stops[1] && !--depth)
            return next + 1;
        depth += *next == stops[0];
        if (next[0] == '/' && next[1] == '/')
            next += strcspn(next, "\r\n");
        else
            next = string_end ? string_end : next + 1;
    }
    return NULL;
}

bool is_among(Token word, const char *words) {
    for (const char *next = words + 1; *next; next += strcspn(next, " ") + 1) {
        if (!strncmp(next, word.text, word.length) && next[word.length] == ' ')
            return true;
    }
    return false;
}

bool starts_type(Token token) {
    return token.kind == '(' || token.kind == TOKEN_BANG ||
           (token.kind == TOKEN_WORD && is_type_word(token));
}

bool sounds_like_terminator(Token name) {
    const char *last = token_end(name);
    while (last > name.text && last[-1] != '.' && last[-1] != '_')
        last--;
    Token word = {TOKEN_WORD, last, (size_t)(token_end(name) - last)};
    return token_is(word, "yield") || token_is(word, "return") || token_is(word, "terminator");
}

Token skip_results(const Parser *parser, Token first) {
    for (Token token = first; token.kind == TOKEN_VALUE; token = peek_after(parser, token)) {
        token = peek_after(parser, token);
        if (token.kind == ':') {
            token = peek_after(parser, token);
            if (token.kind != TOKEN_INTEGER)
                break;
            token = peek_after(parser, token);
        }
        if (token.kind == '=')
            return peek_after(parser, token);
        if (token.kind != ',')
            break;
    }
    return (Token){TOKEN_END, first.text, 0};
}
