#include "db/results.h"

enum { MOST_COLUMNS = 24 };

static int read_value(sqlite3_stmt *statement, int column, irdb_value *value) {
    int type = sqlite3_column_type(statement, column);
    if (type == SQLITE_NULL) {
        *value = NULL_VALUE;
    } else if (type == SQLITE_INTEGER) {
        *value = integer_value(sqlite3_column_int64(statement, column));
    } else if (type == SQLITE_FLOAT) {
        *value = (irdb_value){IRDB_REAL, .real = sqlite3_column_double(statement, column)};
    } else {
        *value = (irdb_value){type == SQLITE_TEXT ? IRDB_TEXT : IRDB_BLOB,
                              .bytes = (const char *)sqlite3_column_text(statement, column)};
        value->length = (size_t)sqlite3_column_bytes(statement, column);
        return value->bytes ? IRDB_OK : IRDB_NOMEM;
    }
    return IRDB_OK;
}

int read_values(sqlite3_stmt *statement, int count, irdb_value *values) {
    for (int i = 0; i < count; i++)
        TRY(read_value(statement, i, &values[i]));
    return IRDB_OK;
}

/* The names are read after the first step, which may prepare the statement again. */
static int give_rows(Query *query, RowSink sink) {
    const char *names[MOST_COLUMNS];
    irdb_value values[MOST_COLUMNS];
    bool has_row = query_next(query);
    TRY(query->status);
    int count = sqlite3_column_count(query->statement);
    if (count > MOST_COLUMNS)
        return FAIL_WITH(IRDB_MISUSE, query->db->diagnostics, NOWHERE, "too many columns");
    for (int i = 0; i < count; i++)
        if (!(names[i] = sqlite3_column_name(query->statement, i)))
            return IRDB_NOMEM;
    TRY(sink.row(sink.context, count, names, NULL));
    for (; has_row; has_row = query_next(query)) {
        TRY(read_values(query->statement, count, values));
        TRY(sink.row(sink.context, count, names, values));
    }
    return query->status;
}

int db_give_rows(Db *db, const Sql *sql, Args args, RowSink sink) {
    Query query = db_query(db, sql, args);
    query.status = give_rows(&query, sink);
    return query_end(&query);
}
