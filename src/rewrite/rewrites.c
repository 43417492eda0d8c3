#include "rewrite/rewrites.h"

#include "sql/rewrite/rewrites.sql.h"

static int read_extents(Db *db, const Buffer *ids, Buffer *targets) {
    for (size_t i = 0; i < BUFFER_COUNT(ids, int64_t); i++) {
        int64_t id = BUFFER_ITEMS(ids, int64_t)[i];
        int64_t labels[2];
        TRY(db_integers(db, &SQL_EXTENT, ARGS(id), labels, 2));
        BUFFER_PUSH(targets, Target, id, labels[0], labels[1], i);
    }
    return buffer_status(targets);
}

int targets_read(RoutineCall *call, Buffer *targets) {
    TRY(db_script(&call->ir->db, SQL_WIDEN_CACHE.text));
    Buffer ids = {0};
    int status = call_read_operand(call, 0, &ids);
    if (status == IRDB_OK)
        status = read_extents(&call->ir->db, &ids, targets);
    buffer_free(&ids);
    return status;
}

static int compare_text_order(const void *left, const void *right) {
    return compare_integers(((const Target *)left)->pre, ((const Target *)right)->pre);
}

void targets_sort(Buffer *targets) {
    buffer_sort(targets, sizeof(Target), compare_text_order);
}

size_t targets_nest(const Buffer *targets, size_t first) {
    const Target *items = BUFFER_ITEMS(targets, Target);
    size_t end = first + 1;
    while (end < BUFFER_COUNT(targets, Target) && items[end].pre < items[first].post)
        end++;
    return end - first;
}

/* Gives an op of the handle that is around the op `inside`, or 0. */
static int find_target_around(RoutineCall *call, int64_t inside, int64_t *found) {
    int64_t labels[2];
    TRY(db_integers(&call->ir->db, &SQL_EXTENT, ARGS(inside), labels, 2));
    Buffer targets = {0};
    int status = targets_read(call, &targets);
    *found = 0;
    for (size_t i = 0; i < BUFFER_COUNT(&targets, Target) && !*found; i++) {
        const Target *target = &BUFFER_ITEMS(&targets, Target)[i];
        if (target->pre <= labels[0] && labels[1] <= target->post)
            *found = target->id;
    }
    buffer_free(&targets);
    return status;
}

int refuse_own_script(RoutineCall *call) {
    Place place = call->op->location.place;
    int64_t stored;
    int64_t target = 0;
    TRY(db_integer(&call->ir->db, &SQL_OP_AT,
                   ARGS(call->op->name->text, place.file, place.line, place.column), &stored));
    if (stored)
        TRY(find_target_around(call, stored, &target));
    if (!target)
        return IRDB_OK;
    Place target_place;
    TRY(ir_op_place(call->ir, target, &target_place));
    diagnose(call->ir->diagnostics, IRDB_FAILURE, place,
             "cannot apply transform to itself (or one of its ancestors)");
    diagnose(call->ir->diagnostics, IRDB_NOTE, target_place, "target payload op");
    return IRDB_ERROR;
}
