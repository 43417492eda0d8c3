/* What the files that read an op as written share.
 *
 * The op is read in three passes: its text is split into spans, as far as it goes; each span gets
 * a meaning, and the regions are parsed; and the template is made. */
#ifndef SYNTAX_WRITTEN_PRIVATE_H
#define SYNTAX_WRITTEN_PRIVATE_H

#include "syntax/format/format.h"
#include "syntax/written/template.h"
#include "syntax/written/written.h"

typedef enum SpanKind {
    SPAN_VALUE,
    SPAN_BLOCK,
    SPAN_SYMBOL,
    SPAN_REGION,
    SPAN_BRACES,  /* any other `{...}` outside brackets; other spans may be inside it */
    SPAN_LOCATION /* a `loc(...)` that is not the op's own */
} SpanKind;

/* A part of the op's text that may become a hole. */
typedef struct Span {
    SpanKind kind;
    int depth; /* of the brackets around it */
    const char *start, *end;
    Token before; /* the token before it */

    HoleKind hole; /* what it becomes; HOLE_NONE if it stays text */
    int number;    /* the hole's */
    Token filling; /* what the hole holds, or the text to put in its place */
} Span;

/* An op that is being read. Its spans are on `parser->stack`. */
struct Held {
    Parser *parser;
    Op *op;
    const OpHead *head;
    const char *end;    /* of its text, without its location */
    const char *colon;  /* its first `:` outside brackets, or NULL */
    Token before_colon; /* the token before that */
    int indentation;
    size_t mark;
    int span_count, region_count;

    Token dictionary; /* the text of its attributes, which may be empty */
    Token visibility; /* without quotes; empty if it has none, and zeroed if it can have none */
    bool defines_symbol;
    bool is_function;   /* it defines a symbol, and parameters follow the name */
    bool holds_symbols; /* the ops in its regions may define symbols */
    int first_scope;    /* how many scopes were open when it began */
    Held *outer;
};

/* The address is good until something is parsed. */
static inline Span *span_at(const Held *held, int index) {
    return (Span *)(void *)(held->parser->stack.data + held->mark) + index;
}

static inline bool is_in_dictionary(const Held *held, const Span *span) {
    Token text = held->dictionary;
    return text.length && span->start > text.text && span->start < text.text + text.length;
}

static inline bool token_is(Token token, const char *text) {
    return text_is(token.text, token.length, text);
}

/* tokens.c: stepping over text that the lexer may not take, with no grammar to follow */

/* The token at or after `next`. A dialect's type or attribute is one token, with its `<...>`. */
Token peek(const Parser *parser, const char *next);

static inline const char *token_end(Token token) {
    return token.text + token.length;
}

static inline Token peek_after(const Parser *parser, Token token) {
    return peek(parser, token_end(token));
}

static inline bool has_dot(Token word) {
    return memchr(word.text, '.', word.length) != NULL;
}

bool has_line_break(const char *from, const char *to);
/* What follows the `}` or `)` that closes this bracket; NULL if there is none. */
const char *skip_enclosed(const Parser *parser, const char *bracket);
/* Whether it is one of the words, which have spaces between them and around them. */
bool is_among(Token word, const char *words);
bool starts_type(Token token);
/* Whether the last part of the name is such as `yield` or `return`. */
bool sounds_like_terminator(Token name);
/* The token after `%a, %b:2 =`; one of TOKEN_END if that is not what starts at `first`. */
Token skip_results(const Parser *parser, Token first);

/* boundary.c: where ops, blocks and regions begin */

/* How far the scan of one op has come. */
typedef struct Scan {
    Parser *parser;
    const Op *op;
    const OpHead *head;
    Token previous;
    int depth, angles; /* open brackets; and open `<` outside those */
    int indentation;
} Scan;

/* Whether the op ends before this token. Fails if the text does not say. */
bool ends_op(const Scan *scan, Token token);
bool starts_region(const Scan *scan, Token brace);
/* Whether `^name` here is a block's label, and not a successor. */
bool is_label(const Parser *parser, Token name);
/* Whether the token, which follows `%a, %b:2 =`, is the name of an op. */
bool names_op(const Parser *parser, Token token, bool starts_line);
/* The width of the blanks before the first token of a line, and on the line of the op's start. */
int indentation_before(const Parser *parser, const char *first);
int indentation_of_op(Parser *parser, const OpHead *head);

/* spans.c */

/* Finds the op's end, and pushes its spans. */
void split_op(Held *held);

/* symbols.c */

/* Makes holes of the symbols, and pushes an entry for each. `entry_mark` is where the entries of
 * the op's dictionary begin. */
void read_symbols(Held *held, size_t entry_mark);

/* regions.c */

/* Parses the regions, after making holes of the names that declare their arguments. */
void read_regions(Held *held);

/* lookahead.c */

/* The innermost scope, once it is known whether its ops of the owner's dialect have full names. */
const Scope *searched_scope(Parser *parser);
/* Whether an op or a block further on defines the name, in a way that this use can see. */
bool is_defined_later(const Held *held, Token name);

/* text.c */

Attribute *make_template(const Held *held);

#endif
