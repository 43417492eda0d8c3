/* Dead code elimination. Erasing a dead op never keeps another alive, so MLIR's worklist ends with
 * the same ops in whatever order it is taken, and a target inside another adds nothing. */
#include "ir/edit/edit.h"
#include "rewrite/rewrites.h"
#include "rewrite/snapshot/series.h"

typedef struct Sweep {
    Snapshot *snapshot;
    Buffer targets, outermost;
    Buffer is_erased; /* a bool for each op */
    Buffer worklist;  /* of int32_t: ops that may have died */
} Sweep;

/* Marks an op and those in it, and nominates the ops whose last use goes with them. */
static void mark_erased(Sweep *sweep, int32_t root) {
    Snapshot *snapshot = sweep->snapshot;
    bool *is_erased = BUFFER_ITEMS(&sweep->is_erased, bool);
    for (int32_t op = root; op < snapshot->ops[root].end; op++) {
        if (is_erased[op]) {
            op = snapshot->ops[op].end - 1;
            continue;
        }
        is_erased[op] = true;
        for (int32_t i = 0; i < snapshot->ops[op].operand_count; i++) {
            SnapValue *value = &snapshot->values[snapshot_operands(snapshot, op)[i]];
            if (--value->use_count == 0 && value->op > 0)
                BUFFER_PUSH(&sweep->worklist, int32_t, value->op);
        }
    }
}

static int sweep_target(void *context, Snapshot *snapshot) {
    Sweep *sweep = context;
    sweep->snapshot = snapshot;
    TRY(buffer_reset(&sweep->is_erased, (size_t)snapshot->op_count * sizeof(bool), 0));
    const bool *is_erased = BUFFER_ITEMS(&sweep->is_erased, bool);

    buffer_truncate(&sweep->worklist, 0);
    for (int32_t op = 1; op < snapshot->op_count; op++)
        if (!is_erased[op] && snapshot_is_dead(snapshot, op))
            mark_erased(sweep, op);
    for (size_t i = 0; i < BUFFER_COUNT(&sweep->worklist, int32_t); i++) {
        int32_t op = BUFFER_ITEMS(&sweep->worklist, int32_t)[i];
        if (!is_erased[op] && snapshot_is_dead(snapshot, op))
            mark_erased(sweep, op);
    }
    TRY(buffer_status(&sweep->worklist));

    for (int32_t op = 1; op < snapshot->op_count; op++)
        if (is_erased[op] && !is_erased[snapshot->ops[op].parent])
            TRY(ir_erase(snapshot->ir, snapshot->ops[op].id));
    return ir_flush_early(snapshot->ir);
}

static int sweep_targets(Sweep *sweep, Ir *ir, const int64_t *ops, size_t count) {
    TRY(targets_read(ir, ops, count, &sweep->targets));
    targets_sort(&sweep->targets);
    TRY(targets_outermost(&sweep->targets, &sweep->outermost));
    return snapshots_visit(ir, BUFFER_ITEMS(&sweep->outermost, Target),
                           BUFFER_COUNT(&sweep->outermost, Target), 0, sweep_target, sweep);
}

int eliminate_dead_code(Ir *ir, const int64_t *ops, size_t count) {
    Sweep sweep = {0};
    int status = sweep_targets(&sweep, ir, ops, count);
    buffer_free(&sweep.targets);
    buffer_free(&sweep.outermost);
    buffer_free(&sweep.is_erased);
    buffer_free(&sweep.worklist);
    return status;
}
