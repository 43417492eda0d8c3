#include "ir/edit/leaves.h"

#include "db/bulk.h"
#include "sql/ir/edit/leaves.sql.h"
#include "sql/ir/store/store.sql.h"

/* In one write of a large edit, to turn the triggers off again after a pause. */
enum { FEWEST_OPS_TO_RESUME = 64 };

int leaves_open(LeafEditor *editor, Ir *ir) {
    *editor = (LeafEditor){.is_only_writer = true};
    batch_init(&editor->old);
    TRY(store_begin(&editor->store, ir));
    editor->first_new_op = editor->store.last_op + 1;
    editor->last_kept_op = editor->last_written_op = editor->store.last_op;
    editor->last_kept_value = editor->last_written_value = editor->store.last_value;
    /* So that the ids which come back are never taken for the next ones. */
    editor->store.last_written[VALUES] = editor->store.last_value;
    return IRDB_OK;
}

void leaves_erase(LeafEditor *editor, const Leaf *op) {
    BUFFER_PUSH(&editor->going, const Leaf *, op);
}

/* ---- The triggers' work ---- */

/* This waits as long as it can, so that the other old rows are added at the end of their tables. */
static int keep_new_rows(LeafEditor *editor) {
    Args after = ARGS(editor->last_kept_op, editor->last_kept_value);
    editor->last_kept_op = editor->last_written_op;
    editor->last_kept_value = editor->last_written_value;
    return editor->is_bulk ? db_run(&editor->store.ir->db, &SQL_KEEP_ROWS_AFTER, after) : IRDB_OK;
}

static int turn_triggers_on(LeafEditor *editor, int status) {
    if (status == IRDB_OK)
        status = keep_new_rows(editor);
    status = bulk_end(&editor->store.ir->db, editor->is_bulk, status);
    editor->is_bulk = false;
    return status;
}

/* The triggers alone keep the table of symbols. */
static int choose_triggers(LeafEditor *editor) {
    if (batch_has_symbols(&editor->old) || batch_has_symbols(&editor->store.batch))
        return leaves_pause(editor);
    if (editor->is_bulk || !editor->is_large ||
        rows_count(&editor->old.rows[OPS]) < FEWEST_OPS_TO_RESUME)
        return IRDB_OK;
    TRY(keep_new_rows(editor));
    return bulk_begin_parts(&editor->store.ir->db, FEWEST_BULK_ROWS, &editor->is_bulk);
}

/* ---- Writing ---- */

static int compare_leaves(const void *left, const void *right) {
    return compare_integers(leaf_column(*(const Leaf *const *)left, ID_COLUMN),
                            leaf_column(*(const Leaf *const *)right, ID_COLUMN));
}

/* Fills `old`, in the order of the ops' ids. */
static int gather_old_rows(LeafEditor *editor) {
    TRY(buffer_status(&editor->going));
    buffer_sort(&editor->going, sizeof(const Leaf *), compare_leaves);
    for (size_t i = 0; i < BUFFER_COUNT(&editor->going, const Leaf *); i++) {
        const Leaf *op = BUFFER_ITEMS(&editor->going, const Leaf *)[i];
        for (StoredTable table = OPS; table <= USES; table++) {
            Rows *rows = &editor->old.rows[table];
            rows_add(rows, (Args){op->rows[table], op->counts[table] * rows->width});
        }
        editor->checksum -= op->checksum;
        BUFFER_PUSH(&editor->gone, int64_t, leaf_column(op, ID_COLUMN));
    }
    TRY(buffer_status(&editor->old.rows[OPS].cells));
    return buffer_status(&editor->gone);
}

static int take_out(LeafEditor *editor) {
    Db *db = &editor->store.ir->db;
    const Rows *old = editor->old.rows;
    int64_t highest = rows_at(&old[OPS], rows_count(&old[OPS]) - 1)[ID_COLUMN].as.integer;
    editor->has_erased_new |= highest >= editor->first_new_op;
    if (highest > editor->last_kept_op)
        TRY(keep_new_rows(editor));
    if (editor->is_bulk)
        TRY(db_run(db, &SQL_KEEP_ROWS, ARGS(&old[OPS], &old[VALUES], &old[USES])));
    TRY(db_run(db, &SQL_DELETE_VALUES, ARGS(&old[VALUES])));
    TRY(db_run(db, &SQL_DELETE_USES, ARGS(&old[OPS])));
    return db_run(db, &SQL_DELETE_OPS, ARGS(&old[OPS]));
}

static int put_in(LeafEditor *editor) {
    Store *store = &editor->store;
    editor->checksum += batch_checksum(&store->batch);
    TRY(store_plan(store, &store->batch));
    TRY(background_run_now(&store->ir->db, &store->background));
    editor->last_written_op = store->last_op;
    editor->last_written_value = store->last_value;
    return IRDB_OK;
}

/* The old ops go first, as the new ones may have their labels. */
int leaves_write(LeafEditor *editor) {
    TRY(gather_old_rows(editor));
    TRY(store_resolve(&editor->store));
    TRY(choose_triggers(editor));
    if (editor->going.length)
        TRY(take_out(editor));
    if (editor->store.batch.rows[OPS].cells.length)
        TRY(put_in(editor));
    batch_clear(&editor->old);
    batch_clear(&editor->store.batch);
    buffer_truncate(&editor->going, 0);
    return IRDB_OK;
}

int leaves_pause(LeafEditor *editor) {
    editor->is_only_writer = false;
    return turn_triggers_on(editor, IRDB_OK);
}

int leaves_close(LeafEditor *editor, int status) {
    status = turn_triggers_on(editor, status);
    store_free(&editor->store);
    batch_free(&editor->old);
    buffer_free(&editor->gone);
    buffer_free(&editor->going);
    return status;
}
