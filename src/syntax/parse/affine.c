#include "model/affine.h"
#include "syntax/parse/parser.h"

typedef const AffineExpr *Expr;

AffineNames begin_affine_values(Parser *parser) {
    return (AffineNames){.mark = parser->stack.length, .are_values = true};
}

/* The leaf that the name stands for, or NULL. */
static Expr find_name(Parser *parser, const AffineNames *names, Use name, AffineKind kind) {
    const Use *known = ITEMS_SINCE(&parser->stack, names->mark, Use);
    int64_t positions[] = {0, 0};
    for (int i = 0; i < names->dimension_count + names->symbol_count; i++) {
        bool is_symbol = known[i].number < 0;
        if (known[i].length == name.length && !memcmp(known[i].text, name.text, name.length) &&
            (is_symbol ? ~known[i].number : known[i].number) == name.number &&
            (!names->are_kinds_apart || is_symbol == (kind == AFFINE_SYMBOL)))
            return affine_leaf(parser->context, is_symbol ? AFFINE_SYMBOL : AFFINE_DIMENSION,
                               positions[is_symbol]);
        positions[is_symbol]++;
    }
    return NULL;
}

static Expr add_name(Parser *parser, AffineNames *names, Use name, AffineKind kind) {
    int *count = kind == AFFINE_SYMBOL ? &names->symbol_count : &names->dimension_count;
    check_depth(parser, *count);
    if (kind == AFFINE_SYMBOL)
        name.number = ~name.number;
    PUSH(parser->context, &parser->stack, Use, name);
    return affine_leaf(parser->context, kind, (*count)++);
}

static Expr parse_value_leaf(Parser *parser, AffineNames *names, AffineKind kind) {
    Use use = parse_use(parser);
    Expr known = find_name(parser, names, use, kind);
    return known ? known : add_name(parser, names, use, kind);
}

static Expr parse_leaf(Parser *parser, AffineNames *names) {
    if (names->are_values && accept_word(parser, "symbol")) {
        expect(parser, '(');
        Expr symbol = parse_value_leaf(parser, names, AFFINE_SYMBOL);
        expect(parser, ')');
        return symbol;
    }
    if (names->are_values && at(parser, TOKEN_VALUE))
        return parse_value_leaf(parser, names, AFFINE_DIMENSION);
    if (!at(parser, TOKEN_WORD))
        fail_expected(parser, "affine expression");
    Expr leaf = find_name(parser, names, (Use){parser->token.text, parser->token.length, 0},
                          AFFINE_DIMENSION);
    if (!leaf)
        fail_at(parser, parser->token.text, "use of undeclared identifier");
    advance(parser);
    return leaf;
}

static Expr combine(Parser *parser, AffineKind kind, Expr left, Expr right) {
    Expr expr = affine_binary(parser->context, kind, left, right);
    check_depth(parser, expr->depth);
    return expr;
}

static Expr negated(Parser *parser, Expr expr) {
    return combine(parser, AFFINE_MUL, expr, affine_leaf(parser->context, AFFINE_CONSTANT, -1));
}

static Expr parse_operand(Parser *parser, AffineNames *names) {
    Expr expr = NULL;
    enter(parser);
    if (at(parser, TOKEN_INTEGER) || (at(parser, '-') && is_digit(parser->token.text[1]))) {
        expr = affine_leaf(parser->context, AFFINE_CONSTANT, parse_integer(parser));
    } else if (accept(parser, '-')) {
        expr = negated(parser, parse_operand(parser, names));
    } else if (accept(parser, '(')) {
        expr = parse_affine_expr(parser, names);
        expect(parser, ')');
    } else {
        expr = parse_leaf(parser, names);
    }
    leave(parser);
    return expr;
}

/* AFFINE_CONSTANT if the token is no operator of a product. */
static AffineKind product_operator(const Parser *parser) {
    if (at(parser, '*'))
        return AFFINE_MUL;
    if (at_word(parser, "mod"))
        return AFFINE_MOD;
    if (at_word(parser, "floordiv"))
        return AFFINE_FLOORDIV;
    return at_word(parser, "ceildiv") ? AFFINE_CEILDIV : AFFINE_CONSTANT;
}

