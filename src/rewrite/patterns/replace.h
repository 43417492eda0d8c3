/* Replacing a batch of ops by new ones, and erasing what that leaves unused. The outermost new op
 * takes over the results of the old one, so their users are not touched, and the new ops share out
 * its labels, so no room has to be looked for. */
#ifndef REWRITE_PATTERNS_REPLACE_H
#define REWRITE_PATTERNS_REPLACE_H

#include "rewrite/patterns/match_batch.h"
#include "rewrite/patterns/result.h"

/* What the new ops inherit from an op that has no regions. */
typedef struct OldOp {
    int64_t id; /* 0 if it is gone */
    int64_t parent, block, pre, post;
    int64_t location, line, column;
    int64_t origin; /* itself, or its own origin if this step made it */
} OldOp;

/* Start with {.pattern, .ir}, and end with replacer_free(). */
typedef struct Replacer {
    const Pattern *pattern;
    Ir *ir;
    MatchBatch batch;
    Buffer old_ops; /* of OldOp: the root of each match */

    Buffer queue, cramped; /* of Replacement */
    Buffer inputs;         /* of int64_t */
    Rows lineage;
    Rows losers, dead;    /* the values that have lost a use, and the ops that are left unused */
    IdMap kept;           /* the values that new ops use */
    int64_t first_new_op; /* of those that use them */
} Replacer;

/* Starts a batch, as match_batch_read() does. */
int replacer_read(Replacer *replacer, int64_t *rows, size_t count);

static inline const OldOp *replacer_old_op(const Replacer *replacer, size_t index) {
    return BUFFER_ITEMS(&replacer->old_ops, OldOp) + index;
}

/* Queues the replacement of that match's root. `inputs` has an id for each of the recipe's. */
int replacer_add_ops(Replacer *replacer, size_t index, const Recipe *recipe, const int64_t *inputs);
/* The same by a value, for an op with one result. */
int replacer_add_value(Replacer *replacer, size_t index, int64_t value);

/* Carries out the queue, which may erase any op that loses its last use. It must precede the next
 * batch, unless only values are queued. */
int replacer_flush(Replacer *replacer);

void replacer_free(Replacer *replacer);

#endif
