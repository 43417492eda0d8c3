/* What a rewrite reads for a batch of matches: their values, and the rows of the ops that are
 * likely to go. Any thread can read it that has a connection. */
#ifndef REWRITE_PATTERNS_OLD_OPS_H
#define REWRITE_PATTERNS_OLD_OPS_H

#include "rewrite/patterns/match_batch.h"

/* Zeroed, it is empty. */
typedef struct OldOps {
    MatchBatch batch;
    Buffer uses;       /* of int64_t: each feeder's position, its result, and its root */
    Buffer feeds_only; /* a bool for each op of the batch's `rows` */
} OldOps;

/* As match_batch_read(). */
int old_ops_read(OldOps *old, Db *db, const Pattern *pattern, const int64_t *rows, size_t count);
void old_ops_free(OldOps *old);

static inline const Leaf *old_root(const OldOps *old, size_t match) {
    return leaf_at(&old->batch.rows, match * old->batch.user_count);
}

/* One of the match's ops, from 1 to below the batch's `user_count`, if it is a feeder that only the
 * root uses; else NULL. */
static inline const Leaf *old_feeder(const OldOps *old, size_t match, size_t user) {
    size_t index = match * old->batch.user_count + user;
    return BUFFER_ITEMS(&old->feeds_only, bool)[index] ? leaf_at(&old->batch.rows, index) : NULL;
}

#endif
