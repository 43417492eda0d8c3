/* Listing steps and sessions. */
#ifndef REPORT_LOG_H
#define REPORT_LOG_H

#include "base/text_output.h"
#include "ir/ir.h"

/* The steps of the current session, or of all, oldest first. */
int log_print(Ir *ir, bool all, TextOutput *out);
int log_print_sessions(Ir *ir, TextOutput *out);
/* All about one step, and its diff or the counts of its diff. */
int log_show(Ir *ir, const char *step, bool is_stat, TextOutput *out);

#endif
