/* Which steps made the ops. */
#ifndef REPORT_BLAME_H
#define REPORT_BLAME_H

#include "base/text_output.h"
#include "report/focus.h"

/* Lists an op and all that is in it, with the steps that created and last modified each. */
int blame_op(Ir *ir, int64_t op, Audience to);

/* The same for the ops of a focus. If none is left, it is the last to go, as it was then. */
int blame_focus(Ir *ir, const Focus *focus, Audience to);

/* Lists all that happened to the ops in focus that `selector` picks, as for ir_find_ops(), and to
 * those that they were derived from. An id or a line also picks ops that are gone. */
int blame_history(Ir *ir, const char *selector, int64_t root, const Focus *focus, Audience to);

#endif
