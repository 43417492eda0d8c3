/* The system's VFS, made to wait less for the disk. It buffers what is written to journals: SQLite
 * makes three writes for each page of a rollback journal, and writes the journal of its savepoints
 * over and over. And other threads write a large change (db/storage/write_queue.h), and sync it
 * ahead of its commit (db/storage/syncer.h). */
#ifndef DB_VFS_H
#define DB_VFS_H

#include <sqlite3.h>
#include <stdbool.h>

typedef struct Vfs {
    sqlite3_vfs base; /* first, as SQLite hands it back */
    sqlite3_vfs *system;
    char name[32];
    sqlite3_int64 journaled; /* about how many bytes of the file the transaction has changed */
    int write_errno;     /* of the last write that failed, which SQLite forgets as it rolls back */
    bool needs_recovery; /* a write has failed since vfs_recover() */
} Vfs;

/* Registers it as `name`, and returns SQLite's result code. It must not move afterwards. */
int vfs_register(Vfs *vfs);
/* Takes a zeroed one too. */
void vfs_unregister(Vfs *vfs);

/* Tells it that a write to that handle has failed. */
void vfs_note_failure(Vfs *vfs, sqlite3_file *file);

/* After a write has failed, a rollback may leave its work to the next reader of the file.
 * This is that reader, so that no journal stays behind. `vfs` may be NULL. */
void vfs_recover(Vfs *vfs, sqlite3 *connection);

#endif
