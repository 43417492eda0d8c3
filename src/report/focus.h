/* The part of the IR that a log, diff or blame is narrowed to: a function, or a unit. */
#ifndef REPORT_FOCUS_H
#define REPORT_FOCUS_H

#include "db/rows.h"
#include "ir/ir.h"

/* Some ops, present or gone, and whatever is in them. Zeroed, it is all the IR. */
typedef struct Focus {
    Rows ops; /* one column, oldest first */
    IdMap ids;
} Focus;

/* Every op that has been the function `name` (f, @f or @outer::@f) in the unit of `root`, or in any
 * if that is 0: under an earlier or later name too, and as the op that a step replaced it with. */
int focus_on_function(Ir *ir, const char *name, int64_t root, Focus *focus);
int focus_add(Focus *focus, int64_t op);
void focus_free(Focus *focus);

static inline bool focus_is_narrow(const Focus *focus) {
    return focus && focus->ids.count;
}

static inline bool focus_has(const Focus *focus, int64_t op) {
    return focus && idmap_get_id(&focus->ids, op);
}

/* Whether the op is in focus, or was when it went. */
int focus_covers(Ir *ir, const Focus *focus, int64_t op, bool *is_covered);

#endif
