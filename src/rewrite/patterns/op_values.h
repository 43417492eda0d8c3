/* The results and operands of a batch of ops. One statement for each table reads them all, which
 * takes a third of the time of asking for each op, as SQLite keeps its place in the table. */
#ifndef REWRITE_PATTERNS_OP_VALUES_H
#define REWRITE_PATTERNS_OP_VALUES_H

#include "db/db.h"
#include "db/rows.h"

typedef struct ValueRow {
    int64_t id, type; /* the type is 0 if it is not known */
    size_t name;      /* where it is in OpValues.names; 0 if the value has none */
    size_t name_length;
    bool exists;
} ValueRow;

typedef enum Role { RESULTS, OPERANDS, ROLE_COUNT } Role;

/* Some of OpValues.ids. */
typedef struct Run {
    size_t first, count;
} Run;

/* Zeroed, it is empty. */
typedef struct OpValues {
    Buffer runs[ROLE_COUNT]; /* of Run, one for each op */
    Buffer ids;              /* of int64_t */
    Buffer values, names;    /* of ValueRow, and of text */
    IdMap positions;         /* in `values`, from 1 */
    Rows wanted;
} OpValues;

/* Replaces the batch by that of `ops`, and reads the `other_values` too. Both have one column. */
int op_values_read(OpValues *batch, Db *db, const Rows *ops, const Rows *other_values);
void op_values_free(OpValues *batch);

/* The ids of the results or the operands of the op in that row of `ops`. */
static inline const int64_t *op_values_of(const OpValues *batch, size_t op, Role role,
                                          size_t *count) {
    Run run = BUFFER_ITEMS(&batch->runs[role], Run)[op];
    *count = run.count;
    return run.count ? BUFFER_ITEMS(&batch->ids, int64_t) + run.first : NULL;
}

/* Any other value than those that were read does not exist. */
const ValueRow *op_values_find(const OpValues *batch, int64_t id);

/* NULL if it has none. */
static inline const char *op_values_name(const OpValues *batch, const ValueRow *value) {
    return value->name ? batch->names.data + value->name : NULL;
}

#endif
