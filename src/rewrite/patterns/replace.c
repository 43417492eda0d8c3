#include "rewrite/patterns/replace.h"

#include "db/scan.h"
#include "ir/edit/state.h"
#include "ir/store/intern.h"
#include "ir/store/store_state.h"
#include "sql/rewrite/patterns/replace.sql.h"

/* Between the labels of several ops that share those of one. */
enum { NARROWEST_STRIDE = 4 };

typedef struct Replacement {
    size_t index;       /* in the batch */
    size_t first_input; /* in Replacer.inputs */
    const Recipe *recipe;
    Room room;
} Replacement;

/* ---- Queueing ---- */

static int take_old_op(void *context, sqlite3_value **row) {
    Replacer *replacer = context;
    OldOp *op = BUFFER_ITEMS(&replacer->old_ops, OldOp) + sqlite3_value_int64(row[0]);
    int64_t *fields[] = {&op->id,       &op->parent, &op->block,  &op->pre,   &op->post,
                         &op->location, &op->line,   &op->column, &op->origin};
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        *fields[i] = sqlite3_value_int64(row[i + 1]);
    return IRDB_OK;
}

int replacer_read(Replacer *replacer, int64_t *rows, size_t count) {
    Db *db = &replacer->ir->db;
    replacer->losers.width = replacer->dead.width = 1;
    replacer->lineage.width = 2;
    TRY(match_batch_read(&replacer->batch, replacer->pattern, rows, count));
    TRY(buffer_reset(&replacer->old_ops, count * sizeof(OldOp), 0));
    return db_scan(db, &SQL_OLD_OPS, ARGS(&replacer->batch.roots), take_old_op, replacer);
}

static void lose_use(Replacer *replacer, int64_t value) {
    if (!idmap_get_id(&replacer->kept, value))
        rows_add(&replacer->losers, ARGS(value));
}

static int lose_operands(Replacer *replacer, size_t index) {
    ValueIds operands = match_operands(&replacer->batch, index, replacer->pattern->terms[0]);
    for (size_t i = 0; i < operands.count; i++)
        lose_use(replacer, operands.items[i]);
    return buffer_status(&replacer->losers.cells);
}

int replacer_add_value(Replacer *replacer, size_t index, int64_t value) {
    TRY(ir_replace_uses(replacer->ir, *match_results(&replacer->batch, index).items, value));
    TRY(ir_erase(replacer->ir, replacer_old_op(replacer, index)->id));
    return lose_operands(replacer, index);
}

int replacer_add_ops(Replacer *replacer, size_t index, const Recipe *recipe,
                     const int64_t *inputs) {
    const OldOp *old = replacer_old_op(replacer, index);
    TRY(edits_grow(replacer->ir, recipe->op_count));
    int64_t stride = (old->post - old->pre) / (2 * recipe->op_count - 1);
    bool fits = recipe->op_count == 1 || stride >= NARROWEST_STRIDE;
    Buffer *list = fits ? &replacer->queue : &replacer->cramped;
    BUFFER_PUSH(list, Replacement, index, BUFFER_COUNT(&replacer->inputs, int64_t), recipe,
                {old->parent, old->block, old->pre, stride});
    for (int i = 0; i < recipe->input_count; i++) {
        BUFFER_PUSH(&replacer->inputs, int64_t, inputs[i]);
        if (recipe->inputs[i])
            TRY(idmap_put_id(&replacer->kept, inputs[i], true));
    }
    TRY(buffer_status(list));
    TRY(buffer_status(&replacer->inputs));
    return lose_operands(replacer, index);
}

/* ---- Writing ---- */

/* Makes the recipe's ops those of this replacement, and returns the outermost. */
static Op *fill_in(const Replacer *replacer, const Replacement *replacement, Location location) {
    const Recipe *recipe = replacement->recipe;
    const int64_t *inputs = BUFFER_ITEMS(&replacer->inputs, int64_t);
    for (int i = 0; i < recipe->input_count; i++) {
        if (recipe->inputs[i])
            recipe->inputs[i]->id = inputs[replacement->first_input + (size_t)i];
    }
    const int64_t *results = match_results(&replacer->batch, replacement->index).items;
    for (Op *op = recipe->first;; op = op->next) {
        op->id = 0;
        op->location = location;
        for (int i = 0; i < op->result_count; i++) {
            const ValueRow *old = match_batch_value(&replacer->batch, op->next ? 0 : results[i]);
            op->results[i]->id = old->id;
            op->results[i]->name = value_row_name(&replacer->batch, old);
        }
        if (!op->next)
            return op;
    }
}

