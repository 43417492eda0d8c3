/* Text for people to read, a line at a time. Whatever goes in is made safe for a terminal. */
#ifndef BASE_TEXT_OUTPUT_H
#define BASE_TEXT_OUTPUT_H

#include "base/diagnostics.h"
#include "base/row_sink.h"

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
typedef struct TextOutput {
    Diagnostics *diagnostics;
    irdb_write_fn *write;
    void *context;
    bool has_colour;
    Buffer pending, scratch;
} TextOutput;

/* These add to the line. Control characters, newlines too, are shown as MLIR escapes them. */
void output_bytes(TextOutput *out, Style style, const char *bytes, size_t length);
void output_text(TextOutput *out, Style style, const char *text);
void output_printf(TextOutput *out, Style style, const char *format, ...) PRINTF_LIKE(3, 4);
/* Adds text that the caller has made safe. */
void output_verbatim(TextOutput *out, const char *bytes, size_t length);

/* Ends the line. The writer only ever gets whole lines. */
int output_line(TextOutput *out);
/* Writes each line of `text` after `indent`. */
int output_paragraph(TextOutput *out, Style style, const char *indent, const char *text);

/* Writes what is left and frees the TextOutput. Returns the final status. */
int output_end(TextOutput *out, int status);

/* Who a list is for: people if there is an `out`, and otherwise the sink. */
typedef struct Audience {
    TextOutput *out;
    RowSink sink;
} Audience;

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
void sheet_add_value(Sheet *sheet, Style style, const irdb_value *value); /* text or an integer */
void sheet_printf(Sheet *sheet, Style style, const char *format, ...) PRINTF_LIKE(3, 4);
void sheet_add_headings(Sheet *sheet, const char *const *headings);
/* Sets lines to go under the last row. */
void sheet_add_note(Sheet *sheet, Style style, const char *text);
/* Prints it if `status` is IRDB_OK, and frees it. Returns the final status. */
int sheet_print(Sheet *sheet, TextOutput *out, const char *indent, int status);

#endif
