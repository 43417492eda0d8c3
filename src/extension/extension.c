/* irdb.so: the read-only SQL functions, for any program that has SQLite. */
#include "extension/host.h"

#include "db/private.h"
#include "ir/ir.h"

#include <stdlib.h>

SQLITE_EXTENSION_INIT1

enum { OLDEST_SQLITE = 3040000 };

/* What the extension keeps for one connection. */
typedef struct Extension {
    Ir ir;
    Diagnostics diagnostics;
    Buffer error;
} Extension;

static void keep_error(void *context, const irdb_diagnostic *diagnostic) {
    Extension *extension = context;
    if (diagnostic->severity != IRDB_FAILURE)
        return;
    buffer_free(&extension->error);
    buffer_puts(&extension->error, diagnostic->message);
    extension->ir.db.function_error = extension->error.data;
}

/* sqlite3_close() refuses to close while the functions have statements cached, and the only thing
 * that it does before it looks is to disconnect virtual tables. So the extension has one, which
 * nobody reads: it drops the statements then, and its module frees the rest at the very end. */
typedef struct Anchor {
    sqlite3_vtab base;
    Extension *extension;
} Anchor;

static int connect_anchor(sqlite3 *connection, void *extension, int count,
                          const char *const *arguments, sqlite3_vtab **table, char **error) {
    (void)count;
    (void)arguments;
    (void)error;
    int code = sqlite3_declare_vtab(connection, "CREATE TABLE x (unused)");
    if (code != SQLITE_OK)
        return code;
    Anchor *anchor = calloc(1, sizeof *anchor);
    if (!anchor)
        return SQLITE_NOMEM;
    anchor->extension = extension;
    *table = &anchor->base;
    return SQLITE_OK;
}

static int disconnect_anchor(sqlite3_vtab *table) {
    statements_free(&((Anchor *)table)->extension->ir.db);
    free(table);
    return SQLITE_OK;
}

static int refuse_to_plan(sqlite3_vtab *table, sqlite3_index_info *plan) {
    (void)table;
    (void)plan;
    return SQLITE_CONSTRAINT;
}

static void free_extension(void *context) {
    Extension *extension = context;
    ir_close(&extension->ir);
    buffer_free(&extension->error);
    free(extension);
}

/* Asking for the anchor's columns connects it. SQLITE_ROW if it is there, else SQLITE_DONE. */
static int touch_anchor(sqlite3 *connection) {
    sqlite3_stmt *statement = NULL;
    int code = sqlite3_prepare_v2(connection, "PRAGMA table_info(_irdb)", -1, &statement, NULL);
    if (code == SQLITE_OK)
        code = sqlite3_step(statement);
    sqlite3_finalize(statement);
    return code;
}

static int install(sqlite3 *connection) {
    static const sqlite3_module ANCHOR = {
        .xConnect = connect_anchor, .xBestIndex = refuse_to_plan, .xDisconnect = disconnect_anchor};
    Extension *extension = calloc(1, sizeof *extension);
    if (!extension)
        return SQLITE_NOMEM;
    extension->diagnostics = (Diagnostics){.handler = keep_error, .context = extension};
    int code = sqlite3_create_module_v2(connection, "_irdb", &ANCHOR, extension, free_extension);
    if (code != SQLITE_OK || (code = touch_anchor(connection)) != SQLITE_ROW)
        return code;
    int status = db_borrow(&extension->ir.db, &extension->diagnostics, connection);
    if (status == IRDB_OK)
        status = ir_init(&extension->ir);
    return status == IRDB_OK ? SQLITE_OK : status == IRDB_NOMEM ? SQLITE_NOMEM : SQLITE_ERROR;
}

/* SQLite finds this by the name of the file. Loading it again does nothing. */
IRDB_API int sqlite3_irdb_init(sqlite3 *connection, char **error, const sqlite3_api_routines *api);

int sqlite3_irdb_init(sqlite3 *connection, char **error, const sqlite3_api_routines *api) {
    SQLITE_EXTENSION_INIT2(api)
    if (sqlite3_libversion_number() < OLDEST_SQLITE) {
        *error = sqlite3_mprintf("irdb needs SQLite 3.40 or later, not %s", sqlite3_libversion());
        return SQLITE_ERROR;
    }
    int code = touch_anchor(connection);
    code = code == SQLITE_ROW ? SQLITE_OK : code == SQLITE_DONE ? install(connection) : code;
    if (code != SQLITE_OK)
        *error = sqlite3_mprintf("%s", sqlite3_errstr(code));
    return code;
}
