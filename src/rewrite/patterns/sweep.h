/* Erasing the ops that a rewrite leaves unused. */
#ifndef REWRITE_PATTERNS_SWEEP_H
#define REWRITE_PATTERNS_SWEEP_H

#include "ir/edit/leaves.h"
#include "rewrite/patterns/pattern.h"

/* Set the first two in a zeroed one, and end with sweep_free(). The lists are of int64_t. */
typedef struct Sweep {
    const Pattern *pattern;
    LeafEditor *editor;
    Buffer losers;        /* the values that have lost a use */
    IdMap kept;           /* some that have gained one... */
    int64_t first_new_op; /* ...from this op or a later one */
    IdMap erased;         /* the results of the ops that are queued to go */
    /* Unused results of ops of the root's name. A later match of the round may replace those. */
    Buffer postponed;
    bool ends_round;

    /* One wave: the dead ops that go to the editor, the rest that may be dead, and those of them
     * that are. */
    Buffer leaves, unsure, others;
    LeafRows rows;
} Sweep;

/* Notes that a new op is to use the value. */
static inline int sweep_keep(Sweep *sweep, int64_t value) {
    return idmap_put_id(&sweep->kept, value, true);
}

/* Notes that the op is to go. */
void sweep_lose_operands(Sweep *sweep, const Leaf *op);

/* For a plain producer whose users are all to go. Unless a new op is to use it, this queues it in
 * the editor with them, which takes less time than a second write. */
int sweep_erase(Sweep *sweep, const Leaf *op);

/* Once those edits are made: erases the ops that have lost their last use, unless they may have a
 * lasting effect, and then their producers likewise. Those of the root's name wait until it
 * `ends_round`. */
int sweep_run(Sweep *sweep, bool ends_round);

void sweep_free(Sweep *sweep);

#endif
