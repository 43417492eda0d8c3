/* What a step did to the three large tables: ops, "values" and uses. Each old row is set beside
 * the present one just once, here, and the rest of the review works from these lists. A row that
 * ends as it began is in none of them. */
#ifndef HISTORY_DELTA_H
#define HISTORY_DELTA_H

#include "ir/ir.h"

/* Each is a list of int64_t. The first four are sorted. */
typedef enum DeltaList {
    CREATED_OPS,
    ERASED_OPS,
    FLEETING_OPS,   /* made, and erased again */
    MODIFIED_OPS,   /* until changes_record(), unsorted, and with repeats and ops that are none */
    MOVED_OPS,      /* until then, only those in another block */
    RELABELLED_OPS, /* in the same block, with another `pre` */
    RETYPED_BLOCKS, /* whose arguments have changed */

    /* The rest are for verifying, and are empty if the step rewinds. */
    RENAMED_OPS,
    DOUBTED_OPS,    /* that may no longer pass their checks, apart from new ones */
    ENDING_OPS,     /* touched ones that may be terminators */
    LATE_PLACES,    /* pairs of a block and a `pre`, among them that of its last touched op */
    SHAKEN_VALUES,  /* that are gone, or have another home or type */
    RETYPED_VALUES, /* that have another type */
    REWIRED_USES,   /* of ops that are not new: the op, the index, and the old value or 0 */
    DELTA_LIST_COUNT
} DeltaList;

/* Set the first five in a zeroed one. */
typedef struct Delta {
    Ir *ir;
    int64_t step;
    bool is_raw;      /* the rows may be anything */
    bool rewinds;     /* the step is not verified */
    bool only_erases; /* each row that it touched is gone */

    Buffer lists[DELTA_LIST_COUNT];
    uint64_t checksum; /* what the step added through these tables */
    bool has_placed;   /* an op is new, or has another name or place */
    bool has_moved;    /* an op has another place; set once the changes are counted */
} Delta;

/* `tables` is the set of tracked tables that the step touched. */
int delta_read(Delta *delta, unsigned tables);
void delta_free(Delta *delta);

/* Whether the step made the op or erased it. */
bool delta_is_new_or_gone(const Delta *delta, int64_t op);

static inline size_t delta_count(const Delta *delta, DeltaList list) {
    return BUFFER_COUNT(&delta->lists[list], int64_t);
}

#endif
