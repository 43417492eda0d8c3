/* Printed IR as lines, each with the op that it belongs to. */
#ifndef REPORT_LISTING_H
#define REPORT_LISTING_H

#include "ir/store/export.h"

typedef struct Line {
    const char *text; /* without its newline */
    size_t length;
    int64_t op;    /* 0 for aliases and resources */
    bool is_first; /* the op begins here; otherwise this is a block label or a closing brace */
} Line;

/* The line is valid until the call returns. Any status but IRDB_OK ends the listing. */
typedef int LineVisitor(void *context, const Line *line);

/* Lists a stored op as ir_export() prints it. */
int listing_of_stored(Ir *ir, int64_t op, LineVisitor *visit, void *context);
/* Lists an op in memory. It sets the `start_line` of the options. */
int listing_of_tree(Ir *ir, Op *op, PrintOptions *options, LineVisitor *visit, void *context);

#endif
