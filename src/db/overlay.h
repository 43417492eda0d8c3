/* A private, writable copy of a database that costs only the pages written to it. It is an SQLite
 * VFS: reads fall through to the original, and writes stay in memory. */
#ifndef DB_OVERLAY_H
#define DB_OVERLAY_H

#include "db/db.h"

/* Lays an overlay on the state that `original` is reading. Until overlay_close() it holds a read
 * lock of its own on the file, so writers wait, and `original` may go away. A database that is not
 * all in one file (temporary, in WAL mode, or itself an overlay) is copied instead.
 * overlay_close() must follow, even after a failure. */
int overlay_open(Db *original, Diagnostics *diagnostics, Overlay **result);

/* The VFS in which any path opens the copy, for one connection. */
const char *overlay_vfs(const Overlay *overlay);

/* Call it once that connection is closed. It takes NULL too. */
void overlay_close(Overlay *overlay);

#endif
