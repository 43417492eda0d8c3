/* The expressions of `check` lines: see docs/checks.md. Evaluating one always ends, and changes
 * nothing. A failure escapes: see model/context.h. */
#ifndef CATALOG_CHECKS_EXPRESSION_H
#define CATALOG_CHECKS_EXPRESSION_H

#include "catalog/checks/check.h"
#include "catalog/description.h"
#include "syntax/format/format.h"

typedef enum DatumKind {
    DATUM_UNKNOWN, /* `integer` is DYNAMIC_SIZE if it stands for a `?` */
    DATUM_INTEGER,
    DATUM_TRUTH,
    DATUM_TEXT,
    DATUM_TYPE,
    DATUM_ATTRIBUTE,
    DATUM_REGION,
    DATUM_LIST
} DatumKind;

/* The value of an expression. */
typedef struct Datum Datum;
struct Datum {
    DatumKind kind;
    int count; /* of `items`, and otherwise 0 */
    union {
        int64_t integer;
        const char *text;
        Type *type;
        const Attribute *attribute;
        const Region *region;
        Datum *items;
    };
};

enum { MOST_ARGUMENTS = 3, MOST_BOUND_NAMES = 8 };

typedef struct Evaluation {
    const OpView *view;
    Checker *checker;
    Datum bound[MOST_BOUND_NAMES]; /* the x of each `all(x in ...)` that is being evaluated */
    int64_t work;                  /* past a limit, everything is unknown */
} Evaluation;

/* A function or an operator. */
typedef struct Function {
    const char *name;
    /* A letter for each argument, which must be that or the result is unknown: `i` an integer, `t`
     * a type, `a` an attribute, `r` a region, `l` a list, `k` anything known, and `?` anything.
     * A capital also takes a list of them, and then gives a list. */
    const char *parameters;
    Datum (*apply)(Evaluation *evaluation, const Datum *arguments, int variant);
    int variant; /* tells apart the functions that share `apply` */
} Function;

typedef enum Form {
    FORM_LITERAL,
    FORM_FIELD, /* this and the next three have a variable in `index` */
    FORM_HAS,
    FORM_COUNT,
    FORM_TARGET,
    FORM_OPERANDS,
    FORM_RESULTS,
    FORM_PARENT,
    FORM_BOUND, /* this and the next three have a place among the bound names in `index` */
    FORM_ALL,
    FORM_ANY,
    FORM_EACH,
    FORM_IS,
    FORM_CALL
} Form;

typedef struct Expression Expression;
struct Expression {
    Form form;
    int index;
    Datum literal;
    const Function *function;
    const Constraint *constraint;
    const Expression *arguments[MOST_ARGUMENTS];
};

/* expression.c */

/* Adds the fields that it names to *named. */
const Expression *take_expression(Cursor *cursor, const OpDef *def, VariableSet *named);

/* evaluate.c */

#define UNKNOWN ((Datum){.kind = DATUM_UNKNOWN})

static inline Datum integer_datum(int64_t integer) {
    return (Datum){integer == DYNAMIC_SIZE ? DATUM_UNKNOWN : DATUM_INTEGER, .integer = integer};
}

static inline Datum truth_datum(bool truth) {
    return (Datum){DATUM_TRUTH, .integer = truth};
}

static inline Datum text_datum(const char *text) {
    return (Datum){DATUM_TEXT, .text = text};
}

static inline Datum type_datum(Type *type) {
    return (Datum){type ? DATUM_TYPE : DATUM_UNKNOWN, .type = type};
}

static inline bool is_integral(Datum datum) {
    return datum.kind == DATUM_INTEGER || datum.kind == DATUM_TRUTH;
}

static inline bool is_false(Datum datum) {
    return is_integral(datum) && !datum.integer;
}

/* Of `count` unknowns, to be filled in; or unknown itself, with a count of 0, if it is too long. */
Datum list_datum(Evaluation *evaluation, int64_t count);
Datum types_datum(Evaluation *evaluation, Value *const *values, int count);
Datum field_datum(Evaluation *evaluation, int variable);
Datum attribute_datum(Evaluation *evaluation, const Attribute *attribute);
Datum evaluate(Evaluation *evaluation, const Expression *expression);
void put_datum(Buffer *out, Datum datum);

/* Logic in which a truth may be unknown. */
Datum negation(Datum truth);
Datum conjunction(Datum a, Datum b);
Datum disjunction(Datum a, Datum b);

/* operators.c and functions.c: each table ends with an entry whose name is NULL. */

extern const Function check_operators[], check_functions[];
Datum equality(Datum a, Datum b);

#endif
