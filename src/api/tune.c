#include "irdb.h"

#include <sqlite3.h>

/* A step's savepoint needs a little more than SQLite's 64 kB, and once its journal has gone to a
 * file it stays there for the rest of the transaction. It goes there in one write, and SQLite
 * reports a full disk for a write of 128 kB or more. */
enum { JOURNAL_IN_MEMORY_BYTES = 127 << 10 };

void irdb_tune_sqlite(void) {
    /* These are refused, and do no harm, if SQLite is in use already. */
    (void)sqlite3_config(SQLITE_CONFIG_STMTJRNL_SPILL, JOURNAL_IN_MEMORY_BYTES);
    /* No lock around each allocation, and no store of pages for each small scratch table. */
    (void)sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    (void)sqlite3_config(SQLITE_CONFIG_PAGECACHE, NULL, 0, 0);
}
