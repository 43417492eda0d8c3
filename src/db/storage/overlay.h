/* A private, writable copy of a database that costs only the pages written to it. It is an SQLite
 * VFS: reads fall through to the original, and writes stay in memory. */
#ifndef DB_OVERLAY_H
#define DB_OVERLAY_H

#include "db/db.h"

/* How the file is kept from changing under an overlay. */
typedef enum OverlayLock {
    /* It has a read lock of its own until it is closed or unlocked, so writers wait, and the
     * original's connection may go away. */
    OVERLAY_HOLDS_LOCK,
    /* It may be used only while the original's connection is reading, and sees the same
     * db_data_version() as now. */
    OVERLAY_SHARES_LOCK
} OverlayLock;

/* Lays an overlay on the state that `original` is reading. A database that is not all in one file
 * (temporary, or in WAL mode) is copied instead. overlay_close() must follow, even after a
 * failure. */
int overlay_open(Db *original, Diagnostics *diagnostics, OverlayLock lock, Overlay **result);

/* Opens the one connection to the copy, as db_open() does; `path` is for messages. Even if this
 * fails, the overlay then belongs to `db`, and is closed with it. */
int overlay_connect(Overlay *overlay, Db *db, Diagnostics *diagnostics, const char *path);

/* Lets writers in, until overlay_lock() or the next read. The copy's connection must be idle. */
void overlay_unlock(Overlay *overlay);
/* Takes the lock again. If the file has changed meanwhile, the copy can't be read any more, and
 * *changed_file is that file's path, valid until the overlay is closed; otherwise it is NULL. */
int overlay_lock(Overlay *overlay, const char **changed_file);

/* Takes NULL too. */
void overlay_close(Overlay *overlay);

#endif
