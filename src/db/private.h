/* What the files of this folder share. */
#ifndef DB_PRIVATE_H
#define DB_PRIVATE_H

#include "db/db.h"

void statements_free(Db *db);

/* db_open(), for a connection that only reads, and fails at once if the file is locked. */
int db_open_impatiently(Db *db, Diagnostics *diagnostics, const char *path);

/* The authorizer, whose context is the Db. */
int authorize(void *context, int action, const char *first, const char *second,
              const char *database, const char *trigger);

/* Fills Db.stored_names, once. */
int db_learn_stored_names(Db *db);

/* Prepare and step with the given access in force, and return SQLite's result code. */
int prepare_as(Db *db, Access access, const char *text, sqlite3_stmt **statement,
               const char **tail);
int step_as(Db *db, Access access, sqlite3_stmt *statement);

/* time_limit.c: step_as(), counted against the connection's TimeLimit. */
int step_timed(Db *db, Access access, sqlite3_stmt *statement);
bool is_overdue(const Db *db);

#endif
