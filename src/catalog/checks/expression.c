/* Reading an expression. */
#include "catalog/checks/expression.h"

#include "base/suggest.h"
#include "catalog/checks/constraint.h"
#include "catalog/private.h"

#include <stdlib.h>

enum { MOST_TERMS = 300 };

typedef struct Reader {
    Cursor *cursor;
    const OpDef *def;
    VariableSet named;
    const char *bound[MOST_BOUND_NAMES];
    int bound_count, term_count;
} Reader;

/* From the loosest to the tightest. An operator comes before any that it begins with. */
static const char *const LEVELS[][8] = {
    {"=>"},           {"or"},         {"and"}, {"not"}, {"==", "!=", "<=", ">=", "<", ">", "in"},
    {"++", "+", "-"}, {"*", "/", "%"}};
enum { IMPLICATION_LEVEL = 0, NEGATION_LEVEL = 3 };

static const Expression *take_level(Reader *reader, size_t level);

static const Expression *make(Reader *reader, Expression expression) {
    Context *context = reader->cursor->context;
    return COPY(context, &context->arena, Expression, &expression, 1);
}

static void count_term(Reader *reader) {
    if (++reader->term_count > MOST_TERMS)
        fail_cursor(reader->cursor, 0, "an expression may have at most %d terms", MOST_TERMS);
}

static const Expression *make_literal(Reader *reader, Datum literal) {
    return make(reader, (Expression){FORM_LITERAL, .literal = literal});
}

static const Function *find_function(const Function *table, const char *name) {
    while (table->name && strcmp(table->name, name) != 0)
        table++;
    return table->name ? table : NULL;
}

static const Expression *operate(Reader *reader, const char *sign, const Expression *first,
                                 const Expression *second) {
    count_term(reader);
    return make(reader, (Expression){FORM_CALL, .function = find_function(check_operators, sign),
                                     .arguments = {first, second}});
}

static bool continues_word(char c) {
    return is_letter(c) || is_digit(c) || c == '_';
}

static bool take_token(Reader *reader, const char *token) {
    Cursor *cursor = reader->cursor;
    if (!has_more(cursor) || !starts_with(cursor->next, token) ||
        (is_letter(*token) && continues_word(cursor->next[strlen(token)])))
        return false;
    return take_text(cursor, token);
}

static void expect_token(Reader *reader, const char *token) {
    if (!take_token(reader, token))
        fail_cursor(reader->cursor, 0, "expected '%s'", token);
}

static const char *take_word(Reader *reader, const char *what) {
    Cursor *cursor = reader->cursor;
    has_more(cursor);
    const char *start = cursor->next;
    while (continues_word(*cursor->next))
        cursor->next++;
    if (cursor->next == start)
        fail_cursor(cursor, 0, "expected %s", what);
    return intern_string(cursor->context, start, (size_t)(cursor->next - start));
}

static Expression take_field(Reader *reader, Form form) {
    has_more(reader->cursor);
    int index = take_variable(reader->cursor, reader->def);
    reader->named |= variable_bit(index);
    return (Expression){form, .index = index};
}

/* `x in list: expression` */
static Expression take_loop(Reader *reader, Form form) {
    const char *name = take_word(reader, "a name for each member");
    if (reader->bound_count == MOST_BOUND_NAMES)
        fail_cursor(reader->cursor, strlen(name), "loops may be nested %d deep", MOST_BOUND_NAMES);
    expect_token(reader, "in");
    Expression loop = {form, .index = reader->bound_count, .arguments = {take_level(reader, 0)}};
    expect_token(reader, ":");
    reader->bound[reader->bound_count++] = name;
    loop.arguments[1] = take_level(reader, 0);
    reader->bound_count--;
    return loop;
}

static Expression take_is(Reader *reader, Form form) {
    Expression is = {form, .arguments = {take_level(reader, 0)}};
    expect_token(reader, ",");
    has_more(reader->cursor);
    is.constraint = take_constraint(reader->cursor, reader->def->dialect);
    return is;
}

static Expression take_target(Reader *reader, Form form) {
    Expression target = take_field(reader, form);
    expect_token(reader, ",");
    has_more(reader->cursor);
    target.literal = text_datum(take_quoted(reader->cursor));
    return target;
}

/* What looks like a function, but does not take plain values. */
static const struct {
    const char *name;
    Form form;
    Expression (*take)(Reader *reader, Form form);
} SPECIAL_FORMS[] = {{"all", FORM_ALL, take_loop},   {"any", FORM_ANY, take_loop},
                     {"each", FORM_EACH, take_loop}, {"has", FORM_HAS, take_field},
                     {"is", FORM_IS, take_is},       {"target", FORM_TARGET, take_target}};

