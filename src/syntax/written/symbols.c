/* Which `@name` in a held op is the symbol that it defines. Each other one is a reference, and so
 * is one that is in doubt. */
#include "syntax/written/private.h"

#include <stdio.h>

static bool may_hold_symbols(const Parser *parser, const Op *op) {
    if (parser->held && parser->held->op == op)
        return parser->held->holds_symbols;
    if (!op || has_trait(op->name, TRAIT_SYMBOL_TABLE))
        return true;
    const Block *body = op_body(op);
    return !op->name->def && !(body && body->argument_count);
}

/* Whether only keywords come before the symbol, such as `private mutable` or `"private"`. */
static bool is_leading(const Held *held, const Span *symbol) {
    Token token = peek_after(held->parser, held->head->name);
    for (; token.text < symbol->start; token = peek_after(held->parser, token)) {
        if (token.kind != TOKEN_WORD &&
            !(token.kind == TOKEN_STRING && is_visibility_word(token.text + 1, token.length - 2)))
            return false;
    }
    return token_end(token) == symbol->end;
}

static Token visibility_of(const Held *held) {
    Token first = peek_after(held->parser, held->head->name);
    size_t quotes = first.kind == TOKEN_STRING;
    Token word = {first.kind, first.text + quotes, first.length - 2 * quotes};
    return is_visibility_word(word.text, word.length) ? word : (Token){TOKEN_END, first.text, 0};
}

static bool is_call(const OpName *name) {
    return has_trait(name, TRAIT_CALL) || (!name->def && strstr(name->text, "call"));
}

/* `x.global @g : i32` defines, and `x.export @f` or `x.export @f as("g")` refers. */
static bool looks_like_definition(const Held *held, const Span *symbol) {
    const char *name = held->op->name->text;
    Token next = peek(held->parser, symbol->end);
    if (held->region_count || strstr(name, "decl") || symbol->before.text != held->head->name.text)
        return true;
    return next.text < held->end && next.kind != TOKEN_STRING && next.kind != ',' &&
           next.kind != TOKEN_ARROW && !is_among(next, " as attributes ");
}

static bool is_definition(const Held *held, const Span *symbol) {
    const OpName *name = held->op->name;
    if (!is_leading(held, symbol))
        return false;
    if (op_name_has_property(name, "sym_name") || has_trait(name, TRAIT_FUNCTION) ||
        visibility_of(held).length)
        return true;
    if (held->head->result_count || is_call(name))
        return false;
    Token spelt = {TOKEN_SYMBOL, symbol->start, (size_t)(symbol->end - symbol->start)};
    return may_hold_symbols(held->parser, op_parent(held->op)) &&
           looks_like_definition(held, symbol) && !is_symbol_claimed(held->parser, spelt);
}

static void add_property(Parser *parser, const char *name, Attribute *value) {
    PUSH(parser->context, &parser->entries, NamedAttribute,
         {intern_string(parser->context, name, strlen(name)), value, true});
}

static bool has_entry(const Parser *parser, size_t mark, const char *name) {
    const NamedAttribute *entries = ITEMS_SINCE(&parser->entries, mark, NamedAttribute);
    for (int i = 0; i < COUNT_SINCE(&parser->entries, mark, NamedAttribute); i++) {
        if (!strcmp(entries[i].name, name))
            return true;
    }
    return false;
}

static void read_definition(Held *held, int index, size_t entry_mark) {
    Parser *parser = held->parser;
    Span *symbol = span_at(held, index);
    Token visibility = visibility_of(held);
    int next = peek(parser, symbol->end).kind;
    symbol->hole = HOLE_SYMBOL_NAME;
    symbol->number = -1;
    held->defines_symbol = true;
    held->is_function = next == '(' || next == '<';
    claim_symbol(parser,
                 (Token){TOKEN_SYMBOL, symbol->start, (size_t)(symbol->end - symbol->start)});
    if (!has_entry(parser, entry_mark, "sym_visibility")) {
        held->visibility = visibility;
        if (visibility.length)
            add_property(parser, "sym_visibility",
                         make_string(parser->context, visibility.text, visibility.length, NULL));
    }
    lex_from(parser, symbol->start);
    add_property(parser, "sym_name", parse_symbol_name(parser));
}

/* A call's first reference is its `callee`. Others are `symbol0`, `symbol1` and so on. */
static const char *name_reference(const Held *held, int number, size_t entry_mark) {
    Parser *parser = held->parser;
    const OpDef *def = held->op->name->def;
    const char *name = NULL;
    if (!number && is_call(held->op->name)) {
        name = "callee";
        for (int i = 0; def && i < def->role_part_count; i++) {
            const RolePart *part = &def->role_parts[i];
            if (!strcmp(part->part, "callee") && part->variable &&
                part->variable->category == PROPERTY)
                name = part->variable->name;
        }
    }
    char numbered[sizeof "symbol2147483647"];
    snprintf(numbered, sizeof numbered, "symbol%d", number);
    name = name ? name : intern_string(parser->context, numbered, strlen(numbered));
    return has_entry(parser, entry_mark, name) ? name_reference(held, number + 1, entry_mark)
                                               : name;
}

void read_symbols(Held *held, size_t entry_mark) {
    Parser *parser = held->parser;
    int references = 0;
    for (int i = 0; i < held->span_count; i++) {
        Span symbol = *span_at(held, i);
        /* `sym @x` names a part of a hardware module, which is in no symbol table. */
        if (symbol.kind != SPAN_SYMBOL || is_in_dictionary(held, &symbol) ||
            token_is(symbol.before, "sym"))
            continue;
        if (!i && !has_entry(parser, entry_mark, "sym_name") && is_definition(held, &symbol)) {
            read_definition(held, i, entry_mark);
            continue;
        }
        const char *name = name_reference(held, references++, entry_mark);
        symbol.hole = HOLE_SYMBOL;
        symbol.filling = (Token){TOKEN_WORD, name, strlen(name)};
        *span_at(held, i) = symbol;
        lex_from(parser, symbol.start);
        add_property(parser, name, parse_attribute(parser));
    }
    held->holds_symbols = has_trait(held->op->name, TRAIT_SYMBOL_TABLE) ||
                          (!held->is_function && !held->head->result_count &&
                           may_hold_symbols(parser, op_parent(held->op)));
}
