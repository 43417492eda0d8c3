/* Custom syntax has no end mark, so where an op ends, and which braces are regions, is judged by
 * what the text looks like. */
#include "syntax/written/private.h"

/* Words that go on with an op, even at the start of a line that is not indented further. */
static const char CLAUSES[] = " attributes case default else do cond reducer ins outs into to from "
                              "step loc ";

const char *open_dialect_inside(Parser *parser, const Op *op) {
    const char *dot = op ? strchr(op->name->text, '.') : NULL;
    if (!dot)
        return NULL;
    const DialectDef *dialect = find_dialect(parser->context, op->name->text, op->name->length);
    if (dialect && dialect->is_complete)
        return NULL;
    return intern_string(parser->context, op->name->text, (size_t)(dot - op->name->text));
}

static int width_of_blanks(const char *line) {
    enum { TAB_WIDTH = 8 };
    int width = 0;
    for (; *line == ' ' || *line == '\t'; line++)
        width += *line == '\t' ? TAB_WIDTH - width % TAB_WIDTH : 1;
    return width;
}

static const char *start_of_blanks(const Parser *parser, const char *position) {
    while (position > parser->text && (position[-1] == ' ' || position[-1] == '\t'))
        position--;
    return position;
}

int indentation_before(const Parser *parser, const char *first) {
    return width_of_blanks(start_of_blanks(parser, first));
}

int indentation_of_op(Parser *parser, const OpHead *head) {
    return width_of_blanks(head->start - (place_at(parser, head->start).column - 1));
}

static bool is_first_on_line(const Parser *parser, const char *position) {
    position = start_of_blanks(parser, position);
    return position == parser->text || position[-1] == '\n' || position[-1] == '\r';
}

static bool is_indented_further(const Scan *scan, Token token) {
    return indentation_before(scan->parser, token.text) > scan->indentation;
}

static bool starts_generic_op(const Parser *parser, Token token) {
    return token.kind == TOKEN_STRING && peek_after(parser, token).kind == '(';
}

bool is_label(const Parser *parser, Token name) {
    Token next = peek_after(parser, name);
    const char *end = next.kind == '(' ? skip_enclosed(parser, next.text) : NULL;
    next = end ? peek(parser, end) : next;
    return next.kind == ':' && !starts_type(peek_after(parser, next));
}

bool names_op(const Parser *parser, Token token, bool starts_line) {
    if (token.kind == TOKEN_WORD)
        return starts_line || has_dot(token);
    return starts_generic_op(parser, token);
}

static bool is_after_name(const Scan *scan) {
    return scan->previous.text == scan->head->name.text;
}

static bool is_after_keyword(const Scan *scan) {
    return scan->previous.kind == TOKEN_WORD && !is_after_name(scan) &&
           !is_type_word(scan->previous) && !is_among(scan->previous, " true false ");
}

/* Whether the token before needs something to follow it. */
static bool is_unfinished(const Scan *scan) {
    int kind = scan->previous.kind;
    return kind == ',' || kind == '=' || kind == ':' || kind == TOKEN_ARROW;
}

/* An op that does not start its line is in a region on one line, or follows another op there. */
static bool shares_line(const Scan *scan) {
    return !is_first_on_line(scan->parser, scan->head->start);
}

_Noreturn static void fail_on_doubt(const Scan *scan, Token word) {
    const char *near = suggest_op(scan->parser, SCRATCH_TEXT(scan->parser, "%.*s", SHOWN(word)));
    fail_at(
        scan->parser, word.text,
        "cannot tell whether '%.*s' starts an op or is more of '%s'%s; give an op its full name "
        "and a line of its own, and indent the other lines of an op further",
        SHOWN(word), scan->op->name->text,
        near ? SCRATCH_TEXT(scan->parser, " (did you mean '%s'?)", near) : "");
}

static bool ends_at_dotted_word(const Scan *scan, Token word, bool starts_line) {
    Token next = peek_after(scan->parser, word);
    if (next.kind == '=' || scan->previous.kind == '=')
        return false;
    if (starts_line)
        return !scan->angles || next.kind == TOKEN_VALUE;
    if (scan->angles || is_unfinished(scan))
        return false;
    if (sounds_like_terminator(word) || (is_after_name(scan) && shares_line(scan)))
        return true;
    if (!is_after_keyword(scan) && !is_after_name(scan))
        return true;
    if (next.kind == TOKEN_VALUE && !has_line_break(token_end(word), next.text))
        fail_on_doubt(scan, word);
    return false;
}

static bool line_opens_region(const Parser *parser, Token token) {
    for (Token next = peek_after(parser, token);
         next.kind != TOKEN_END && !has_line_break(token_end(token), next.text);
         next = peek_after(parser, token))
        token = next;
    return token.kind == '{';
}

/* A word with no dot starts a line that is not indented further: an op whose dialect is left out,
 * or a clause such as `partition0 {`. */
static bool is_short_name(const Scan *scan, Token word, const char *dialect) {
    const Scope *scope = dialect ? searched_scope(scan->parser) : NULL;
    if (scope && (!scope->has_full_names || !has_dot(scan->head->name)))
        return true;
    if ((scope && scope->has_short_names) || !line_opens_region(scan->parser, word))
        fail_on_doubt(scan, word);
    return false;
}

