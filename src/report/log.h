/* Listing steps and sessions. */
#ifndef REPORT_LOG_H
#define REPORT_LOG_H

#include "base/text_output.h"
#include "report/focus.h"

/* Which steps to list. Zeroed, they are those of the current session. */
typedef struct LogFilter {
    bool all_sessions;
    bool only_changes;  /* leave out the steps that changed no op */
    const Focus *focus; /* leave out those that had nothing to do with it, and count only its ops */
} LogFilter;

/* Oldest first. */
int log_print(Ir *ir, LogFilter filter, TextOutput *out);
int log_print_sessions(Ir *ir, TextOutput *out);
/* All about one step, and its diff or the counts of its diff. */
int log_show(Ir *ir, const char *step, const Focus *focus, bool is_stat, TextOutput *out);

#endif
