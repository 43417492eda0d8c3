/* What may differ between two states, found from the old rows of the steps between them.
 *
 * A unit is cut into pieces: each module, and each symbol (a function, say) directly in a module,
 * or in focus.
 * A module's piece has only those of its ops that are not pieces themselves. */
#ifndef REPORT_PIECES_H
#define REPORT_PIECES_H

#include "history/timeline.h"
#include "report/focus.h"
#include "report/naming.h"

/* An op in one state, with its position and its piece. */
typedef struct PlacedOp PlacedOp;
struct PlacedOp {
    int64_t op, pre;
    const PlacedOp *parent;
    const PlacedOp *piece; /* the piece's own op: this one, or one around it */
    bool is_in_focus;
    /* Of a piece: */
    const char *label; /* such as "kernel.mlir @outer::@inner" */
    bool is_module;
};

/* One piece in both states. It is NULL in a state that doesn't have it. */
typedef struct Piece {
    const PlacedOp *versions[SIDES];
} Piece;

#define STEP_NOW INT64_C(-1)

/* Start with the first three set. Either side may be the earlier one. */
typedef struct Comparison {
    Ir *sides[SIDES];
    int64_t steps[SIDES]; /* what to call them: a step, 0 for the beginning, or STEP_NOW */
    Route route;
    const Focus *focus;      /* what to compare; may be NULL */
    bool may_excerpt;        /* see excerpt.h; such hunks have no line numbers */
    Buffer touched;          /* the ids of the ops that may differ, each once */
    Buffer pieces;           /* those that may differ, in text order */
    IdMap placed_ops[SIDES]; /* by id: those that have been looked up */
    Arena arena;
} Comparison;

/* Fills `touched` from the steps of the route, with the ops that are in focus on either side. */
int comparison_find_touched(Comparison *comparison);
/* Needs the touched ops. A symbol that was replaced by one of the same name is one piece. */
int comparison_find_pieces(Comparison *comparison);
/* *placed is NULL if that state doesn't have the op. */
int comparison_find_op(Comparison *comparison, int side, int64_t op, const PlacedOp **placed);
void comparison_free(Comparison *comparison);

#endif
