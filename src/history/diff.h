/* What differs between two states, at a cost that follows the functions that changed. */
#ifndef HISTORY_DIFF_H
#define HISTORY_DIFF_H

#include "history/page.h"
#include "history/pieces.h"

/* Each prints nothing if nothing differs, and needs the touched ops of the comparison. */

/* A unified diff, with a header for each piece. */
int diff_print(Comparison *comparison, Page *out);
/* How many ops of each name were created, erased, modified and moved. */
int diff_print_stat(Comparison *comparison, Page *out);

/* One side of a diff. */
typedef struct Version {
    Moment moment;
    bool is_present; /* the tables as they are, with the edits of other clients */
} Version;

/* Prints either of the above for two versions of the database that `ir` is reading. */
int diff_versions(Ir *ir, const Version versions[SIDES], bool is_stat, Page *out);

#endif
