/* One op and all that is in it, read into arrays for the rewrites that follow uses from op to op.
 * It is only read from the tables: the rewrites make their changes with the edit primitives. */
#ifndef REWRITE_SNAPSHOT_SNAPSHOT_H
#define REWRITE_SNAPSHOT_SNAPSHOT_H

#include "ir/ir.h"
#include "model/op_def.h"

/* Ops and values are known by their index in the snapshot. The root is op 0. */
enum { NONE = -1 };

enum {
    EFFECT_READS = 1,
    EFFECT_ALLOCATES = 2,
    EFFECT_WRITES = 4,
    EFFECT_LASTS = 8 /* it matters even if no result is used */
};

typedef struct Spelling Spelling;

/* Ops are in text order, so those in op N are from N + 1 up to its `end`. */
typedef struct SnapOp {
    int64_t id, block, attrs;
    union {
        const OpName *name;
        Spelling *spelling; /* while it is being read: see fetch.h */
    };
    int32_t parent, end;
    int32_t first_operand, operand_count;
    int32_t first_result, result_count;
    uint8_t own_effects;
    uint8_t effects; /* with those of the ops in it, if it is recursive */
    bool has_arguments_read;
} SnapOp;

typedef struct SnapValue {
    int64_t id, type;
    int32_t op;       /* that has it as a result or, once they are read, an argument; or NONE */
    int32_t position; /* from 0 for results; from -1 down, through all its blocks, for arguments */
    int32_t use_count;
} SnapValue;

/* Snapshots come from a series: see series.h. */
typedef struct Snapshot {
    Ir *ir;
    SnapOp *ops;
    int32_t op_count; /* 0 if the root is gone */
    SnapValue *values;
    int32_t value_count;
    int32_t *operands; /* of values */

    /* The rest is private. The index of each value, plus 1, is in `nearby` if its id is among the
     * few from `first_nearby` on, as most are, and else in `far`. */
    Buffer op_buffer, value_buffer, operand_buffer;
    Buffer nearby; /* of int32_t */
    int64_t first_nearby;
    IdMap far;
} Snapshot;

/* What to read, besides ops, operands and results. */
enum {
    SNAPSHOT_TYPES = 1,         /* of results */
    SNAPSHOT_ROOT_ARGUMENTS = 2 /* as snapshot_read_arguments() would */
};

/* Finds which values are arguments of the op's own blocks. */
int snapshot_read_arguments(Snapshot *snapshot, int32_t op);

/* Whether the op is a terminator, or ends its block and may be one. */
bool snapshot_is_terminator(const Snapshot *snapshot, int32_t op);
/* MLIR's isOpTriviallyDead(), by the values' `use_count`. */
bool snapshot_is_dead(const Snapshot *snapshot, int32_t op);

static inline int32_t *snapshot_operands(const Snapshot *snapshot, int32_t op) {
    return snapshot->operands + snapshot->ops[op].first_operand;
}

#endif
