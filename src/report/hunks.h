/* Lines that have been aligned, as the hunks of a unified diff. */
#ifndef REPORT_HUNKS_H
#define REPORT_HUNKS_H

#include "base/text_output.h"
#include "report/align.h"
#include "report/pieces.h"

bool lines_differ(const DiffLines lines[SIDES]);

/* What the lines are of. */
typedef struct DiffPiece {
    int64_t number;           /* from 1 */
    const char *names[SIDES]; /* NULL on a side that lacks it */
} DiffPiece;

/* The header and the rows of irdb_diff_rows(). */
int hunks_give_header(RowSink sink);
int hunks_give(const DiffLines lines[SIDES], const DiffPiece *piece, RowSink sink);

enum { HUNK_RANGES_SIZE = 96 };

/* The context of hunks_print_row(). */
typedef struct DiffText {
    TextOutput *out;
    int64_t steps[SIDES]; /* as in a Comparison */
    bool hides_numbers;   /* the lines are an excerpt */
    int64_t piece;        /* these two are of the last row, and start zeroed */
    char hunk[HUNK_RANGES_SIZE];
} DiffText;

/* A sink's function that makes a unified diff of those rows. It takes no header. */
int hunks_print_row(void *context, int count, const char *const *names, const irdb_value *row);

/* Prints the hunks alone. */
int hunks_print(const DiffLines lines[SIDES], TextOutput *out);

#endif
