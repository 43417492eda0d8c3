/* The last pass over an op, which makes its template. Comments and blank lines are left out. */
#include "syntax/written/private.h"

/* A longer dictionary is printed from the attributes, so that it is not stored twice. */
enum { LONGEST_SPELT_DICTIONARY = 2048 };

typedef struct Copier {
    const Held *held;
    Parser *parser;
    Buffer *out;
    const char *next;       /* how far the op's text has been copied */
    const char *free_place; /* where a dictionary may be added, or NULL */
    HoleKind free_kind;
} Copier;

static void put_literal(Buffer *out, const char *text, const char *end) {
    for (const char *dollar; (dollar = memchr(text, '$', (size_t)(end - text)));
         text = dollar + 1) {
        buffer_append(out, text, (size_t)(dollar + 1 - text));
        buffer_putc(out, '$');
    }
    buffer_append(out, text, (size_t)(end - text));
}

/* `#name` or `!name`, without any `<...>`. Inside a dialect's brackets it need not be an alias. */
static const char *copy_name(Copier *copier, const char *start, bool is_inside) {
    const char *end = skip_suffix(start + 1);
    Token name = {*start, start, (size_t)(end - start)};
    Token expansion = {TOKEN_END, start, 0};
    if (*end != '<' && !has_dot(name) && !is_digit(start[1]) && name.length > 1) {
        expansion = expand_alias(copier->parser, name);
        if (!expansion.length && !is_inside)
            fail_at(copier->parser, start, "undefined symbol alias id '%.*s'", (int)name.length - 1,
                    start + 1);
    }
    if (expansion.length)
        put_filled_hole(copier->out, HOLE_ALIAS, expansion.text, expansion.length);
    else
        put_literal(copier->out, start, end);
    return end;
}

static const char *copy_string(Copier *copier, const char *quote) {
    const char *end = skip_string(quote);
    end = end ? end : quote + 1;
    put_literal(copier->out, quote, end);
    return end;
}

/* The `<...>` of a dialect's type or attribute, in which every space is kept. */
static const char *copy_body(Copier *copier, const char *next) {
    const char *end = skip_brackets(next, copier->parser->end);
    if (!end || memchr(next, '\0', (size_t)(end - next)))
        fail_at(copier->parser, next, "unbalanced '<' character in pretty dialect name");
    while (next < end) {
        const char *start = next;
        while (next < end && !strchr("\"#!\r\n", *next))
            next++;
        put_literal(copier->out, start, next);
        if (next == end)
            break;
        if (*next == '\n')
            put_hole(copier->out, HOLE_BREAK, -1);
        if (*next == '\r' || *next == '\n')
            next++;
        else
            next = *next == '"' ? copy_string(copier, next) : copy_name(copier, next, true);
    }
    return end;
}

static void copy_blanks(Copier *copier, const char *start, const char *end) {
    if (!has_line_break(start, end)) {
        for (; start < end; start++)
            buffer_putc(copier->out, ' ');
        return;
    }
    int own = copier->held->indentation;
    buffer_putc(copier->out, '\n');
    for (int left = indentation_before(copier->parser, end) - own; left > 0; left--)
        buffer_putc(copier->out, ' ');
}

/* The end of a run that needs no change. */
static const char *skip_plain(const char *next, const char *end) {
    static const bool STOPS[256] = {
        ['\0'] = true, ['\t'] = true, ['\n'] = true, ['\r'] = true, [' '] = true,
        ['"'] = true,  ['#'] = true,  ['!'] = true,  ['/'] = true,  ['$'] = true};
    while (next < end &&
           (!STOPS[(unsigned char)*next] || (*next == ' ' && !STOPS[(unsigned char)next[1]])))
        next++;
    return next;
}

/* `end` is where a token starts or ends. */
static void copy_up_to(Copier *copier, const char *end) {
    const char *next = copier->next;
    while (next < end) {
        const char *start = next;
        next = skip_plain(start, end);
        buffer_append(copier->out, start, (size_t)(next - start));
        if (next == end)
            break;
        start = next;
        if ((next = skip_to_token(copier->parser, start)) > start) {
            copy_blanks(copier, start, next);
        } else if (*start == '"') {
            next = copy_string(copier, start);
        } else if (*start == '#' || *start == '!') {
            next = copy_name(copier, start, false);
            next = *next == '<' ? copy_body(copier, next) : next;
        } else {
            put_literal(copier->out, start, ++next);
        }
    }
    copier->next = next;
}

/* The same, with a hole for a dictionary if its place is on the way. */
static void copy_text(Copier *copier, const char *end) {
    if (copier->free_place && copier->free_place <= end) {
        copy_up_to(copier, copier->free_place);
        put_hole(copier->out, copier->free_kind, -1);
        copier->free_place = NULL;
    }
    copy_up_to(copier, end);
}

