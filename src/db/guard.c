/* Running SQL that a user wrote. The authorizer allows what is listed here, and nothing else. */
#include "db/private.h"

#include <ctype.h>

static bool is_listed(const char *name, const char *const *list) {
    while (*list && sqlite3_stricmp(name, *list) != 0)
        list++;
    return *list != NULL;
}

static const char *check_pragma(const char *name, const char *argument) {
    static const char *const DESCRIBING[] = {
        "table_info",  "table_xinfo",   "table_list",       "index_list",  "index_info",
        "index_xinfo", "function_list", "foreign_key_list", "quick_check", "integrity_check",
        NULL};
    static const char *const READABLE[] = {
        "application_id", "user_version", "page_count", "page_size",
        "freelist_count", "journal_mode", NULL};
    if (is_listed(name, DESCRIBING) || (!argument && is_listed(name, READABLE)))
        return NULL;
    return "this PRAGMA is not allowed: only those that describe the database are";
}

static bool is_operand(const Db *db, const char *table) {
    char quoted[64];
    sqlite3_snprintf(sizeof quoted, quoted, "\"%s\"", table);
    return db->operands && strstr(db->operands, quoted);
}

static const char *check_write(const Db *db, const char *table, const char *database) {
    static const char *const EDITABLE[] = {"ops",    "values",     "uses",  "symbols", "regions",
                                           "blocks", "successors", "attrs", NULL};
    /* SQLite asks about these for DDL, which is judged by its own action, and when it first meets
     * a table-valued function. It refuses a direct write to them by itself. */
    static const char *const CATALOGUES[] = {"sqlite_master", "sqlite_temp_master", NULL};
    if (is_listed(table, CATALOGUES))
        return NULL;
    if (is_operand(db, table))
        return "an operand is for reading, as later ops see the same handle; copy its rows to a "
               "result or a temp table";
    if (database && !strcmp(database, "temp") && table[0] != '_')
        return db->access >= ACCESS_SCRATCH ? NULL : "this SQL may only read";
    if (!is_listed(table, EDITABLE))
        return "SQL can change only the IR: ops, \"values\", uses, attrs, symbols, regions, blocks "
               "and successors";
    return db->access >= ACCESS_EDIT ? NULL : "this SQL may only read, not change the IR";
}

static const char *check_temp_name(const Db *db, const char *name) {
    char lower[64] = "";
    for (size_t i = 0; name[i] && i + 1 < sizeof lower; i++)
        lower[i] = (char)tolower((unsigned char)name[i]);
    if (db->access < ACCESS_SCRATCH)
        return "this SQL may only read";
    if (name[0] == '_' || map_get(&db->stored_names, lower, strlen(lower)) ||
        starts_with(lower, "json_") || starts_with(lower, "pragma_"))
        return "that name is irdb's own; choose another for the temp table";
    return NULL;
}

/* Why the action is not allowed, or NULL if it is. */
static const char *check_action(const Db *db, int action, const char *first, const char *second,
                                const char *database, const char *trigger) {
    switch (action) {
    case SQLITE_SELECT:
    case SQLITE_READ:
    case SQLITE_RECURSIVE:
        return NULL;
    case SQLITE_FUNCTION:
        return sqlite3_stricmp(second, "load_extension") ? NULL : "SQL may not load extensions";
    case SQLITE_PRAGMA:
        return check_pragma(first, second);
    case SQLITE_INSERT:
    case SQLITE_UPDATE:
    case SQLITE_DELETE:
        return trigger && trigger[0] == '_' ? NULL : check_write(db, first, database);
    case SQLITE_CREATE_TEMP_TABLE:
    case SQLITE_CREATE_TEMP_VIEW:
    case SQLITE_DROP_TEMP_TABLE:
    case SQLITE_DROP_TEMP_VIEW:
        return check_temp_name(db, first);
    case SQLITE_CREATE_TEMP_INDEX:
    case SQLITE_DROP_TEMP_INDEX:
        return check_temp_name(db, second);
    case SQLITE_REINDEX: /* part of creating an index */
        return database && !strcmp(database, "temp") ? NULL : "SQL may not change the schema";
    case SQLITE_TRANSACTION:
    case SQLITE_SAVEPOINT:
        return "SQL may not control transactions: each irdb command is one already";
    case SQLITE_ATTACH:
    case SQLITE_DETACH:
        return "SQL may not attach other files";
    default:
        return "SQL may not change the schema";
    }
}

static bool is_muted(const Db *db, const char *table) {
    if (db->muting == MUTE_OLD_ROWS)
        return starts_with(table, "_old_") && strcmp(table, "_old_symbols") != 0;
    return db->muting == MUTE_ALL;
}

int authorize(void *context, int action, const char *first, const char *second,
              const char *database, const char *trigger) {
    Db *db = context;
    if (db->access == ACCESS_ALL)
        return trigger && action == SQLITE_INSERT && is_muted(db, first) ? SQLITE_IGNORE
                                                                         : SQLITE_OK;
    const char *refusal = check_action(db, action, first, second, database, trigger);
    if (!refusal)
        return SQLITE_OK;
    db->refusal = refusal;
    return SQLITE_DENY;
}

const char *db_skip_to_statement(const char *text) {
    for (;;) {
        text += strspn(text, " \t\r\n;");
        if (strncmp(text, "--", 2) != 0)
            return text;
        text += strcspn(text, "\n");
    }
}

int db_prepare(Db *db, Access access, Place start, const char *text, const char **cursor,
               sqlite3_stmt **statement) {
    *statement = NULL;
    if (access >= ACCESS_SCRATCH)
        TRY(db_learn_stored_names(db));
    while (!*statement && **cursor) {
        const char *first = db_skip_to_statement(*cursor);
        int code = prepare_as(db, access, first, statement, cursor);
        if (code != SQLITE_OK) {
            int offset = sqlite3_error_offset(db->connection);
            size_t within = offset > 0 ? strnlen(first, (size_t)offset) : 0;
            return db_fail(db, code, place_within(start, text, first + within));
        }
    }
    return IRDB_OK;
}

int db_step(Db *db, Access access, Place place, sqlite3_stmt *statement, bool *has_row) {
    int code = step_timed(db, access, statement);
    *has_row = code == SQLITE_ROW;
    if (*has_row)
        return IRDB_OK;
    int status = code == SQLITE_DONE ? IRDB_OK : db_fail(db, code, place);
    sqlite3_reset(statement); /* its result repeats that of the step */
    return status;
}

int db_step_located(Db *db, Access access, Place place, sqlite3_stmt *statement, bool *has_row) {
    Capture errors = {0};
    capture_begin(db->diagnostics, &errors);
    int status =
        capture_end(db->diagnostics, &errors, db_step(db, access, place, statement, has_row));
    const irdb_diagnostic *first = BUFFER_ITEMS(&errors.items, irdb_diagnostic);
    bool is_located = first && first->file && place.file && !strcmp(first->file, place.file);
    if (status != IRDB_ERROR) { /* an interrupt or a full disk is not the statement's fault */
        capture_replay(db->diagnostics, &errors);
    } else if (first && !first->file && errors.items.length == sizeof *first) {
        diagnose(db->diagnostics, first->severity, place, "%s", first->message);
    } else if (first) {
        capture_replay(db->diagnostics, &errors);
        if (!is_located)
            diagnose(db->diagnostics, IRDB_NOTE, place, "in this statement");
    }
    capture_free(&errors);
    return status;
}
