/* Routines: the C that an op file starts with `-- @run NAME`, for work on whole handles. For work
 * that a statement asks for row by row there are SQL functions, as in rewrite/loops/functions.c.
 *
 * The op file still declares the op, and the interpreter checks its operands, opens its step, and
 * keeps the other handles up to date. Named statements for this C go in a folder of sql/ other than
 * sql/transform/ops/, which holds op files alone. */
#ifndef TRANSFORM_OPFILE_ROUTINES_H
#define TRANSFORM_OPFILE_ROUTINES_H

#include "transform/transformer.h"

typedef struct Run Run;
typedef struct PlannedOp PlannedOp;

/* One application of a transform op. */
typedef struct RoutineCall {
    Ir *ir;
    const Op *op; /* in the script: its attributes, and its place for diagnostics */
    Run *run;
    PlannedOp *planned;
} RoutineCall;

/* Returns IRDB_OK, what call_fail_silenceably() returns, or a definite failure that it has
 * reported. Queued edits are flushed after it. */
typedef int Routine(RoutineCall *call);

/* Appends the ids in an op or value operand, as int64_t. */
int call_read_operand(RoutineCall *call, int index, Buffer *ids);
/* Holds back an error at the transform op, and returns SILENCEABLE. */
int call_fail_silenceably(RoutineCall *call, const char *format, ...) PRINTF_LIKE(2, 3);

/* NULL if there is none of that name. */
Routine *routine_find(const char *name);

#endif
