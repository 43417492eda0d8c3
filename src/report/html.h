/* The history as one HTML file: assets/report.html, with its style, script and data put in. */
#ifndef REPORT_HTML_H
#define REPORT_HTML_H

#include "base/text_output.h"
#include "db/rows.h"
#include "ir/ir.h"

/* `sources` has a path and a text for each of the user's files that the page is to show. */
int report_print(Ir *ir, const Rows *sources, TextOutput *out);

#endif
