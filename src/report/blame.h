/* Which steps made the ops. */
#ifndef REPORT_BLAME_H
#define REPORT_BLAME_H

#include "base/text_output.h"
#include "ir/ir.h"

/* Prints an op and all that is in it, with the steps that created and last modified each. */
int blame_print(Ir *ir, int64_t op, TextOutput *out);

/* Prints all that happened to the op that `selector` picks, as for ir_find_op(), and to those that
 * it was derived from. An id may be that of an op that is gone. */
int blame_print_history(Ir *ir, const char *selector, int64_t root, TextOutput *out);

#endif
