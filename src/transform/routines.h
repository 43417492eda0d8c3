/* The C behind op files. It comes in two forms, each with a table in routines.c:
 *
 * - SQL functions, for a computation or an edit that a statement asks for row by row.
 * - Routines, which an op file starts with `-- @run NAME`, for work on whole handles.
 *
 * The op file declares the op either way, and the interpreter checks its operands, opens its step,
 * and keeps the other handles up to date. Named statements for this C go in a folder of sql/ other
 * than sql/transform/, which holds op files alone. */
#ifndef TRANSFORM_ROUTINES_H
#define TRANSFORM_ROUTINES_H

#include "transform/transformer.h"

typedef struct Run Run;
typedef struct Node Node;

/* One application of a transform op. */
typedef struct Call {
    Ir *ir;
    const Op *op; /* in the script: its attributes, and its place for diagnostics */
    Run *run;
    Node *node;
} Call;

/* Returns IRDB_OK, what call_fail_silenceably() returns, or a definite failure that it has
 * reported. Queued edits are flushed after it. */
typedef int Routine(Call *call);

/* Appends the ids in an op or value operand, as int64_t. */
int call_read_operand(Call *call, int index, Buffer *ids);
/* Appends to an op or value result. */
int call_add_results(Call *call, int index, const int64_t *ids, size_t count);
/* Holds back an error at the transform op, and returns SILENCEABLE. */
int call_fail_silenceably(Call *call, const char *format, ...) PRINTF_LIKE(2, 3);

/* NULL if there is none of that name. */
Routine *routine_find(const char *name);

/* Adds the SQL functions, before a connection's first script. */
int routines_register_functions(Ir *ir);

#endif
