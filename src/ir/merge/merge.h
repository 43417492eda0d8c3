/* Taking a new version of an op into the tables, so that a step records only what changed:
 *
 *     Revision revision = {.before = loaded, .after = parsed};
 *     int status = revision_match(&revision);
 *     if (status == IRDB_OK)
 *         status = ir_merge(ir, &revision);
 *     revision_free(&revision);
 *
 * An op that survives keeps its id. One that is only derived from another is new, and has that one
 * as its origin. */
#ifndef IR_MERGE_MERGE_H
#define IR_MERGE_MERGE_H

#include "ir/ir.h"

/* A hint that an op of `after` is the op `origin` of `before`, or else derives from it. */
typedef struct OpHint {
    Op *op;
    int64_t origin;
    bool is_own; /* it may be `origin` itself, whose location is not just fused into its own */
} OpHint;

typedef struct Revision {
    Op *before; /* from ir_load() */
    Op *after;  /* of the same Context, with no ids; it uses no value from outside itself */

    /* What is known of where the parts of `after` came from. Both may be empty. */
    Buffer hints;         /* of OpHint */
    IdMap argument_hints; /* a value id of `before`, by the address of a block argument */

    /* Locations mean the same in both versions, so they can pair ops that have no hint. */
    bool compares_locations;
    /* Survivors keep their locations, as those of `after` say nothing about them. */
    bool keeps_locations;
    /* If set, a merge copies the names of values here, so that `after` needs neither its text nor
     * `before`, and can be the `before` of the next revision. */
    Arena *names;

    /* What could not be told for sure, in ops. */
    int guessed_pairs;   /* taken to survive on little evidence */
    int unclear_origins; /* new, with several ops that they may have come from */
    int changed_forms;   /* held as written in only one version, so that they cannot be compared */
} Revision;

/* Decides what survives, from the hints and the structure, and gives those ops, values, blocks and
 * regions of `after` their ids. The two roots are always the same op. It reads no table. */
int revision_match(Revision *revision);

/* After revision_match(), for versions that were printed in different ways: where a survivor's
 * attribute, type or location is only spelt differently or is elided, it gets the old one.
 * `text_name` is the file that `after` was parsed from. */
int revision_keep_spellings(Context *context, Revision *revision, const char *text_name);

/* A hash of a type's or an attribute's text that aliases and `distinct` numbers do not change. */
uint64_t spelling_hash(const char *text);

/* Inside a step: changes the rows that differ, and sets the ids that `after` still lacks. The hints
 * of new ops become their lineage. Surviving values keep their names, and new ones have none,
 * except those of ops held as written. */
int ir_merge(Ir *ir, Revision *revision);

void revision_free(Revision *revision);

/* The parts of a tree that has ids, by id. */
typedef struct TreeIndex {
    IdMap ops, values, blocks;
} TreeIndex;

int tree_index(Op *root, TreeIndex *index);
void tree_index_free(TreeIndex *index);

#endif