static Expression take_arguments(Reader *reader, const char *name) {
    for (size_t i = 0; i < COUNT_OF(SPECIAL_FORMS); i++) {
        if (!strcmp(SPECIAL_FORMS[i].name, name))
            return SPECIAL_FORMS[i].take(reader, SPECIAL_FORMS[i].form);
    }
    Expression call = {FORM_CALL, .function = find_function(check_functions, name)};
    if (!call.function) {
        Suggestion suggestion = {.word = name};
        for (const Function *each = check_functions; each->name; each++)
            suggestion_consider(&suggestion, each->name);
        reader->cursor->next--;
        fail_unknown(reader->cursor, "function", name, suggestion.best);
    }
    for (int i = 0; call.function->parameters[i]; i++) {
        if (i)
            expect_token(reader, ",");
        call.arguments[i] = take_level(reader, 0);
    }
    const Expression *first = call.arguments[0];
    if (!strcmp(name, "count") && first && first->form == FORM_FIELD &&
        reader->def->variables[first->index].category != PROPERTY)
        return (Expression){FORM_COUNT, .index = first->index};
    return call;
}

static const Expression *take_name_or_call(Reader *reader) {
    static const char *const NAMES[] = {"operands", "results", "parent"};
    const char *word = take_word(reader, "an expression");
    if (take_text(reader->cursor, "(")) {
        Expression call = take_arguments(reader, word);
        expect_token(reader, ")");
        return make(reader, call);
    }
    for (int i = reader->bound_count - 1; i >= 0; i--) {
        if (reader->bound[i] == word)
            return make(reader, (Expression){FORM_BOUND, .index = i});
    }
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (!strcmp(NAMES[i], word))
            return make(reader, (Expression){.form = (Form)(FORM_OPERANDS + i)});
    }
    if (!strcmp(word, "true") || !strcmp(word, "false"))
        return make_literal(reader, truth_datum(*word == 't'));
    if (word[strspn(word, "0123456789")] || strlen(word) > 18)
        fail_unknown(reader->cursor, "name", word, NULL);
    return make_literal(reader, integer_datum(strtoll(word, NULL, 10)));
}

static const Expression *take_list(Reader *reader) {
    const Expression *list = make_literal(reader, (Datum){.kind = DATUM_LIST});
    if (take_token(reader, "]"))
        return list;
    do
        list = operate(reader, ",", list, take_level(reader, 0));
    while (take_token(reader, ","));
    expect_token(reader, "]");
    return list;
}

static const Expression *take_primary(Reader *reader) {
    count_term(reader);
    if (take_token(reader, "(")) {
        const Expression *inner = take_level(reader, 0);
        expect_token(reader, ")");
        return inner;
    }
    if (take_token(reader, "["))
        return take_list(reader);
    if (*reader->cursor->next == '$')
        return make(reader, take_field(reader, FORM_FIELD));
    if (*reader->cursor->next == '"')
        return make_literal(reader, text_datum(take_quoted(reader->cursor)));
    return take_name_or_call(reader);
}

/* What follows the `[` of `list[i]` or `list[i:j]`. */
static const Expression *take_subscript(Reader *reader, const Expression *list) {
    has_more(reader->cursor);
    const Expression *first = *reader->cursor->next == ':' ? make_literal(reader, integer_datum(0))
                                                           : take_level(reader, 0);
    if (!take_token(reader, ":")) {
        expect_token(reader, "]");
        return operate(reader, "[]", list, first);
    }
    if (!take_token(reader, "]")) {
        list = operate(reader, "[:j]", list, take_level(reader, 0));
        expect_token(reader, "]");
    }
    return operate(reader, "[i:]", list, first);
}

static const Expression *take_term(Reader *reader) {
    if (take_token(reader, "-")) {
        count_term(reader);
        return operate(reader, "-", make_literal(reader, integer_datum(0)), take_term(reader));
    }
    const Expression *term = take_primary(reader);
    while (take_text(reader->cursor, "["))
        term = take_subscript(reader, term);
    return term;
}

static const char *take_operator(Reader *reader, size_t level) {
    const char *const *sign = LEVELS[level];
    while (*sign && !take_token(reader, *sign))
        sign++;
    return *sign;
}

static const Expression *take_level(Reader *reader, size_t level) {
    if (level == COUNT_OF(LEVELS))
        return take_term(reader);
    if (level == NEGATION_LEVEL && take_operator(reader, level)) {
        count_term(reader);
        return operate(reader, "not", take_level(reader, level), NULL);
    }
    const Expression *left = take_level(reader, level + 1);
    const char *sign;
    while (level != NEGATION_LEVEL && (sign = take_operator(reader, level)) != NULL)
        left =
            operate(reader, sign, left, take_level(reader, level + (level != IMPLICATION_LEVEL)));
    return left;
}

const Expression *take_expression(Cursor *cursor, const OpDef *def, VariableSet *named) {
    Reader reader = {.cursor = cursor, .def = def};
    const Expression *expression = take_level(&reader, 0);
    *named |= reader.named;
    return expression;
}
