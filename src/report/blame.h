/* Which steps made the ops. */
#ifndef REPORT_BLAME_H
#define REPORT_BLAME_H

#include "base/text_output.h"
#include "report/focus.h"

/* Prints an op and all that is in it, with the steps that created and last modified each. */
int blame_print(Ir *ir, int64_t op, TextOutput *out);

/* The same for the ops of a focus. If none is left, it is the last to go, as it was then. */
int blame_print_focus(Ir *ir, const Focus *focus, TextOutput *out);

/* Prints all that happened to the ops in focus that `selector` picks, as for ir_find_ops(), and to
 * those that they were derived from. An id or a line also picks ops that are gone. */
int blame_print_history(Ir *ir, const char *selector, int64_t root, const Focus *focus,
                        TextOutput *out);

#endif
