/* Tokens, positions and errors. */
#include "syntax/parse/parser.h"

#include "base/limits.h"

void parser_init(Parser *parser, Context *context, const char *text, size_t length) {
    *parser = (Parser){.context = context, .text = text, .end = text + length};
    parser->cursor = (LineCursor){text, text, 1};
    parser->allowance = MEGABYTES(LIMIT_EXPANSION_MEGABYTES) + LIMIT_EXPANSION_FACTOR * length;
}

void parser_free(Parser *parser) {
    free_scopes(parser);
    Buffer *buffers[] = {&parser->stack,      &parser->bytes,   &parser->uses,     &parser->types,
                         &parser->successors, &parser->entries, &parser->arguments};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        buffer_free(buffers[i]);
    buffer_free(&parser->original_lines);
    buffer_free(&parser->template);
    buffer_free(&parser->held_names);
    map_free(&parser->header_names);
    idmap_free(&parser->misfits);
    map_free(&parser->aliases);
    map_free(&parser->later_aliases);
    map_free(&parser->spelt);
    arena_free(&parser->scratch);
    arena_free(&parser->transient);
}

Place place_at(Parser *parser, const char *position) {
    LineCursor *cursor = &parser->cursor;
    if (position < cursor->line_start) {
        for (const char *next = position; next < cursor->line_start; next++)
            cursor->line -= *next == '\n';
        const char *before = find_last(parser->text, position, '\n');
        cursor->line_start = before ? before + 1 : parser->text;
        cursor->position = position;
    }
    while (cursor->position < position) {
        const char *end = memchr(cursor->position, '\n', (size_t)(position - cursor->position));
        cursor->position = end ? end + 1 : position;
        if (end) {
            cursor->line++;
            cursor->line_start = end + 1;
        }
    }
    return (Place){parser->file, cursor->line, (int)(position - cursor->line_start) + 1};
}

static Place error_place(Parser *parser, const char *position) {
    return parser->file && !parser->attempts ? place_at(parser, position) : NOWHERE;
}

_Noreturn void fail_at(Parser *parser, const char *position, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vdiagnose(parser->context->diagnostics, IRDB_FAILURE, error_place(parser, position), format,
              arguments);
    va_end(arguments);
    context_escape(parser->context, IRDB_ERROR);
}

_Noreturn void fail_with_note(Parser *parser, const char *position, const char *message,
                              const char *earlier, const char *note) {
    Diagnostics *diagnostics = parser->context->diagnostics;
    diagnose(diagnostics, IRDB_FAILURE, error_place(parser, position), "%s", message);
    if (earlier)
        diagnose(diagnostics, IRDB_NOTE, error_place(parser, earlier), "%s", note);
    context_escape(parser->context, IRDB_ERROR);
}

_Noreturn void fail_expected(Parser *parser, const char *what) {
    const char *position = parser->token.text;
    const char *previous = parser->previous_end;
    if (previous > parser->text &&
        (at(parser, TOKEN_END) || memchr(previous, '\n', (size_t)(position - previous))))
        position = previous;
    if (parser->custom_depth && !at(parser, TOKEN_END))
        parser->needs_tool = TOOL_MAY_HELP;
    fail_at(parser, position, "expected %s", what);
}

const char *skip_to_token(const Parser *parser, const char *next) {
    for (;;) {
        while (is_space(*next) || (!*next && next < parser->end))
            next++;
        if (next[0] != '/' || next[1] != '/' || next >= parser->end)
            return next;
        while (*next != '\n' && *next != '\r' && next < parser->end)
            next++;
    }
}

static const char *skip_digits(const char *next) {
    while (is_digit(*next))
        next++;
    return next;
}

static const char *lex_number(const char *next, int *kind) {
    *kind = TOKEN_INTEGER;
    if (next[0] == '0' && next[1] == 'x' && hex_value(next[2]) >= 0) {
        for (next += 2; hex_value(*next) >= 0;)
            next++;
        return next;
    }
    next = skip_digits(next);
    if (*next != '.')
        return next;
    *kind = TOKEN_FLOAT;
    next = skip_digits(next + 1);
    if (*next != 'e' && *next != 'E')
        return next;
    const char *exponent = next + 1 + (next[1] == '-' || next[1] == '+');
    return is_digit(*exponent) ? skip_digits(exponent) : next;
}

