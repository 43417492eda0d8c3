/* What the files behind irdb_sql() share. */
#ifndef API_SQL_H
#define API_SQL_H

#include "api/connection.h"

#include <locale.h>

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

/* ---- sql.c ---- */

/* Runs `sql`, which is what request->flags say that it is. It includes api_leave(). */
int sql_run(Request *request, const char *sql);
/* Runs the statements of an open source. */
int sql_run_source(const Request *request, const Source *source);
/* The last of that name, which may have its sigil or not; NULL if there is none. */
const irdb_parameter *sql_find_parameter(const irdb_parameter *parameters, const char *name);

/* ---- sql_errors.c ---- */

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

/* ---- sql_grid.c: rows as aligned columns ---- */

/* Zeroed, it is empty. Rows are held until grid_print(), as any of them may widen a column. */
typedef struct Grid {
    int width;      /* to fit in; 0 for any */
    Buffer columns; /* the rest is private */
    Buffer cells, text;
    bool is_header_printed;
    locale_t locale;
} Grid;

/* Starts again, with these columns. */
int grid_begin(Grid *grid, int columns, const char *const *names);
/* Adds the next cell of a row. */
int grid_add(Grid *grid, const char *text, size_t length, bool is_number);
size_t grid_cell_count(const Grid *grid);
/* Appends the rows that are held, after the header if they are the first, and forgets them. */
void grid_print(Grid *grid, Buffer *out);
void grid_free(Grid *grid);

/* The length of the well-formed UTF-8 character that `text` begins with, or 0. */
size_t utf8_decode(const char *text, size_t length, uint32_t *character);

#endif
