#include "base/sheet.h"

#include "base/utf8.h"

#include <inttypes.h>
#include <stdio.h>
#include <wchar.h>

enum {
    GAP = 2,
    NARROWEST_COLUMN = 7, /* that is shortened */
    WIDEST_COLUMN = 48    /* but for a query's: a longer cell shifts only the rest of its own row */
};

typedef struct Column {
    int width; /* of its widest cell so far */
    int shown; /* the width that it gets */
    bool has_text, has_numbers;
} Column;

/* Its text, in sheet->text, is printable. */
typedef struct Cell {
    size_t offset, length;
    int width;
    Style style, note_style;
    bool has_note; /* it follows the text, and ends in a NUL */
} Cell;

/* ---- Adding cells ---- */

/* The columns that a character takes, whatever the program's locale is; -1 for a control. */
static int character_width(Sheet *sheet, uint32_t character) {
    if (character < 0xA0)
        return character >= ' ' && character <= '~' ? 1 : -1;
    if (character == 0x2028 || character == 0x2029) /* line breaks, on which C libraries differ */
        return -1;
    if (!sheet->locale && !(sheet->locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0)))
        return 1;
    locale_t outer = uselocale(sheet->locale);
    int width = wcwidth((wchar_t)character);
    uselocale(outer);
    return width;
}

static void put_escape(Buffer *out, unsigned char byte) {
    if (byte == '\n' || byte == '\t' || byte == '\r')
        buffer_puts(out, byte == '\n' ? "\\n" : byte == '\t' ? "\\t" : "\\r");
    else
        buffer_printf(out, "\\x%02X", byte);
}

/* Appends the text to sheet->text with what is not printable escaped, and returns its width. */
static int keep_printable(Sheet *sheet, const char *text, size_t length) {
    size_t plain = 0;
    while (plain < length && text[plain] >= ' ' && text[plain] <= '~')
        plain++;
    buffer_append(&sheet->text, text, plain);
    int total = (int)plain;
    for (size_t at = plain, size = 0; at < length; at += size) {
        uint32_t character = 0;
        size = utf8_decode(text + at, length - at, &character);
        bool is_shown =
            size == 1 || (size && !control_length((const unsigned char *)text + at, size));
        int width = is_shown ? character_width(sheet, character) : -1;
        size_t before = sheet->text.length;
        size = size && (width >= 0 || !sheet->is_query) ? size : 1;
        if (width >= 0)
            buffer_append(&sheet->text, text + at, size);
        else if (sheet->is_query)
            put_escape(&sheet->text, (unsigned char)text[at]);
        else
            put_printable(&sheet->text, text + at, size);
        total += width < 0 ? (int)(sheet->text.length - before) : width;
    }
    return total;
}

size_t sheet_cell_count(const Sheet *sheet) {
    return BUFFER_COUNT(&sheet->cells, Cell);
}

/* Returns its column, or NULL if memory has run out. */
static Column *add_cell(Sheet *sheet, Style style, const char *text, size_t length) {
    size_t index = sheet_cell_count(sheet) % sheet->width;
    if (index == BUFFER_COUNT(&sheet->columns, Column))
        BUFFER_PUSH(&sheet->columns, Column,
                    .has_numbers = !sheet->is_query && (sheet->numeric_columns >> index & 1));
    Cell cell = {.offset = sheet->text.length, .style = style};
    cell.width = keep_printable(sheet, text, length);
    cell.length = sheet->text.length - cell.offset;
    buffer_append(&sheet->cells, &cell, sizeof cell);
    sheet->cells.failed |= sheet->columns.failed || sheet->text.failed;
    if (sheet->cells.failed)
        return NULL;
    Column *column = &BUFFER_ITEMS(&sheet->columns, Column)[index];
    if (column->width < cell.width)
        column->width = cell.width;
    return column;
}

void sheet_add(Sheet *sheet, Style style, const char *text) {
    add_cell(sheet, style, text, strlen(text));
}

void sheet_add_result(Sheet *sheet, const char *text, size_t length, bool is_number) {
    const char *end = text + length;
    do {
        /* With no column beside it, text such as an op's keeps its lines. */
        const char *newline = sheet->width == 1 ? memchr(text, '\n', (size_t)(end - text)) : NULL;
        Column *column =
            add_cell(sheet, STYLE_PLAIN, text, (size_t)((newline ? newline : end) - text));
        if (!column)
            return;
        column->has_numbers |= is_number;
        column->has_text |= !is_number && length;
        text = newline ? newline + 1 : end;
    } while (text < end);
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
    Cell *last = BUFFER_ITEMS(&sheet->cells, Cell) + sheet_cell_count(sheet) - 1;
    last->has_note = true;
    last->note_style = style;
    buffer_append(&sheet->text, text, strlen(text) + 1);
}

/* ---- Printing ---- */

/* Such a column is aligned to the right, and never shortened. */
static bool is_numeric(const Column *column) {
    return column->has_numbers && !column->has_text;
}

