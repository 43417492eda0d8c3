/* Looking into the text of a user's SQL, for what SQLite would get wrong without a word. */
#ifndef TRANSFORM_OPFILE_SQL_TEXT_H
#define TRANSFORM_OPFILE_SQL_TEXT_H

#include "ir/ir.h"

/* The end of the SQL comment, string or quoted name at `text`; `text` itself if there is none. */
const char *sql_skip_opaque(const char *text);

/* The end of what begins at `text`: one of those, a word, a :parameter or else a character. */
const char *sql_skip_token(const char *text);
/* Whether the token at `text` is the keyword, in any case. */
bool sql_token_is(const char *text, const char *keyword);

/* SQLite stops at a NUL, and takes all that follows a comment's CR for more of the comment. This
 * fails on either: in a file that begins at `place`, or else at `place` itself. */
int sql_refuse_hidden_text(Diagnostics *diagnostics, Place place, bool is_file, const char *text,
                           size_t length);

/* SQLite computes a SELECT's columns before it sorts, so `SELECT ir_erase(id) ... ORDER BY ...
 * LIMIT 1` can erase many ops and show one. This fails if a SELECT with a LIMIT has made more edits
 * than the `row_count` rows that it gave. Call it after the last row, and before ir_flush().
 */
int sql_check_limit(Ir *ir, sqlite3_stmt *statement, int64_t row_count, Place place);

#endif
