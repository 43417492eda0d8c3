#include "tests/unit/test.h"

#include "base/buffer.h"
#include "db/rows.h"
#include "db/storage/background_write.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* ---- Background writes ---- */

static const Sql ADD = {"add", "rows", "INSERT OR FAIL INTO t SELECT c0 FROM _rows(:rows)"};
static const Sql MARK = {"mark", "", "INSERT INTO t VALUES (-1)"};
static const Sql COUNT = {"count", "", "SELECT count(*) FROM t"};

typedef struct Heard {
    Buffer messages;
    pthread_t thread;
} Heard;

static void hear(void *context, const irdb_diagnostic *diagnostic) {
    Heard *heard = context;
    buffer_puts(&heard->messages, diagnostic->message);
    heard->thread = pthread_self();
}

/* Starts background writes that add the numbers below 50,000 and `extra`, and then a mark. Gives
 * what the next query returns, and how many rows there are in the end. */
static int count_after_writes(int64_t extra, Heard *heard, int64_t *count) {
    Diagnostics diagnostics = {.handler = hear, .context = heard};
    Db db;
    BackgroundWrites background = {0};
    Rows rows = {.width = 1};
    for (int i = 0; i < 50000; i++)
        rows_add(&rows, ARGS(i));
    rows_add(&rows, ARGS(extra));
    CU_ASSERT_FATAL(db_open(&db, &diagnostics, "", SQLITE_OPEN_READWRITE, NULL) == IRDB_OK);
    CU_ASSERT(db_script(&db, "CREATE TABLE t (n INTEGER PRIMARY KEY)") == IRDB_OK);
    CU_ASSERT(background_add(&db, &background, &ADD, ARGS(&rows)) == IRDB_OK);
    CU_ASSERT(background_add(&db, &background, &MARK, NO_ARGS) == IRDB_OK);
    CU_ASSERT(background_start(&db, &background) == IRDB_OK);
    int status = db_integer(&db, &COUNT, NO_ARGS, count);
    if (status != IRDB_OK)
        CU_ASSERT(db_integer(&db, &COUNT, NO_ARGS, count) == IRDB_OK);
    db_close(&db);
    buffer_free(&rows.cells);
    return status;
}

TEST(db, a_query_waits_for_background_writes) {
    Heard heard = {0};
    int64_t count = 0;
    CU_ASSERT_EQUAL(count_after_writes(50000, &heard, &count), IRDB_OK);
    CU_ASSERT_EQUAL(count, 50002);
}

TEST(db, background_writes_stop_at_a_failure_and_report_it_once_on_the_callers_thread) {
    Heard heard = {0};
    int64_t count = 0;
    CU_ASSERT_EQUAL(count_after_writes(7, &heard, &count), IRDB_ERROR);
    CU_ASSERT_EQUAL(count, 50000);
    ASSERT_TEXT(heard.messages.data, "UNIQUE constraint failed: t.n");
    CU_ASSERT(pthread_equal(heard.thread, pthread_self()));
    buffer_free(&heard.messages);
}

/* ---- The VFS ---- */

typedef struct Journal {
    Vfs vfs;
    char name[32];
    const char *path;
    sqlite3_file *file;
} Journal;

static void open_journal(Journal *journal) {
    *journal = (Journal){.name = "/tmp/irdb.XXXXXX"};
    CU_ASSERT_FATAL(close(mkstemp(journal->name)) == 0);
    CU_ASSERT_FATAL(vfs_register(&journal->vfs) == SQLITE_OK);
    sqlite3_vfs *vfs = &journal->vfs.base;
    int flags = SQLITE_OPEN_MAIN_JOURNAL | SQLITE_OPEN_READWRITE;
    journal->path = sqlite3_create_filename(journal->name, "", "", 0, NULL);
    journal->file = calloc(1, (size_t)vfs->szOsFile);
    CU_ASSERT_FATAL(vfs->xOpen(vfs, journal->path, journal->file, flags, &flags) == SQLITE_OK);
}

static void close_journal(Journal *journal) {
    CU_ASSERT(journal->file->pMethods->xClose(journal->file) == SQLITE_OK);
    free(journal->file);
    sqlite3_free_filename((char *)journal->path);
    vfs_unregister(&journal->vfs);
    unlink(journal->name);
}

