#include "db/bulk.h"

/* SQLite would abort a statement that is running. */
static bool can_turn_off_triggers(Db *db) {
    int are_on = 0;
    if (sqlite3_db_config(db->connection, SQLITE_DBCONFIG_ENABLE_TRIGGER, -1, &are_on) != SQLITE_OK)
        return false;
    for (sqlite3_stmt *next = NULL; (next = sqlite3_next_stmt(db->connection, next)) != NULL;) {
        if (sqlite3_stmt_busy(next))
            return false;
    }
    return are_on;
}

int bulk_begin(Db *db, size_t rows, const Sql *as_triggers, Args args, bool *is_bulk) {
    *is_bulk = false;
    if (rows < FEWEST_BULK_ROWS || !can_turn_off_triggers(db))
        return IRDB_OK;
    TRY(db_run(db, as_triggers, args));
    *is_bulk = true;
    return db_set_triggers(db, false);
}

int bulk_begin_parts(Db *db, size_t rows, bool *is_bulk) {
    *is_bulk = rows >= FEWEST_BULK_ROWS && can_turn_off_triggers(db);
    return *is_bulk ? db_set_triggers(db, false) : IRDB_OK;
}

int bulk_end(Db *db, bool is_bulk, int status) {
    int restored = is_bulk ? db_set_triggers(db, true) : IRDB_OK;
    return status == IRDB_OK ? restored : status;
}

int bulk_run(Db *db, size_t rows, const Sql *as_triggers, const Sql *write, Args args) {
    bool is_bulk;
    int status = bulk_begin(db, rows, as_triggers, args, &is_bulk);
    return bulk_end(db, is_bulk, status == IRDB_OK ? db_run(db, write, args) : status);
}
