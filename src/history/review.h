/* Reading a step's old rows, when it ends, for what it did and what it may have broken. `tables`
 * is the set of tracked tables that it touched. */
#ifndef HISTORY_REVIEW_H
#define HISTORY_REVIEW_H

#include "history/command.h"

typedef enum Change { CREATED, ERASED, MODIFIED, MOVED, CHANGE_COUNT } Change;

/* More bits for a set of tracked tables, which say how its ops were touched. A step that only set
 * annotations, as a long foreach does thousands of times, has none, and is not verified. */
enum {
    SOME_ERASED = 1 << 28, /* an op is gone */
    SOME_PLACED = 1 << 29, /* an op is new, or has another name or place */
    RELINKED = 1 << 30,    /* an op has to do with a symbol, or has attributes to check */
    REARRANGED = SOME_ERASED | SOME_PLACED
};

/* Adds those to `tables`. */
int changes_classify(Command *command, unsigned *tables);

/* These make the temp tables. Call them outside a transaction. */
int changes_prepare(Ir *ir);
int suspects_prepare(Ir *ir);

/* Fills _changes, counts each kind of change, and updates _modified unless the step rewinds. */
int changes_record(Command *command, unsigned tables, int64_t counts[CHANGE_COUNT]);

/* Lists the ops, operands and blocks that the step may have broken, for ir/verify/verify.h to
 * check. The changes must have been recorded. */
int suspects_nominate(Command *command, unsigned tables);

#endif
