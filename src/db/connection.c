/* Opening a connection, and turning SQLite's errors into diagnostics. */
#include "db/private.h"

#include "db/checksum.h"
#include "db/scan.h"
#include "db/storage/overlay.h"
#include "sql/db/connection.sql.h"

enum { BUSY_SECONDS = 10, BUSY_PAUSE_MILLISECONDS = 10, STEPS_BETWEEN_INTERRUPT_CHECKS = 4096 };

static int is_interrupted(void *context) {
    const Db *db = context;
    return db->interrupted && *db->interrupted;
}

static int must_stop(void *context) {
    return is_interrupted(context) || is_overdue(context);
}

static int fail_as_stopped(Db *db, Place place) {
    if (is_interrupted(db) || !db->time_limit || db->time_limit->allowed <= 0)
        return FAIL_WITH(IRDB_INTERRUPTED, db->diagnostics, NOWHERE, "interrupted");
    return FAIL_WITH(IRDB_TIMEOUT, db->diagnostics, place,
                     "the SQL ran past its time limit of %g s", db->time_limit->allowed);
}

static int wait_for_lock(void *context, int tries) {
    if (is_interrupted(context) || tries >= BUSY_SECONDS * 1000 / BUSY_PAUSE_MILLISECONDS)
        return 0;
    sqlite3_sleep(BUSY_PAUSE_MILLISECONDS);
    return 1;
}

int db_check_interrupt(Db *db) {
    return must_stop(db) ? fail_as_stopped(db, NOWHERE) : IRDB_OK;
}

static int fail_on_file(Db *db, int code) {
    int reason = sqlite3_system_errno(db->connection);
    if (db->vfs && db->vfs->write_errno) {
        reason = db->vfs->write_errno;
        db->vfs->write_errno = 0;
    }
    bool has_reason = reason && (code == SQLITE_IOERR || code == SQLITE_CANTOPEN);
    return FAIL_WITH(IRDB_IO, db->diagnostics, NOWHERE, "cannot %s '%s': %s",
                     code == SQLITE_CANTOPEN ? "open"
                     : code == SQLITE_IOERR  ? "read or write"
                                             : "write",
                     db->path, has_reason ? strerror(reason) : sqlite3_errstr(code));
}

static int fail_as_read_only(Db *db) {
    int code = sqlite3_extended_errcode(db->connection);
    if (code == SQLITE_READONLY_DBMOVED)
        return FAIL_WITH(IRDB_BUSY, db->diagnostics, NOWHERE,
                         "'%s' was removed or replaced by another process; try again", db->path);
    const char *reason = "the file is read-only";
    if (code == SQLITE_READONLY_DIRECTORY)
        reason = "its folder is read-only, and a change needs a journal there";
    if (code == SQLITE_READONLY_ROLLBACK)
        reason = "the file is read-only, and an unfinished change must be taken back first";
    return FAIL_WITH(IRDB_IO, db->diagnostics, NOWHERE, "cannot write '%s': %s", db->path, reason);
}

int db_fail(Db *db, int code, Place place) {
    int reported = db->function_status;
    const char *refusal = db->refusal;
    db->function_status = IRDB_OK;
    db->refusal = NULL;
    if (reported != IRDB_OK)
        return reported;
    if (code == SQLITE_IOERR_NOMEM ||
        sqlite3_extended_errcode(db->connection) == SQLITE_IOERR_NOMEM)
        return IRDB_NOMEM;
    switch (code & 0xFF) {
    case SQLITE_NOMEM:
        return IRDB_NOMEM;
    case SQLITE_INTERRUPT:
        return fail_as_stopped(db, place);
    case SQLITE_BUSY:
        TRY(db_check_interrupt(db));
        return FAIL_WITH(IRDB_BUSY, db->diagnostics, NOWHERE,
                         "'%s' is busy: another process is using it; try again", db->path);
    case SQLITE_NOTADB:
        return FAIL_WITH(IRDB_CORRUPT, db->diagnostics, NOWHERE, "'%s' is not an irdb database",
                         db->path);
    case SQLITE_CORRUPT:
        return FAIL_WITH(IRDB_CORRUPT, db->diagnostics, NOWHERE, "'%s' is damaged: %s", db->path,
                         sqlite3_errmsg(db->connection));
    case SQLITE_CANTOPEN:
    case SQLITE_IOERR:
    case SQLITE_FULL:
    case SQLITE_PERM:
        return fail_on_file(db, code & 0xFF);
    case SQLITE_READONLY:
        return fail_as_read_only(db);
    case SQLITE_TOOBIG:
        return FAIL(db->diagnostics, place, "a text is past SQLite's limit of %d bytes",
                    sqlite3_limit(db->connection, SQLITE_LIMIT_LENGTH, -1));
    default:
        return FAIL(db->diagnostics, place, "%s",
                    refusal ? refusal : sqlite3_errmsg(db->connection));
    }
}

