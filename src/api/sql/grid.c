#include "api/sql/grid.h"

#include "base/utf8.h"

#include <wchar.h>

enum { GAP = 2, NARROWEST_COLUMN = 7 };

typedef struct Column {
    int width;     /* of its widest cell so far */
    int shown;     /* the width that it gets */
    bool has_text; /* if not, it is aligned right, and never shortened */
    bool has_numbers;
} Column;

/* Its text, in grid->text, is well-formed and printable. */
typedef struct Cell {
    size_t offset, length;
    int width;
} Cell;

/* The columns that a character takes, whatever the program's locale is; -1 for a control. */
static int character_width(Grid *grid, uint32_t character) {
    if (character < 0xA0)
        return character >= ' ' && character <= '~' ? 1 : -1;
    if (character == 0x2028 || character == 0x2029) /* line breaks, on which C libraries differ */
        return -1;
    if (!grid->locale && !(grid->locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0)))
        return 1;
    locale_t outer = uselocale(grid->locale);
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

static int add_cell(Grid *grid, const char *text, size_t length, Column *column) {
    Cell cell = {.offset = grid->text.length};
    for (size_t at = 0; at < length;) {
        uint32_t character = 0;
        size_t size = utf8_decode(text + at, length - at, &character);
        bool is_shown =
            size == 1 || (size && !control_length((const unsigned char *)text + at, size));
        int width = is_shown ? character_width(grid, character) : -1;
        size_t before = grid->text.length;
        if (width < 0)
            put_escape(&grid->text, (unsigned char)text[at]);
        else
            buffer_append(&grid->text, text + at, size);
        cell.width += width < 0 ? (int)(grid->text.length - before) : width;
        at += width < 0 ? 1 : size;
    }
    cell.length = grid->text.length - cell.offset;
    if (cell.width > column->width)
        column->width = cell.width;
    buffer_append(&grid->cells, &cell, sizeof cell);
    TRY(buffer_status(&grid->text));
    return buffer_status(&grid->cells);
}

size_t grid_cell_count(const Grid *grid) {
    return BUFFER_COUNT(&grid->cells, Cell);
}

int grid_begin(Grid *grid, int columns, const char *const *names) {
    buffer_truncate(&grid->columns, 0);
    grid->is_header_printed = false;
    for (int i = 0; i < columns; i++) {
        Column column = {0};
        TRY(add_cell(grid, names[i], strlen(names[i]), &column));
        buffer_append(&grid->columns, &column, sizeof column);
    }
    return buffer_status(&grid->columns);
}

int grid_add(Grid *grid, const char *text, size_t length, bool is_number) {
    size_t count = BUFFER_COUNT(&grid->columns, Column);
    Column *column = &BUFFER_ITEMS(&grid->columns, Column)[grid_cell_count(grid) % count];
    column->has_numbers |= is_number;
    column->has_text |= !is_number && length;
    /* With no column beside it, text such as an op's keeps its lines. */
    for (const char *end = NULL; count == 1 && (end = memchr(text, '\n', length)) != NULL;) {
        TRY(add_cell(grid, text, (size_t)(end - text), column));
        length -= (size_t)(end + 1 - text);
        text = end + 1;
        if (!length)
            return IRDB_OK;
    }
    return add_cell(grid, text, length, column);
}

/* Gives no column of text more than `limit`, and returns the width of the table. */
static int64_t limit_columns(Grid *grid, int limit) {
    int64_t total = -GAP;
    for (size_t i = 0; i < BUFFER_COUNT(&grid->columns, Column); i++) {
        Column *column = &BUFFER_ITEMS(&grid->columns, Column)[i];
        bool is_kept = column->has_numbers && !column->has_text;
        column->shown = is_kept || column->width < limit ? column->width : limit;
        total += column->shown + GAP;
    }
    return total;
}

static void fit_columns(Grid *grid) {
    int limit = grid->width > 0 ? grid->width : INT32_MAX;
    while (limit_columns(grid, limit) > grid->width && grid->width > 0 && limit > NARROWEST_COLUMN)
        limit--;
}

static void put_repeated(Buffer *out, char byte, int count) {
    for (; count > 0; count--)
        buffer_putc(out, byte);
}

/* Appends the cell without its middle, as a location or a type says most at its ends, and returns
 * the width of what is left. */
static int put_shortened(Grid *grid, const Cell *cell, int room, Buffer *out) {
    const char *text = grid->text.data + cell->offset;
    int head = (room - 1) / 2;
    int tail = room - 1 - head;
    int seen = 0;
    int kept = 1;
    bool has_ellipsis = false;
    for (size_t at = 0, size = 0; at < cell->length; at += size) {
        uint32_t character = 0;
        size = utf8_decode(text + at, cell->length - at, &character);
        int width = character_width(grid, character);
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
static void put_row(Grid *grid, const Cell *cells, Buffer *out) {
    int owed = 0;
    for (size_t i = 0; i < BUFFER_COUNT(&grid->columns, Column); i++) {
        const Column *column = &BUFFER_ITEMS(&grid->columns, Column)[i];
        int spare = column->shown - cells[i].width;
        if (column->has_numbers && !column->has_text) {
            owed += spare;
            spare = 0;
        }
        if (cells[i].length) {
            put_repeated(out, ' ', owed);
            owed = 0;
            if (spare < 0)
                spare = column->shown - put_shortened(grid, &cells[i], column->shown, out);
            else
                buffer_append(out, grid->text.data + cells[i].offset, cells[i].length);
        }
        owed += spare + GAP;
    }
    buffer_putc(out, '\n');
}

void grid_print(Grid *grid, Buffer *out) {
    size_t count = BUFFER_COUNT(&grid->columns, Column);
    fit_columns(grid);
    for (size_t first = 0; first < grid_cell_count(grid); first += count) {
        put_row(grid, BUFFER_ITEMS(&grid->cells, Cell) + first, out);
        for (size_t i = 0; i < count && !grid->is_header_printed; i++) {
            put_repeated(out, '-', BUFFER_ITEMS(&grid->columns, Column)[i].shown);
            buffer_puts(out, i + 1 < count ? "  " : "\n");
        }
        grid->is_header_printed = true;
    }
    buffer_truncate(&grid->cells, 0);
    buffer_truncate(&grid->text, 0);
}

void grid_free(Grid *grid) {
    buffer_free(&grid->columns);
    buffer_free(&grid->cells);
    buffer_free(&grid->text);
    if (grid->locale)
        freelocale(grid->locale);
}
