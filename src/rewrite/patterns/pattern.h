/* Patterns, whose language is in docs/patterns.md: reading one, and the join that finds it. */
#ifndef REWRITE_PATTERNS_PATTERN_H
#define REWRITE_PATTERNS_PATTERN_H

#include "base/system/source.h"
#include "ir/ir.h"

typedef struct Term Term;
typedef struct AttributeTerm AttributeTerm;

/* A `$name`. It stands for what its first mention matches: a value, or else an attribute. */
typedef struct Name {
    const char *text; /* without the $ */
    int index;
    const Term *term; /* the value, or the op that has the attribute */
    const AttributeTerm *attribute;
} Name;

/* One `key = value`. With none of the last three, it is `key = _`. */
struct AttributeTerm {
    const char *at, *key; /* `key` is interned */
    AttributeTerm *next;
    const Name *name;
    const char *literal; /* see model/literal.h */
    Attribute *value;
};

/* A value: the result of an op, a number, or with neither any value. */
struct Term {
    const char *at; /* in the source */
    int index;      /* in Pattern.terms; the terms of a result have none */
    Term *user;     /* the op whose operand it is; NULL for the root */
    int position;   /* among that one's operands */
    Term *next;     /* the operand after it */

    const Name *name;
    const char *literal;
    Type *type;          /* of `: TYPE` */
    const Name *type_of; /* of `: $name` */
    bool is_free;        /* any value will do: nothing tests it, or its name */

    OpName *op;
    Term *operands;
    int operand_count;
    bool has_rest; /* its operands end in `...` */
    AttributeTerm *attributes;
};

/* Whether it is more than `_`. */
static inline bool is_constrained(const Term *term) {
    return term->op || term->name || term->literal || term->type || term->type_of;
}

enum { MOST_TERMS = 256, MOST_NAMES = 128 };
/* SQLite joins at most 64 tables. */
enum { MOST_TABLES = 64, TABLES_OF_OP = 3 };

/* Start with {.ir}. It must not move once it has been read. */
typedef struct Pattern {
    Ir *ir;
    Arena arena;
    Source source, condition;         /* the second has no text unless there is a condition */
    const irdb_parameter *parameters; /* of the condition; NULL if it may have none */
    Term *terms[MOST_TERMS];          /* of what is matched, in text order, so the root is first */
    int term_count, op_count;
    Name *names[MOST_NAMES];
    int name_count;
    Term *result;     /* what follows `->`, or NULL */
    const Term *rest; /* the op whose `...` that uses, or NULL */
    bool is_batched;  /* set it if the matches will be held to match_has_its_operands() */

    bool has_subquery;     /* in the condition */
    bool has_known_faults; /* see note_known_faults() */
} Pattern;

/* ---- parse.c ---- */

/* Reads `PATTERN`, or with `is_rule` `PATTERN -> RESULT`. pattern_free() must follow. */
int pattern_read(Pattern *pattern, const char *text, size_t length, bool is_rule);
void pattern_free(Pattern *pattern);

static inline Place place_in(const Source *source, const char *at) {
    return place_within((Place){source->name, 1, 1}, source->text, at);
}

#define FAIL_IN_PATTERN(pattern, at, ...)                                                          \
    FAIL((pattern)->ir->diagnostics, place_in(&(pattern)->source, at), __VA_ARGS__)

/* The name that is spelt like this, or NULL. */
const Name *pattern_find_name(const Pattern *pattern, const char *text, size_t length);
/* Reports that there is none, for a `$name` of `length` bytes at `at` in the source. */
int fail_on_unbound_name(Pattern *pattern, const Source *source, const char *at, size_t length);

/* ---- mistakes.c ---- */

/* Notes whether the IR has ops that the verifier has not passed. It can't know of faults that an
 * older irdb did not see. */
int note_known_faults(Pattern *pattern);
/* The description of the op, if no op of that name is known to depart from it; or NULL. */
const OpDef *trusted_description(const Pattern *pattern, const OpName *op);
/* Whether an op of that name may have regions or successors. */
bool may_have_blocks(const Pattern *pattern, const OpName *op);
/* Whether every op of that name has neither, and is dead once its one result is unused. */
bool is_plain_producer(const Pattern *pattern, const OpName *op);
/* Holds the name of an op to the catalog and the IR. */
int check_op_name(Pattern *pattern, const Term *term);
/* Holds its operands and attributes to its description, as one to find or else as one to make. */
int check_op_fields(Pattern *pattern, const Term *term, bool is_result);
/* Sets attribute->value from the case of an enumeration that `word` names, if the field is one. */
int read_enum_case(Pattern *pattern, const Term *term, AttributeTerm *attribute, const char *word,
                   const char *at);

/* ---- condition.c ---- */

/* Gives the pattern an SQL expression that its matches must satisfy. */
int pattern_set_condition(Pattern *pattern, const char *text, size_t length);

/* ---- join.c ---- */

/* The ops whose `pre` is in this range. */
typedef struct Extent {
    int64_t first, last;
} Extent;

#define EVERYWHERE ((Extent){INT64_MIN, INT64_MAX})

typedef enum Columns {
    /* A row for each matching op, in text order. Where commutative ops match either way round, the
     * first counts most, and its operands are taken in the pattern's order. */
    COLUMNS_SHOWN, /* op, place, text, and for each name the value's name or the attribute's text */
    COLUMNS_IDS,   /* the same, but a value is its id */

    /* A row for each way of matching, in any order. */
    COLUMNS_NONE, /* a 1 */
    /* The root's `pre`; a number that is least for the way that is preferred; and the bindings. */
    COLUMNS_BINDINGS
} Columns;

/* The bindings of a match are the id of each op, in the order of the terms, and for each name the
 * id of the value or the attribute. A free operand is not joined, and has its position instead. */
static inline size_t bindings_width(const Pattern *pattern) {
    return (size_t)pattern->op_count + (size_t)pattern->name_count;
}

typedef struct JoinBounds {
    const Term *start;        /* the op that is looked for first */
    Extent of_start, of_root; /* where those may be; for the root, only the first counts */
} JoinBounds;

/* Appends the SELECT. It does not use the connection. */
int pattern_put_join(const Pattern *pattern, const JoinBounds *bounds, Columns columns,
                     Buffer *sql);

#endif