bool db_function_ok(Db *db, sqlite3_context *call, int status) {
    if (status == IRDB_OK)
        return true;
    db->function_status = db->is_borrowed ? IRDB_OK : status;
    if (status == IRDB_NOMEM)
        sqlite3_result_error_nomem(call);
    else
        sqlite3_result_error(
            call, db->function_error ? db->function_error : "an irdb function failed", -1);
    return false;
}

static int add_functions(Db *db) {
    int code = rows_register(db->connection);
    if (code == SQLITE_OK)
        code = checksum_register(db->connection);
    if (code == SQLITE_OK)
        code = scan_register(db);
    return code == SQLITE_OK ? IRDB_OK : db_fail(db, code, NOWHERE);
}

/* A database may come from anywhere, and SQL from anybody. */
static int harden(Db *db) {
    static const struct {
        int option, value;
    } settings[] = {
        {SQLITE_DBCONFIG_DEFENSIVE, 1},
        {SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0},
        {SQLITE_DBCONFIG_ENABLE_LOAD_EXTENSION, 0},
        {SQLITE_DBCONFIG_ENABLE_FTS3_TOKENIZER, 0},
        {SQLITE_DBCONFIG_DQS_DML, 0}, /* or a misspelt "column" is a string */
        {SQLITE_DBCONFIG_DQS_DDL, 0},
        {SQLITE_DBCONFIG_ENABLE_QPSG, 1}, /* binding a value never prepares a statement again */
    };
    int code = sqlite3_set_authorizer(db->connection, authorize, db);
    for (size_t i = 0; code == SQLITE_OK && i < COUNT_OF(settings); i++)
        code = sqlite3_db_config(db->connection, settings[i].option, settings[i].value, NULL);
    sqlite3_limit(db->connection, SQLITE_LIMIT_ATTACHED, 0);
    return code == SQLITE_OK ? IRDB_OK : db_fail(db, code, NOWHERE);
}

static int open_with(Db *db, Diagnostics *diagnostics, const char *path, int flags, const char *vfs,
                     bool waits) {
    *db = (Db){.diagnostics = diagnostics, .access = ACCESS_ALL};
    db->path = *path ? arena_string(&db->arena, path) : "the temporary database";
    /* SQLite gives a meaning to names such as ":memory:" and "file:x"; a path has none. */
    const char *name = arena_printf(&db->arena, "%s%s", *path && *path != '/' ? "./" : "", path);
    if (!db->path || !name)
        return IRDB_NOMEM;
    if (!vfs && (!(db->vfs = ARENA_NEW(&db->arena, Vfs)) || vfs_register(db->vfs) != SQLITE_OK))
        return IRDB_NOMEM;
    int code = sqlite3_open_v2(name, &db->connection, flags | SQLITE_OPEN_NOMUTEX,
                               vfs ? vfs : db->vfs->name);
    if (code == SQLITE_OK && waits)
        code = sqlite3_busy_handler(db->connection, wait_for_lock, db);
    if (code != SQLITE_OK)
        return db_fail(db, code, NOWHERE);
    sqlite3_progress_handler(db->connection, STEPS_BETWEEN_INTERRUPT_CHECKS, must_stop, db);
    TRY(harden(db));
    TRY(add_functions(db));
    TRY(db_script(db, SQL_CONFIGURE.text));
    return db_reset_caches(db);
}

int db_open(Db *db, Diagnostics *diagnostics, const char *path, int flags, const char *vfs) {
    return open_with(db, diagnostics, path, flags, vfs, true);
}

