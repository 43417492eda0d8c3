/* Working out, when a step ends, what it did and what it may have broken. `tables` is the set of
 * tracked tables that it touched. */
#ifndef HISTORY_REVIEW_H
#define HISTORY_REVIEW_H

#include "history/command.h"
#include "history/delta.h"

typedef enum Change { CREATED, ERASED, MODIFIED, MOVED, CHANGE_COUNT } Change;

/* Completes the delta's modified and moved ops, fills _changes, counts each kind of change, and
 * updates _modified unless the step rewinds. */
int changes_record(Delta *delta, unsigned tables, int64_t counts[CHANGE_COUNT]);

/* Lists the ops, operands and blocks that the step may have broken, for ir/verify/verify.h to
 * check. The changes must have been recorded. */
int suspects_nominate(const Delta *delta, unsigned tables);
/* The part of that which is left when the writer has nominated its own: the limit on nesting, and
 * symbols. */
int suspects_complete(const Delta *delta, unsigned tables);

#endif
