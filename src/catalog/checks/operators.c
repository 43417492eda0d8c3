/* The operators of expressions. */
#include "catalog/checks/expression.h"

Datum equality(Datum a, Datum b) {
    if (a.kind == DATUM_UNKNOWN || b.kind == DATUM_UNKNOWN)
        return UNKNOWN;
    if (is_integral(a) && is_integral(b))
        return truth_datum(a.integer == b.integer);
    if (a.kind != b.kind) /* an attribute may be a list that is too long to have been read */
        return a.kind == DATUM_ATTRIBUTE || b.kind == DATUM_ATTRIBUTE ? UNKNOWN
                                                                      : truth_datum(false);
    if (a.kind == DATUM_TEXT)
        return truth_datum(!strcmp(a.text, b.text));
    if (a.kind == DATUM_TYPE)
        return truth_datum(a.type == b.type);
    if (a.kind == DATUM_ATTRIBUTE)
        return truth_datum(a.attribute == b.attribute);
    Datum all = a.kind == DATUM_LIST ? truth_datum(a.count == b.count) : UNKNOWN;
    for (int i = 0; i < a.count && !is_false(all); i++)
        all = conjunction(all, equality(a.items[i], b.items[i]));
    return all;
}

static Datum logic(Evaluation *evaluation, const Datum *x, int sign) {
    (void)evaluation;
    switch (sign) {
    case '&':
        return conjunction(x[0], x[1]);
    case '|':
        return disjunction(x[0], x[1]);
    case '>':
        return disjunction(negation(x[0]), x[1]);
    case '=':
        return equality(x[0], x[1]);
    case '#':
        return negation(equality(x[0], x[1]));
    default:
        return negation(x[0]);
    }
}

enum { LESS = 1, EQUAL = 2, GREATER = 4 };

static Datum compare(Evaluation *evaluation, const Datum *x, int orders) {
    (void)evaluation;
    if (x[0].integer == x[1].integer)
        return truth_datum(orders & EQUAL);
    return truth_datum(orders & (x[0].integer < x[1].integer ? LESS : GREATER));
}

/* What overflows, or divides by zero, is unknown. */
static Datum arithmetic(Evaluation *evaluation, const Datum *x, int sign) {
    (void)evaluation;
    int64_t a = x[0].integer, b = x[1].integer, result;
    if (sign == '+')
        return __builtin_add_overflow(a, b, &result) ? UNKNOWN : integer_datum(result);
    if (sign == '-')
        return __builtin_sub_overflow(a, b, &result) ? UNKNOWN : integer_datum(result);
    if (sign == '*')
        return __builtin_mul_overflow(a, b, &result) ? UNKNOWN : integer_datum(result);
    if (!b)
        return UNKNOWN;
    bool was_rounded_up = a % b && (a < 0) != (b < 0);
    return integer_datum(sign == '/' ? a / b - was_rounded_up : a % b + (was_rounded_up ? b : 0));
}

static Datum membership(Evaluation *evaluation, const Datum *x, int variant) {
    (void)evaluation, (void)variant;
    Datum any = truth_datum(false);
    for (int i = 0; i < x[1].count; i++)
        any = disjunction(any, equality(x[0], x[1].items[i]));
    return any;
}

/* With `as_member`, the second is one more member even if it is a list, or unknown. */
static Datum join(Evaluation *evaluation, const Datum *x, int as_member) {
    Datum sides[2];
    for (int i = 0; i < 2; i++) {
        bool is_member = x[i].kind != DATUM_LIST || (i && as_member);
        sides[i] = is_member ? list_datum(evaluation, 1) : x[i];
        if (sides[i].kind != DATUM_LIST)
            return UNKNOWN;
        if (is_member)
            sides[i].items[0] = x[i];
    }
    Datum list = list_datum(evaluation, sides[0].count + sides[1].count);
    for (int i = 0; i < list.count; i++)
        list.items[i] = i < sides[0].count ? sides[0].items[i] : sides[1].items[i - sides[0].count];
    return list;
}

enum { MEMBER, FROM, UP_TO };

static Datum subscript(Evaluation *evaluation, const Datum *x, int part) {
    (void)evaluation;
    Datum list = x[0];
    int64_t index = x[1].integer < 0 ? x[1].integer + list.count : x[1].integer;
    if (index < 0 || index > list.count - (part == MEMBER))
        return UNKNOWN;
    if (part == MEMBER)
        return list.items[index];
    if (part == FROM && index)
        list.items += index;
    list.count = (int)(part == FROM ? list.count - index : index);
    return list;
}

const Function check_operators[] = {
    {"and", "??", logic, '&'},        {"or", "??", logic, '|'},
    {"=>", "??", logic, '>'},         {"not", "?", logic, '!'},
    {"==", "??", logic, '='},         {"!=", "??", logic, '#'},
    {"<", "ii", compare, LESS},       {"<=", "ii", compare, LESS | EQUAL},
    {">", "ii", compare, GREATER},    {">=", "ii", compare, GREATER | EQUAL},
    {"+", "ii", arithmetic, '+'},     {"-", "ii", arithmetic, '-'},
    {"*", "ii", arithmetic, '*'},     {"/", "ii", arithmetic, '/'},
    {"%", "ii", arithmetic, '%'},     {"in", "?l", membership, 0},
    {"++", "kk", join, false},        {",", "l?", join, true},
    {"[]", "li", subscript, MEMBER},  {"[i:]", "li", subscript, FROM},
    {"[:j]", "li", subscript, UP_TO}, {.name = NULL},
};
