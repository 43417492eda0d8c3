#include "tests/unit/test.h"

#include "base/buffer.h"
#include "db/db.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static void write_and_compare(sqlite3_file *file, char *model, size_t size) {
    uint64_t random = 1;
    char page[4096];
    for (int turn = 0; turn < 6000; turn++) {
        random = hash_combine(random, 1);
        size_t place = random % 3 ? (size_t)turn : (size_t)(random >> 20);
        size_t offset = place * sizeof page % size;
        memset(model + offset, turn, sizeof page);
        CU_ASSERT(file->pMethods->xWrite(file, model + offset, sizeof page, (int64_t)offset) == 0);
        offset = (size_t)(random >> 40) * sizeof page % size;
        if (turn % 150 == 0) {
            file->pMethods->xRead(file, page, sizeof page, (int64_t)offset);
            CU_ASSERT(!memcmp(page, model + offset, sizeof page));
        }
    }
}

TEST(db, queued_writes_are_read_back_and_reach_the_file_before_it_is_unlocked) {
    enum { SIZE = 3 << 20 };
    char path[] = "/tmp/irdb-queue-XXXXXX";
    int descriptor = mkstemp(path);
    char *model = calloc(2, SIZE);
    Diagnostics diagnostics = {0};
    Db db;
    sqlite3_file *file = NULL;
    CU_ASSERT_FATAL(descriptor >= 0 && model);
    CU_ASSERT_FATAL(db_open(&db, &diagnostics, path, SQLITE_OPEN_READWRITE, NULL) == IRDB_OK);
    sqlite3_file_control(db.connection, "main", SQLITE_FCNTL_FILE_POINTER, &file);
    CU_ASSERT(file->pMethods->xLock(file, SQLITE_LOCK_SHARED) == SQLITE_OK);
    CU_ASSERT(file->pMethods->xLock(file, SQLITE_LOCK_EXCLUSIVE) == SQLITE_OK);
    write_and_compare(file, model, SIZE);
    CU_ASSERT(file->pMethods->xUnlock(file, SQLITE_LOCK_NONE) == SQLITE_OK);
    CU_ASSERT(read(descriptor, model + SIZE, SIZE) == SIZE && !memcmp(model, model + SIZE, SIZE));
    db_close(&db);
    close(descriptor);
    unlink(path);
    free(model);
}

/* ---- Faults. tests/fault/ forks at each point, which it can't do with threads running. ---- */

typedef enum Effect { FULL, IO_ERROR, LASTING_IO_ERROR, KILL, EFFECT_COUNT } Effect;

/* A VFS over the system's, which never really syncs. The write that crosses `limit` is torn. */
static struct {
    sqlite3_vfs vfs, *system;
    sqlite3_io_methods methods[2]; /* of journals, and of databases */
    int (*write)(sqlite3_file *, const void *, int, sqlite3_int64);
    Effect effect;
    atomic_long written, limit;
} disk;

static int write_or_fail(sqlite3_file *file, const void *bytes, int length, sqlite3_int64 offset) {
    long before = atomic_fetch_add(&disk.written, length);
    bool is_over = before > disk.limit && disk.effect != LASTING_IO_ERROR;
    if (!disk.limit || before + length <= disk.limit || is_over)
        return disk.write(file, bytes, length, offset);
    disk.write(file, bytes, length / 2, offset);
    if (disk.effect == KILL)
        _exit(0);
    return disk.effect == FULL ? SQLITE_FULL : SQLITE_IOERR_WRITE;
}

static int skip_sync(sqlite3_file *file, int flags) {
    (void)file, (void)flags;
    return SQLITE_OK;
}

static int open_faulty(sqlite3_vfs *vfs, const char *path, sqlite3_file *file, int flags,
                       int *granted) {
    (void)vfs;
    int code = disk.system->xOpen(disk.system, path, file, flags, granted);
    sqlite3_io_methods *methods = &disk.methods[(flags & SQLITE_OPEN_MAIN_DB) != 0];
    if (code != SQLITE_OK)
        return code;
    if (!methods->xWrite) {
        *methods = *file->pMethods;
        disk.write = methods->xWrite;
        methods->xWrite = write_or_fail;
        methods->xSync = skip_sync;
    }
    file->pMethods = methods;
    return SQLITE_OK;
}

