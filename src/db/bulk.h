/* Large writes with the triggers off. A trigger costs up to as much as the write of its row, and
 * keeps SQLite from making one pass; but turning triggers off has every statement prepared again.
 * So a write of many rows first does the triggers' work itself, a table at a time, and a small one
 * leaves that to them. The tables end the same either way. */
#ifndef DB_BULK_H
#define DB_BULK_H

#include "db/db.h"

enum { FEWEST_BULK_ROWS = 2048 };

/* If a write of `rows` rows gains by it, runs `as_triggers`, turns the triggers off and sets
 * *is_bulk. It does not when they are off already, or when a statement is running. */
int bulk_begin(Db *db, size_t rows, const Sql *as_triggers, Args args, bool *is_bulk);
/* The same for a write in several parts. If *is_bulk, the caller does the triggers' work for each,
 * and that of the triggers which those would fire. */
int bulk_begin_parts(Db *db, size_t rows, bool *is_bulk);
/* Must follow either, with the status of the write, and returns the final status. */
int bulk_end(Db *db, bool is_bulk, int status);

/* Runs `write` between bulk_begin() and bulk_end(), with the same arguments. */
int bulk_run(Db *db, size_t rows, const Sql *as_triggers, const Sql *write, Args args);

#endif
