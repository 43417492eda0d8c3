/* The routines behind transform.apply_cse, apply_dce and apply_licm, and what they share. */
#ifndef REWRITE_REWRITES_H
#define REWRITE_REWRITES_H

#include "transform/opfile/routines.h"

Routine eliminate_common_subexpressions, eliminate_dead_code, hoist_loop_invariants;

/* Fails if the script is embedded in the payload, and this op is inside one of its targets. */
Routine refuse_own_script;

/* An op of a handle. */
typedef struct Target {
    int64_t id, pre, post;
    size_t position;
} Target;

/* Appends the ops of the call's first operand, as Target, in the handle's order. */
int targets_read(RoutineCall *call, Buffer *targets);
/* Puts them in text order, so that each is followed by those in it. */
void targets_sort(Buffer *targets);
/* In sorted targets: how many from `first` on are that one or in it. */
size_t targets_nest(const Buffer *targets, size_t first);

#endif
