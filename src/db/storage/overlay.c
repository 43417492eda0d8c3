#include "db/storage/overlay.h"

#include "sql/db/storage/overlay.sql.h"

#include <stdio.h>
#include <stdlib.h>

/* Writes are kept in chunks of this size, whatever the size of the database's pages. */
enum { CHUNK_SIZE = 4096 };

/* The two bytes of a database's header that are 2 in WAL mode, and otherwise 1. */
enum { HEADER_VERSIONS = 18 };

static const char NAME_PREFIX[] = "irdb-overlay-";

struct Overlay {
    sqlite3_vfs vfs; /* first, as SQLite hands it back */
    sqlite3_vfs *system;
    char name[sizeof NAME_PREFIX + 24];

    /* The original is in one of these. */
    sqlite3_file *file; /* belongs to the connection that keeps it locked */
    unsigned char *image;
    const char *path;      /* of `file` */
    Db holder;             /* that connection, with OVERLAY_HOLDS_LOCK */
    unsigned data_version; /* of the holder, when the copy was made */
    bool is_unlocked;
    sqlite3_int64 original_size; /* how much of it still shows through */

    sqlite3_int64 size;
    IdMap chunks; /* by their number, from 1 */
    Arena arena;
};

typedef struct OverlayFile {
    sqlite3_file base;
    Overlay *overlay;
} OverlayFile;

static Overlay *overlay_of(sqlite3_file *file) {
    return ((OverlayFile *)file)->overlay;
}

static int smaller(int length, sqlite3_int64 limit) {
    return limit < length ? (int)(limit < 0 ? 0 : limit) : length;
}

/* What lies past the original's end reads as zeros. */
static int read_original(Overlay *overlay, char *bytes, int length, sqlite3_int64 offset) {
    int available = smaller(length, overlay->original_size - offset);
    memset(bytes + available, 0, (size_t)(length - available));
    if (!available)
        return SQLITE_OK;
    const char *changed_file = NULL;
    if (overlay_lock(overlay, &changed_file) != IRDB_OK || changed_file)
        return SQLITE_IOERR_RDLOCK;
    if (overlay->file)
        return overlay->file->pMethods->xRead(overlay->file, bytes, available, offset);
    memcpy(bytes, overlay->image + offset, (size_t)available);
    return SQLITE_OK;
}

static int file_read(sqlite3_file *file, void *bytes, int length, sqlite3_int64 offset) {
    Overlay *overlay = overlay_of(file);
    for (int done = 0, part = 0; done < length; done += part) {
        sqlite3_int64 at = offset + done;
        part = smaller(length - done, CHUNK_SIZE - at % CHUNK_SIZE);
        const char *chunk = idmap_get(&overlay->chunks, at / CHUNK_SIZE + 1);
        if (chunk) {
            memcpy((char *)bytes + done, chunk + at % CHUNK_SIZE, (size_t)part);
            continue;
        }
        int code = read_original(overlay, (char *)bytes + done, part, at);
        if (code != SQLITE_OK)
            return code;
    }
    return offset + length > overlay->size ? SQLITE_IOERR_SHORT_READ : SQLITE_OK;
}

static int own_chunk(Overlay *overlay, sqlite3_int64 index, bool is_overwritten, char **chunk) {
    *chunk = idmap_get(&overlay->chunks, index + 1);
    if (*chunk)
        return SQLITE_OK;
    *chunk = arena_alloc(&overlay->arena, CHUNK_SIZE);
    if (!*chunk || idmap_put(&overlay->chunks, index + 1, *chunk) != IRDB_OK)
        return SQLITE_IOERR_NOMEM;
    return is_overwritten ? SQLITE_OK
                          : read_original(overlay, *chunk, CHUNK_SIZE, index * CHUNK_SIZE);
}

static int file_write(sqlite3_file *file, const void *bytes, int length, sqlite3_int64 offset) {
    Overlay *overlay = overlay_of(file);
    for (int done = 0, part = 0; done < length; done += part) {
        sqlite3_int64 at = offset + done;
        part = smaller(length - done, CHUNK_SIZE - at % CHUNK_SIZE);
        char *chunk = NULL;
        int code = own_chunk(overlay, at / CHUNK_SIZE, part == CHUNK_SIZE, &chunk);
        if (code != SQLITE_OK)
            return code;
        memcpy(chunk + at % CHUNK_SIZE, (const char *)bytes + done, (size_t)part);
    }
    if (overlay->size < offset + length)
        overlay->size = offset + length;
    return SQLITE_OK;
}

