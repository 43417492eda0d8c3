/* The rows of a query as aligned columns. Unlike a Sheet (base/text_output.h), which is for irdb's
 * own few columns, it streams, fits a terminal, and learns from the values how to align them. */
#ifndef API_SQL_GRID_H
#define API_SQL_GRID_H

#include "base/buffer.h"

#include <locale.h>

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

#endif
