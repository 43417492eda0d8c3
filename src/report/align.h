/* Finding the lines that two versions of a text have in common, in O(n log n). */
#ifndef REPORT_ALIGN_H
#define REPORT_ALIGN_H

#include "base/buffer.h"

typedef struct DiffLine {
    const char *text;
    size_t length;
    int64_t op;   /* what printed it: lines of the same op are paired before any others */
    bool is_kept; /* the result */
} DiffLine;

typedef struct DiffLines {
    DiffLine *items;
    size_t count;
} DiffLines;

static inline DiffLines diff_lines_of(const Buffer *lines) {
    return (DiffLines){BUFFER_ITEMS(lines, DiffLine), BUFFER_COUNT(lines, DiffLine)};
}

/* Marks as many lines on each side, such that the nth kept line of one equals that of the other. */
int align_lines(DiffLines before, DiffLines after);

#endif
