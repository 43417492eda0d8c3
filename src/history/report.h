/* The history as one HTML file: assets/report.html, with its style, script and data put in. */
#ifndef HISTORY_REPORT_H
#define HISTORY_REPORT_H

#include "history/page.h"
#include "ir/ir.h"

int report_print(Ir *ir, Page *out);

#endif
