#include "history/review.h"

#include "base/limits.h"
#include "db/rows.h"
#include "history/tracked.h"
#include "ir/verify/new_ops.h"
#include "sql/history/suspects.sql.h"

#include <inttypes.h>

static int nominate_raw_rows(Ir *ir, int64_t step) {
    int64_t reused;
    TRY(db_integer(&ir->db, &SQL_REUSED_ID, ARGS(step), &reused));
    if (reused)
        return FAIL(ir->diagnostics, NOWHERE,
                    "a new op has the id %" PRId64 ", but an id is never used twice [rule new_id]",
                    reused);
    return db_run(&ir->db, &SQL_OF_RAW_ROWS, ARGS(step));
}

/* IR that is nested past the limit could not be read again. */
static int check_depth(Ir *ir, int64_t step) {
    int64_t is_too_deep = false;
    TRY(db_integer(&ir->db, &SQL_TOO_DEEP, ARGS(step, LIMIT_NESTING), &is_too_deep));
    if (is_too_deep)
        return FAIL(ir->diagnostics, NOWHERE,
                    "ops would be nested deeper than the limit of %d levels", LIMIT_NESTING);
    return IRDB_OK;
}

/* Runs a section for a list, unless that is empty. */
static int nominate(const Delta *delta, const Sql *sql, const Buffer *list, size_t width) {
    if (!list->length)
        return IRDB_OK;
    return db_run(&delta->ir->db, sql, ARGS(delta->step, INTEGER_ROWS(list, width)));
}

/* For ops that have moved or have another name. Few of them have regions. */
static int nominate_unsettled(const Delta *delta, const Buffer *ops) {
    if (!ops->length)
        return IRDB_OK;
    TRY(nominate(delta, &SQL_OF_OPERANDS, ops, 1));
    TRY(nominate(delta, &SQL_OF_USERS, ops, 1));
    Buffer holders = {0};
    int status = db_ids(&delta->ir->db, &SQL_HOLDERS, ARGS(INTEGER_ROWS(ops, 1)), &holders);
    if (status == IRDB_OK)
        status = nominate(delta, &SQL_OF_INNER_OPERANDS, &holders, 1);
    if (status == IRDB_OK)
        status = nominate(delta, &SQL_OF_INSIDES, &holders, 1);
    buffer_free(&holders);
    return status;
}

static int nominate_rerouted(const Delta *delta) {
    Buffer ops = {0};
    int status = db_ids(&delta->ir->db, &SQL_REROUTED,
                        ARGS(delta->step, INTEGER_ROWS(&delta->lists[MOVED_OPS], 1)), &ops);
    buffer_sort_ids(&ops);
    if (status == IRDB_OK)
        status = nominate(delta, &SQL_OF_INNER_OPERANDS, &ops, 1);
    buffer_free(&ops);
    return status;
}

static int nominate_created(const Delta *delta) {
    const Buffer *ops = &delta->lists[CREATED_OPS];
    const int64_t *ids = BUFFER_ITEMS(ops, int64_t);
    if (ops->length && !delta->is_raw)
        return nominate_new_ops(delta->ir, ids[0], ids[delta_count(delta, CREATED_OPS) - 1]);
    TRY(nominate(delta, &SQL_OF_OPERANDS, ops, 1));
    return nominate(delta, &SQL_OF_OPS, ops, 1);
}

static int nominate_listed(const Delta *delta) {
    static const struct {
        DeltaList list;
        size_t width;
        const Sql *sql;
    } SECTIONS[] = {
        {REWIRED_USES, 3, &SQL_OF_USES},
        {DOUBTED_OPS, 1, &SQL_OF_OPS},
        {RENAMED_OPS, 1, &SQL_OF_CHILDREN},
        {SHAKEN_VALUES, 1, &SQL_OF_SHAKEN_VALUES},
        {RETYPED_VALUES, 1, &SQL_OF_RETYPED_VALUES},
        {RETYPED_BLOCKS, 1, &SQL_OF_ARGUMENTS},
    };
    for (size_t i = 0; i < COUNT_OF(SECTIONS); i++)
        TRY(nominate(delta, SECTIONS[i].sql, &delta->lists[SECTIONS[i].list], SECTIONS[i].width));
    TRY(nominate_created(delta));
    TRY(nominate_unsettled(delta, &delta->lists[MOVED_OPS]));
    return nominate_unsettled(delta, &delta->lists[RENAMED_OPS]);
}

/* What may now end a block, or no longer does. */
static int nominate_ends(const Delta *delta, unsigned tables, bool is_rearranged) {
    Db *db = &delta->ir->db;
    const Buffer *modified = &delta->lists[MODIFIED_OPS];
    if (modified->length)
        TRY(db_run(db, &SQL_OF_LAST_OPS,
                   ARGS(INTEGER_ROWS(modified, 1), is_rearranged || (tables & TRACKED_VALUES))));
    if (is_rearranged)
        TRY(db_run(db, &SQL_OF_DEPARTURES, ARGS(delta->step)));
    if (!delta->has_placed)
        return IRDB_OK;
    TRY(nominate(delta, &SQL_OF_ARRIVALS, &delta->lists[LATE_PLACES], 2));
    return nominate(delta, &SQL_OF_TERMINATORS, &delta->lists[ENDING_OPS], 1);
}

int suspects_complete(const Delta *delta, unsigned tables) {
    if (delta->has_moved || (delta->has_placed && (tables & TRACKED_REGIONS)))
        TRY(check_depth(delta->ir, delta->step));
    return tables & TRACKED_SYMBOLS ? db_run(&delta->ir->db, &SQL_OF_SYMBOLS, ARGS(delta->step))
                                    : IRDB_OK;
}

int suspects_nominate(const Delta *delta, unsigned tables) {
    static const struct {
        unsigned tables;
        const Sql *sql;
    } SECTIONS[] = {
        {TRACKED_BLOCKS, &SQL_OF_BLOCKS},
        {TRACKED_SUCCESSORS, &SQL_OF_BRANCHES},
        {TRACKED_REGIONS | TRACKED_BLOCKS | TRACKED_SUCCESSORS, &SQL_OF_PARTS},
        {TRACKED_IR, &SQL_OF_BLOCK_ENDS},
    };
    Ir *ir = delta->ir;
    bool is_rearranged = delta->has_placed || delta_count(delta, ERASED_OPS);
    if ((tables & TRACKED_IR) == TRACKED_OPS && !is_rearranged && !delta->is_raw &&
        !delta_count(delta, DOUBTED_OPS))
        return IRDB_OK;
    TRY(nominate_ends(delta, tables, is_rearranged));
    TRY(nominate_listed(delta));
    if (delta->has_moved || (tables & (TRACKED_BLOCKS | TRACKED_SUCCESSORS)))
        TRY(nominate_rerouted(delta));
    for (size_t i = 0; i < COUNT_OF(SECTIONS); i++) {
        if (tables & SECTIONS[i].tables)
            TRY(db_run(&ir->db, SECTIONS[i].sql, ARGS(delta->step)));
    }
    TRY(suspects_complete(delta, tables));
    return delta->is_raw ? nominate_raw_rows(ir, delta->step) : IRDB_OK;
}
