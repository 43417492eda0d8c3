/* Text for people to read, a line at a time. Whatever goes in is made safe for a terminal. */
#ifndef HISTORY_PAGE_H
#define HISTORY_PAGE_H

#include "db/db.h"

typedef enum Style {
    STYLE_PLAIN,
    STYLE_HEADING,
    STYLE_FAINT,
    STYLE_REMOVED,
    STYLE_ADDED,
    STYLE_STEP,
    STYLE_HUNK
} Style;

/* Start with the first four set. `write` may be NULL. */
typedef struct Page {
    Diagnostics *diagnostics;
    irdb_write_fn *write;
    void *context;
    bool has_colour;
    Buffer pending, scratch;
} Page;

/* These add to the line. Control characters, newlines too, are shown as MLIR escapes them. */
void page_bytes(Page *out, Style style, const char *bytes, size_t length);
void page_text(Page *out, Style style, const char *text);
void page_printf(Page *out, Style style, const char *format, ...) PRINTF_LIKE(3, 4);
/* Adds text that the caller has made safe. */
void page_verbatim(Page *out, const char *bytes, size_t length);

/* Ends the line. The writer only ever gets whole lines. */
int page_line(Page *out);
/* Writes each line of `text` after `indent`. */
int page_paragraph(Page *out, Style style, const char *indent, const char *text);

/* Writes what is left and frees the Page. Returns the final status. */
int page_end(Page *out, int status);

/* Rows in aligned columns. Start with `Sheet sheet = {.width = 3}`. */
typedef struct Sheet {
    size_t width;
    unsigned numeric_columns; /* a bit for each that is aligned to the right */
    Buffer cells;
    Arena arena;
} Sheet;

enum { SHEET_MAX_WIDTH = 12 };

/* Adds the next cell. A failure is sticky, and sheet_print() reports it. */
void sheet_add(Sheet *sheet, Style style, const char *text);
void sheet_add_integer(Sheet *sheet, Style style, int64_t number);
void sheet_add_headings(Sheet *sheet, const char *const *headings);
/* Sets lines to go under the last row. */
void sheet_add_note(Sheet *sheet, Style style, const char *text);
/* Prints it if `status` is IRDB_OK, and frees it. Returns the final status. */
int sheet_print(Sheet *sheet, Page *out, const char *indent, int status);

#endif
