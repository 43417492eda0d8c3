/* The diff of a few edits to a large function, at a cost that follows the edits. */
#ifndef REPORT_EXCERPT_H
#define REPORT_EXCERPT_H

#include "db/rows.h"
#include "report/pieces.h"

/* Adds to `ops`, of width 1, the ids of the ops that it takes to print the piece's changes and the
 * lines around them, the same for both sides. Adds none if the whole piece should be printed. */
int excerpt_choose(Comparison *comparison, const Piece *piece, Rows *ops);

#endif
