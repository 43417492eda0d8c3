/* The first pass over an op: where it ends, and which parts of it are more than text. */
#include "syntax/written/private.h"

static void add_span(Held *held, const Scan *scan, SpanKind kind, const char *start,
                     const char *end) {
    PUSH(held->parser->context, &held->parser->stack, Span,
         {kind, scan->depth + scan->angles, start, end, scan->previous, .hole = HOLE_NONE});
    held->span_count++;
    held->region_count += kind == SPAN_REGION;
}

static Token up_to(Token token, const char *end) {
    return (Token){token.kind, token.text, (size_t)(end - token.text)};
}

static const char *expect_closed(Parser *parser, const char *bracket) {
    const char *end = skip_enclosed(parser, bracket);
    if (!end)
        fail_at(parser, bracket, "this '%c' is never closed", *bracket);
    return end;
}

/* `%name#1` */
static const char *end_of_use(Token value) {
    const char *end = token_end(value);
    return end[0] == '#' && is_digit(end[1]) ? skip_suffix(end + 1) : end;
}

/* `@outer::@inner` */
static const char *end_of_path(const Parser *parser, Token symbol) {
    const char *end = token_end(symbol);
    while (starts_with(end, "::@"))
        end = token_end(peek(parser, end + 2));
    return end;
}

/* The end of the `loc(...)` that starts here, or NULL. `loc([%a])` is some op's list of values. */
static const char *end_of_location(Parser *parser, Token word) {
    if (word.kind != TOKEN_WORD || !token_is(word, "loc"))
        return NULL;
    Token open = peek_after(parser, word);
    int first = peek_after(parser, open).kind;
    bool is_location = first == TOKEN_HASH || first == TOKEN_STRING || first == TOKEN_WORD;
    return open.kind == '(' && is_location ? expect_closed(parser, open.text) : NULL;
}

static Token scan_brace(Held *held, Scan *scan, Token brace) {
    if (starts_region(scan, brace)) {
        const char *end = expect_closed(held->parser, brace.text);
        add_span(held, scan, SPAN_REGION, brace.text, end);
        return (Token){'}', end - 1, 1};
    }
    if (!scan->depth && !scan->angles)
        add_span(held, scan, SPAN_BRACES, brace.text, expect_closed(held->parser, brace.text));
    scan->depth++;
    return brace;
}

/* A `<` with a space on each side compares. */
static void scan_angle(Scan *scan, Token angle) {
    if (scan->depth)
        return;
    if (angle.kind == '<')
        scan->angles += angle.text[-1] != ' ' || (angle.text[1] != ' ' && angle.text[1] != '=');
    else if (scan->angles)
        scan->angles--;
}

/* Lets the lexer say what is wrong with a token that no op can have. */
static void check_token(Parser *parser, Token token) {
    if (token.kind == TOKEN_HASH || token.kind == TOKEN_BANG) {
        if (*token_end(token) == '<')
            fail_at(parser, token_end(token), "unbalanced '<' character in pretty dialect name");
    }
    if (token.kind < TOKEN_WORD && token.length == 1 && !strchr("()[]{}<>,:=+-*?|./", token.kind))
        lex_from(parser, token.text);
}

/* Returns the token, made longer if it is the start of a span. */
static Token scan_token(Held *held, Scan *scan, Token token) {
    check_token(held->parser, token);
    switch (token.kind) {
    case TOKEN_VALUE:
        token = up_to(token, end_of_use(token));
        add_span(held, scan, SPAN_VALUE, token.text, token_end(token));
        break;
    case TOKEN_BLOCK:
        add_span(held, scan, SPAN_BLOCK, token.text, token_end(token));
        break;
    case TOKEN_SYMBOL:
        token = up_to(token, end_of_path(held->parser, token));
        add_span(held, scan, SPAN_SYMBOL, token.text, token_end(token));
        break;
    case '{':
        return scan_brace(held, scan, token);
    case '(':
    case '[':
        scan->depth++;
        break;
    case ')':
    case ']':
    case '}':
        if (--scan->depth < 0)
            fail_at(held->parser, token.text, "unexpected '%c': no bracket is open", token.kind);
        break;
    case '<':
    case '>':
        scan_angle(scan, token);
        break;
    case ':':
        if (!held->colon && !scan->depth && !scan->angles) {
            held->colon = token.text;
            held->before_colon = scan->previous;
        }
        break;
    default:
        break;
    }
    return token;
}

/* Inside brackets, the start of an op means that one of them was left open. */
static void check_brackets(const Scan *scan, Token token, const char *outermost) {
    bool is_op = token.kind == TOKEN_VALUE &&
                 has_line_break(token_end(scan->previous), token.text) &&
                 scan->previous.kind != ',' &&
                 names_op(scan->parser, skip_results(scan->parser, token), false);
    if (is_op || token.kind == TOKEN_END ||
        (token.kind == '}' && scan->depth == 1 && *outermost != '{'))
        fail_at(scan->parser, outermost, "this '%c' is never closed", *outermost);
}

void split_op(Held *held) {
    Parser *parser = held->parser;
    Scan scan = {parser, held->op, held->head, held->head->name, .indentation = held->indentation};
    const char *outermost = NULL;
    for (;;) {
        Token token = peek_after(parser, scan.previous);
        if (scan.depth)
            check_brackets(&scan, token, outermost);
        else if (ends_op(&scan, token))
            break;
        else
            outermost = token.text;
        const char *location_end = end_of_location(parser, token);
        if (!location_end) {
            scan.previous = scan_token(held, &scan, token);
            continue;
        }
        Scan after = scan;
        after.previous = (Token){')', location_end - 1, 1};
        if (!scan.depth && ends_op(&after, peek(parser, location_end)))
            break;
        add_span(held, &scan, SPAN_LOCATION, token.text, location_end);
        scan = after;
    }
    held->end = token_end(scan.previous);
}
