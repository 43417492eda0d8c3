/* Finding the steps at which something became true or false. */
#ifndef SEARCH_BISECT_BISECT_H
#define SEARCH_BISECT_BISECT_H

#include "search/bisect/line.h"

typedef enum Verdict { VERDICT_UNASKED, VERDICT_NO, VERDICT_YES, VERDICT_CANT_TELL } Verdict;

/* Each of the first two fills `verdicts`, which has a zeroed entry for each step of the line. */

/* Asks at every step that changed something, with `copy` in that step's state: see
 * line_walk_back(). What `ask` writes is taken back. If it fails with IRDB_ERROR at the last such
 * step, so does this; at an earlier one, that is a warning and the verdict is "can't tell". */
int bisect_by_query(const StepLine *line, Ir *copy, int (*ask)(void *context, bool *holds),
                    void *context, Verdict *verdicts);

/* Runs the command on the line's unit: at each step that changed it, or with `tries_all` false at
 * as few as it takes to find one flip. */
int bisect_by_command(const StepLine *line, Ir *ir, const irdb_command *command, bool tries_all,
                      Verdict *verdicts);

/* Appends the first verdict and each that differs from the one before, as a JSON object from step
 * ids to 1, 0 or null. It warns of each flip that is only known to be in a range of steps. */
int bisect_list_flips(const StepLine *line, const Verdict *verdicts, Diagnostics *diagnostics,
                      Buffer *json);

#endif
