/* The history as one HTML file: assets/report.html, with its style, script and data put in. */
#ifndef REPORT_HTML_H
#define REPORT_HTML_H

#include "base/text_output.h"
#include "ir/ir.h"

int report_print(Ir *ir, TextOutput *out);

#endif
