/* CSE, DCE and LICM, and the list of target ops that they share. */
#ifndef REWRITE_REWRITES_H
#define REWRITE_REWRITES_H

#include "ir/ir.h"

/* Rewrites what is inside each of the ops, which may repeat or be nested in one
 * another. It needs an open step, and leaves its last edits queued for ir_flush(). */
typedef int Rewrite(Ir *ir, const int64_t *ops, size_t count);

Rewrite eliminate_common_subexpressions, eliminate_dead_code;
/* Passes over the ops that are not loops. */
Rewrite hoist_loop_invariants;

/* An op that a rewrite was given, with its extent in the text. */
typedef struct Target {
    int64_t id, pre, post;
    size_t position; /* in the list given */
} Target;

/* Appends a Target for each op, in order. It widens the cache too, for the rewrite that follows. */
int targets_read(Ir *ir, const int64_t *ops, size_t count, Buffer *targets);
/* Puts them in text order, so that each is followed by those in it. */
void targets_sort(Buffer *targets);
/* In sorted targets: how many from `first` on are that one or in it. */
size_t targets_nest(const Buffer *targets, size_t first);
/* Appends those of the sorted targets that are in no other. */
int targets_outermost(const Buffer *targets, Buffer *outermost);

#endif
