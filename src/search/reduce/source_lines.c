/* Naming the source lines that are left. */
#include "search/reduce/reduce.h"

enum { MOST_RANGES = 40 };

static int compare_places(const void *left, const void *right) {
    const Place *a = left;
    const Place *b = right;
    int order = strcmp(a->file, b->file);
    return order ? order : compare_integers(a->line, b->line);
}

/* Appends "3, 7-9" for the first file of the sorted places, and returns how many that took. */
static size_t put_ranges(const Place *places, size_t count, Buffer *out) {
    size_t next = 0;
    for (int ranges = 0; next < count && places[next].file == places->file; ranges++) {
        int first = places[next].line;
        int last = first;
        while (next < count && places[next].file == places->file && places[next].line - 1 <= last)
            last = places[next++].line;
        if (ranges == MOST_RANGES)
            buffer_puts(out, ", ...");
        if (ranges >= MOST_RANGES)
            continue;
        buffer_printf(out, "%s%d", ranges ? ", " : "", first);
        if (last > first)
            buffer_printf(out, "-%d", last);
    }
    return next;
}

int note_source_lines(Diagnostics *diagnostics, Op *root) {
    Buffer places = {0};
    Buffer text = {0};
    for (const Op *op = root; (op = op_following(op, root));)
        if (op->location.place.file && op->location.place.line > 0)
            buffer_append(&places, &op->location.place, sizeof(Place));
    buffer_sort(&places, sizeof(Place), compare_places);
    size_t count = places.failed ? 0 : BUFFER_COUNT(&places, Place);
    for (size_t next = 0; next < count && !text.failed;) {
        const Place *first = BUFFER_ITEMS(&places, Place) + next;
        buffer_truncate(&text, 0);
        next += put_ranges(first, count - next, &text);
        if (!text.failed)
            diagnose(diagnostics, IRDB_NOTE, NOWHERE, "lines left of %s: %s", first->file,
                     buffer_text(&text));
    }
    int status = places.failed ? IRDB_NOMEM : buffer_status(&text);
    buffer_free(&places);
    buffer_free(&text);
    return status;
}
