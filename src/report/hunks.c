#include "report/hunks.h"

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

static int print_line(char sign, Style style, const DiffLine *line, TextOutput *out) {
    output_printf(out, style, "%c%.*s", sign, (int)line->length, line->text);
    return output_line(out);
}

static int print_hunk(const DiffLines *lines, Cursor cursor, Cursor end, bool is_numbered,
                      TextOutput *out) {
    size_t removed = end.at[BEFORE] - cursor.at[BEFORE];
    size_t added = end.at[AFTER] - cursor.at[AFTER];
    if (is_numbered)
        output_printf(out, STYLE_HUNK, "@@ -%zu,%zu +%zu,%zu @@", cursor.at[BEFORE] + (removed > 0),
                      removed, cursor.at[AFTER] + (added > 0), added);
    else
        output_text(out, STYLE_HUNK, "@@ ... @@");
    TRY(output_line(out));
    while (cursor.at[BEFORE] < end.at[BEFORE] || cursor.at[AFTER] < end.at[AFTER]) {
        if (is_changed(lines, cursor, BEFORE)) {
            TRY(print_line('-', STYLE_REMOVED, &lines[BEFORE].items[cursor.at[BEFORE]++], out));
        } else if (is_changed(lines, cursor, AFTER)) {
            TRY(print_line('+', STYLE_ADDED, &lines[AFTER].items[cursor.at[AFTER]++], out));
        } else {
            TRY(print_line(' ', STYLE_PLAIN, &lines[AFTER].items[cursor.at[AFTER]++], out));
            cursor.at[BEFORE]++;
        }
    }
    return IRDB_OK;
}

bool lines_differ(const DiffLines lines[SIDES]) {
    Cursor cursor = {0};
    skip_kept(lines, &cursor);
    return is_at_change(lines, cursor);
}

static int print_hunks(const DiffLines lines[SIDES], bool is_numbered, TextOutput *out) {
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
        TRY(print_hunk(lines, start, step_back(cursor, kept > CONTEXT ? kept - CONTEXT : 0),
                       is_numbered, out));
    }
    return IRDB_OK;
}

int hunks_print(const DiffLines lines[SIDES], TextOutput *out) {
    return print_hunks(lines, true, out);
}

int hunks_print_unnumbered(const DiffLines lines[SIDES], TextOutput *out) {
    return print_hunks(lines, false, out);
}
