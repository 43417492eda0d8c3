/* What is behind an `irdb *`. */
#ifndef API_CONNECTION_H
#define API_CONNECTION_H

#include "bridge/tool/tool.h"
#include "ir/store/import.h"
#include "transform/transformer.h"

struct irdb {
    Ir ir;
    Diagnostics diagnostics;
    Arena arena;      /* for settings */
    const char *path; /* NULL for a temporary database */
    bool is_new;      /* irdb_open() made the file, so it goes again if nothing is ever stored */
    volatile sig_atomic_t interrupted;
    const char *unit; /* see irdb_set_unit() */
    Progress progress;
    OptTool tool; /* see irdb_set_tool() */
    Transformer transformer;
    Buffer op_folders, libraries; /* of const char * */
    const char *entry_point;
};

/* Every public function that can fail is `return api_leave(db, work(db, ...));`. This reports
 * IRDB_NOMEM, and clears an interrupt that has been obeyed. */
int api_leave(irdb *db, int status);

/* Empties a temporary database, and keeps the connection's settings. */
int api_start_over(irdb *db);

/* Bracket a public function that only reads, so that it sees one state throughout. api_end_read()
 * includes api_leave(), and is called only if api_begin_read() succeeded. */
int api_begin_read(irdb *db);
int api_end_read(irdb *db, int status);

/* Warns if another client has edited the tables, for reads that would credit that to the steps. */
int api_warn_of_external_edits(irdb *db);

#endif
