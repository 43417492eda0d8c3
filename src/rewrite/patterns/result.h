/* Working out the ops that a rule's result stands for. They depend only on the types and attributes
 * that a match binds, so this is done once for each combination of those. */
#ifndef REWRITE_PATTERNS_RESULT_H
#define REWRITE_PATTERNS_RESULT_H

#include "catalog/checks/check.h"
#include "rewrite/patterns/pattern.h"

/* What a result may use: each name of the pattern, and then the operands that `...` stands for. */
typedef struct Input {
    Type *type;
    Attribute *attribute;
} Input;

/* Its ops are filled in anew for each match. */
typedef struct Recipe {
    const char *refusal; /* why the result can't be made; or NULL */
    Op *first;           /* the outermost is last; NULL if the result is a $name */
    Value **inputs;      /* the operand that stands for each input; NULL where none does */
    int op_count, input_count;
    bool has_been_made;
} Recipe;

/* `results` are the types of the op to replace. The recipe lives in the pattern's arena. */
int recipe_make(Pattern *pattern, const Input *inputs, int input_count, Type **results,
                int result_count, Recipe **recipe);

/* ---- Between result.c and types.c, where a failure escapes. ---- */

/* An op of the result. A value's type is NULL until it is known, and the `id` of one that is an
 * input is 1 more than its index. */
typedef struct NewOp {
    Op op; /* a number's has no name until its type is known */
    const Term *term;
    Value **slots;           /* its operands, and then its results */
    const Variable **fields; /* for each slot; NULL where the op has none */
    int slot_count;
} NewOp;

typedef struct Draft {
    Pattern *pattern;
    Context *context;
    Arena arena;
    const Input *inputs;
    int input_count;
    Type **results;
    int result_count;
    NewOp *ops[MOST_TERMS]; /* each after its operands */
    int op_count;
    Checker checker;
    Buffer text, entries, bindings;
    Recipe *recipe;
} Draft;

/* What the op's description finds wrong with it, or NULL. All its types must be set. */
const char *find_fault(Draft *draft, const Op *op);
/* Sets each type that the descriptions settle. */
void settle_types(Draft *draft);

#endif