static int file_truncate(sqlite3_file *file, sqlite3_int64 size) {
    Overlay *overlay = overlay_of(file);
    overlay->size = size;
    if (overlay->original_size > size)
        overlay->original_size = size;
    return SQLITE_OK;
}

static int file_size(sqlite3_file *file, sqlite3_int64 *size) {
    *size = overlay_of(file)->size;
    return SQLITE_OK;
}

/* For closing, and for the device's characteristics, of which it has none. */
static int file_nothing(sqlite3_file *file) {
    (void)file;
    return 0;
}

/* For syncing and locking: nobody else sees the copy. */
static int file_agree(sqlite3_file *file, int level) {
    (void)file, (void)level;
    return SQLITE_OK;
}

static int file_is_reserved(sqlite3_file *file, int *is_reserved) {
    (void)file;
    *is_reserved = 0;
    return SQLITE_OK;
}

static int file_control(sqlite3_file *file, int operation, void *argument) {
    (void)file, (void)operation, (void)argument;
    return SQLITE_NOTFOUND;
}

static const sqlite3_io_methods FILE_METHODS = {
    .iVersion = 1,
    .xClose = file_nothing,
    .xRead = file_read,
    .xWrite = file_write,
    .xTruncate = file_truncate,
    .xSync = file_agree,
    .xFileSize = file_size,
    .xLock = file_agree,
    .xUnlock = file_agree,
    .xCheckReservedLock = file_is_reserved,
    .xFileControl = file_control,
    .xDeviceCharacteristics = file_nothing,
};

/* Every file but the database is a nameless temporary one, so nothing lands beside the original. */
static int vfs_open(sqlite3_vfs *vfs, const char *path, sqlite3_file *file, int flags,
                    int *granted) {
    Overlay *overlay = (Overlay *)vfs;
    if (!(flags & SQLITE_OPEN_MAIN_DB)) {
        if (path)
            flags = SQLITE_OPEN_TEMP_JOURNAL | SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE |
                    SQLITE_OPEN_EXCLUSIVE | SQLITE_OPEN_DELETEONCLOSE;
        return overlay->system->xOpen(overlay->system, NULL, file, flags, granted);
    }
    *(OverlayFile *)file = (OverlayFile){{&FILE_METHODS}, overlay};
    if (granted)
        *granted = flags;
    return SQLITE_OK;
}

static int vfs_delete(sqlite3_vfs *vfs, const char *path, int sync_folder) {
    (void)vfs, (void)path, (void)sync_folder;
    return SQLITE_OK;
}

/* A journal beside the original is a writer's, and none of the copy's business. */
static int vfs_access(sqlite3_vfs *vfs, const char *path, int flags, int *result) {
    (void)vfs, (void)path, (void)flags;
    *result = 0;
    return SQLITE_OK;
}

static int vfs_full_path(sqlite3_vfs *vfs, const char *path, int size, char *out) {
    (void)vfs;
    sqlite3_snprintf(size, out, "%s", path);
    return SQLITE_OK;
}

/* The system's VFS supplies the clock and the randomness. */
static int register_vfs(Overlay *overlay) {
    overlay->system = sqlite3_vfs_find(NULL);
    if (!overlay->system)
        return IRDB_NOMEM;
    snprintf(overlay->name, sizeof overlay->name, "%s%p", NAME_PREFIX, (void *)overlay);
    overlay->vfs = *overlay->system;
    overlay->vfs.zName = overlay->name;
    overlay->vfs.szOsFile += (int)sizeof(OverlayFile);
    overlay->vfs.xOpen = vfs_open;
    overlay->vfs.xDelete = vfs_delete;
    overlay->vfs.xAccess = vfs_access;
    overlay->vfs.xFullPathname = vfs_full_path;
    return sqlite3_vfs_register(&overlay->vfs, 0) == SQLITE_OK ? IRDB_OK : IRDB_NOMEM;
}

static int read_through(Overlay *overlay, Db *reader) {
    overlay->path = sqlite3_db_filename(reader->connection, "main");
    int code = sqlite3_file_control(reader->connection, "main", SQLITE_FCNTL_FILE_POINTER,
                                    (void *)&overlay->file);
    if (code == SQLITE_OK)
        code = overlay->file->pMethods->xFileSize(overlay->file, &overlay->original_size);
    overlay->size = overlay->original_size;
    return code == SQLITE_OK ? IRDB_OK : db_fail(reader, code, NOWHERE);
}

