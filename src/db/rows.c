/* The table-valued function _rows(). */
#include "db/rows.h"

static const char POINTER_TYPE[] = "irdb rows";

enum { ARGUMENT_COLUMN = ROWS_MAX_WIDTH };

typedef struct Cursor {
    sqlite3_vtab_cursor base;
    const Rows *rows;
    size_t row, count;
} Cursor;

int arg_bind(sqlite3_stmt *statement, int index, Arg arg) {
    switch (arg.kind) {
    case ARG_INTEGER:
        return sqlite3_bind_int64(statement, index, arg.as.integer);
    case ARG_REAL:
        return sqlite3_bind_double(statement, index, arg.as.real);
    case ARG_TEXT:
        return sqlite3_bind_text64(statement, index, arg.as.text, arg.length, SQLITE_STATIC,
                                   SQLITE_UTF8);
    case ARG_ROWS:
        if (arg.as.rows->cells.failed)
            return SQLITE_NOMEM;
        return sqlite3_bind_pointer(statement, index, (void *)arg.as.rows, POINTER_TYPE, NULL);
    default:
        return sqlite3_bind_null(statement, index);
    }
}

static int connect_table(sqlite3 *connection, void *unused, int argc, const char *const *argv,
                         sqlite3_vtab **table, char **error) {
    (void)unused, (void)argc, (void)argv, (void)error;
    int code =
        sqlite3_declare_vtab(connection, "CREATE TABLE x (c0, c1, c2, c3, c4, c5, c6, c7, c8,"
                                         " c9, c10, c11, c12, c13, c14, c15, rows HIDDEN)");
    if (code != SQLITE_OK)
        return code;
    *table = sqlite3_malloc(sizeof **table);
    if (!*table)
        return SQLITE_NOMEM;
    memset(*table, 0, sizeof **table);
    return SQLITE_OK;
}

static int disconnect_table(sqlite3_vtab *table) {
    sqlite3_free(table);
    return SQLITE_OK;
}

/* There is one plan, a scan. It is called cheap, so that it becomes the outer loop of a join. */
static int plan(sqlite3_vtab *table, sqlite3_index_info *info) {
    (void)table;
    for (int i = 0; i < info->nConstraint; i++) {
        if (info->aConstraint[i].iColumn == ARGUMENT_COLUMN && info->aConstraint[i].usable &&
            info->aConstraint[i].op == SQLITE_INDEX_CONSTRAINT_EQ) {
            info->aConstraintUsage[i].argvIndex = 1;
            info->aConstraintUsage[i].omit = 1;
            info->estimatedCost = 10;
            info->estimatedRows = 10;
            return SQLITE_OK;
        }
    }
    return SQLITE_CONSTRAINT;
}

static int open_cursor(sqlite3_vtab *table, sqlite3_vtab_cursor **opened) {
    (void)table;
    Cursor *cursor = sqlite3_malloc(sizeof *cursor);
    if (!cursor)
        return SQLITE_NOMEM;
    *cursor = (Cursor){0};
    *opened = &cursor->base;
    return SQLITE_OK;
}

static int close_cursor(sqlite3_vtab_cursor *cursor) {
    sqlite3_free(cursor);
    return SQLITE_OK;
}

static int start(sqlite3_vtab_cursor *base, int number, const char *text, int argc,
                 sqlite3_value **argv) {
    (void)number, (void)text, (void)argc;
    Cursor *cursor = (Cursor *)base;
    cursor->rows = sqlite3_value_pointer(argv[0], POINTER_TYPE);
    cursor->row = 0;
    cursor->count = cursor->rows ? rows_count(cursor->rows) : 0;
    return SQLITE_OK;
}

static int advance(sqlite3_vtab_cursor *base) {
    ((Cursor *)base)->row++;
    return SQLITE_OK;
}

static int is_at_end(sqlite3_vtab_cursor *base) {
    const Cursor *cursor = (Cursor *)base;
    return cursor->row >= cursor->count;
}

static int read_column(sqlite3_vtab_cursor *base, sqlite3_context *result, int column) {
    const Cursor *cursor = (Cursor *)base;
    if ((size_t)column >= cursor->rows->width)
        return SQLITE_OK;
    if (cursor->rows->are_integers) {
        const int64_t *cells = BUFFER_ITEMS(&cursor->rows->cells, int64_t);
        sqlite3_result_int64(result, cells[cursor->row * cursor->rows->width + (size_t)column]);
        return SQLITE_OK;
    }
    const Arg *cell = rows_at(cursor->rows, cursor->row) + column;
    if (cell->kind == ARG_INTEGER)
        sqlite3_result_int64(result, cell->as.integer);
    else if (cell->kind == ARG_TEXT)
        sqlite3_result_text64(result, cell->as.text, cell->length, SQLITE_STATIC, SQLITE_UTF8);
    else if (cell->kind == ARG_REAL)
        sqlite3_result_double(result, cell->as.real);
    return SQLITE_OK;
}

static int read_rowid(sqlite3_vtab_cursor *base, sqlite3_int64 *rowid) {
    *rowid = (sqlite3_int64)((Cursor *)base)->row;
    return SQLITE_OK;
}

int rows_register(sqlite3 *connection) {
    static const sqlite3_module module = {
        .xConnect = connect_table,
        .xBestIndex = plan,
        .xDisconnect = disconnect_table,
        .xOpen = open_cursor,
        .xClose = close_cursor,
        .xFilter = start,
        .xNext = advance,
        .xEof = is_at_end,
        .xColumn = read_column,
        .xRowid = read_rowid,
    };
    return sqlite3_create_module(connection, "_rows", &module, NULL);
}
