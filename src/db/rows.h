/* Rows in C memory that SQL can select from: `SELECT c0, c1 FROM _rows(:rows)`. Their rowid is
 * their position, from 0. This is how many rows go into one statement. */
#ifndef DB_ROWS_H
#define DB_ROWS_H

#include "base/buffer.h"
#include "db/sql.h"

#include <sqlite3.h>

enum { ROWS_MAX_WIDTH = 16 };

/* Start with `Rows rows = {.width = 2}`, and free `cells` afterwards. */
struct Rows {
    size_t width;
    Buffer cells;      /* of Arg; text is borrowed */
    bool are_integers; /* the cells are int64_t instead */
};

/* A list of int64_t, as rows that borrow it for one statement. */
#define INTEGER_ROWS(list, row_width) (&(const Rows){row_width, *(list), true})

/* `rows_add(&rows, ARGS(a, b))`. Running out of memory fails the statement that reads them. */
static inline void rows_add(Rows *rows, Args row) {
    buffer_append(&rows->cells, row.items, row.count * sizeof(Arg));
}

static inline size_t rows_count(const Rows *rows) {
    return rows->cells.length / (rows->are_integers ? sizeof(int64_t) : sizeof(Arg)) / rows->width;
}

static inline Arg *rows_at(const Rows *rows, size_t row) {
    return BUFFER_ITEMS(&rows->cells, Arg) + row * rows->width;
}

/* These two return SQLite's result codes. */
int rows_register(sqlite3 *connection);
int arg_bind(sqlite3_stmt *statement, int index, Arg arg);

#endif
