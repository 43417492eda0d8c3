#include "report/hunks.h"

#include <inttypes.h>
#include <stdio.h>

/* The unchanged lines that are shown on each side of a change. */
enum { CONTEXT = 3 };

/* A position in both sides. */
typedef struct Cursor {
    size_t at[SIDES];
} Cursor;

static bool is_changed(const DiffLines *lines, Cursor cursor, int side) {
    return cursor.at[side] < lines[side].count && !lines[side].items[cursor.at[side]].is_kept;
}

static bool is_at_change(const DiffLines *lines, Cursor cursor) {
    return is_changed(lines, cursor, BEFORE) || is_changed(lines, cursor, AFTER);
}

/* Moves over kept lines, and returns how many they were. */
static size_t skip_kept(const DiffLines *lines, Cursor *cursor) {
    size_t count = 0;
    for (; cursor->at[BEFORE] < lines[BEFORE].count && !is_at_change(lines, *cursor); count++)
        cursor->at[BEFORE]++, cursor->at[AFTER]++;
    return count;
}

static Cursor step_back(Cursor cursor, size_t lines) {
    return (Cursor){{cursor.at[BEFORE] - lines, cursor.at[AFTER] - lines}};
}

static const char *const COLUMNS[] = {"piece",    "old_name", "new_name", "hunk", "sign",
                                      "old_line", "new_line", "op",       "text"};
enum { PIECE, NAMES, HUNK = NAMES + SIDES, SIGN, NUMBERS, OP = NUMBERS + SIDES, TEXT };

int hunks_give_header(RowSink sink) {
    return SINK_ROW(sink, COLUMNS, NULL);
}

/* Gives the line at the cursor, and moves past it. `row` has what the lines of a hunk share. */
static int give_line(const DiffLines *lines, Cursor *cursor, irdb_value *row, RowSink sink) {
    bool is_removed = is_changed(lines, *cursor, BEFORE);
    bool is_added = !is_removed && is_changed(lines, *cursor, AFTER);
    int side = is_removed ? BEFORE : AFTER;
    const DiffLine *line = &lines[side].items[cursor->at[side]];
    row[SIGN] = text_value(is_removed ? "-" : is_added ? "+" : " ");
    row[NUMBERS + BEFORE] = is_added ? NULL_VALUE : integer_value((int64_t)++cursor->at[BEFORE]);
    row[NUMBERS + AFTER] = is_removed ? NULL_VALUE : integer_value((int64_t)++cursor->at[AFTER]);
    row[OP] = id_value(line->op);
    row[TEXT] = bytes_value(line->text, line->length);
    return SINK_ROW(sink, COLUMNS, row);
}

static int give_hunk(const DiffLines *lines, const DiffPiece *piece, Cursor cursor, Cursor end,
                     RowSink sink) {
    size_t removed = end.at[BEFORE] - cursor.at[BEFORE];
    size_t added = end.at[AFTER] - cursor.at[AFTER];
    char hunk[HUNK_RANGES_SIZE];
    snprintf(hunk, sizeof hunk, "-%zu,%zu +%zu,%zu", cursor.at[BEFORE] + (removed > 0), removed,
             cursor.at[AFTER] + (added > 0), added);
    irdb_value row[COUNT_OF(COLUMNS)] = {integer_value(piece->number),
                                         text_value(piece->names[BEFORE]),
                                         text_value(piece->names[AFTER]), text_value(hunk)};
    while (cursor.at[BEFORE] < end.at[BEFORE] || cursor.at[AFTER] < end.at[AFTER])
        TRY(give_line(lines, &cursor, row, sink));
    return IRDB_OK;
}

bool lines_differ(const DiffLines lines[SIDES]) {
    Cursor cursor = {0};
    skip_kept(lines, &cursor);
    return is_at_change(lines, cursor);
}

int hunks_give(const DiffLines lines[SIDES], const DiffPiece *piece, RowSink sink) {
    Cursor cursor = {0};
    size_t kept = skip_kept(lines, &cursor);
    while (is_at_change(lines, cursor)) {
        Cursor start = step_back(cursor, kept < CONTEXT ? kept : CONTEXT);
        do {
            for (int side = 0; side < SIDES; side++) {
                while (is_changed(lines, cursor, side))
                    cursor.at[side]++;
            }
            kept = skip_kept(lines, &cursor);
        } while (kept <= (size_t)2 * CONTEXT && is_at_change(lines, cursor));
        Cursor end = step_back(cursor, kept > CONTEXT ? kept - CONTEXT : 0);
        TRY(give_hunk(lines, piece, start, end, sink));
    }
    return IRDB_OK;
}

/* ---- Text ---- */

static int print_names(const DiffText *text, const irdb_value *row) {
    for (int side = 0; side < SIDES; side++) {
        const char *name = row[NAMES + side].bytes;
        output_printf(text->out, STYLE_HEADING, "%s %s", side == BEFORE ? "---" : "+++",
                      name ? name : "/dev/null");
        if (name && text->steps[side] == STEP_NOW)
            output_text(text->out, STYLE_HEADING, " (now)");
        else if (name)
            output_printf(text->out, STYLE_HEADING, " (step %" PRId64 ")", text->steps[side]);
        TRY(output_line(text->out));
    }
    return IRDB_OK;
}

int hunks_print_row(void *context, int count, const char *const *names, const irdb_value *row) {
    (void)count, (void)names;
    DiffText *text = context;
    bool is_new_piece = row[PIECE].integer != text->piece;
    text->piece = row[PIECE].integer;
    if (is_new_piece)
        TRY(print_names(text, row));
    if (is_new_piece || strcmp(text->hunk, row[HUNK].bytes) != 0) {
        snprintf(text->hunk, sizeof text->hunk, "%s", row[HUNK].bytes);
        output_printf(text->out, STYLE_HUNK, "@@ %s @@", text->hides_numbers ? "..." : text->hunk);
        TRY(output_line(text->out));
    }
    char sign = *row[SIGN].bytes;
    output_printf(text->out,
                  sign == '-'   ? STYLE_REMOVED
                  : sign == '+' ? STYLE_ADDED
                                : STYLE_PLAIN,
                  "%c%.*s", sign, (int)row[TEXT].length, row[TEXT].bytes);
    return output_line(text->out);
}

int hunks_print(const DiffLines lines[SIDES], TextOutput *out) {
    return hunks_give(lines, &(DiffPiece){0}, (RowSink){hunks_print_row, &(DiffText){.out = out}});
}
