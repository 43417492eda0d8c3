/* Reading many rows quickly. A statement such as `SELECT _scan(op, value) FROM uses` hands each row
 * to C without leaving SQLite's loop, at a fraction of the cost of stepping. The rows come in the
 * order of the query plan, so a statement that needs an order pins its plan. */
#ifndef DB_SCAN_H
#define DB_SCAN_H

#include "db/db.h"

/* A status other than IRDB_OK ends the scan. It may run other statements, and other scans. */
typedef int RowVisitor(void *context, sqlite3_value **row);

int db_scan(Db *db, const Sql *sql, Args args, RowVisitor *visit, void *context);

/* Returns SQLite's result code. */
int scan_register(Db *db);

#endif
