/* A second connection to a database's file, with which another thread can read what is committed.
 * It never waits: once the first connection has begun to write to the file itself, its reads fail.
 */
#ifndef DB_READER_H
#define DB_READER_H

#include "db/db.h"

/* It reports nothing. */
typedef struct FileReader {
    Db db;
    Diagnostics silence;
} FileReader;

/* Fails if the database has no file of its own, or its path now leads to another. The FileReader
 * must not move, and db_close() must follow, even after a failure. */
int file_reader_open(FileReader *reader, const Db *db);

#endif
