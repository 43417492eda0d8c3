/* The `check`, `parent`, `refers` and `role branch` lines of an op, compiled. */
#ifndef CATALOG_CHECKS_LINES_H
#define CATALOG_CHECKS_LINES_H

#include "catalog/checks/expression.h"

/* Some text of a message, and the hole after it. */
typedef struct Phrase Phrase;
struct Phrase {
    const char *text;
    const Expression *hole; /* NULL in the last */
    const Phrase *next;
};

typedef struct Check Check;
struct Check {
    const NamedCheck *custom; /* or else: */
    const Expression *condition;
    const Phrase *message;
    VariableSet named; /* by the condition */
    const Check *next;
};

typedef struct Reference Reference;
struct Reference {
    int variable;
    const char *ops; /* with spaces between; "" for any */
    const Reference *next;
};

/* Which operands the block of a successor takes. */
typedef struct Edge Edge;
struct Edge {
    int successor, operands;
    const Edge *next;
};

struct OpChecks {
    const Edge *edges;
    const Check *first;
    const Reference *references;
    const char *parents;  /* with spaces between; NULL for any */
    VariableSet defaults; /* fields whose rule gives only the type that the text may leave out */
};

#endif
