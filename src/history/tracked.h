/* The tables whose old rows are kept. To track another, give it an _old_ table in
 * schema/tables/history.sql, a bit here, and its name in tracked.c. */
#ifndef HISTORY_TRACKED_H
#define HISTORY_TRACKED_H

#include "ir/ir.h"

/* Sets of tracked tables, as bits. */
enum {
    TRACKED_OPS = 1 << 0,
    TRACKED_VALUES = 1 << 1,
    TRACKED_USES = 1 << 2,
    TRACKED_REGIONS = 1 << 3,
    TRACKED_BLOCKS = 1 << 4,
    TRACKED_SUCCESSORS = 1 << 5,
    TRACKED_SYMBOLS = 1 << 6,
    TRACKED_UNITS = 1 << 7,
    TRACKED_IR = (1 << 8) - 1,
    TRACKED_IN_DELTA = TRACKED_OPS | TRACKED_VALUES | TRACKED_USES,
    TRACKED_PARTS =
        TRACKED_VALUES | TRACKED_USES | TRACKED_REGIONS | TRACKED_BLOCKS | TRACKED_SUCCESSORS,
    TRACKED_TOLERATED = 1 << 8,
    TRACKED_MODIFIED = 1 << 9,
    TRACKED_HANDLES = 1 << 10
};

enum { TRACKED_TABLE_COUNT = 11 };

/* The SQL that makes the triggers of one of the tables. */
int tracked_triggers(Ir *ir, size_t table, const char **script);

/* The tables in which `step` has touched a row. */
int tracked_touched(Ir *ir, int64_t step, unsigned *tables);

/* Takes the tables from their state after step `from` back to their state after step `to`, at a
 * cost that follows the rows touched in between. Inside a step, `from` is the step before it, and
 * the triggers record the change like any other. */
int tracked_rewind(Ir *ir, int64_t from, int64_t to);

/* The same, as all that a step writes, for steps with no import. If it can do so without reading
 * the tables again, it sets *is_summed, and *checksum to what it added through those of
 * TRACKED_IN_DELTA. */
int tracked_rewind_and_sum(Ir *ir, int64_t from, int64_t to, bool *is_summed, uint64_t *checksum);

/* Deletes the old rows of the steps after `step`. It is for a private copy. */
int tracked_forget_after(Ir *ir, int64_t step);

/* A checksum is the sum of a hash of each row. The first reads every table; the second gives what
 * `step` has added to it through `tables`, if the tables are in the state that the step left. */
int tracked_checksum(Ir *ir, uint64_t *checksum);
int tracked_checksum_change(Ir *ir, int64_t step, unsigned tables, uint64_t *change);

#endif
