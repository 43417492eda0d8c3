#include "file/open.h"

#include "catalog/kept.h"
#include "catalog/tables.h"
#include "db/storage/overlay.h"
#include "file/upgrade.h"
#include "ir/store/intern.h"
#include "sql/file/open.sql.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* Does nothing if another process got there first. */
static int write_schema(Ir *ir) {
    bool is_blank;
    TRY(db_begin(&ir->db));
    TRY(upgrade_is_blank(ir, &is_blank));
    if (is_blank)
        TRY(upgrade_blank(ir));
    return db_commit(&ir->db);
}

static int before_write(Ir *ir) {
    /* A database that is cleared for each small job is temporary: nobody else can alter it. */
    if (!ir->clear_tables)
        TRY(upgrade_if_outdated(ir));
    TRY(catalog_compare_kept(&ir->db, ir->context));
    return ir->is_outdated ? upgrade_refuse_other_triggers(ir)
                           : catalog_store_used_dialects(&ir->db, ir->context);
}

static int open_file(Ir *ir, Diagnostics *diagnostics, const char *path, int flags) {
    TRY(db_open(&ir->db, diagnostics, path, SQLITE_OPEN_READWRITE | flags, NULL));
    ir->before_write = before_write;
    return ir_init(ir);
}

/* The file is made empty and in place, and gets its schema in a transaction. SQLite then discards a
 * journal that an earlier file of this name left behind, rather than play it back. */
static int create_file(Diagnostics *diagnostics, const char *path, bool *is_new) {
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0644);
    if (file < 0 && errno != EEXIST) /* else another process got there first */
        return FAIL_WITH(IRDB_IO, diagnostics, NOWHERE, "cannot create '%s': %s", path,
                         strerror(errno));
    *is_new = file >= 0;
    if (*is_new)
        close(file);
    return IRDB_OK;
}

/* It opens no journal file yet, so that database_clear() can still do without one. */
static int open_temporary(Ir *ir, Diagnostics *diagnostics) {
    TRY(open_file(ir, diagnostics, "", SQLITE_OPEN_CREATE));
    TRY(db_script(&ir->db, SQL_WIDEN_PAGES.text));
    TRY(db_reset_caches(&ir->db)); /* which SQLite has turned into numbers of pages */
    TRY(db_script(&ir->db, SQL_DROP_JOURNAL.text));
    TRY(write_schema(ir));
    return db_script(&ir->db, SQL_JOURNAL_ON_DISK.text);
}

static int check_contents(Ir *ir, bool may_create) {
    bool is_blank = false;
    if (may_create)
        TRY(upgrade_is_blank(ir, &is_blank));
    if (is_blank)
        TRY(write_schema(ir));
    /* In one transaction, as another process may be upgrading the file. */
    TRY(db_savepoint(&ir->db));
    return db_savepoint_end(&ir->db, upgrade_inspect(ir, FOR_READING));
}

int database_open(Ir *ir, Diagnostics *diagnostics, const char *path, bool may_create,
                  bool *is_new) {
    struct stat about;
    *is_new = false;
    if (!path)
        return open_temporary(ir, diagnostics);
    if (stat(path, &about) != 0) {
        if (errno != ENOENT || !may_create || !*path)
            return FAIL_WITH(IRDB_IO, diagnostics, NOWHERE, "cannot open '%s': %s", path,
                             strerror(errno));
        TRY(create_file(diagnostics, path, is_new));
    } else if (!S_ISREG(about.st_mode) || about.st_size == 1) {
        /* SQLite would take a file of one byte for an empty database. */
        return FAIL_WITH(IRDB_CORRUPT, diagnostics, NOWHERE, "'%s' is not an irdb database", path);
    }
    TRY(open_file(ir, diagnostics, path, 0));
    return check_contents(ir, may_create);
}

int database_open_upgraded(Ir *ir, Diagnostics *diagnostics, const char *path, Overlay *overlay) {
    TRY(overlay_connect(overlay, &ir->db, diagnostics, path));
    TRY(ir_init(ir));
    TRY(db_savepoint(&ir->db));
    return db_savepoint_end(&ir->db, upgrade_if_outdated(ir));
}

/* Takes the write lock, which keeps another process from storing something meanwhile. */
static int find_use(Db *db, int64_t *is_used) {
    int64_t is_blank;
    TRY(db_script(db, SQL_DROP_JOURNAL.text));
    TRY(db_begin(db));
    TRY(db_integer(db, &SQL_HAS_NO_SCHEMA, NO_ARGS, &is_blank));
    *is_used = false;
    return is_blank ? IRDB_OK : db_integer(db, &SQL_HAS_STEPS, NO_ARGS, is_used);
}

void database_remove_if_unused(const char *path) {
    Diagnostics unheard = {0};
    Db db;
    int64_t is_used;
    if (db_open(&db, &unheard, path, SQLITE_OPEN_READWRITE, NULL) == IRDB_OK &&
        find_use(&db, &is_used) == IRDB_OK && !is_used)
        unlink(path);
    db_close(&db);
}
