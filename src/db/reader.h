/* A second connection to a database's file, with which another thread can read what is committed.
 * It never waits: once the first connection has begun to write to the file itself, its reads fail.
 */
#ifndef DB_READER_H
#define DB_READER_H

#include "db/db.h"

/* `db` must hold a lock, so that nobody else commits. This fails if the database has no file of its
 * own, or its path now leads to another, or it is in WAL mode, where a lock does not ensure that.
 * db_close() must follow, even after a failure. */
int db_open_reader(Db *reader, Diagnostics *diagnostics, const Db *db);

#endif
