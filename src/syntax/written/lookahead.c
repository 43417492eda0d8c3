/* A name before a region that is not defined yet is an argument of the region, unless something
 * further on defines it, as in a graph region. Each region is searched at most once. */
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

static void search_region(Search *search) {
    Parser *parser = search->parser;
    Token previous = {'{', search->scope->start, 0};
    Token token = peek(parser, search->scope->start);
    while (token.kind != TOKEN_END && token.kind != '}') {
        const char *end = token_end(token);
        if (token.kind == '{' || token.kind == '(') {
            end = skip_enclosed(parser, token.text);
        } else if (token.kind == TOKEN_BLOCK && is_label(parser, token)) {
            end = note_block(search, token).text;
        } else if (token.kind == TOKEN_VALUE && previous.kind != ',') {
            Token name = skip_results(parser, token);
            if (names_op(parser, name, has_line_break(token_end(previous), token.text)))
                end = note_names(search, token, name.text).text;
        }
        if (!end)
            return;
        previous = (Token){token.kind, end - 1, 1};
        token = peek(parser, end);
    }
}

bool is_defined_later(const Held *held, Token name) {
    Parser *parser = held->parser;
    const Held *around = parser->held;
    for (int i = scope_count(parser) - 1; i >= 0; i--) {
        Scope *scope = scope_at(parser, i);
        const OpName *owner = scope->owner ? scope->owner->name : NULL;
        if (!scope->is_searched)
            search_region(&(Search){parser, scope, parser->text});
        scope->is_searched = true;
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
