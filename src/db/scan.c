#include "db/scan.h"

struct Scan {
    RowVisitor *visit;
    void *context;
};

static void take_row(sqlite3_context *call, int count, sqlite3_value **row) {
    Db *db = sqlite3_user_data(call);
    (void)count;
    if (db->scan)
        db_function_ok(db, call, db->scan->visit(db->scan->context, row));
    else
        sqlite3_result_error(call, "_scan() is private to irdb", -1);
}

static void finish(sqlite3_context *call) {
    sqlite3_result_null(call);
}

int db_scan(Db *db, const Sql *sql, Args args, RowVisitor *visit, void *context) {
    const Scan *outer = db->scan;
    const Scan scan = {visit, context};
    db->scan = &scan;
    int status = db_run(db, sql, args);
    db->scan = outer;
    return status;
}

int scan_register(Db *db) {
    return sqlite3_create_function(db->connection, "_scan", -1, SQLITE_UTF8 | SQLITE_DIRECTONLY, db,
                                   NULL, take_row, finish);
}
