/* What the rest of a region says about an op in it. A name before a region that is not defined yet
 * is an argument, unless something further on defines it, as in a graph region. Each region is
 * searched at most once. */
#include "syntax/written/private.h"

typedef struct Search {
    Parser *parser;
    Scope *scope;
    const char *label; /* of the block that the search has reached, or the start of the text */
} Search;

/* Notes each name of a value from `token` up to `end`, and returns the token there. */
static Token note_names(const Search *search, Token token, const char *end) {
    Parser *parser = search->parser;
    for (; token.text < end && token.kind != TOKEN_END; token = peek_after(parser, token)) {
        if (token.kind != TOKEN_VALUE)
            continue;
        const char **label =
            COPY(parser->context, search->scope->arena, const char *, &search->label, 1);
        require(parser->context,
                map_put(&search->scope->later_values, token.text, token.length, (void *)label));
    }
    return token;
}

static Token note_block(Search *search, Token label) {
    Token next = peek_after(search->parser, label);
    search->label = label.text;
    return next.kind == '(' ? note_names(search, next, skip_enclosed(search->parser, next.text))
                            : next;
}

/* MLIR leaves the owner's dialect out of all the names that it can, or of none. */
static void note_op_name(Scope *scope, Token name, bool is_surely_op) {
    const char *owner = scope->owner ? scope->owner->name->text : "";
    size_t length = strcspn(owner, ".") + 1;
    if (!has_dot(name))
        scope->has_short_names |= is_surely_op || token_is(name, "return");
    else if (name.length > length && !strncmp(name.text, owner, length))
        scope->has_full_names |= !memchr(name.text + length, '.', name.length - length);
}

static void search_region(Search *search) {
    Parser *parser = search->parser;
    Token previous = {'{', search->scope->start, 0};
    Token token = peek(parser, search->scope->start);
    while (token.kind != TOKEN_END && token.kind != '}') {
        const char *end = token_end(token);
        bool starts_line = !previous.length || has_line_break(token_end(previous), token.text);
        if (token.kind == '{' || token.kind == '(') {
            end = skip_enclosed(parser, token.text);
        } else if (token.kind == TOKEN_BLOCK && is_label(parser, token)) {
            end = note_block(search, token).text;
        } else if (token.kind == TOKEN_VALUE && previous.kind != ',') {
            Token name = skip_results(parser, token);
            if (names_op(parser, name, starts_line))
                end = note_names(search, token, name.text).text;
            if (end == name.text && name.kind == TOKEN_WORD)
                note_op_name(search->scope, name, true);
        } else if (token.kind == TOKEN_WORD && starts_line) {
            note_op_name(search->scope, token, false);
        }
        if (!end)
            return;
        previous = (Token){token.kind, end - 1, 1};
        token = peek(parser, end);
    }
}

static Scope *search_scope(Parser *parser, int index) {
    Scope *scope = scope_at(parser, index);
    if (!scope->is_searched)
        search_region(&(Search){parser, scope, parser->text});
    scope->is_searched = true;
    return scope;
}

const Scope *searched_scope(Parser *parser) {
    return search_scope(parser, scope_count(parser) - 1);
}

bool is_defined_later(const Held *held, Token name) {
    Parser *parser = held->parser;
    const Held *around = parser->held;
    for (int i = scope_count(parser) - 1; i >= 0; i--) {
        const Scope *scope = search_scope(parser, i);
        const OpName *owner = scope->owner ? scope->owner->name : NULL;
        const char *const *label = map_get(&scope->later_values, name.text, name.length);
        bool may_be_graph = !owner || !owner->def || has_trait(owner, TRAIT_GRAPH) ||
                            !owner->def->dialect->is_complete;
        if (label && (may_be_graph || *label > name.text))
            return true;
        while (around && around->first_scope > i)
            around = around->outer;
        if (owner && (has_trait(owner, TRAIT_ISOLATED) ||
                      (around && around->op == scope->owner && around->is_function)))
            break;
    }
    return false;
}
