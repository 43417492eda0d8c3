/* What differs between two states, at a cost that follows the functions that changed. */
#ifndef REPORT_DIFF_H
#define REPORT_DIFF_H

#include "base/text_output.h"
#include "report/pieces.h"

/* Each prints nothing if nothing differs, and needs the touched ops of the comparison. */

/* A unified diff, with a header for each piece. */
int diff_print(Comparison *comparison, TextOutput *out);
/* How many ops of each name were created, erased, modified and moved. */
int diff_print_stat(Comparison *comparison, TextOutput *out);
/* The same as rows, without the totals. */
int diff_give_stat_header(RowSink sink);
int diff_give_stat(Comparison *comparison, RowSink sink);

/* One side of a diff. */
typedef struct Version {
    Moment moment;
    bool is_present; /* the tables as they are, with the edits of other clients */
} Version;

/* Lists either of the above for two versions of the database that `ir` is reading. */
int diff_versions(Ir *ir, const Version versions[SIDES], const Focus *focus, bool is_stat,
                  Audience to);

#endif
