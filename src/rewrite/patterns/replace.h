/* Replacing a batch of ops by new ones, and erasing what that leaves unused. The outermost new op
 * takes over the results of the old one, so their users are not touched, and the new ops share out
 * its labels, so no room has to be looked for. */
#ifndef REWRITE_PATTERNS_REPLACE_H
#define REWRITE_PATTERNS_REPLACE_H

#include "history/command.h"
#include "rewrite/patterns/old_ops.h"
#include "rewrite/patterns/result.h"
#include "rewrite/patterns/sweep.h"

/* Start with replacer_open(), and end with replacer_close() even if that fails. In between it must
 * not move, and nothing else may edit the IR. */
typedef struct Replacer {
    const Pattern *pattern;
    Ir *ir;
    LeafEditor editor;
    Sweep sweep;
    const OldOps *old; /* the batch, which the caller sets */
    /* How many flushes may have changed what was read for the matches that they did not have. */
    int64_t disturbances;

    Buffer queue, cramped;    /* of Replacement */
    Buffer inputs;            /* of int64_t */
    Buffer lineage, replaced; /* of int64_t, in pairs */

    Buffer doubted;       /* of int64_t: the new ops that the verifier has to see */
    bool may_end_block;   /* an op that is new or replaced may be a terminator */
    bool may_match_again; /* what it has put in may be part of a match */
} Replacer;

int replacer_open(Replacer *replacer, const Pattern *pattern);

/* Queues the replacement of that match's root. `inputs` has an id for each of the recipe's. */
int replacer_add_ops(Replacer *replacer, size_t index, Recipe *recipe, const int64_t *inputs);
/* The same by a value, for an op with one result. */
int replacer_add_value(Replacer *replacer, size_t index, int64_t value);

/* Carries out the queue, which may erase any op that loses its last use. It must precede the next
 * batch, unless only values are queued. */
int replacer_flush(Replacer *replacer, bool ends_round);

/* Returns the final status. If it can, it tells the open step what it did, which spares reviewing
 * each op. */
int replacer_close(Replacer *replacer, Command *command, int status);

#endif
