/* Holding one op to its description. This is the only statement of these rules: an import applies
 * it to the ops as they are read, and an edit to those that it may have broken. */
#ifndef CATALOG_CHECKS_CHECK_H
#define CATALOG_CHECKS_CHECK_H

#include "model/op_def.h"

/* What a reference to a symbol leads to. */
typedef struct Symbol {
    bool is_missing;
    const OpName *name; /* of the op; NULL if it is missing, or if that is not known yet */
    const AttributeSet *attributes;
} Symbol;

/* Start with {.context, .resolve}, and end with checker_free(). */
typedef struct Checker Checker;
struct Checker {
    Context *context;
    /* Fills in a zeroed Symbol for the reference that the op has in that attribute. */
    int (*resolve)(Checker *checker, const Op *op, const char *attribute,
                   const Attribute *reference, Symbol *symbol);
    Arena scratch;
    struct Likeness *passed; /* some of the ops that were found right */
    Buffer why;
    bool is_particular; /* the last op was at fault, or its verdict depends on a symbol */
};

/* What an op is held to. An op is at fault under each at most once. */
typedef enum OpRule {
    OP_RULE_FIELDS,
    OP_RULE_FUNCTION,
    OP_RULE_CALL,
    OP_RULE_RETURN,
    OP_RULE_YIELD,
    OP_RULE_BRANCH,
    OP_RULE_SYMBOL,
    OP_RULE_TERMINATOR,
    OP_RULE_COUNT
} OpRule;

/* As messages and `_tolerated` spell it. */
const char *op_rule_name(OpRule rule);

typedef int FaultHandler(void *context, const Op *op, OpRule rule, const char *message);

/* Hands over each fault. It reads the op's blocks and the last op of each, the arguments of its
 * successors, and the name of its parent; of a return or a yield, also the parent's results and
 * attributes. */
int check_op(Checker *checker, const Op *op, FaultHandler *handle, void *context);

void checker_free(Checker *checker);

/* For this folder; a failure escapes. */
Symbol resolve_symbol(Checker *checker, const Op *op, const char *attribute,
                      const Attribute *reference);

#endif
