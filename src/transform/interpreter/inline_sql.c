/* transform.sql.select and transform.sql.exec. Each statement gets the op's operands as common
 * table expressions, which costs no DDL. */
#include "transform/interpreter/run.h"

#include "ir/edit/edit.h"
#include "transform/opfile/sql_text.h"

static const char *skip_space(const char *text) {
    for (;;) {
        text += strspn(text, " \t\r\n;");
        if ((*text != '-' && *text != '/') || sql_skip_opaque(text) == text)
            return text;
        text = sql_skip_opaque(text);
    }
}

/* What follows `keyword`, if the text begins with it; else NULL. */
static const char *after_keyword(const char *text, const char *keyword) {
    return sql_token_is(text, keyword) ? text + strlen(keyword) : NULL;
}

static bool can_have_with(const char *statement) {
    static const char *const KEYWORDS[] = {"WITH",   "SELECT", "VALUES", "INSERT",
                                           "UPDATE", "DELETE", "REPLACE"};
    for (size_t i = 0; i < COUNT_OF(KEYWORDS); i++)
        if (after_keyword(statement, KEYWORDS[i]))
            return true;
    return false;
}

/* Appends `WITH arg0 AS (...), ...`, and the same under each name in the `tables` attribute. */
static void put_operands(const PlannedOp *planned, bool is_recursive, Buffer *sql) {
    const Attribute *names = planned_attribute(planned, "tables");
    buffer_puts(sql, is_recursive ? "WITH RECURSIVE " : "WITH ");
    for (int i = 0; i < planned->input_count; i++) {
        buffer_printf(
            sql, "%sarg%d AS (SELECT row_number() OVER (ORDER BY pos) - 1 AS pos, %s FROM %s)",
            i ? ", " : "", i,
            planned->inputs[i]->kind == HANDLE_PARAM ? "coalesce(value, text) AS value, text"
                                                     : "id",
            planned->inputs[i]->table->name);
        if (!names || !names->elements || i >= names->count || !names->elements[i]->string)
            continue;
        char *alias =
            sqlite3_mprintf(", \"%w\" AS (SELECT * FROM arg%d)", names->elements[i]->string, i);
        sql->failed |= !alias;
        buffer_puts(sql, alias ? alias : "");
        sqlite3_free(alias);
    }
}

/* Prepares the statement at *cursor, and moves on to the next. */
static int prepare(RoutineCall *call, Access access, const char **cursor,
                   sqlite3_stmt **statement) {
    const char *rest = *cursor;
    Buffer sql = {0};
    if (call->planned->input_count && can_have_with(rest)) {
        const char *after_with = after_keyword(rest, "WITH");
        const char *after_recursive =
            after_with ? after_keyword(skip_space(after_with), "RECURSIVE") : NULL;
        put_operands(call->planned, after_recursive, &sql);
        buffer_puts(&sql, after_with ? ", " : " ");
        rest = after_recursive ? after_recursive : after_with ? after_with : rest;
    }
    buffer_puts(&sql, rest);
    const char *tail = buffer_text(&sql);
    /* The text is not as it stands in the file, so errors point at the op. */
    Capture errors = {0};
    capture_begin(call->ir->diagnostics, &errors);
    int status = sql.failed ? IRDB_NOMEM
                            : db_prepare(&call->ir->db, access, NOWHERE, tail, &tail, statement);
    status = capture_end(call->ir->diagnostics, &errors, status);
    for (size_t i = 0; i < BUFFER_COUNT(&errors.items, irdb_diagnostic); i++) {
        const irdb_diagnostic *error = BUFFER_ITEMS(&errors.items, irdb_diagnostic) + i;
        diagnose(call->ir->diagnostics, error->severity, planned_place(call->planned), "%s",
                 error->message);
    }
    if (status == IRDB_OK)
        *cursor = skip_space(rest + strlen(rest) - strlen(tail));
    capture_free(&errors);
    buffer_free(&sql);
    TRY(status);
    if (*statement && sqlite3_bind_parameter_count(*statement))
        return fail_planned(call->run, call->planned,
                            "takes no SQL parameters; pass a param as an operand");
    return IRDB_OK;
}

static int next_row(RoutineCall *call, Access access, sqlite3_stmt *statement, bool *has_row) {
    return db_step_located(&call->ir->db, access, planned_place(call->planned), statement, has_row);
}

static bool mentions_value(const char *sql) {
    for (; *sql; sql = sql_skip_token(sql))
        if (sql_token_is(sql, "value"))
            return true;
    return false;
}

/* SQL would compare such an integer's text, or round it, without a word. */
static int warn_of_wide_integers(const RoutineCall *call, int operand) {
    Buffer items = {0};
    int status = handle_read(call->run, call->planned->inputs[operand], &items);
    for (size_t i = 0; status == IRDB_OK && i < BUFFER_COUNT(&items, Item); i++) {
        const Attribute *param = BUFFER_ITEMS(&items, Item)[i].attribute;
        if (param->kind != ATTRIBUTE_INTEGER || !param->is_wide)
            continue;
        diagnose(
            call->ir->diagnostics, IRDB_WARNING, planned_place(call->planned),
            "arg%d holds %s, which is too wide for SQL, so its `value` is text and not a number",
            operand, param->text);
        break;
    }
    buffer_free(&items);
    return status;
}

