/* What is behind an `irdb *`. */
#ifndef API_CONNECTION_H
#define API_CONNECTION_H

#include "bridge/tool/tool.h"
#include "history/timeline.h"
#include "ir/store/import.h"
#include "transform/transformer.h"

/* The state of reading.c. */
typedef struct UpgradedCopy {
    bool is_in_place; /* the `ir` and `transformer` of the irdb are the copy's */
    Ir waiting_ir;    /* the copy's, or the file's while the copy is in place */
    Transformer waiting_transformer;
    unsigned data_version; /* of the file, when it was copied */
    bool had_temp_objects; /* when the outermost read began */
    int reads;             /* that have begun on the copy and not ended */
} UpgradedCopy;

struct irdb {
    Ir ir;
    Diagnostics diagnostics;
    Arena arena;      /* for settings */
    const char *path; /* NULL for a temporary database */
    bool is_new;      /* irdb_open() made the file, so it goes again if nothing is ever stored */
    volatile sig_atomic_t interrupted;
    TimeLimit time_limit; /* see irdb_set_timeout() */
    Moment moment;        /* what irdb_open_at() opened */
    const char *unit;     /* see irdb_set_unit() */
    const char *function; /* see irdb_set_function() */
    Progress progress;
    OptTool tool; /* see irdb_set_tool() */
    Transformer transformer;
    Buffer libraries; /* of const char * */
    Buffer params;    /* of GivenParam */
    const char *entry_point;
    UpgradedCopy copy;
};

/* Begins a public function that uses the database; api_begin_read() includes it. Unless it is
 * inside another call, it forgets an idle interrupt and trims the caches, so nothing of the Ir's
 * Context may be kept across it. After a failure the function just returns. */
int api_enter(irdb *db);

/* Every public function that can fail is `return api_leave(db, work(db, ...));`. This reports
 * IRDB_NOMEM, clears an interrupt that has been obeyed, and unlocks a connection to the past. */
int api_leave(irdb *db, int status);

/* Points the parts of a connection at one another, once its `ir` is open. */
void api_link_parts(irdb *db);

/* Bracket a public function that only reads, so that it sees one state throughout. api_end_read()
 * includes api_leave(), and is called only if api_begin_read() succeeded. */
int api_begin_read(irdb *db);
int api_end_read(irdb *db, int status);
/* As api_begin_read(), for a read that also needs the verifier and irdb's own triggers. */
int api_begin_check(irdb *db);
/* Closes the copy that reads of an outdated file run on, if there is one. */
void api_discard_copy(irdb *db);
/* Locks the file under a connection to the past, which is made again if the file has changed. */
int api_lock_past(irdb *db);

/* Warns if another client has edited the tables, for reads that would credit that to the steps. */
int api_warn_of_external_edits(irdb *db);

#endif
