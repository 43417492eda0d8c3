/* Checksums of tables. A table's is the sum of a hash of each row, so it can follow a change at
 * the cost of the change. In SQL it is the aggregate _checksum('table', column, ...). */
#ifndef DB_CHECKSUM_H
#define DB_CHECKSUM_H

#include "db/rows.h"

uint64_t checksum_rows(const char *table, const Rows *rows);

/* What one row adds, given the seed of its table. */
uint64_t checksum_seed(const char *table);
uint64_t checksum_row(uint64_t seed, const Arg *cells, size_t count);
/* A value as it is hashed: NULL, an integer, or else text, which is borrowed. */
int checksum_cell(sqlite3_value *value, Arg *cell);

/* Returns SQLite's result code. */
int checksum_register(sqlite3 *connection);

#endif
