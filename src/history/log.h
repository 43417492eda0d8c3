/* Listing steps and sessions. */
#ifndef HISTORY_LOG_H
#define HISTORY_LOG_H

#include "history/page.h"
#include "ir/ir.h"

/* The steps of the current session, or of all, oldest first. */
int log_print(Ir *ir, bool all, Page *out);
int log_print_sessions(Ir *ir, Page *out);
/* All about one step, and its diff or the counts of its diff. */
int log_show(Ir *ir, const char *step, bool is_stat, Page *out);

#endif
