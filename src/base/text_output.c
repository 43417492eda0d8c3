#include "base/text_output.h"

#include "base/utf8.h"

#include <inttypes.h>
#include <stdio.h>

enum { FLUSH_SIZE = 64 * 1024 };

/* A longer cell does not widen its column: it shifts only the rest of its own row. */
enum { MAX_COLUMN_WIDTH = 48 };

static const char *const COLOURS[] = {
    [STYLE_HEADING] = "\033[1m", [STYLE_FAINT] = "\033[2m", [STYLE_REMOVED] = "\033[31m",
    [STYLE_ADDED] = "\033[32m",  [STYLE_STEP] = "\033[33m", [STYLE_HUNK] = "\033[36m",
};

static void put_printable(Buffer *out, const char *text, size_t length) {
    const unsigned char *bytes = (const unsigned char *)text;
    size_t done = 0;
    for (size_t at = 0; at < length; at++) {
        size_t control = control_length(bytes + at, length - at);
        if (!control)
            continue;
        buffer_append(out, bytes + done, at - done);
        for (done = at; done < at + control; done++)
            buffer_printf(out, "\\%02X", bytes[done]);
        at = done - 1;
    }
    buffer_append(out, bytes + done, length - done);
}

void output_bytes(TextOutput *out, Style style, const char *bytes, size_t length) {
    bool is_coloured = out->has_colour && COLOURS[style] && length;
    if (is_coloured)
        buffer_puts(&out->pending, COLOURS[style]);
    put_printable(&out->pending, bytes, length);
    if (is_coloured)
        buffer_puts(&out->pending, "\033[0m");
}

void output_text(TextOutput *out, Style style, const char *text) {
    output_bytes(out, style, text, strlen(text));
}

void output_printf(TextOutput *out, Style style, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_truncate(&out->scratch, 0);
    buffer_vprintf(&out->scratch, format, arguments);
    va_end(arguments);
    output_bytes(out, style, buffer_text(&out->scratch), out->scratch.length);
}

void output_verbatim(TextOutput *out, const char *bytes, size_t length) {
    buffer_append(&out->pending, bytes, length);
}

static int flush(TextOutput *out) {
    TRY(buffer_status(&out->pending));
    TRY(buffer_status(&out->scratch));
    int status = IRDB_OK;
    if (out->write && out->pending.length)
        status = write_output(out->diagnostics, out->write, out->context, out->pending.data,
                              out->pending.length);
    buffer_truncate(&out->pending, 0);
    return status;
}

int output_line(TextOutput *out) {
    buffer_putc(&out->pending, '\n');
    return out->pending.length < FLUSH_SIZE ? buffer_status(&out->pending) : flush(out);
}

int output_paragraph(TextOutput *out, Style style, const char *indent, const char *text) {
    while (*text) {
        size_t length = strcspn(text, "\n");
        output_text(out, STYLE_PLAIN, length ? indent : "");
        output_bytes(out, style, text, length);
        TRY(output_line(out));
        text += length + (text[length] == '\n');
    }
    return IRDB_OK;
}

int output_end(TextOutput *out, int status) {
    /* What came before an error in the data helps to understand it. */
    if (status != IRDB_NOMEM && status != IRDB_IO) {
        int flushed = flush(out);
        status = status == IRDB_OK ? flushed : status;
    }
    buffer_free(&out->pending);
    buffer_free(&out->scratch);
    return status;
}

typedef struct Cell {
    const char *text;
    Style style, note_style;
    const char *note; /* in the last cell of a row */
} Cell;

static const char *sheet_keep(Sheet *sheet, const char *text) {
    const char *copy = arena_string(&sheet->arena, text);
    sheet->cells.failed |= !copy;
    return copy;
}

void sheet_add(Sheet *sheet, Style style, const char *text) {
    BUFFER_PUSH(&sheet->cells, Cell, .text = sheet_keep(sheet, text), .style = style);
}

void sheet_add_integer(Sheet *sheet, Style style, int64_t number) {
    char text[24];
    snprintf(text, sizeof text, "%" PRId64, number);
    sheet_add(sheet, style, text);
}

void sheet_add_value(Sheet *sheet, Style style, const irdb_value *value) {
    if (value->type == IRDB_INTEGER)
        sheet_add_integer(sheet, style, value->integer);
    else
        sheet_add(sheet, style, value_text(value));
}

void sheet_printf(Sheet *sheet, Style style, const char *format, ...) {
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    sheet->cells.failed |= text.failed;
    sheet_add(sheet, style, buffer_text(&text));
    buffer_free(&text);
}

void sheet_add_headings(Sheet *sheet, const char *const *headings) {
    for (size_t i = 0; i < sheet->width; i++)
        sheet_add(sheet, STYLE_HEADING, headings[i]);
}

void sheet_add_note(Sheet *sheet, Style style, const char *text) {
    if (sheet->cells.failed)
        return;
    Cell *last = BUFFER_ITEMS(&sheet->cells, Cell) + BUFFER_COUNT(&sheet->cells, Cell) - 1;
    last->note = sheet_keep(sheet, text);
    last->note_style = style;
}

static int count_characters(const char *text) {
    int count = 0;
    for (; *text && count < MAX_COLUMN_WIDTH; text++)
        count += (*text & 0xC0) != 0x80;
    return count;
}

static int print_row(const Sheet *sheet, const Cell *row, const int *widths, TextOutput *out) {
    int spaces = 0; /* written only before more text, so that no line ends in blanks */
    for (size_t i = 0; i < sheet->width; i++) {
        if (!widths[i])
            continue;
        int padding = widths[i] - count_characters(row[i].text);
        bool is_numeric = sheet->numeric_columns >> i & 1;
        spaces += is_numeric ? padding : 0;
        if (*row[i].text) {
            output_printf(out, STYLE_PLAIN, "%*s", spaces, "");
            output_text(out, row[i].style, row[i].text);
            spaces = 0;
        }
        spaces += 2 + (is_numeric ? 0 : padding);
    }
    TRY(output_line(out));
    const Cell *last = &row[sheet->width - 1];
    return last->note ? output_paragraph(out, last->note_style, "      ", last->note) : IRDB_OK;
}

static int print_rows(const Sheet *sheet, TextOutput *out, const char *indent) {
    TRY(buffer_status(&sheet->cells));
    const Cell *cells = BUFFER_ITEMS(&sheet->cells, Cell);
    size_t count = BUFFER_COUNT(&sheet->cells, Cell);
    int widths[SHEET_MAX_WIDTH] = {0};
    for (size_t i = 0; i < count; i++) {
        int width = count_characters(cells[i].text);
        if (widths[i % sheet->width] < width)
            widths[i % sheet->width] = width;
    }
    for (size_t i = 0; i < count; i += sheet->width) {
        output_text(out, STYLE_PLAIN, indent);
        TRY(print_row(sheet, cells + i, widths, out));
    }
    return IRDB_OK;
}

int sheet_print(Sheet *sheet, TextOutput *out, const char *indent, int status) {
    if (status == IRDB_OK)
        status = print_rows(sheet, out, indent);
    buffer_free(&sheet->cells);
    arena_free(&sheet->arena);
    return status;
}
