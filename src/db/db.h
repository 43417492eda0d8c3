/* One SQLite connection: its statements, transactions and errors. Every function here reports
 * what went wrong before it returns a failure. */
#ifndef DB_DB_H
#define DB_DB_H

#include "base/diagnostics.h"
#include "base/map.h"
#include "db/sql.h"
#include "db/storage/vfs.h"

#include <signal.h>
#include <sqlite3.h>

/* What a statement may do. Anything that a user wrote runs with one of the first three. */
typedef enum Access {
    ACCESS_READ,    /* read anything */
    ACCESS_SCRATCH, /* and create, fill and drop temp tables whose names don't begin with _ */
    ACCESS_EDIT,    /* and write the IR tables, and call the edit functions */
    ACCESS_ALL      /* the library's own SQL */
} Access;

/* Which inserts of triggers do nothing. */
typedef enum Muting {
    MUTE_NOTHING,
    MUTE_OLD_ROWS, /* those that keep old rows, but of `symbols`, which other triggers write */
    MUTE_ALL
} Muting;

typedef struct Overlay Overlay;

typedef struct Scan Scan;

typedef struct BackgroundWrites BackgroundWrites;

/* How long users' SQL may run, in seconds. */
typedef struct TimeLimit {
    double allowed; /* 0 for any time */
    double spent;
    double deadline; /* on the monotonic clock, while such a statement is being stepped; or 0 */
} TimeLimit;

typedef struct Db {
    sqlite3 *connection;
    Diagnostics *diagnostics;
    const char *path; /* for messages */
    Arena arena;      /* lives as long as the connection */
    IdMap programs;   /* prepared statements, by the address of their Sql */
    Access access;    /* of the statement being prepared or stepped */
    const char
        *operands;       /* the temp tables that it may only read, each in double quotes; or NULL */
    const char *refusal; /* why the authorizer last said no */
    Map stored_names;    /* of the schema, in lower case: no temp table may hide one */
    const Scan *scan;    /* the one that is running: see db/scan.h */
    BackgroundWrites *background; /* the one that is running: see db/storage/background_write.h */
    int function_status;          /* of an SQL function that failed and has reported why */
    Muting muting;                /* see db_mute_triggers() */
    bool owes_rollback;           /* there was no memory for one: see db_settle() */
    bool is_borrowed; /* the connection belongs to the program that loaded the extension */
    /* That program sees no diagnostics, so a function that fails gives it this message. */
    const char *function_error;
    Vfs *vfs;         /* what the connection is on, unless db_open() was given another */
    Overlay *overlay; /* what the connection is on, if it is a copy; it is closed with it */
    bool is_trial;    /* commands may write to that overlay, as nothing is meant to last */
    /* While this is non-zero, statements fail with IRDB_INTERRUPTED. Long loops in C should ask
     * db_check_interrupt(). It may point to a flag that a signal handler sets. */
    volatile sig_atomic_t *interrupted;
    TimeLimit *time_limit; /* may be NULL */
    /* Called after any rollback, as cached row ids may be gone. */
    void (*on_rollback)(void *context);
    void *rollback_context;
} Db;

/* Opens a connection with SQLite's `flags`, through `vfs` if it is not NULL; "" is a temporary
 * database. It does not look at the contents. db_close() must follow, even after a failure. */
int db_open(Db *db, Diagnostics *diagnostics, const char *path, int flags, const char *vfs);
/* Works on somebody else's connection, whose settings and authorizer it leaves alone. */
int db_borrow(Db *db, Diagnostics *diagnostics, sqlite3 *connection);
void db_close(Db *db);
/* Puts back the sizes that db_open() gave the caches. */
int db_reset_caches(Db *db);
/* Until then, for reading many pages once: a small cache stays in the processor's. */
int db_shrink_cache(Db *db);
/* Until then, for a rewrite of a whole module, which changes most pages. */
int db_widen_cache(Db *db);
/* Whether that cache has room for more changes. Once they go to the file, no other connection can
 * read it. */
bool db_can_hold_changes(const Db *db);
/* Outside a transaction: empties the cache of pages if it holds more than that many bytes. */
void db_trim_cache(Db *db, int most);

/* Turns the triggers of the stored schema on or off. Every statement is then prepared again. */
int db_set_triggers(Db *db, bool are_on);
/* For a small write, which would not repay that. While they are muted, triggers still fire, but
 * insert nothing. The library's statements are prepared once for each Muting. */
static inline void db_mute_triggers(Db *db, bool are_muted) {
    db->muting = are_muted ? MUTE_ALL : MUTE_NOTHING;
}

/* Allows or forbids statements that write sqlite_schema, as a migration may. */
int db_set_schema_writable(Db *db, bool is_writable);
/* Must follow a change to the names in the stored schema. */
void db_forget_stored_names(Db *db);

/* Inside a transaction that has read: a number that differs once anybody has changed the file. */
unsigned db_data_version(const Db *db);

