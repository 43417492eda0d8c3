/* Reading a step's old rows, when it ends, for what it did and what it may have broken. `tables`
 * is the set of tracked tables that it touched. */
#ifndef HISTORY_REVIEW_H
#define HISTORY_REVIEW_H

#include "history/command.h"

typedef enum Change { CREATED, ERASED, MODIFIED, MOVED, CHANGE_COUNT } Change;

/* These stand beside the tracked tables, to say how ops were touched. A step that only set plain
 * attributes, as a long foreach does thousands of times, has none, and can break no rule. */
enum {
    DEPARTED = 1 << 28, /* an op is gone */
    ARRIVED = 1 << 29,  /* an op is new, or has another name or place */
    RELINKED = 1 << 30, /* an op defines or refers to a symbol */
    REARRANGED = DEPARTED | ARRIVED
};

/* Adds those to `tables`. */
int changes_classify(Command *command, unsigned *tables);

/* These make the temp tables. Call them outside a transaction. */
int changes_prepare(Ir *ir);
int suspects_prepare(Ir *ir);

/* Fills _changes, counts each kind of change, and updates _modified unless the step rewinds. */
int changes_record(Command *command, unsigned tables, int64_t counts[CHANGE_COUNT]);

/* Nominates suspects for ir/verify/verify.h, once the changes are recorded. */
int suspects_nominate(Command *command, unsigned tables);

#endif