enum { POINT_COUNT = 6 };

static const char FILL[] = "CREATE TABLE t (version, filler);"
                           "WITH RECURSIVE n (i) AS (SELECT 1 UNION SELECT i + 1 FROM n LIMIT 2300)"
                           "INSERT INTO t SELECT 2, zeroblob(3000) FROM n";
static const Sql UPDATE = {"update", "", "UPDATE OR FAIL t SET version = version + 1"};
static const Sql VERSION = {"version", "",
                            "SELECT iif(min(version) = max(version) AND count(*) = 2300 AND"
                            "  (SELECT * FROM pragma_integrity_check) = 'ok', version, 0) FROM t"};

/* Writes 9 MB to the journal and as much to the database, turn and turn about. */
static int update(Db *db) {
    int status = db_begin(db);
    if (status == IRDB_OK)
        status = db_run(db, &UPDATE, NO_ARGS);
    if (status == IRDB_OK)
        status = db_commit(db);
    if (status != IRDB_OK)
        db_rollback(db);
    return status;
}

static void open_with_small_cache(Db *db, Diagnostics *diagnostics, const char *path) {
    CU_ASSERT(db_open(db, diagnostics, path, SQLITE_OPEN_READWRITE, NULL) == IRDB_OK);
    CU_ASSERT(db_script(db, "PRAGMA cache_size = -3000") == IRDB_OK);
}

static void update_and_die(Db *db) {
    int ending = -1;
    pid_t child = fork();
    if (child == 0) {
        update(db);
        _exit(1);
    }
    CU_ASSERT(waitpid(child, &ending, 0) == child && ending == 0);
}

static void strike(Db *db, const char *journal, Effect effect, long limit) {
    int64_t before = 0;
    int64_t after = 0;
    CU_ASSERT(db_integer(db, &VERSION, NO_ARGS, &before) == IRDB_OK && before > 0);
    disk.effect = effect;
    disk.written = 0;
    disk.limit = limit;
    if (effect == KILL)
        update_and_die(db);
    else
        CU_ASSERT_EQUAL(update(db), IRDB_IO);
    disk.limit = 0;
    if (effect == FULL || effect == IO_ERROR)
        CU_ASSERT(access(journal, F_OK) != 0);
    db_trim_cache(db, 0);
    CU_ASSERT(db_integer(db, &VERSION, NO_ARGS, &after) == IRDB_OK);
    CU_ASSERT_EQUAL(after, before);
}

TEST(db, a_queued_write_that_fails_or_is_killed_leaves_the_old_state) {
    char path[] = "/tmp/irdb-queue-XXXXXX";
    char journal[sizeof path + sizeof "-journal"];
    Diagnostics diagnostics = {0};
    Db db;
    int64_t version = 0;
    CU_ASSERT_FATAL(close(mkstemp(path)) == 0);
    snprintf(journal, sizeof journal, "%s-journal", path);
    disk.system = sqlite3_vfs_find(NULL);
    disk.vfs = *disk.system;
    disk.vfs.zName = "faulty";
    disk.vfs.xOpen = open_faulty;
    CU_ASSERT_FATAL(sqlite3_vfs_register(&disk.vfs, 1) == SQLITE_OK);
    open_with_small_cache(&db, &diagnostics, path);
    CU_ASSERT(db_script(&db, FILL) == IRDB_OK);
    disk.written = 0;
    CU_ASSERT(update(&db) == IRDB_OK);
    long total = disk.written;
    for (int point = 0; point < POINT_COUNT * EFFECT_COUNT; point++)
        strike(&db, journal, (Effect)(point % EFFECT_COUNT),
               total - 100 - total * point / (POINT_COUNT * EFFECT_COUNT) * 3 / 4);
    CU_ASSERT(update(&db) == IRDB_OK);
    CU_ASSERT(db_integer(&db, &VERSION, NO_ARGS, &version) == IRDB_OK && version == 4);
    db_close(&db);
    sqlite3_vfs_register(disk.system, 1);
    sqlite3_vfs_unregister(&disk.vfs);
    unlink(path);
}
