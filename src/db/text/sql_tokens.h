/* Stepping through the text of a user's SQL. */
#ifndef DB_SQL_TOKENS_H
#define DB_SQL_TOKENS_H

#include "base/diagnostics.h"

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

#endif
