/* Where an SQL error is, and what would put it right. */
#include "api/sql/sql.h"

#include "base/suggest.h"
#include "sql/api/sql/sql.sql.h"

#include <ctype.h>

static bool is_name_character(char byte) {
    return isalnum((unsigned char)byte) || byte == '_';
}

/* Where the statement first has `name` as a whole word, or NULL. */
static const char *find_word(const char *statement, const char *name) {
    for (const char *at = statement; *name && (at = strstr(at, name)) != NULL; at++)
        if ((at == statement || !is_name_character(at[-1])) && !is_name_character(at[strlen(name)]))
            return at;
    return NULL;
}

/* Appends "; did you mean ...?" if one of the query's rows is close to `name`. */
static int suggest(Query query, const char *name, Buffer *hint) {
    Suggestion suggestion = {.word = name};
    while (query_next(&query)) {
        const char *candidate = query_text(&query, 0);
        size_t distance = suggestion.best ? suggestion.distance : SIZE_MAX;
        if (strcmp(candidate, name) != 0)
            suggestion_consider(&suggestion, candidate);
        if (suggestion.best && suggestion.distance < distance) {
            buffer_truncate(hint, 0);
            buffer_printf(hint, "; did you mean '%s'?", candidate);
        }
    }
    TRY(query_end(&query));
    return buffer_status(hint);
}

/* What follows `prefix` in the message, without a table's or a schema's name; or NULL. */
static const char *name_after(const char *message, const char *prefix) {
    if (!starts_with(message, prefix))
        return NULL;
    const char *dot = strrchr(message, '.');
    return dot ? dot + 1 : message + strlen(prefix);
}

/* For habits that other SQL programs, and transform scripts, allow. `at` is the token at fault. */
static const char *hint_for_habit(const char *message, const char *statement, const char *at) {
    if (*at == '"' && name_after(message, "no such column: "))
        return "; a string needs single quotes";
    if (!strcasecmp(message, "near \"values\": syntax error"))
        return "; the table needs double quotes, \"values\", and the view vals needs none";
    if (*at == '%' && is_name_character(at[1]) && strstr(message, "syntax error"))
        return "; in SQL the handle %NAME is the table h_NAME";
    if (*statement == '.')
        return "; dot commands belong to `irdb shell`";
    return NULL;
}

static int is_allowed_to_writers(irdb *db, const char *statement, bool *is_allowed) {
    Capture dropped = {0};
    sqlite3_stmt *prepared = NULL;
    capture_begin(&db->diagnostics, &dropped);
    int status = db_prepare(&db->ir.db, ACCESS_EDIT, NOWHERE, statement, &statement, &prepared);
    status = capture_end(&db->diagnostics, &dropped, status);
    capture_free(&dropped);
    sqlite3_finalize(prepared);
    *is_allowed = status == IRDB_OK;
    return status == IRDB_NOMEM ? status : IRDB_OK;
}

/* Later versions of SQLite quote a name that was in double quotes, and add a guess of their own. */
static void put_bare_message(const char *message, Buffer *bare) {
    static const char START[] = "no such column: \"";
    const char *guess = starts_with(message, START) ? strstr(message, "\" - should this be") : NULL;
    if (guess)
        buffer_printf(bare, "no such column: %.*s", (int)(guess - message - (int)strlen(START)),
                      message + strlen(START));
    else
        buffer_puts(bare, message);
}

static int explain(irdb *db, Access access, const Source *source, const char *statement,
                   const irdb_diagnostic *error) {
    Place place = {error->file, error->line, error->column};
    Db *tables = &db->ir.db;
    Buffer hint = {0};
    const char *name = NULL;
    int offset = sqlite3_error_offset(tables->connection);
    const char *habit = hint_for_habit(
        error->message, statement, statement + strnlen(statement, offset > 0 ? (size_t)offset : 0));
    bool needs_write = false;
    int status = IRDB_OK;
    if (strstr(error->message, "\xC2\xA0")) {
        buffer_puts(&hint, "; it has a no-break space (U+00A0), which is not a blank in SQL");
    } else if ((name = name_after(error->message, "no such table: ")) != NULL) {
        const char *at = find_word(statement, name); /* SQLite gives no place for this error */
        place = at ? sql_place(source, at) : place;
        status = suggest(db_query(tables, &SQL_TABLE_NAMES, NO_ARGS), name, &hint);
    } else if ((name = name_after(error->message, "no such column: ")) != NULL) {
        status = suggest(db_query(tables, &SQL_COLUMN_NAMES, ARGS(statement)), name, &hint);
    } else if ((name = name_after(error->message, "no such function: ")) != NULL) {
        status = suggest(db_query(tables, &SQL_FUNCTION_NAMES, NO_ARGS), name, &hint);
    } else if (access != ACCESS_EDIT) {
        status = is_allowed_to_writers(db, statement, &needs_write);
    }
    if (habit && !hint.length)
        buffer_puts(&hint, habit);
    if (needs_write)
        diagnose(&db->diagnostics, IRDB_FAILURE, place,
                 "this statement changes the IR, which needs --write");
    else
        diagnose(&db->diagnostics, IRDB_FAILURE, place, "%s%s", error->message, buffer_text(&hint));
    buffer_free(&hint);
    return status == IRDB_OK ? IRDB_ERROR : status;
}

int sql_explain(irdb *db, Access access, const Source *source, const char *statement,
                const Capture *errors) {
    irdb_diagnostic error = *BUFFER_ITEMS(&errors->items, irdb_diagnostic);
    Buffer message = {0};
    put_bare_message(error.message, &message);
    error.message = buffer_text(&message);
    int status = message.failed ? IRDB_NOMEM : explain(db, access, source, statement, &error);
    buffer_free(&message);
    return status;
}
