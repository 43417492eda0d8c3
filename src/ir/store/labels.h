/* The `pre` and `post` labels of ops. All the labels of a database lie on one line, in text order,
 * with gaps between them, so that adding an op seldom changes another's. */
#ifndef IR_STORE_LABELS_H
#define IR_STORE_LABELS_H

#include "db/rows.h"
#include "ir/ir.h"

/* Between the labels of an import: wide enough for many edits, yet those of 4 million ops fit in 6
 * bytes. */
#define LABEL_GAP ((int64_t)1 << 24)
#define LAST_LABEL ((int64_t)1 << 62)

/* Between the labels that new ops are given. */
enum { NARROWEST_STRIDE = 4 };

typedef enum Side { BEFORE_OP, AFTER_OP, START_OF_BLOCK, END_OF_BLOCK } Side;

typedef struct Position {
    Side side;
    int64_t anchor; /* an op or a block */
} Position;

/* Free labels at a position: first, first + stride, ... */
typedef struct Room {
    int64_t parent, block;
    int64_t first, stride;
} Room;

/* Finds `count` labels. If the gap is too small it spreads out the labels nearby, so labels that
 * were read before this call may be out of date. */
int labels_make_room(Ir *ir, Position position, int64_t count, Room *room);
/* The same for ops that others may be moved into. Once a step has had to spread labels, this
 * spreads them sooner, so that filling each such op need not do so again. */
int labels_make_room_to_grow(Ir *ir, Position position, int64_t count, Room *room);

/* Adds a row (id, pre, post) for each op whose `pre` is from `first` to `last`, in text order, with
 * its labels counted from 0. These must be whole ops with all that is in them. */
int labels_rank(Ir *ir, int64_t first, int64_t last, Rows *ranks);

#endif
