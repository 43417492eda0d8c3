/* Rows in aligned columns. They are held until they are printed, as any of them may widen a column.
 */
#ifndef BASE_SHEET_H
#define BASE_SHEET_H

#include "base/text_output.h"

#include <locale.h>

/* Start with `Sheet sheet = {.width = 3}`. */
typedef struct Sheet {
    size_t width;             /* in columns */
    unsigned numeric_columns; /* a bit for each that is aligned to the right */
    /* Of a user's query, rather than irdb's own few columns: a rule follows the headings, the
     * values decide what is aligned to the right, and long text widens its column, up to the
     * `room`. */
    bool is_query;
    int room; /* of a terminal, which shortens the widest text; 0 for any */

    /* The rest is private. */
    Buffer columns, cells, text;
    bool has_printed;
    locale_t locale;
} Sheet;

/* Each of these adds the next cell. A failure is sticky, and printing reports it. */
void sheet_add(Sheet *sheet, Style style, const char *text);
void sheet_add_integer(Sheet *sheet, Style style, int64_t number);
void sheet_add_value(Sheet *sheet, Style style, const irdb_value *value); /* text or an integer */
void sheet_printf(Sheet *sheet, Style style, const char *format, ...) PRINTF_LIKE(3, 4);
/* For a query: a value that has been spelt. */
void sheet_add_result(Sheet *sheet, const char *text, size_t length, bool is_number);

void sheet_add_headings(Sheet *sheet, const char *const *headings);
/* Sets lines to go under the last row. */
void sheet_add_note(Sheet *sheet, Style style, const char *text);

size_t sheet_cell_count(const Sheet *sheet);
/* Prints the rows that are held, and forgets them. More may follow. */
int sheet_flush(Sheet *sheet, TextOutput *out, const char *indent);
void sheet_free(Sheet *sheet);
/* Prints it if `status` is IRDB_OK, and frees it. Returns the final status. */
int sheet_print(Sheet *sheet, TextOutput *out, const char *indent, int status);

#endif
