/* SQLite computes a SELECT's columns before it sorts, so `SELECT ir_erase(id) ... ORDER BY ...
 * LIMIT 1` can erase many ops and show one. */
#ifndef TRANSFORM_SQL_LIMIT_H
#define TRANSFORM_SQL_LIMIT_H

#include "ir/ir.h"

/* Fails if a SELECT with a LIMIT has made more edits than the `row_count` rows that it gave. Call
 * it after the last row, and before ir_flush(). */
int sql_check_limit(Ir *ir, sqlite3_stmt *statement, int64_t row_count, Place place);

#endif