static const char *lex_string(Parser *parser, const char *quote) {
    const char *end = skip_string(quote);
    if (!end)
        fail_at(parser, quote + strcspn(quote, "\r\n"), "expected '\"' in string literal");
    return end;
}

static const char *lex_word(const char *next) {
    while (continues_identifier(*next))
        next++;
    return next;
}

static const char *lex_prefixed(Parser *parser, const char *start, const char *what) {
    const char *end = skip_suffix(start + 1);
    if (end == start + 1)
        fail_at(parser, start, "invalid %s", what);
    return end;
}

static const char *lex_symbol(Parser *parser, const char *start) {
    if (start[1] == '"')
        return lex_string(parser, start + 1);
    if (!starts_identifier(start[1]))
        fail_at(parser, start, "@ identifier expected to start with letter or '_'");
    return lex_word(start + 1);
}

_Noreturn static void fail_on_character(Parser *parser, const char *start) {
    unsigned char byte = (unsigned char)*start;
    if (byte >= 0x80)
        fail_at(parser, start, "unexpected character: only strings and comments may be non-ASCII");
    if (byte < ' ')
        fail_at(parser, start, "unexpected character: the control code 0x%02X", byte);
    fail_at(parser, start, "unexpected character");
}

/* Returns the end of the token, and changes the kind unless it is the first character. */
static const char *lex_token(Parser *parser, const char *start, int *kind) {
    switch (*start) {
    case '%':
        return lex_prefixed(parser, start, "SSA name");
    case '^':
        return lex_prefixed(parser, start, "block name");
    case '!':
        return lex_prefixed(parser, start, "type identifier");
    case '@':
        return lex_symbol(parser, start);
    case '"':
        return lex_string(parser, start);
    case '#':
        if (start[1] != '-' || start[2] != '}')
            return lex_prefixed(parser, start, "attribute name");
        *kind = TOKEN_METADATA_END;
        return start + 3;
    case '{':
        if (start[1] != '-' || start[2] != '#')
            return start + 1;
        *kind = TOKEN_METADATA_BEGIN;
        return start + 3;
    case '-':
        if (start[1] != '>')
            return start + 1;
        *kind = TOKEN_ARROW;
        return start + 2;
    case '.':
        if (!starts_with(start, "..."))
            fail_on_character(parser, start);
        *kind = TOKEN_ELLIPSIS;
        return start + 3;
    case '(':
    case ')':
    case '[':
    case ']':
    case '}':
    case '<':
    case '>':
    case ',':
    case ':':
    case '=':
    case '+':
    case '*':
    case '?':
    case '|':
        return start + 1;
    default:
        if (is_digit(*start))
            return lex_number(start, kind);
        if (!starts_identifier(*start))
            fail_on_character(parser, start);
        *kind = TOKEN_WORD;
        return lex_word(start);
    }
}

void lex_from(Parser *parser, const char *position) {
    const char *start = skip_to_token(parser, position);
    parser->previous_end = position;
    if (start >= parser->end) {
        parser->token = (Token){TOKEN_END, position > parser->end ? position : parser->end, 0};
        return;
    }
    int kind = (unsigned char)*start;
    const char *end = lex_token(parser, start, &kind);
    parser->token = (Token){kind, start, (size_t)(end - start)};
}

bool accept_word(Parser *parser, const char *word) {
    return at_word(parser, word) && accept(parser, TOKEN_WORD);
}

void expect(Parser *parser, int kind) {
    if (!accept(parser, kind))
        fail_expected(parser, kind == TOKEN_ARROW ? "'->'" : SCRATCH_TEXT(parser, "'%c'", kind));
}

void expect_word(Parser *parser, const char *word) {
    if (!accept_word(parser, word))
        fail_expected(parser, SCRATCH_TEXT(parser, "'%s'", word));
}

bool open_list(Parser *parser, int opening, int closing) {
    expect(parser, opening);
    return !accept(parser, closing);
}

bool continue_list(Parser *parser, int closing) {
    if (accept(parser, ','))
        return true;
    if (!accept(parser, closing))
        fail_expected(parser, SCRATCH_TEXT(parser, "',' or '%c'", closing));
    return false;
}

