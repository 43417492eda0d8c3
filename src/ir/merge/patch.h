/* The rows that one or more revisions change, written a table at a time. ir_merge() is the short
 * way to use it. The long way has the writing done while the caller reads the next version:
 *
 *     Patch patch = {.ir = ir, .is_whole_step = true};
 *     patch_add(&patch, &revision);   for each revision
 *     patch_start(&patch, module);
 *     ...
 *     status = patch_end(&patch, status);
 */
#ifndef IR_MERGE_PATCH_H
#define IR_MERGE_PATCH_H

#include "db/rows.h"
#include "db/storage/background_write.h"
#include "ir/merge/merge.h"
#include "ir/merge/module_screen.h"

/* In the order of their names. */
typedef enum OpChange { OP_CREATED, OP_ERASED, OP_MODIFIED, OP_MOVED, OP_CHANGE_COUNT } OpChange;

/* sql/ir/merge/patch.sql shows the columns of each. */
typedef enum PatchList {
    NEW_OPS, /* the first four have ids */
    NEW_VALUES,
    NEW_REGIONS,
    NEW_BLOCKS,
    NEW_USES,
    NEW_SUCCESSORS,
    NEW_SYMBOLS,
    LINEAGE,
    OLD_OPS, /* all that are placed anew or gone */
    OLD_BLOCKS,
    RELABELLED_OPS,
    REHOUSED_OPS,
    REPARENTED_OPS,
    REORDERED_OPS,
    MOVED_BLOCKS,
    MOVED_SYMBOLS,
    RETARGETED_USES,
    GONE_OPS,
    GONE_VALUES,
    GONE_REGIONS,
    GONE_BLOCKS,
    GONE_USERS,
    GONE_BRANCHES,
    GONE_SYMBOLS,
    CHANGES,
    MODIFIED_OPS,
    PATCH_LIST_COUNT
} PatchList;

/* Set the first two in a zeroed one, which must not move. patch_end() must follow. */
typedef struct Patch {
    Ir *ir;
    /* Nothing else writes the IR in this step, and the revisions are of a unit's root or of ops
     * directly in it. The patch then records what happened to each op and nominates the suspects,
     * which costs far less with the trees at hand than from the step's old rows. */
    bool is_whole_step;
    int64_t counts[OP_CHANGE_COUNT];

    /* The rest is private. */
    Rows lists[PATCH_LIST_COUNT];
    int64_t last_ids[NEW_USES];
    bool has_last_ids, is_bulk, is_started;
    BackgroundWrites writes;
    Doubted doubted;
} Patch;

/* Does what ir_merge() does, but leaves most rows to be written. No op may be in two revisions. */
int patch_add(Patch *patch, Revision *revision);

/* Writes the rows, on another thread if they are many, and screens `module`, which holds all the
 * new versions and must outlive the patch. Until patch_end() the triggers may be off, and the
 * connection is to be used only as db/storage/background_write.h allows. */
int patch_start(Patch *patch, const Op *module);

/* Waits for the writes, frees all but `counts`, and returns the final status. */
int patch_end(Patch *patch, int status);

/* For merge.c. */
int patch_read_last_ids(Patch *patch);
void patch_note(Patch *patch, int64_t op, OpChange change);
/* Writes what is listed so far, here and now. */
int patch_write(Patch *patch);

#endif
