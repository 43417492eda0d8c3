#include "db/storage/vfs.h"

#include "db/storage/syncer.h"
#include "db/storage/write_queue.h"
#include "sql/db/storage/vfs.sql.h"

#include <stdio.h>
#include <string.h>

enum { SAVEPOINT_WINDOW = 1 << 22, BYTES_BEFORE_QUEUE = 4 << 20 };

/* What is added to a file of the system's, and lies after it in memory. */
typedef struct File {
    sqlite3_io_methods methods; /* first, as the file points to them */
    const sqlite3_io_methods *system;
    Vfs *vfs;
    Syncer syncer;
    /* A database has a queue only under an exclusive lock. After a failure of the queue, SQLite
     * can only let go of that, and then recovers from the journal as after a crash. */
    WriteQueue *queue;
    bool may_queue;
    sqlite3_int64 written; /* while it might have had one */
    /* Of a journal: the bytes from `start` to `end`, which it has not got yet. They are read like
     * the rest, so a rollback needs no room on the disk. */
    char *window;
    sqlite3_int64 capacity, start, end;
} File;

static File *file_of(sqlite3_file *handle) {
    return (File *)handle->pMethods;
}

static sqlite3_int64 lesser(sqlite3_int64 a, sqlite3_int64 b) {
    return a < b ? a : b;
}

/* The queue opens the file by its name, which may be another file's by now. */
static void open_queue(sqlite3_file *handle) {
    File *file = file_of(handle);
    int has_moved = false;
    file->may_queue = false;
    file->queue = write_queue_open(&file->syncer.origin, file->vfs);
    file->system->xFileControl(handle, SQLITE_FCNTL_HAS_MOVED, &has_moved);
    if (has_moved) {
        write_queue_close(file->queue);
        file->queue = NULL;
    }
}

static int drain(const File *file) {
    return file->queue ? write_queue_drain(file->queue) : SQLITE_OK;
}

static int file_write(sqlite3_file *handle, const void *bytes, int length, sqlite3_int64 offset) {
    File *file = file_of(handle);
    syncer_count(&file->syncer, length);
    if (file->may_queue && (file->written += length) > BYTES_BEFORE_QUEUE)
        open_queue(handle);
    if (file->queue)
        return write_queue_add(file->queue, bytes, length, offset);
    int code = file->system->xWrite(handle, bytes, length, offset);
    if (code != SQLITE_OK)
        vfs_note_failure(file->vfs, handle);
    return code;
}

static int file_read(sqlite3_file *handle, void *bytes, int length, sqlite3_int64 offset) {
    const File *file = file_of(handle);
    int code = file->queue ? write_queue_before_read(file->queue, length, offset) : SQLITE_OK;
    return code == SQLITE_OK ? file->system->xRead(handle, bytes, length, offset) : code;
}

/* After a failure the window is as it was. */
static int flush(sqlite3_file *handle) {
    File *file = file_of(handle);
    for (sqlite3_int64 at = file->start; at < file->end; at += LARGEST_WRITE) {
        int code = file_write(handle, file->window + (at - file->start),
                              (int)lesser(file->end - at, LARGEST_WRITE), at);
        if (code != SQLITE_OK)
            return code;
    }
    file->start = file->end = 0;
    return SQLITE_OK;
}

static int journal_write(sqlite3_file *handle, const void *bytes, int length,
                         sqlite3_int64 offset) {
    File *file = file_of(handle);
    if (offset < file->start || offset > file->end ||
        offset + length > file->start + file->capacity) {
        int code = flush(handle);
        if (code != SQLITE_OK)
            return code;
        file->start = file->end = offset;
    }
    memcpy(file->window + (offset - file->start), bytes, (size_t)length);
    if (file->end < offset + length)
        file->end = offset + length;
    if (file->syncer.origin.kind == SQLITE_OPEN_MAIN_JOURNAL && file->vfs->journaled < file->end)
        file->vfs->journaled = file->end;
    return SQLITE_OK;
}

static int journal_read(sqlite3_file *handle, void *bytes, int length, sqlite3_int64 offset) {
    const File *file = file_of(handle);
    int code = file_read(handle, bytes, length, offset);
    sqlite3_int64 first = offset > file->start ? offset : file->start;
    sqlite3_int64 end = lesser(offset + length, file->end);
    if (first < end)
        memcpy((char *)bytes + (first - offset), file->window + (first - file->start),
               (size_t)(end - first));
    return code == SQLITE_IOERR_SHORT_READ && offset + length <= file->end ? SQLITE_OK : code;
}

static int file_size(sqlite3_file *handle, sqlite3_int64 *size) {
    const File *file = file_of(handle);
    int code = drain(file);
    if (code == SQLITE_OK)
        code = file->system->xFileSize(handle, size);
    if (code == SQLITE_OK && *size < file->end)
        *size = file->end;
    return code;
}

/* Gives the system all that has been written. */
static int hand_over(sqlite3_file *handle) {
    int code = flush(handle);
    return code == SQLITE_OK ? drain(file_of(handle)) : code;
}

