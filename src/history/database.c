#include "history/database.h"

#include "db/embedded.h"
#include "history/schema.h"
#include "history/tracked.h"
#include "ir/intern.h"
#include "sql/history/database.sql.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { APPLICATION_ID = 0x69726462, FORMAT_VERSION = 1 };

typedef enum Identity { APPLICATION, VERSION, IS_BLANK, IDENTITY_COUNT } Identity;

static int read_identity(Ir *ir, int64_t identity[IDENTITY_COUNT]) {
    TRY(db_integer(&ir->db, &SQL_APPLICATION, NO_ARGS, &identity[APPLICATION]));
    TRY(db_integer(&ir->db, &SQL_VERSION, NO_ARGS, &identity[VERSION]));
    TRY(db_integer(&ir->db, &SQL_HAS_NO_SCHEMA, NO_ARGS, &identity[IS_BLANK]));
    identity[IS_BLANK] &= !identity[APPLICATION] && !identity[VERSION];
    return IRDB_OK;
}

static int run_folder(Ir *ir, const char *folder) {
    for (const EmbeddedFile *file = NULL; (file = embedded_next(folder, file)) != NULL;)
        TRY(db_script(&ir->db, file->text));
    return IRDB_OK;
}

int database_refresh_dialects(Ir *ir) {
    static const char FOLDER[] = "sql/dialect/";
    uint64_t hash = 0;
    int64_t stored;
    for (const EmbeddedFile *file = NULL; (file = embedded_next(FOLDER, file)) != NULL;)
        hash = hash_combine(hash, hash_bytes(file->text, strlen(file->text)));
    TRY(db_integer(&ir->db, &SQL_DIALECTS, NO_ARGS, &stored));
    if ((uint64_t)stored == hash)
        return IRDB_OK;
    intern_forget(ir);
    TRY(run_folder(ir, FOLDER));
    return db_run(&ir->db, &SQL_SET_DIALECTS, ARGS((int64_t)hash));
}

/* Does nothing if another process got there first. */
static int write_schema(Ir *ir) {
    int64_t identity[IDENTITY_COUNT];
    TRY(db_begin(&ir->db));
    TRY(read_identity(ir, identity));
    if (identity[IS_BLANK]) {
        TRY(db_script(&ir->db, SQL_STAMP.text));
        TRY(run_folder(ir, "schema/"));
        for (size_t table = 0; table < TRACKED_TABLE_COUNT; table++) {
            const char *triggers;
            TRY(tracked_triggers(ir, table, &triggers));
            TRY(db_script(&ir->db, triggers));
        }
        TRY(database_refresh_dialects(ir));
    }
    return db_commit(&ir->db);
}

static int open_file(Ir *ir, Diagnostics *diagnostics, const char *path, const char *vfs,
                     int flags) {
    TRY(db_open(&ir->db, diagnostics, path, SQLITE_OPEN_READWRITE | flags, vfs));
    return ir_init(ir);
}

/* Writes an empty database under another name, and then links it into place, so that `path` never
 * names half a database. If another process makes it meanwhile, that one is used. */
static int create_file(Diagnostics *diagnostics, const char *path, const char *vfs, bool *is_new) {
    Buffer draft = {0};
    Ir ir = {0};
    uint32_t suffix;
    sqlite3_randomness(sizeof suffix, &suffix);
    buffer_printf(&draft, "%s-new%08x", path, suffix);
    TRY(buffer_status(&draft));
    int status = open_file(&ir, diagnostics, draft.data, vfs, SQLITE_OPEN_CREATE);
    if (status == IRDB_OK)
        status = db_script(&ir.db, SQL_BE_DRAFT.text);
    if (status == IRDB_OK)
        status = write_schema(&ir);
    ir_close(&ir);
    if (status == IRDB_OK) {
        /* Some file systems have no hard links. */
        *is_new = link(draft.data, path) == 0 || (errno != EEXIST && rename(draft.data, path) == 0);
        if (!*is_new && errno != EEXIST)
            status = FAIL_WITH(IRDB_IO, diagnostics, NOWHERE, "cannot create '%s': %s", path,
                               strerror(errno));
    }
    unlink(draft.data);
    buffer_free(&draft);
    return status;
}

static int check_identity(Ir *ir, bool may_create) {
    int64_t identity[IDENTITY_COUNT];
    TRY(read_identity(ir, identity));
    if (identity[IS_BLANK] && may_create) {
        TRY(write_schema(ir));
        return check_identity(ir, false);
    }
    if (identity[APPLICATION] != APPLICATION_ID || identity[VERSION] < 1)
        return FAIL_WITH(IRDB_CORRUPT, ir->diagnostics, NOWHERE, "'%s' is not an irdb database",
                         ir->db.path);
    if (identity[VERSION] > FORMAT_VERSION)
        return FAIL(
            ir->diagnostics, NOWHERE,
            "'%s' has format version %lld, which is newer than this irdb's %d; upgrade irdb",
            ir->db.path, (long long)identity[VERSION], FORMAT_VERSION);
    return schema_check_views(ir);
}

/* The folder must take new files; saying so here keeps the draft's name out of the message. */
static int check_folder(Diagnostics *diagnostics, const char *path) {
    Buffer folder = {0};
    const char *slash = strrchr(path, '/');
    buffer_printf(&folder, "%.*s.", slash ? (int)(slash + 1 - path) : 0, path);
    int status = buffer_status(&folder);
    if (status == IRDB_OK && access(folder.data, W_OK | X_OK) != 0)
        status = FAIL_WITH(IRDB_IO, diagnostics, NOWHERE, "cannot create '%s': %s", path,
                           strerror(errno));
    buffer_free(&folder);
    return status;
}

int database_open(Ir *ir, Diagnostics *diagnostics, const char *path, const char *vfs,
                  bool may_create, bool *is_new) {
    struct stat about;
    *is_new = false;
    if (!path) {
        TRY(open_file(ir, diagnostics, "", vfs, SQLITE_OPEN_CREATE));
        return write_schema(ir);
    }
    if (stat(path, &about) != 0) {
        if (errno != ENOENT || !may_create || !*path)
            return FAIL_WITH(IRDB_IO, diagnostics, NOWHERE, "cannot open '%s': %s", path,
                             strerror(errno));
        TRY(check_folder(diagnostics, path));
        TRY(create_file(diagnostics, path, vfs, is_new));
    } else if (!S_ISREG(about.st_mode) || about.st_size == 1) {
        /* SQLite would take a file of one byte for an empty database. */
        return FAIL_WITH(IRDB_CORRUPT, diagnostics, NOWHERE, "'%s' is not an irdb database", path);
    }
    TRY(open_file(ir, diagnostics, path, vfs, 0));
    return check_identity(ir, may_create);
}
