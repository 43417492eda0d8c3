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

/* Appends the text with its control characters, newlines too, as MLIR escapes them. */
void put_printable(Buffer *out, const char *text, size_t length);

/* These add to the line, in the same way. */
void output_bytes(TextOutput *out, Style style, const char *bytes, size_t length);
void output_text(TextOutput *out, Style style, const char *text);
void output_printf(TextOutput *out, Style style, const char *format, ...) PRINTF_LIKE(3, 4);
/* Adds text that the caller has made safe. */
void output_verbatim(TextOutput *out, const char *bytes, size_t length);

/* Ends the line. The writer only ever gets whole lines. */
int output_line(TextOutput *out);
/* Writes each line of `text` after `indent`. */
int output_paragraph(TextOutput *out, Style style, const char *indent, const char *text);

/* Writes what has been added so far. */
int output_flush(TextOutput *out);

/* Writes what is left and frees the TextOutput. Returns the final status. */
int output_end(TextOutput *out, int status);

/* Who a list is for: people if there is an `out`, and otherwise the sink. */
typedef struct Audience {
    TextOutput *out;
    RowSink sink;
} Audience;

#endif
