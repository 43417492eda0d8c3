/* Replacing and erasing ops that have no regions or successors, some hundreds at a time. If they
 * are many in all, the triggers stay off from one write to the next, so nothing else may edit the
 * IR until leaves_pause(). */
#ifndef IR_EDIT_LEAVES_H
#define IR_EDIT_LEAVES_H

#include "ir/edit/leaf_rows.h"

/* About so many are best written together: their pages then stay in the processor's cache from one
 * statement to the next. */
enum { LEAVES_IN_WRITE = 256 };

/* Start with leaves_open(), and end with leaves_close() even if that fails. */
typedef struct LeafEditor {
    /* Add the new ops to this. Nothing else may make any, until the editor is closed. A result that
     * has its id already takes the place of one that is erased in the same write. */
    Store store;
    bool is_large; /* set it if FEWEST_BULK_ROWS ops are expected */

    /* What has been written. */
    int64_t first_new_op;
    Buffer gone;         /* of int64_t: the ops that were erased */
    uint64_t checksum;   /* what it has added to that of the tables */
    bool has_erased_new; /* an op that it had made */
    bool is_only_writer; /* there has been no pause, which an op that has to do with a symbol makes
                            too */

    /* The rest is private. */
    bool is_bulk;
    int64_t last_written_op, last_written_value;
    int64_t last_kept_op, last_kept_value; /* the rows after these may have no old rows yet */
    Buffer going;                          /* of const Leaf *, for the next write */
    Batch old;
} LeafEditor;

int leaves_open(LeafEditor *editor, Ir *ir);
/* Queues an op, whose rows must be up to date and are borrowed until the write. */
void leaves_erase(LeafEditor *editor, const Leaf *op);
/* Takes out the ops that are queued, and puts in those of `store`. */
int leaves_write(LeafEditor *editor);
/* Lets other edits be made, until the next write. */
int leaves_pause(LeafEditor *editor);
/* Turns the triggers on again, and returns the final status. */
int leaves_close(LeafEditor *editor, int status);

#endif
