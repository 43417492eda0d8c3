/* Process-wide SQLite settings, for a program that chooses to apply them. */
#include "irdb.h"

#include <sqlite3.h>

void irdb_tune_sqlite(void) {
    /* No lock around each allocation, and no preallocated page cache for each small scratch table.
     * These are refused, and do no harm, if SQLite is in use already. */
    (void)sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
    (void)sqlite3_config(SQLITE_CONFIG_PAGECACHE, NULL, 0, 0);
}
