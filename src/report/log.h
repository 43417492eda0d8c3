/* Listing steps and sessions. */
#ifndef REPORT_LOG_H
#define REPORT_LOG_H

#include "base/text_output.h"
#include "report/focus.h"

/* Which steps to list. */
typedef struct LogFilter {
    bool all_sessions;  /* or else the current one */
    bool only_changes;  /* leave out the steps that changed no op */
    const Focus *focus; /* leave out those that had nothing to do with it, and count only its ops */
    int64_t first, last; /* the range of their ids; it counts only without a focus */
} LogFilter;

/* The rows of irdb_log_rows() and irdb_session_rows(), and the text that is made of them. */
int log_give_steps(Ir *ir, LogFilter filter, RowSink sink);
int log_give_sessions(Ir *ir, RowSink sink);
int log_print(Ir *ir, LogFilter filter, TextOutput *out);
int log_print_sessions(Ir *ir, TextOutput *out);
/* All about one step, and its diff or the counts of its diff. A sink gets only the diff. */
int log_show(Ir *ir, const char *step, const Focus *focus, bool is_stat, Audience to);

#endif
