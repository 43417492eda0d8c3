/* `compare --stat`: how many ops each side has, and how many of them the diff marks. */
#ifndef SEARCH_COMPARE_COUNTS_H
#define SEARCH_COMPARE_COUNTS_H

#include "base/text_output.h"
#include "report/align.h"
#include "report/naming.h"

/* Start with `is_by_line` set or not, and end with counts_free(). */
typedef struct OpCounts {
    bool is_by_line; /* they are grouped by source line, rather than by name */
    Map groups;      /* by the text of the first column */
    Buffer list;     /* the same */
    Buffer label;
    Arena arena;
} OpCounts;

/* Counts the ops of a tree, whose aligned lines these are. */
int counts_add(OpCounts *counts, int side, const Op *tree, DiffLines lines);
/* Prints the groups in which something differs, if there are any. */
int counts_print(OpCounts *counts, TextOutput *out);
void counts_free(OpCounts *counts);

#endif
