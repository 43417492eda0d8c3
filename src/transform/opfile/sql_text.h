/* Looking into the text of a user's SQL, for what SQLite would get wrong without a word. */
#ifndef TRANSFORM_OPFILE_SQL_TEXT_H
#define TRANSFORM_OPFILE_SQL_TEXT_H

#include "db/text/sql_tokens.h"
#include "ir/ir.h"

/* SQLite computes a SELECT's columns before it sorts, so `SELECT ir_erase(id) ... ORDER BY ...
 * LIMIT 1` can erase many ops and show one. This fails if a SELECT with a LIMIT has made more edits
 * than the `row_count` rows that it gave. Call it after the last row, and before ir_flush().
 */
int sql_check_limit(Ir *ir, sqlite3_stmt *statement, int64_t row_count, Place place);

#endif