static int file_truncate(sqlite3_file *handle, sqlite3_int64 size) {
    int code = hand_over(handle);
    return code == SQLITE_OK ? file_of(handle)->system->xTruncate(handle, size) : code;
}

static int file_sync(sqlite3_file *handle, int flags) {
    File *file = file_of(handle);
    int code = hand_over(handle);
    if (code == SQLITE_OK)
        code = syncer_wait(&file->syncer);
    return code == SQLITE_OK ? file->system->xSync(handle, flags) : code;
}

static int file_lock(sqlite3_file *handle, int level) {
    File *file = file_of(handle);
    int code = file->system->xLock(handle, level);
    file->may_queue = code == SQLITE_OK && level == SQLITE_LOCK_EXCLUSIVE && !file->queue;
    return code;
}

/* A commit has drained the queue already. So if this fails to, the journal is still there to take
 * the whole change back. */
static int file_unlock(sqlite3_file *handle, int level) {
    File *file = file_of(handle);
    drain(file);
    write_queue_close(file->queue);
    file->queue = NULL;
    file->may_queue = false;
    file->written = 0;
    file->vfs->journaled = 0;
    return file->system->xUnlock(handle, level);
}

/* The window and the queue are dropped. SQLite changes no page of a stored database before it has
 * synced that page's record, so no recovery needs what is in them. */
static int file_close(sqlite3_file *handle) {
    File *file = file_of(handle);
    write_queue_close(file->queue);
    syncer_close(&file->syncer);
    sqlite3_free(file->window);
    handle->pMethods = file->system;
    return file->system->xClose(handle);
}

static void take_over(sqlite3_file *handle, File *file) {
    file->system = handle->pMethods;
    file->methods = *file->system;
    if (file->methods.iVersion > 2)
        file->methods.iVersion = 2; /* a mapping into memory would not see the queue */
    file->methods.xRead = file->window ? journal_read : file_read;
    file->methods.xWrite = file->window ? journal_write : file_write;
    file->methods.xFileSize = file_size;
    file->methods.xTruncate = file_truncate;
    file->methods.xSync = file_sync;
    file->methods.xLock = file_lock;
    file->methods.xUnlock = file_unlock;
    file->methods.xClose = file_close;
    handle->pMethods = &file->methods;
}

static size_t offset_of_file(const sqlite3_vfs *system) {
    return ((size_t)system->szOsFile + _Alignof(File) - 1) / _Alignof(File) * _Alignof(File);
}

static int vfs_open(sqlite3_vfs *vfs, const char *path, sqlite3_file *handle, int flags,
                    int *granted) {
    sqlite3_vfs *system = ((Vfs *)vfs)->system;
    int kind = flags & (SQLITE_OPEN_MAIN_DB | SQLITE_OPEN_MAIN_JOURNAL | SQLITE_OPEN_SUBJOURNAL);
    if (!kind)
        return system->xOpen(system, path, handle, flags, granted);
    File *file = (File *)((char *)handle + offset_of_file(system));
    *file = (File){.vfs = (Vfs *)vfs,
                   .syncer.origin = {system, path, kind},
                   .may_queue = kind == SQLITE_OPEN_MAIN_JOURNAL};
    if (kind != SQLITE_OPEN_MAIN_DB) {
        file->capacity = kind == SQLITE_OPEN_SUBJOURNAL ? SAVEPOINT_WINDOW : LARGEST_WRITE;
        file->window = sqlite3_malloc((int)file->capacity);
        if (!file->window) {
            handle->pMethods = NULL;
            return SQLITE_NOMEM;
        }
    }
    int code = system->xOpen(system, path, handle, flags, granted);
    if (code == SQLITE_OK)
        take_over(handle, file);
    else
        sqlite3_free(file->window);
    return code;
}

int vfs_register(Vfs *vfs) {
    vfs->system = sqlite3_vfs_find(NULL);
    if (!vfs->system)
        return SQLITE_NOMEM;
    snprintf(vfs->name, sizeof vfs->name, "irdb-%p", (void *)vfs);
    vfs->base = *vfs->system;
    vfs->base.zName = vfs->name;
    vfs->base.szOsFile = (int)(offset_of_file(vfs->system) + sizeof(File));
    vfs->base.xOpen = vfs_open;
    return sqlite3_vfs_register(&vfs->base, 0);
}

void vfs_unregister(Vfs *vfs) {
    if (vfs->system)
        sqlite3_vfs_unregister(&vfs->base);
}

void vfs_note_failure(Vfs *vfs, sqlite3_file *file) {
    vfs->needs_recovery = true;
    file->pMethods->xFileControl(file, SQLITE_FCNTL_LAST_ERRNO, &vfs->write_errno);
}

void vfs_recover(Vfs *vfs, sqlite3 *connection) {
    if (!vfs || !vfs->needs_recovery)
        return;
    vfs->needs_recovery = false;
    /* If this fails, it is left to the next connection. */
    sqlite3_exec(connection, SQL_RECOVER.text, NULL, NULL, NULL);
    sqlite3_exec(connection, SQL_END_RECOVERY.text, NULL, NULL, NULL);
}
