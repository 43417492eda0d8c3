/* `compare --stat`: how many ops each side has, and how many of them the diff marks. */
#ifndef SEARCH_COMPARE_COUNTS_H
#define SEARCH_COMPARE_COUNTS_H

#include "report/align.h"
#include "report/naming.h"

/* The ops of one name, or of one source line. */
typedef struct OpGroup {
    const char *label;
    int64_t ops[SIDES], marked[SIDES];
    /* For sorting, while the ops last: the op's name, or the file and the line. */
    const char *name;
    int line;
} OpGroup;

/* Start with `is_by_line` set or not, and end with counts_free(). */
typedef struct OpCounts {
    bool is_by_line; /* they are grouped by source line, rather than by name */
    Buffer list;     /* of OpGroup * */
    Map groups;      /* the same, by label */
    Buffer label;
    Arena arena;
} OpCounts;

/* Counts the ops of a tree, whose aligned lines these are. */
int counts_add(OpCounts *counts, int side, const Op *tree, DiffLines lines);
/* Leaves in the list, in order, the groups in which something differs. */
void counts_finish(OpCounts *counts);
void counts_free(OpCounts *counts);

#endif
