/* The results of statements as irdb_values. */
#ifndef DB_RESULTS_H
#define DB_RESULTS_H

#include "base/row_sink.h"
#include "db/db.h"

/* The first `count` columns of the current row. They are valid until the next. */
int read_values(sqlite3_stmt *statement, int count, irdb_value *values);

/* Gives the header and the rows of one of the library's queries. */
int db_give_rows(Db *db, const Sql *sql, Args args, RowSink sink);

#endif
