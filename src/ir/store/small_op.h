/* Loading an op that has no blocks and few values, with one statement and no allocation. A listing
 * describes thousands of them, and a Loader takes several times as long for each. */
#ifndef IR_STORE_SMALL_OP_H
#define IR_STORE_SMALL_OP_H

#include "ir/ir.h"

enum { SMALL_OP_VALUES = 8, SMALL_OP_NAME = 48 };

/* The op has no location, and must not be moved. */
typedef struct SmallOp {
    Op op;
    Ir *ir;
    bool is_whole; /* false if the op is of another sort, or its rows are amiss */
    Value values[SMALL_OP_VALUES], *slots[SMALL_OP_VALUES];
    char names[SMALL_OP_VALUES][SMALL_OP_NAME];
} SmallOp;

int small_op_load(Ir *ir, int64_t id, SmallOp *small);

#endif