static Expr parse_product(Parser *parser, AffineNames *names) {
    Expr left = parse_operand(parser, names);
    for (AffineKind kind; (kind = product_operator(parser)) != AFFINE_CONSTANT;) {
        Token sign = parser->token;
        advance(parser);
        Expr right = parse_operand(parser, names);
        if (kind == AFFINE_MUL && left->has_dimensions && right->has_dimensions)
            fail_at(parser, sign.text,
                    "non-affine expression: at least one of the multiply operands has to be "
                    "either a constant or symbolic");
        if (kind != AFFINE_MUL && right->has_dimensions)
            fail_at(parser, sign.text,
                    "non-affine expression: right operand of %.*s has to be either a constant or "
                    "symbolic",
                    SHOWN(sign));
        left = combine(parser, kind, left, right);
    }
    return left;
}

Expr parse_affine_expr(Parser *parser, AffineNames *names) {
    Expr left = parse_product(parser, names);
    while (at(parser, '+') || at(parser, '-')) {
        bool subtracts = at(parser, '-');
        advance(parser);
        Expr right = parse_product(parser, names);
        left = combine(parser, AFFINE_ADD, left, subtracts ? negated(parser, right) : right);
    }
    return left;
}

/* Gives an expression that is compared with 0, and notes on `parser->bytes` whether by `==`. */
static Expr parse_constraint(Parser *parser, AffineNames *names) {
    Expr left = parse_affine_expr(parser, names);
    int relation = parser->token.kind;
    if (!accept(parser, '>') && !accept(parser, '<') && !accept(parser, '='))
        fail_expected(parser, "'==', '>=' or '<=' in affine constraint");
    expect(parser, '=');
    Expr right = parse_affine_expr(parser, names);
    PUSH(parser->context, &parser->bytes, bool, relation == '=');
    return relation == '<' ? combine(parser, AFFINE_ADD, right, negated(parser, left))
                           : combine(parser, AFFINE_ADD, left, negated(parser, right));
}

/* The results go on `parser->successors`, as new names may be going on `parser->stack`. */
static Attribute *parse_results(Parser *parser, AffineNames *names, const char *brackets,
                                bool is_set) {
    Buffer *results = &parser->successors;
    size_t mark = results->length;
    parser->bytes.length = 0;
    for (bool more = open_list(parser, brackets[0], brackets[1]); more;
         more = continue_list(parser, brackets[1]))
        PUSH(parser->context, results, Expr,
             is_set ? parse_constraint(parser, names) : parse_affine_expr(parser, names));
    if (is_set && results->length == mark) {
        PUSH(parser->context, results, Expr, affine_leaf(parser->context, AFFINE_CONSTANT, 0));
        PUSH(parser->context, &parser->bytes, bool, true);
    }
    AffineMap map = {names->dimension_count, names->symbol_count, COUNT_SINCE(results, mark, Expr),
                     ITEMS_SINCE(results, mark, Expr),
                     is_set ? BUFFER_ITEMS(&parser->bytes, bool) : NULL};
    results->length = mark;
    return make_affine_map(parser->context, &map);
}

Attribute *parse_affine_results(Parser *parser, AffineNames *names, int opening, int closing) {
    return parse_results(parser, names, (char[]){(char)opening, (char)closing}, false);
}

static void parse_names(Parser *parser, AffineNames *names, AffineKind kind) {
    const char *brackets = kind == AFFINE_SYMBOL ? "[]" : "()";
    for (bool more = open_list(parser, brackets[0], brackets[1]); more;
         more = continue_list(parser, brackets[1])) {
        Use name = {parser->token.text, parser->token.length, 0};
        if (!accept(parser, TOKEN_WORD))
            fail_expected(parser, "bare identifier");
        if (find_name(parser, names, name, kind))
            fail_at(parser, name.text, "redefinition of identifier '%.*s'", SHOWN(name));
        add_name(parser, names, name, kind);
    }
}

Attribute *parse_bare_affine(Parser *parser, bool is_set) {
    AffineNames names = {.mark = parser->stack.length};
    parse_names(parser, &names, AFFINE_DIMENSION);
    if (at(parser, '['))
        parse_names(parser, &names, AFFINE_SYMBOL);
    expect(parser, is_set ? ':' : TOKEN_ARROW);
    Attribute *attribute = parse_results(parser, &names, "()", is_set);
    parser->stack.length = names.mark;
    return attribute;
}

Attribute *parse_affine_attribute(Parser *parser) {
    bool is_set = at_word(parser, "affine_set");
    advance(parser);
    expect(parser, '<');
    Attribute *attribute = parse_bare_affine(parser, is_set);
    expect(parser, '>');
    return attribute;
}