int db_has_temp_objects(Db *db, bool *has_any);
/* Replaces the temp tables, views and triggers of `db`, which must not be in a transaction. */
int db_copy_temp_objects(Db *db, const Db *source);

/* Reports the connection's last error, of which `code` is the result code, and returns a status. */
int db_fail(Db *db, int code, Place place);
int db_check_interrupt(Db *db);

/* ---- The library's own SQL. Statements are prepared once, and may be run recursively. ---- */

typedef struct Statement Statement;

/* Rows being read:
 *
 *     Query query = db_query(db, &SQL_USERS, ARGS(value));
 *     while (query_next(&query))
 *         query.status = visit(query_integer(&query, 0));
 *     return query_end(&query);
 *
 * A status other than IRDB_OK ends the loop, and query_end() returns it. */
typedef struct Query {
    Db *db;
    sqlite3_stmt *statement;
    Statement *cached; /* NULL if the statement is the query's own */
    bool lacks_memory; /* for a column's text */
    int status;
} Query;

/* Runs all the statements of `sql` but the last, whose rows the query gives. */
Query db_query(Db *db, const Sql *sql, Args args);
bool query_next(Query *query);
int query_end(Query *query);

static inline int64_t query_integer(const Query *query, int column) {
    return sqlite3_column_int64(query->statement, column); /* 0 for NULL */
}

static inline int query_int(const Query *query, int column) {
    return sqlite3_column_int(query->statement, column);
}

static inline bool query_is_null(const Query *query, int column) {
    return sqlite3_column_type(query->statement, column) == SQLITE_NULL;
}

/* "" for NULL, and when memory runs out, which fails the query. Valid until the next row. */
const char *query_text(Query *query, int column);

/* Of the text, once query_text() has been called. */
static inline size_t query_length(const Query *query, int column) {
    return (size_t)sqlite3_column_bytes(query->statement, column);
}

int db_run(Db *db, const Sql *sql, Args args);
/* The first row's first column, or first `count` columns; 0 for NULL, or if there is no row. */
int db_integer(Db *db, const Sql *sql, Args args, int64_t *integer);
int db_integers(Db *db, const Sql *sql, Args args, int64_t *integers, size_t count);
/* Appends the first row's first column. */
int db_text(Db *db, const Sql *sql, Args args, Buffer *text);
/* Appends every column of every row, as int64_t. */
int db_ids(Db *db, const Sql *sql, Args args, Buffer *ids);
/* How many rows the last INSERT, UPDATE or DELETE changed. */
int64_t db_changes(const Db *db);
/* How many rows of any table the statements that have ended so far changed. */
int64_t db_total_changes(const Db *db);
/* The id of the row that was inserted last. */
int64_t db_last_id(const Db *db);

/* Runs statements that are needed once, and keeps none. */
int db_script(Db *db, const char *text);

/* Fills the `{name}` holes of a template from `holes`: name, text, name, text, ..., NULL. The
 * texts are SQL, so they are the library's own or else quoted. The result lives as long as the
 * connection; keep it, as each call makes a new one. */
int db_instantiate(Db *db, const Sql *template, const char *const *holes, const Sql **sql);

/* ---- SQL that a user wrote. The caller owns the statement. ---- */

/* Past white space, semicolons and `--` comments. */
const char *db_skip_to_statement(const char *text);

/* Prepares the first statement at *cursor and advances past it; *statement is NULL when only
 * comments are left. `start` is where `text`, the whole of what *cursor points into, begins in its
 * file: an error is reported at the token at fault. */
int db_prepare(Db *db, Access access, Place start, const char *text, const char **cursor,
               sqlite3_stmt **statement);
/* Steps it. After the last row, or a failure, which is reported at `place`, it is reset. */
int db_step(Db *db, Access access, Place place, sqlite3_stmt *statement, bool *has_row);
/* The same, but the error of an SQL function, which knows nothing of the statement, gets `place`.
 */
int db_step_located(Db *db, Access access, Place place, sqlite3_stmt *statement, bool *has_row);

/* For an SQL function: fails the call if `status`, already reported, is not IRDB_OK. The statement
 * then fails with the same status and no second message. Returns whether all was well. */
bool db_function_ok(Db *db, sqlite3_context *call, int status);

/* ---- Transactions. The write path, history/command.h, is the way to change the IR. ---- */

/* Takes the write lock, waiting a while for another writer. */
int db_begin(Db *db);
int db_commit(Db *db);
/* Never fails, and does nothing outside a transaction. */
void db_rollback(Db *db);
/* Makes up for a db_rollback() that had no memory to run. It must precede any new work. */
int db_settle(Db *db);
bool db_in_transaction(const Db *db);

/* Savepoints nest. Outside a transaction, one gives a run of reads a single state to see.
 * db_savepoint_end() keeps the changes if `status` is IRDB_OK, else takes them back, and returns
 * the final status. */
int db_savepoint(Db *db);
int db_savepoint_end(Db *db, int status);

#endif