static int store_replacement(Replacer *replacer, Store *store, const Replacement *replacement) {
    Ir *ir = replacer->ir;
    const OldOp *old = replacer_old_op(replacer, replacement->index);
    Location location;
    TRY(ir_location(ir, old->location, (int)old->line, (int)old->column, &location));
    const Op *outermost = fill_in(replacer, replacement, location);
    TRY(store_in_room(store, replacement->recipe->first, replacement->room));
    for (const Op *op = replacement->recipe->first; op; op = op->next)
        rows_add(&replacer->lineage, ARGS(op->id, old->origin));
    if (!replacer->first_new_op)
        replacer->first_new_op = replacement->recipe->first->id;
    return idmap_put_id(&ir->edits->replaced_ops, old->id, outermost->id);
}

/* The old ops go first, as the new ones need their labels and the ids of their results. */
static int write_replacements(Replacer *replacer, const Replacement *list, size_t count) {
    Ir *ir = replacer->ir;
    Store store;
    buffer_truncate(&replacer->lineage.cells, 0);
    int status = store_begin(&store, ir);
    for (size_t i = 0; status == IRDB_OK && i < count; i++) {
        status = store_replacement(replacer, &store, &list[i]);
        if (status == IRDB_OK)
            status = ir_erase(ir, replacer_old_op(replacer, list[i].index)->id);
    }
    if (status == IRDB_OK)
        status = ir_flush(ir);
    if (status == IRDB_OK)
        status = store_write(&store);
    store_free(&store);
    return status == IRDB_OK ? db_run(&ir->db, &SQL_ADD_LINEAGE, ARGS(&replacer->lineage)) : status;
}

/* Making room may change any label, so these come last, and one at a time. */
static int write_cramped(Replacer *replacer) {
    for (size_t i = 0; i < BUFFER_COUNT(&replacer->cramped, Replacement); i++) {
        Replacement *replacement = BUFFER_ITEMS(&replacer->cramped, Replacement) + i;
        Position position = {BEFORE_OP, replacer_old_op(replacer, replacement->index)->id};
        TRY(labels_make_room(replacer->ir, position, 2 * (int64_t)replacement->recipe->op_count,
                             &replacement->room));
        TRY(write_replacements(replacer, replacement, 1));
    }
    return IRDB_OK;
}

/* ---- Sweeping ---- */

static int take_dead_op(void *context, sqlite3_value **row) {
    Replacer *replacer = context;
    int64_t op = sqlite3_value_int64(row[0]);
    rows_add(&replacer->dead, ARGS(op));
    return ir_erase(replacer->ir, op);
}

static int take_lost_use(void *context, sqlite3_value **row) {
    Replacer *replacer = context;
    if (sqlite3_value_int64(row[0]) >= replacer->first_new_op)
        idmap_clear(&replacer->kept);
    lose_use(replacer, sqlite3_value_int64(row[1]));
    return IRDB_OK;
}

/* Erases the ops that have lost their last use, wave by wave. */
static int sweep(Replacer *replacer) {
    Db *db = &replacer->ir->db;
    while (replacer->losers.cells.length) {
        buffer_truncate(&replacer->dead.cells, 0);
        TRY(db_scan(db, &SQL_DEAD_PRODUCERS, ARGS(&replacer->losers), take_dead_op, replacer));
        buffer_truncate(&replacer->losers.cells, 0);
        TRY(db_scan(db, &SQL_USES_WITHIN, ARGS(&replacer->dead), take_lost_use, replacer));
        TRY(buffer_status(&replacer->losers.cells));
        TRY(ir_flush(replacer->ir));
    }
    return IRDB_OK;
}

int replacer_flush(Replacer *replacer) {
    size_t count = BUFFER_COUNT(&replacer->queue, Replacement);
    TRY(count ? write_replacements(replacer, BUFFER_ITEMS(&replacer->queue, Replacement), count)
              : ir_flush(replacer->ir));
    TRY(write_cramped(replacer));
    TRY(sweep(replacer));
    buffer_truncate(&replacer->queue, 0);
    buffer_truncate(&replacer->cramped, 0);
    buffer_truncate(&replacer->inputs, 0);
    idmap_clear(&replacer->kept);
    replacer->first_new_op = 0;
    return IRDB_OK;
}

void replacer_free(Replacer *replacer) {
    Buffer *buffers[] = {&replacer->old_ops,   &replacer->queue,         &replacer->cramped,
                         &replacer->inputs,    &replacer->lineage.cells, &replacer->losers.cells,
                         &replacer->dead.cells};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        buffer_free(buffers[i]);
    match_batch_free(&replacer->batch);
    idmap_free(&replacer->kept);
}
