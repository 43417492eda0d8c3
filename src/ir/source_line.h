/* Finding the ops of a line of source. */
#ifndef IR_SOURCE_LINE_H
#define IR_SOURCE_LINE_H

#include "ir/ir.h"

/* FILE:LINE or FILE:LINE:COLUMN, as a user typed it. */
typedef struct SourceLine {
    const char *text; /* all of it */
    const char *file; /* a path or its tail; "" for any file */
    size_t file_length;
    int64_t line, column; /* the column is 0 for any */
} SourceLine;

/* Whether the text has that form. `line` points into it. */
bool read_source_line(const char *text, SourceLine *line);

/* Appends to `ops`, as int64_t and in text order, those that have the line anywhere in their
 * location, in the unit of `root` unless that is 0. With `has_past`, those follow that had it once:
 * first the present ones, then the rest, the last to go first. `file` gets the whole path. No op,
 * or ops of several files, is an error. */
int ir_find_line(Ir *ir, const SourceLine *line, int64_t root, bool has_past, Buffer *file,
                 Buffer *ops);

/* Appends the present ops that either of ir_find_op() and ir_find_line() finds for `selector`. */
int ir_find_ops(Ir *ir, const char *selector, int64_t root, Buffer *ops);

#endif
