#include "db/db.h"

#include "sql/db/transaction.sql.h"

int db_begin(Db *db) {
    if (db->overlay && !db->is_trial)
        return FAIL_WITH(IRDB_MISUSE, db->diagnostics, NOWHERE,
                         "an earlier step cannot be changed; fork a session there");
    return db_run(db, &SQL_BEGIN, NO_ARGS);
}

int db_commit(Db *db) {
    return db_run(db, &SQL_COMMIT, NO_ARGS);
}

bool db_in_transaction(const Db *db) {
    return db->connection && !sqlite3_get_autocommit(db->connection);
}

static void tell_of_rollback(Db *db) {
    if (db->on_rollback)
        db->on_rollback(db->rollback_context);
}

void db_rollback(Db *db) {
    volatile sig_atomic_t *interrupted = db->interrupted;
    Access access = db->access;
    db->interrupted = NULL;
    db->access = ACCESS_ALL;
    /* Preparing the statement can run out of memory. If it does so again, the transaction stays
     * open, until db_settle() or until the connection is closed. */
    for (int tries = 0; tries < 2 && db_in_transaction(db); tries++)
        sqlite3_exec(db->connection, "ROLLBACK", NULL, NULL, NULL);
    vfs_recover(db->vfs, db->connection);
    db->interrupted = interrupted;
    db->access = access;
    db->owes_rollback = db_in_transaction(db);
    tell_of_rollback(db);
}

int db_settle(Db *db) {
    if (db->owes_rollback)
        db_rollback(db);
    return db->owes_rollback ? IRDB_NOMEM : IRDB_OK;
}

int db_savepoint(Db *db) {
    return db_run(db, &SQL_SAVEPOINT, NO_ARGS);
}

int db_savepoint_end(Db *db, int status) {
    if (status == IRDB_OK)
        status = db_run(db, &SQL_RELEASE, NO_ARGS);
    if (status == IRDB_OK)
        return status;
    /* An interrupt or a full disk may have ended the whole transaction already. */
    volatile sig_atomic_t *interrupted = db->interrupted;
    db->interrupted = NULL;
    int undone = db_in_transaction(db) ? db_run(db, &SQL_ROLLBACK_TO, NO_ARGS) : IRDB_OK;
    db->interrupted = interrupted;
    if (undone != IRDB_OK) {
        db_rollback(db);
        return undone;
    }
    tell_of_rollback(db);
    return status;
}