/* Gives no column of text more than `limit`, and returns the width of the table. */
static int64_t limit_columns(Sheet *sheet, int limit) {
    int64_t total = -GAP;
    for (size_t i = 0; i < BUFFER_COUNT(&sheet->columns, Column); i++) {
        Column *column = &BUFFER_ITEMS(&sheet->columns, Column)[i];
        column->shown = is_numeric(column) || column->width < limit ? column->width : limit;
        total += column->shown + GAP;
    }
    return total;
}

static void fit_columns(Sheet *sheet) {
    int limit = !sheet->is_query ? WIDEST_COLUMN : sheet->room > 0 ? sheet->room : INT32_MAX;
    while (limit_columns(sheet, limit) > sheet->room && sheet->room > 0 && limit > NARROWEST_COLUMN)
        limit--;
}

static void put_repeated(Buffer *out, char byte, int count) {
    if (count <= 0 || !buffer_reserve(out, (size_t)count))
        return;
    memset(out->data + out->length, byte, (size_t)count);
    out->length += (size_t)count;
    out->data[out->length] = '\0';
}

/* Appends the cell without its middle, as a location or a type says most at its ends, and returns
 * the width of what is left. */
static int put_shortened(Sheet *sheet, const Cell *cell, int room, Buffer *out) {
    const char *text = buffer_text(&sheet->text) + cell->offset;
    int head = (room - 1) / 2;
    int tail = room - 1 - head;
    int seen = 0;
    int kept = 1;
    bool has_ellipsis = false;
    for (size_t at = 0, size = 0; at < cell->length; at += size) {
        uint32_t character = 0;
        size = utf8_decode(text + at, cell->length - at, &character);
        int width = character_width(sheet, character);
        if (seen + width <= head || cell->width - seen <= tail) {
            buffer_append(out, text + at, size);
            kept += width;
        } else if (!has_ellipsis) {
            buffer_puts(out, "…");
            has_ellipsis = true;
        }
        seen += width;
    }
    return kept;
}

/* Blanks are held back until text follows them, so that no line ends in any. */
static int print_row(Sheet *sheet, const Cell *cells, TextOutput *out) {
    const char *text = buffer_text(&sheet->text);
    int owed = 0;
    for (size_t i = 0; i < sheet->width; i++) {
        const Column *column = &BUFFER_ITEMS(&sheet->columns, Column)[i];
        if (!column->width && !sheet->is_query)
            continue;
        int spare = column->shown - cells[i].width;
        if (is_numeric(column)) {
            owed += spare;
            spare = 0;
        }
        if (cells[i].length) {
            put_repeated(&out->pending, ' ', owed);
            owed = 0;
        }
        if (spare < 0 && sheet->is_query)
            spare = column->shown - put_shortened(sheet, &cells[i], column->shown, &out->pending);
        else if (cells[i].style == STYLE_PLAIN)
            output_verbatim(out, text + cells[i].offset, cells[i].length);
        else
            output_bytes(out, cells[i].style, text + cells[i].offset, cells[i].length);
        owed += (spare > 0 ? spare : 0) + GAP;
    }
    TRY(output_line(out));
    const Cell *last = &cells[sheet->width - 1];
    return last->has_note ? output_paragraph(out, last->note_style, "      ",
                                             text + last->offset + last->length)
                          : IRDB_OK;
}

static int print_rule(const Sheet *sheet, TextOutput *out) {
    for (size_t i = 0; i < sheet->width; i++) {
        put_repeated(&out->pending, ' ', i ? GAP : 0);
        put_repeated(&out->pending, '-', BUFFER_ITEMS(&sheet->columns, Column)[i].shown);
    }
    return output_line(out);
}

int sheet_flush(Sheet *sheet, TextOutput *out, const char *indent) {
    TRY(buffer_status(&sheet->cells));
    TRY(buffer_status(&sheet->text));
    fit_columns(sheet);
    for (size_t first = 0; first < sheet_cell_count(sheet); first += sheet->width) {
        output_text(out, STYLE_PLAIN, indent);
        TRY(print_row(sheet, BUFFER_ITEMS(&sheet->cells, Cell) + first, out));
        if (sheet->is_query && !sheet->has_printed)
            TRY(print_rule(sheet, out));
        sheet->has_printed = true;
    }
    buffer_truncate(&sheet->cells, 0);
    buffer_truncate(&sheet->text, 0);
    return IRDB_OK;
}

void sheet_free(Sheet *sheet) {
    buffer_free(&sheet->columns);
    buffer_free(&sheet->cells);
    buffer_free(&sheet->text);
    if (sheet->locale)
        freelocale(sheet->locale);
}

int sheet_print(Sheet *sheet, TextOutput *out, const char *indent, int status) {
    if (status == IRDB_OK)
        status = sheet_flush(sheet, out, indent);
    sheet_free(sheet);
    return status;
}
