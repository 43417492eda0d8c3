#include "history/review.h"

#include "db/bulk.h"
#include "db/rows.h"
#include "history/tracked.h"
#include "ir/edit/state.h"
#include "sql/history/changes.sql.h"

static int complete_moved(Delta *delta, bool labels_by_hand) {
    Db *db = &delta->ir->db;
    const Buffer *relabelled = &delta->lists[RELABELLED_OPS];
    if (relabelled->length) {
        TRY(db_ids(db, &SQL_MOVED_IN_BLOCK,
                   ARGS(delta->step, INTEGER_ROWS(relabelled, 1), labels_by_hand),
                   &delta->lists[MOVED_OPS]));
        buffer_sort_ids(&delta->lists[MOVED_OPS]);
    }
    return delta->has_placed ? db_run(db, &SQL_FORGET_MOVES, NO_ARGS) : IRDB_OK;
}

/* Keeps the ops that were there before the step and still are. Only raw rows name others that the
 * delta does not know of. */
static int keep_lasting(Delta *delta, DeltaList list) {
    int64_t *ops = BUFFER_ITEMS(&delta->lists[list], int64_t);
    size_t kept = 0;
    for (size_t i = 0; i < delta_count(delta, list); i++) {
        int64_t lasts = !delta_is_new_or_gone(delta, ops[i]);
        if (lasts && delta->is_raw)
            TRY(db_integer(&delta->ir->db, &SQL_OP_EXISTS, ARGS(ops[i]), &lasts));
        if (lasts)
            ops[kept++] = ops[i];
    }
    buffer_truncate(&delta->lists[list], kept * sizeof *ops);
    return IRDB_OK;
}

static int complete_modified(Delta *delta, unsigned tables) {
    static const struct {
        unsigned table;
        const Sql *sql;
    } SECTIONS[] = {{TRACKED_SUCCESSORS, &SQL_OF_SUCCESSORS},
                    {TRACKED_BLOCKS, &SQL_OF_BLOCKS},
                    {TRACKED_REGIONS, &SQL_OF_REGIONS}};
    Db *db = &delta->ir->db;
    Buffer *modified = &delta->lists[MODIFIED_OPS];
    const Buffer *blocks = &delta->lists[RETYPED_BLOCKS];
    if (blocks->length)
        TRY(db_ids(db, &SQL_OWNERS_OF_BLOCKS, ARGS(INTEGER_ROWS(blocks, 1)), modified));
    for (size_t i = 0; i < COUNT_OF(SECTIONS); i++) {
        if (tables & SECTIONS[i].table)
            TRY(db_ids(db, SECTIONS[i].sql, ARGS(delta->step), modified));
    }
    buffer_sort_ids(&delta->lists[MODIFIED_OPS]);
    return tables & TRACKED_PARTS ? keep_lasting(delta, MODIFIED_OPS) : IRDB_OK;
}

static int note_modified(const Delta *delta) {
    Db *db = &delta->ir->db;
    const Buffer *ops = &delta->lists[MODIFIED_OPS];
    size_t count = BUFFER_COUNT(ops, int64_t);
    if (count >= FEWEST_BULK_ROWS)
        return bulk_run(db, count, &SQL_BEFORE_NOTING_ALL, &SQL_NOTE_ALL_MODIFIED,
                        ARGS(INTEGER_ROWS(ops, 1), delta->step));
    for (size_t i = 0; i < count; i++)
        TRY(db_run(db, &SQL_NOTE_MODIFIED, ARGS(BUFFER_ITEMS(ops, int64_t)[i], delta->step)));
    return IRDB_OK;
}

int changes_record(Delta *delta, unsigned tables, int64_t counts[CHANGE_COUNT]) {
    static const struct {
        const char *name;
        DeltaList list;
    } CHANGES[CHANGE_COUNT] = {[CREATED] = {"created", CREATED_OPS},
                               [ERASED] = {"erased", ERASED_OPS},
                               [MODIFIED] = {"modified", MODIFIED_OPS},
                               [MOVED] = {"moved", MOVED_OPS}};
    Ir *ir = delta->ir;
    TRY(complete_moved(delta, delta->is_raw && !delta->rewinds && !ir->edits->respacings));
    TRY(complete_modified(delta, tables));
    for (int change = 0; change < CHANGE_COUNT; change++) {
        const Buffer *ops = &delta->lists[CHANGES[change].list];
        counts[change] = (int64_t)BUFFER_COUNT(ops, int64_t);
        if (ops->length)
            TRY(db_run(&ir->db, &SQL_ADD_CHANGES,
                       ARGS(delta->step, INTEGER_ROWS(ops, 1), CHANGES[change].name)));
    }
    return delta->rewinds ? IRDB_OK : note_modified(delta);
}