_Noreturn static void fail_on_depth(Parser *parser) {
    fail_at(parser, parser->token.text, "nesting is deeper than the limit of %d levels",
            LIMIT_NESTING);
}

void enter_region(Parser *parser) {
    if (++parser->region_depth > LIMIT_NESTING)
        fail_on_depth(parser);
    if (parser->region_depth > parser->deepest_region)
        parser->deepest_region = parser->region_depth;
}

void check_depth(Parser *parser, int extra) {
    if (parser->depth + extra > parser->deepest)
        parser->deepest = parser->depth + extra;
    if (parser->depth + extra > LIMIT_NESTING)
        fail_on_depth(parser);
}

void enter(Parser *parser) {
    parser->depth++;
    check_depth(parser, 0);
}

void leave(Parser *parser) {
    parser->depth--;
}

void spend(Parser *parser, size_t bytes) {
    if (bytes > parser->allowance)
        fail_at(parser, parser->token.text,
                "aliases and nested attributes expand past the limit of %d MB plus %d times the "
                "size of the input",
                LIMIT_EXPANSION_MEGABYTES, LIMIT_EXPANSION_FACTOR);
    parser->allowance -= bytes;
}

void enter_composite(Parser *parser) {
    enter(parser);
    parser->composites++;
}

/* The text of a part is copied into whatever is around it. */
void leave_composite(Parser *parser, size_t length) {
    leave(parser);
    if (--parser->composites)
        spend(parser, length);
}

const Buffer *decode_string(Parser *parser, const char *quote, size_t length) {
    Buffer *out = &parser->bytes;
    const char *end = quote + length - 1;
    const char *next = quote + 1;
    check_text_length(parser->context, length); /* before it takes the memory */
    buffer_truncate(out, 0);
    for (const char *escape; (escape = memchr(next, '\\', (size_t)(end - next)));) {
        buffer_append(out, next, (size_t)(escape - next));
        next = escape + 2;
        if (escape[1] == '"' || escape[1] == '\\')
            buffer_putc(out, escape[1]);
        else if (escape[1] == 'n' || escape[1] == 't')
            buffer_putc(out, escape[1] == 'n' ? '\n' : '\t');
        else if (hex_value(escape[1]) >= 0 && hex_value(*next) >= 0)
            buffer_putc(out, (char)(hex_value(escape[1]) * 16 + hex_value(*next++)));
        else
            fail_at(parser, escape, "unknown escape in string literal");
    }
    buffer_append(out, next, (size_t)(end - next));
    require(parser->context, buffer_status(out));
    return out;
}

const char *parse_name(Parser *parser, const char *what) {
    Token name = parser->token;
    if (at(parser, TOKEN_STRING)) {
        const Buffer *decoded = decode_string(parser, name.text, name.length);
        if (memchr(decoded->data, '\0', decoded->length))
            fail_at(parser, name.text, "a name may not hold a NUL character");
        name = (Token){TOKEN_STRING, decoded->data, decoded->length};
    } else if (!at(parser, TOKEN_WORD)) {
        fail_expected(parser, what);
    }
    advance(parser);
    return intern_string(parser->context, name.text, name.length);
}

int64_t parse_integer_between(Parser *parser, int64_t least, int64_t most) {
    const char *start = parser->token.text;
    bool is_negative = accept(parser, '-');
    if (!at(parser, TOKEN_INTEGER))
        fail_expected(parser, "integer value");
    Token token = parser->token;
    bool is_hex = token.length > 2 && token.text[1] == 'x';
    int64_t value = 0;
    bool overflows = false;
    for (size_t i = is_hex ? 2 : 0; i < token.length && !overflows; i++) {
        int digit = hex_value(token.text[i]);
        overflows = __builtin_mul_overflow(value, is_hex ? 16 : 10, &value) ||
                    __builtin_add_overflow(value, is_negative ? -digit : digit, &value);
    }
    if (overflows || value < least || value > most)
        fail_at(parser, start, "integer value is out of range");
    advance(parser);
    return value;
}

int64_t parse_integer(Parser *parser) {
    return parse_integer_between(parser, INT64_MIN, INT64_MAX);
}

int64_t parse_size(Parser *parser) {
    return accept(parser, '?') ? DYNAMIC_SIZE
                               : parse_integer_between(parser, DYNAMIC_SIZE + 1, INT64_MAX);
}
