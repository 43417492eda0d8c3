/* Dominance. What is learnt about blocks is cached until the database next changes. */
#ifndef IR_VERIFY_DOMINANCE_H
#define IR_VERIFY_DOMINANCE_H

#include "ir/ir.h"

/* A point in a block: the `pre` of an op, or BLOCK_ENTRY for the block's arguments. */
typedef struct Point {
    int64_t block, pre;
} Point;

#define BLOCK_ENTRY INT64_MIN

typedef enum Reach {
    REACH_VISIBLE,     /* the definition dominates the use */
    REACH_UNDOMINATED, /* it does not */
    REACH_ISOLATED     /* it does, but from outside an op that is isolated from above */
} Reach;

int dominance_init(Ir *ir);
void dominance_free(Ir *ir);
/* Empties the cache, for when the tables may have changed other than by this connection. */
void dominance_forget(Ir *ir);

/* Whether a value defined at one point may be used at another, as MLIR's verifier sees it: order
 * doesn't matter in a graph region, and anything in the region goes in an unreachable block. */
int dominance_reach(Ir *ir, Point definition, Point use, Reach *reach);

/* MLIR's DominanceInfo::dominates for ops: an op dominates itself and what is inside it. */
int dominance_of_ops(Ir *ir, int64_t a, int64_t b, bool *dominates);

/* The block's immediate dominator: 0 for an entry block, and for one that can't be reached. */
int dominance_parent(Ir *ir, int64_t block, int64_t *dominator);

#endif
