/* The rows of some ops that have no regions or successors, in memory. Reading them needs only a
 * connection, so any thread can do it that has one. */
#ifndef IR_EDIT_LEAF_ROWS_H
#define IR_EDIT_LEAF_ROWS_H

#include "ir/store/store_state.h"

/* The tables in which a leaf has rows: OPS, VALUES and USES. */
enum { LEAF_TABLES = USES + 1 };

/* An op that is not there has no rows. */
typedef struct Leaf {
    const Arg *rows[LEAF_TABLES]; /* those of a table follow one another */
    size_t counts[LEAF_TABLES];
    uint64_t checksum; /* what they add to that of the tables */
} Leaf;

/* Zeroed, it is empty. */
typedef struct LeafRows {
    Buffer leaves; /* of Leaf */
    Batch batch;
} LeafRows;

/* Replaces the leaves by one for each of the ops. */
int leaf_rows_read(LeafRows *rows, Db *db, const int64_t *ops, size_t count);
void leaf_rows_free(LeafRows *rows);

static inline const Leaf *leaf_at(const LeafRows *rows, size_t index) {
    return BUFFER_ITEMS(&rows->leaves, Leaf) + index;
}

/* A column of the op's own row; 0 for NULL, and if it is not there. */
static inline int64_t leaf_column(const Leaf *leaf, size_t column) {
    return leaf->counts[OPS] ? leaf->rows[OPS][column].as.integer : 0;
}

static inline int64_t leaf_result(const Leaf *leaf, size_t index) {
    return leaf->rows[VALUES][index * VALUES_WIDTH + ID_COLUMN].as.integer;
}

static inline int64_t leaf_operand(const Leaf *leaf, size_t index) {
    return leaf->rows[USES][index * USES_WIDTH + USED_VALUE_COLUMN].as.integer;
}

#endif