/* The end of the token before the keyword, or before the dictionary if it has none. */
static const char *start_of_dictionary(const Copier *copier, const Span *braces, bool has_keyword) {
    Token token = has_keyword ? peek(copier->parser, copier->next) : braces->before;
    const char *end = has_keyword ? copier->next : token_end(token);
    for (; token.text < braces->before.text; token = peek(copier->parser, end))
        end = token_end(token);
    return end;
}

static void copy_dictionary(Copier *copier, const Span *braces) {
    bool has_keyword = token_is(braces->before, "attributes");
    copy_text(copier, start_of_dictionary(copier, braces, has_keyword));
    if (braces->end - braces->start > LONGEST_SPELT_DICTIONARY) {
        put_hole(copier->out, has_keyword ? HOLE_ATTRIBUTES : HOLE_DICTIONARY, -1);
        copier->next = braces->end;
        return;
    }
    put_hole(copier->out, HOLE_SPELT, has_keyword ? 1 : -1);
    copy_text(copier, braces->end);
    put_hole(copier->out, HOLE_END, -1);
}

static void copy_span(Copier *copier, const Span *span) {
    if (span->start < copier->next || (span->hole == HOLE_NONE && !span->filling.length))
        return;
    if (span->hole == HOLE_SPELT) {
        copy_dictionary(copier, span);
        return;
    }
    copy_text(copier, span->hole == HOLE_ARGUMENT_LOCATION ? token_end(span->before) : span->start);
    if (span->hole == HOLE_NONE)
        put_literal(copier->out, span->filling.text, token_end(span->filling));
    else if (span->filling.length)
        put_filled_hole(copier->out, span->hole, span->filling.text, span->filling.length);
    else
        put_hole(copier->out, span->hole, span->number);
    /* `%0-1` ends at the `-`, but would not under another name. */
    if ((span->kind == SPAN_VALUE || span->kind == SPAN_BLOCK) && continues_suffix(*span->end))
        buffer_putc(copier->out, ' ');
    copier->next = span->end;
}

/* Nearly every syntax takes a dictionary in these places: `x.func @f(...) HERE {`, `x.barrier HERE`
 * and `x.add %a, %b HERE : type`. Terminators and ops with regions or successors vary too much. */
static void find_free_place(Copier *copier) {
    const Held *held = copier->held;
    const Op *op = held->op;
    int kind = held->before_colon.kind;
    for (int i = 0; i < held->span_count; i++) {
        const Span *span = span_at(held, i);
        if (span->kind == SPAN_BRACES && peek(held->parser, span->start + 1).kind != TOKEN_VALUE)
            return;
    }
    copier->free_kind = HOLE_DICTIONARY;
    if (held->end == token_end(held->head->name)) {
        copier->free_place = held->end;
    } else if (held->is_function && held->region_count == 1 && !held->colon) {
        const Span *last = span_at(held, held->span_count - 1);
        copier->free_kind = HOLE_ATTRIBUTES;
        copier->free_place = last->end == held->end ? token_end(last->before) : NULL;
    } else if (!op->region_count && !op->successor_count && !held->defines_symbol &&
               !is_terminator(op) && !sounds_like_terminator(held->head->name) &&
               (op->result_count || op->operand_count > 1 || kind == ')') &&
               (kind == TOKEN_VALUE || kind == ')' || kind == ']')) {
        copier->free_place = token_end(held->before_colon);
    }
}

static void put_head(Copier *copier) {
    const Held *held = copier->held;
    const Op *parent = op_parent(held->op);
    Token visibility = held->visibility;
    if (held->head->result_count)
        put_hole(copier->out, HOLE_RESULTS, held->head->result_count);
    put_hole(copier->out, HOLE_NAME, -1);
    if (held->head->name.length != held->op->name->length && parent)
        put_filled_hole(copier->out, HOLE_WITHIN, parent->name->text, parent->name->length);
    if (visibility.length || (visibility.text && held->is_function)) {
        bool is_quoted = visibility.kind == TOKEN_STRING;
        put_hole(copier->out, HOLE_VISIBILITY, is_quoted ? 1 : -1);
        copier->next = visibility.length ? token_end(visibility) + is_quoted : copier->next;
    }
}

Attribute *make_template(const Held *held) {
    Parser *parser = held->parser;
    Copier copier = {held, parser, &parser->template, token_end(held->head->name), NULL, HOLE_NONE};
    buffer_truncate(copier.out, 0);
    if (!held->dictionary.length)
        find_free_place(&copier);
    put_head(&copier);
    for (int i = 0; i < held->span_count; i++)
        copy_span(&copier, span_at(held, i));
    copy_text(&copier, held->end);
    require(parser->context, buffer_status(copier.out));
    return make_string(parser->context, copier.out->data, copier.out->length, NULL);
}
