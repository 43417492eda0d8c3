/* Shortening the lines that are too long for the report, such as those with large constants. */
#ifndef REPORT_LONG_LINES_H
#define REPORT_LONG_LINES_H

#include "base/buffer.h"

/* Appends the start of the line, and says how much is left out. */
void append_shortened_line(Buffer *out, const char *line, size_t length);

/* Appends a unified diff, of whole lines. A long line that changed keeps the part that differs. */
void append_shortened_diff(Buffer *out, const char *diff);

#endif
