/* What the files behind irdb_sql() share. */
#ifndef API_SQL_SQL_H
#define API_SQL_SQL_H

#include "api/connection.h"
#include "base/row_sink.h"

/* Statements that a user gave, and where their rows go. */
typedef struct Request {
    irdb *db;
    const irdb_parameter *parameters; /* never NULL */
    unsigned flags;
    /* Like an irdb_row_fn, but it returns a status, and has reported any failure. */
    int (*row)(void *context, int columns, const char *const *names, const irdb_value *values);
    void *context;
    int (*end)(void *context); /* called after the last row of each result; may be NULL */
} Request;

/* ---- print.c ---- */

/* Gives the request a `row` and an `end` that print, and calls run(request, text). */
int sql_print_rows(Request *request, int (*run)(Request *request, const char *text),
                   const char *text, irdb_format format, int width, irdb_write_fn *write,
                   void *context);

/* ---- sql.c ---- */

/* A function that a caller of the library gave. `row` may be NULL. */
typedef struct Callback {
    irdb *db;
    irdb_row_fn *row;
    void *context;
} Callback;

/* A sink that calls it, and reports its refusal. The Callback must outlive it. */
RowSink callback_sink(Callback *callback);

/* Runs `sql`, which is what request->flags say that it is. It includes api_leave(). */
int sql_run(Request *request, const char *sql);
/* Runs the statements of an open source. */
int sql_run_source(const Request *request, const Source *source);

/* ---- errors.c ---- */

/* The place of `at`, which points into the source. */
static inline Place sql_place(const Source *source, const char *at) {
    return place_within((Place){source->name, 1, 1}, source->text, at);
}

/* Passes on the errors that `statement` gave under `access`, with what would put them right. */
int sql_explain(irdb *db, Access access, const Source *source, const char *statement,
                const Capture *errors);

/* ---- query.c ---- */

/* Runs a ready-made query, or lists them if `name` is NULL. */
int query_run_named(const Request *request, const char *name);

#endif