static int next_below(uint32_t *random, int limit) {
    *random = *random * 1664525 + 1013904223;
    return (int)((*random >> 8) % (uint32_t)limit);
}

TEST(db, a_journal_reads_as_it_was_written) {
    enum { SIZE = 1 << 20, LONGEST = 9000 };
    static char model[SIZE + LONGEST], bytes[LONGEST];
    Journal journal;
    open_journal(&journal);
    const sqlite3_io_methods *io = journal.file->pMethods;
    uint32_t random = 1;
    int size = 0;
    for (int round = 0, at = 0; round < 4000; round++) {
        int length = 1 + next_below(&random, LONGEST);
        if (at >= SIZE || !next_below(&random, 12))
            at = next_below(&random, size < SIZE - LONGEST ? size + LONGEST : SIZE);
        memset(model + at, 1 + round % 255, (size_t)length);
        CU_ASSERT(io->xWrite(journal.file, model + at, length, at) == SQLITE_OK);
        at += length;
        size = at > size ? at : size;

        sqlite3_int64 told = 0;
        int from = at > LONGEST ? at - 1 - next_below(&random, LONGEST) : 0;
        length = 1 + next_below(&random, LONGEST);
        CU_ASSERT(io->xFileSize(journal.file, &told) == SQLITE_OK && told == size);
        if (from >= SIZE)
            continue;
        CU_ASSERT_EQUAL(io->xRead(journal.file, bytes, length, from),
                        from + length > size ? SQLITE_IOERR_SHORT_READ : SQLITE_OK);
        CU_ASSERT(!memcmp(bytes, model + from, (size_t)length));
    }
    close_journal(&journal);
}

TEST(db, a_journal_is_in_its_file_once_it_is_synced) {
    Journal journal;
    struct stat about;
    open_journal(&journal);
    CU_ASSERT(journal.file->pMethods->xWrite(journal.file, "page", 4, 0) == SQLITE_OK);
    CU_ASSERT(!stat(journal.name, &about) && about.st_size == 0);
    CU_ASSERT(journal.file->pMethods->xSync(journal.file, SQLITE_SYNC_NORMAL) == SQLITE_OK);
    CU_ASSERT(!stat(journal.name, &about) && about.st_size == 4);
    close_journal(&journal);
}

static int fail_to_sync(sqlite3_file *file, int flags) {
    (void)file, (void)flags;
    return SQLITE_IOERR_FSYNC;
}

/* As the system's VFS opens files, except that one opened for reading cannot be synced. */
static int open_unsyncable(sqlite3_vfs *vfs, const char *path, sqlite3_file *file, int flags,
                           int *granted) {
    static sqlite3_io_methods methods;
    sqlite3_vfs *system = vfs->pAppData;
    int code = system->xOpen(system, path, file, flags, granted);
    if (code == SQLITE_OK && (flags & SQLITE_OPEN_READONLY)) {
        methods = *file->pMethods;
        methods.xSync = fail_to_sync;
        file->pMethods = &methods;
    }
    return code;
}

TEST(db, a_sync_ahead_that_fails_fails_the_next_real_one) {
    static const char PAGE[4096];
    sqlite3_vfs failing = *sqlite3_vfs_find(NULL);
    failing.pAppData = sqlite3_vfs_find(NULL);
    failing.zName = "failing";
    failing.xOpen = open_unsyncable;
    CU_ASSERT_FATAL(sqlite3_vfs_register(&failing, 1) == SQLITE_OK);
    Journal journal;
    open_journal(&journal);
    const sqlite3_io_methods *io = journal.file->pMethods;
    for (sqlite3_int64 page = 0; page < 256; page++)
        CU_ASSERT(io->xWrite(journal.file, PAGE, sizeof PAGE, page * 4096) == SQLITE_OK);
    CU_ASSERT_EQUAL(io->xSync(journal.file, SQLITE_SYNC_NORMAL), SQLITE_IOERR_FSYNC);
    CU_ASSERT_EQUAL(io->xSync(journal.file, SQLITE_SYNC_NORMAL), SQLITE_OK);
    close_journal(&journal);
    sqlite3_vfs_unregister(&failing);
    sqlite3_vfs_register(failing.pAppData, 1);
}
