/* Comparing IR that shares no ids: that of two databases. */
#ifndef SEARCH_COMPARE_COMPARE_H
#define SEARCH_COMPARE_COMPARE_H

#include "base/text_output.h"
#include "ir/ir.h"
#include "search/compare/counts.h"

/* One side of a comparison. */
typedef struct ComparedUnit {
    Ir *ir;
    int64_t root;
    const char *name; /* what to call it */
} ComparedUnit;

/* Both functions print a diff or, if there are `counts`, fill those instead. */

/* What differs, apart from the names of values, blocks and aliases, locations, and the order of
 * symbols. Both units are in memory at once. */
int compare_units(const ComparedUnit units[SIDES], OpCounts *counts, TextOutput *out,
                  bool *differs);

/* Takes each unit's history for that of a pass log. Prints the passes that ran in only one, and
 * compares the units after the first pass at which they differ. */
int compare_logs(const ComparedUnit units[SIDES], OpCounts *counts, TextOutput *out, bool *differs);

#endif
