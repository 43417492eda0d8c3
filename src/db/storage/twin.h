/* A second handle on an open file, for another thread to use. It is SQLite's, as closing any other
 * would drop the file's locks. */
#ifndef DB_TWIN_H
#define DB_TWIN_H

#include <sqlite3.h>

/* How the first handle was opened. */
typedef struct FileOrigin {
    sqlite3_vfs *vfs;
    const char *path; /* NULL for a temporary file, which can have no twin */
    int kind;         /* the file's SQLITE_OPEN_ type */
} FileOrigin;

/* `access` is SQLITE_OPEN_READONLY or SQLITE_OPEN_READWRITE. NULL if it can't be had. */
sqlite3_file *twin_open(const FileOrigin *origin, int access);
/* Takes NULL too. */
void twin_close(sqlite3_file *twin);

#endif
