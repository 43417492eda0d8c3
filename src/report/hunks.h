/* Lines that have been aligned, as the hunks of a unified diff. */
#ifndef REPORT_HUNKS_H
#define REPORT_HUNKS_H

#include "base/text_output.h"
#include "report/align.h"
#include "report/naming.h"

bool lines_differ(const DiffLines lines[SIDES]);
int hunks_print(const DiffLines lines[SIDES], TextOutput *out);
/* For lines that are only part of their text. */
int hunks_print_unnumbered(const DiffLines lines[SIDES], TextOutput *out);

#endif