int db_open_impatiently(Db *db, Diagnostics *diagnostics, const char *path) {
    return open_with(db, diagnostics, path, SQLITE_OPEN_READONLY, NULL, false);
}

int db_reset_caches(Db *db) {
    return db_script(db, SQL_SIZE_CACHES.text);
}

int db_shrink_cache(Db *db) {
    return db_script(db, SQL_SHRINK_CACHE.text);
}

int db_widen_cache(Db *db) {
    return db_script(db, SQL_WIDEN_CACHE.text);
}

bool db_can_hold_changes(const Db *db) {
    enum { MOST_OF_WIDE_CACHE = 52 << 20 };
    return !db->vfs || db->vfs->journaled < MOST_OF_WIDE_CACHE;
}

void db_trim_cache(Db *db, int most) {
    int used = 0;
    int unused = 0;
    if (sqlite3_db_status(db->connection, SQLITE_DBSTATUS_CACHE_USED, &used, &unused, 0) ==
            SQLITE_OK &&
        used > most)
        sqlite3_db_release_memory(db->connection);
}

int db_set_triggers(Db *db, bool are_on) {
    int code = sqlite3_db_config(db->connection, SQLITE_DBCONFIG_ENABLE_TRIGGER, are_on, NULL);
    return code == SQLITE_OK ? IRDB_OK : db_fail(db, code, NOWHERE);
}

int db_set_schema_writable(Db *db, bool is_writable) {
    int code = sqlite3_db_config(db->connection, SQLITE_DBCONFIG_DEFENSIVE, !is_writable, NULL);
    if (code == SQLITE_OK)
        code =
            sqlite3_db_config(db->connection, SQLITE_DBCONFIG_WRITABLE_SCHEMA, is_writable, NULL);
    return code == SQLITE_OK ? IRDB_OK : db_fail(db, code, NOWHERE);
}

unsigned db_data_version(const Db *db) {
    unsigned version = 0; /* SQLite answers this itself, for any open database */
    sqlite3_file_control(db->connection, "main", SQLITE_FCNTL_DATA_VERSION, &version);
    return version;
}

int db_has_temp_objects(Db *db, bool *has_any) {
    int64_t exists;
    TRY(db_integer(db, &SQL_HAS_TEMP_OBJECTS, NO_ARGS, &exists));
    *has_any = exists;
    return IRDB_OK;
}

int db_copy_temp_objects(Db *db, const Db *source) {
    sqlite3_backup *backup =
        sqlite3_backup_init(db->connection, "temp", source->connection, "temp");
    if (!backup)
        return db_fail(db, sqlite3_errcode(db->connection), NOWHERE);
    int stepped = sqlite3_backup_step(backup, -1);
    int finished = sqlite3_backup_finish(backup);
    int code = stepped == SQLITE_DONE ? finished : stepped;
    return code == SQLITE_OK ? IRDB_OK : db_fail(db, code, NOWHERE);
}

int db_borrow(Db *db, Diagnostics *diagnostics, sqlite3 *connection) {
    *db = (Db){.connection = connection,
               .diagnostics = diagnostics,
               .path = "the database",
               .access = ACCESS_READ,
               .is_borrowed = true};
    int code = scan_register(db);
    return code == SQLITE_OK ? IRDB_OK : db_fail(db, code, NOWHERE);
}

void db_close(Db *db) {
    statements_free(db);
    if (!db->is_borrowed)
        sqlite3_close_v2(db->connection);
    if (db->vfs)
        vfs_unregister(db->vfs);
    overlay_close(db->overlay);
    map_free(&db->stored_names);
    arena_free(&db->arena);
    *db = (Db){0};
}

void db_forget_stored_names(Db *db) {
    map_free(&db->stored_names);
}

int db_learn_stored_names(Db *db) {
    if (db->stored_names.count)
        return IRDB_OK;
    Query query = db_query(db, &SQL_STORED_NAMES, NO_ARGS);
    while (query_next(&query)) {
        char *name = arena_string(&db->arena, query_text(&query, 0));
        query.status = name ? map_put(&db->stored_names, name, strlen(name), name) : IRDB_NOMEM;
    }
    int status = query_end(&query);
    if (status != IRDB_OK)
        db_forget_stored_names(db);
    return status;
}