static int hold_file(Overlay *overlay, Diagnostics *diagnostics, const char *path) {
    TRY(db_open(&overlay->holder, diagnostics, path, SQLITE_OPEN_READONLY, NULL));
    TRY(db_run(&overlay->holder, &SQL_BEGIN_READING, NO_ARGS));
    overlay->data_version = db_data_version(&overlay->holder);
    return read_through(overlay, &overlay->holder);
}

void overlay_unlock(Overlay *overlay) {
    if (!overlay->holder.connection || overlay->is_unlocked)
        return;
    db_rollback(&overlay->holder);
    overlay->is_unlocked = true;
}

/* Once the file has changed, its path is all that leads to it. */
static int check_path(Db *holder) {
    int has_moved = 0;
    sqlite3_file_control(holder->connection, "main", SQLITE_FCNTL_HAS_MOVED, &has_moved);
    return has_moved ? FAIL_WITH(IRDB_IO, holder->diagnostics, NOWHERE,
                                 "'%s' was removed or replaced; open it again", holder->path)
                     : IRDB_OK;
}

int overlay_lock(Overlay *overlay, const char **changed_file) {
    Db *holder = &overlay->holder;
    *changed_file = NULL;
    if (!overlay->is_unlocked)
        return IRDB_OK;
    TRY(db_settle(holder));
    int status = db_run(holder, &SQL_BEGIN_READING, NO_ARGS);
    if (status == IRDB_OK && db_data_version(holder) == overlay->data_version) {
        overlay->is_unlocked = false;
        return IRDB_OK;
    }
    db_rollback(holder);
    TRY(status);
    *changed_file = overlay->path;
    return check_path(holder);
}

/* An overlay of an overlay lies on the same file, and starts with the same changes. */
static int copy_chunks(Overlay *overlay, const Overlay *below) {
    overlay->original_size = below->original_size;
    overlay->size = below->size;
    for (size_t i = 0; i < below->chunks.capacity; i++) {
        const IdMapEntry *entry = &below->chunks.entries[i];
        if (!entry->key)
            continue;
        char *chunk = arena_copy(&overlay->arena, entry->value.pointer, CHUNK_SIZE);
        TRY(chunk ? idmap_put(&overlay->chunks, entry->key, chunk) : IRDB_NOMEM);
    }
    return IRDB_OK;
}

static int copy_image(Overlay *overlay, Db *original) {
    overlay->image = sqlite3_serialize(original->connection, "main", &overlay->original_size, 0);
    if (!overlay->image)
        return IRDB_NOMEM;
    memset(overlay->image + HEADER_VERSIONS, 1, 2);
    overlay->size = overlay->original_size;
    return IRDB_OK;
}

static int find_original(Overlay *overlay, Db *original, Diagnostics *diagnostics,
                         OverlayLock lock) {
    const Overlay *below = original->overlay;
    const char *path = below ? below->path : sqlite3_db_filename(original->connection, "main");
    int64_t is_wal = 0;
    TRY(db_integer(original, &SQL_IS_WAL, NO_ARGS, &is_wal));
    bool has_unwritten_pages =
        below && sqlite3_txn_state(original->connection, "main") == SQLITE_TXN_WRITE;
    if (!path || !*path || is_wal || has_unwritten_pages)
        return copy_image(overlay, original);
    if (!below && lock == OVERLAY_SHARES_LOCK)
        return read_through(overlay, original);
    TRY(hold_file(overlay, diagnostics, path));
    return below ? copy_chunks(overlay, below) : IRDB_OK;
}

int overlay_open(Db *original, Diagnostics *diagnostics, OverlayLock lock, Overlay **result) {
    *result = calloc(1, sizeof(Overlay));
    if (!*result)
        return IRDB_NOMEM;
    TRY(find_original(*result, original, diagnostics, lock));
    return register_vfs(*result);
}

int overlay_connect(Overlay *overlay, Db *db, Diagnostics *diagnostics, const char *path) {
    int status = db_open(db, diagnostics, path, SQLITE_OPEN_READWRITE, overlay->name);
    db->overlay = overlay;
    return status == IRDB_OK ? db_script(db, SQL_CONFIGURE_COPY.text) : status;
}

void overlay_close(Overlay *overlay) {
    if (!overlay)
        return;
    if (overlay->vfs.zName)
        sqlite3_vfs_unregister(&overlay->vfs);
    db_close(&overlay->holder);
    sqlite3_free(overlay->image);
    idmap_free(&overlay->chunks);
    arena_free(&overlay->arena);
    free(overlay);
}
