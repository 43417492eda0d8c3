/* What a rewrite reads for a batch of matches: their values, and the rows of the ops that are
 * likely to go. Any thread can read it that has a connection. */
#ifndef REWRITE_PATTERNS_OLD_OPS_H
#define REWRITE_PATTERNS_OLD_OPS_H

#include "ir/edit/leaf_rows.h"
#include "rewrite/patterns/match_batch.h"

/* Zeroed, it is empty. */
typedef struct OldOps {
    MatchBatch batch;
    size_t stride; /* the ops of each match: its root, and then its `feeders` */
    Buffer ids;    /* of int64_t: those ops */
    LeafRows rows;
    Buffer uses, is_shared; /* of a feeder's result and the root; and a bool for each op */
} OldOps;

/* As match_batch_read(). */
int old_ops_read(OldOps *old, Db *db, const Pattern *pattern, const int64_t *rows, size_t count);
void old_ops_free(OldOps *old);

static inline const Leaf *old_root(const OldOps *old, size_t match) {
    return leaf_at(&old->rows, match * old->stride);
}

/* The feeders are the operands of the root that the pattern spells as ops, and that are dead once
 * their one result is unused. This gives one of them, from 1, if only the root uses it; else NULL.
 */
static inline const Leaf *old_feeder(const OldOps *old, size_t match, size_t feeder) {
    size_t index = match * old->stride + feeder;
    return BUFFER_ITEMS(&old->is_shared, bool)[index] ? NULL : leaf_at(&old->rows, index);
}

#endif