/* Points *cursor at the op's first statement. */
static int find_statements(const RoutineCall *call, const char **cursor) {
    const Attribute *sql = planned_attribute(call->planned, "sql");
    *cursor = skip_space(sql->string);
    for (int i = 0; i < call->planned->input_count; i++)
        if (call->planned->inputs[i]->kind == HANDLE_PARAM && mentions_value(*cursor))
            TRY(warn_of_wide_integers(call, i));
    return sql_refuse_hidden_text(call->ir->diagnostics, planned_place(call->planned), false,
                                  sql->string, sql->string_length);
}

/* ---- select ---- */

/* Spells a column as the attribute that a param of this type wants. */
static void spell_param(sqlite3_stmt *row, const char *type, Buffer *out) {
    int kind = sqlite3_column_type(row, 0);
    const char *text = (const char *)sqlite3_column_text(row, 0);
    const char *width = strchr(type, '<');
    out->failed |= !text;
    if (!text)
        return;
    if (kind == SQLITE_FLOAT) {
        double real = sqlite3_column_double(row, 0);
        uint64_t bits = 0;
        memcpy(&bits, &real, sizeof bits);
        buffer_printf(out, "0x%016llX : f64", (unsigned long long)bits);
    } else if (kind == SQLITE_INTEGER && width) {
        buffer_printf(out, "%s : %.*s", text, (int)strcspn(width + 1, ">"), width + 1);
    } else if (kind != SQLITE_INTEGER && !strcmp(type, "!transform.any_param")) {
        put_string_literal(out, text, (size_t)sqlite3_column_bytes(row, 0));
    } else {
        buffer_puts(out, text);
    }
}

static int read_item(RoutineCall *call, sqlite3_stmt *row, Item *item) {
    const Handle *result = call->planned->results[0];
    int type = sqlite3_column_type(row, 0);
    if (type == SQLITE_NULL || (result->kind != HANDLE_PARAM && type != SQLITE_INTEGER))
        return fail_planned(call->run, call->planned, "selected %s where it needs %s",
                            type == SQLITE_NULL ? "NULL" : "something other than an integer",
                            result->kind == HANDLE_PARAM ? "a parameter" : "an id");
    if (result->kind != HANDLE_PARAM) {
        item->id = sqlite3_column_int64(row, 0);
        return IRDB_OK;
    }
    Buffer text = {0};
    spell_param(row, result->type->text, &text);
    int status = text.failed ? IRDB_NOMEM
                             : attribute_from_text(call->ir->context, buffer_text(&text),
                                                   text.length, &item->attribute);
    if (status == IRDB_ERROR)
        diagnose(call->ir->diagnostics, IRDB_NOTE, planned_place(call->planned), "selected here");
    buffer_free(&text);
    return status;
}

static int select_items(RoutineCall *call, sqlite3_stmt **statement, Buffer *items) {
    const char *cursor = NULL;
    TRY(find_statements(call, &cursor));
    TRY(prepare(call, ACCESS_READ, &cursor, statement));
    if (*cursor || !*statement || sqlite3_column_count(*statement) != 1)
        return fail_planned(call->run, call->planned, "expects one SELECT, of one column");
    for (;;) {
        bool has_row = false;
        Item item = {0};
        TRY(next_row(call, ACCESS_READ, *statement, &has_row));
        if (!has_row)
            return IRDB_OK;
        TRY(read_item(call, *statement, &item));
        buffer_append(items, &item, sizeof item);
        TRY(buffer_status(items));
    }
}

int run_sql_select(RoutineCall *call) {
    Handle *result = call->planned->results[0];
    sqlite3_stmt *statement = NULL;
    Buffer items = {0};
    int status = select_items(call, &statement, &items);
    sqlite3_finalize(statement);
    if (status == IRDB_OK)
        status = handle_append(call->run, result, BUFFER_ITEMS(&items, Item),
                               BUFFER_COUNT(&items, Item));
    buffer_free(&items);
    return status == IRDB_OK ? handle_check_rows(call->run, result, planned_place(call->planned))
                             : status;
}

/* ---- exec ---- */

static int execute(RoutineCall *call, sqlite3_stmt *statement) {
    int64_t row_count = 0;
    for (bool has_row = true; has_row; row_count += has_row)
        TRY(next_row(call, ACCESS_EDIT, statement, &has_row));
    return sql_check_limit(call->ir, statement, row_count, planned_place(call->planned));
}

int run_sql_exec(RoutineCall *call) {
    const char *cursor = NULL;
    TRY(find_statements(call, &cursor));
    while (*cursor) {
        sqlite3_stmt *statement = NULL;
        int status = prepare(call, ACCESS_EDIT, &cursor, &statement);
        if (status == IRDB_OK && statement)
            status = execute(call, statement);
        sqlite3_finalize(statement);
        TRY(status);
        TRY(ir_flush(call->ir));
    }
    return IRDB_OK;
}