static bool ends_at_bare_word(const Scan *scan, Token word, bool starts_line) {
    Parser *parser = scan->parser;
    bool may_be_op =
        starts_line || (!is_after_keyword(scan) && (shares_line(scan) || token_is(word, "return")));
    if (!may_be_op || scan->angles || is_unfinished(scan) || is_type_word(word))
        return false;
    char after = *token_end(word);
    if (peek_after(parser, word).kind == '=' || is_among(word, CLAUSES))
        return false;
    const char *dialect = open_dialect_inside(parser, op_parent(scan->op));
    if (is_among(word, " return yield ") && (dialect || starts_line))
        return true;
    /* In a dialect that is only partly known, the names of ops are common words. */
    bool is_further = starts_line && is_indented_further(scan, word);
    if (find_custom_name(parser, word) && (!dialect || !is_further))
        return true;
    if (!starts_line || is_further || after == '(' || after == '[' || after == '<' || after == ':')
        return false;
    return is_short_name(scan, word, dialect);
}

static bool ends_at_string(const Scan *scan, Token string, bool starts_line) {
    if (!starts_generic_op(scan->parser, string) || is_unfinished(scan))
        return false;
    if (is_after_name(scan) || is_after_keyword(scan))
        return starts_line && !is_indented_further(scan, string);
    return starts_line || shares_line(scan);
}

static bool ends_at_value(const Scan *scan, Token value, bool starts_line) {
    if (scan->previous.kind == ',')
        return false;
    Token name = skip_results(scan->parser, value);
    if (name.kind != TOKEN_WORD || has_dot(name))
        return names_op(scan->parser, name, false);
    if (scan->angles)
        return false;
    return starts_line || (shares_line(scan) && !is_after_name(scan) && !is_after_keyword(scan) &&
                           find_custom_name(scan->parser, name));
}

static bool is_alias_definition(const Scan *scan, Token name) {
    return !scan->angles && !is_unfinished(scan) && peek_after(scan->parser, name).kind == '=';
}

bool ends_op(const Scan *scan, Token token) {
    if (token.kind == TOKEN_END || scan->depth)
        return token.kind == TOKEN_END;
    bool starts_line = has_line_break(token_end(scan->previous), token.text);
    switch (token.kind) {
    case '}':
        return true;
    case '{':
        return starts_with(token.text, "{-#");
    case TOKEN_VALUE:
        return ends_at_value(scan, token, starts_line);
    case TOKEN_WORD:
        return (has_dot(token) ? ends_at_dotted_word : ends_at_bare_word)(scan, token, starts_line);
    case TOKEN_STRING:
        return ends_at_string(scan, token, starts_line);
    case TOKEN_BLOCK:
        return (starts_line || shares_line(scan)) && scan->previous.kind != ',' &&
               is_label(scan->parser, token);
    case TOKEN_HASH:
    case TOKEN_BANG:
        return starts_line && is_alias_definition(scan, token);
    default:
        return false;
    }
}

bool at_end_of_op(Parser *parser, const Op *op, const OpHead *head) {
    Token token = peek(parser, parser->token.text);
    if (token.kind == TOKEN_BLOCK || starts_generic_op(parser, token) ||
        skip_results(parser, token).kind != TOKEN_END ||
        (token.kind == TOKEN_WORD && (has_dot(token) || find_custom_name(parser, token))))
        return true;
    Scan scan = {parser, op, head, .previous = {')', parser->previous_end - 1, 1}};
    if (token.kind == TOKEN_WORD)
        scan.indentation = indentation_of_op(parser, head);
    return ends_op(&scan, token);
}

/* `{ word`: a dictionary, a list of keywords, or a region. */
static bool starts_with_op(const Scan *scan, Token word, bool starts_line) {
    Parser *parser = scan->parser;
    Token next = peek_after(parser, word);
    if (next.kind == '=' || next.kind == ',' || is_type_word(word))
        return false;
    if (sounds_like_terminator(word))
        return true;
    if (!has_dot(word))
        return next.kind != '}' && next.kind != ':' && !is_among(word, CLAUSES) &&
               (starts_line || token_is(word, "module"));
    if (starts_line)
        return true;
    /* `{llvm.noalias}` is an attribute, and `{ arith.addf {...} }` the short form of a body. */
    const OpName *name = intern_op_name(parser->context, word.text, word.length);
    if (next.kind == '}')
        return has_trait(name, TRAIT_TERMINATOR);
    return next.kind != '{' || !name->def || name->def->fixed_counts[REGION];
}

/* Whether `{}` may be the empty body of a symbol. */
static bool expects_body(const Scan *scan) {
    Token first = peek_after(scan->parser, scan->head->name);
    if (first.kind == TOKEN_WORD)
        first = peek_after(scan->parser, first);
    return first.kind == TOKEN_SYMBOL && !scan->head->result_count;
}

bool starts_region(const Scan *scan, Token brace) {
    Token first = peek_after(scan->parser, brace);
    bool starts_line = has_line_break(brace.text, first.text);
    if (token_is(scan->previous, "attributes"))
        return false;
    switch (first.kind) {
    case '}':
        return starts_line || (!scan->depth && !scan->angles && expects_body(scan));
    case TOKEN_BLOCK:
        return is_label(scan->parser, first);
    case TOKEN_VALUE:
        return names_op(scan->parser, skip_results(scan->parser, first), true);
    case TOKEN_STRING:
        return starts_generic_op(scan->parser, first);
    case TOKEN_WORD:
        return starts_with_op(scan, first, starts_line);
    default:
        return false;
    }
}
