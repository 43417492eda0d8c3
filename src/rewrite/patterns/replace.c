#include "rewrite/patterns/replace.h"

#include "ir/edit/state.h"
#include "ir/store/intern.h"
#include "ir/verify/harmless.h"
#include "sql/ir/edit/create.sql.h"
#include "sql/ir/store/store.sql.h"
#include "sql/rewrite/patterns/replace.sql.h"

typedef struct Replacement {
    size_t index;       /* in the batch */
    size_t first_input; /* in Replacer.inputs */
    Recipe *recipe;
    Room room;
} Replacement;

int replacer_open(Replacer *replacer, const Pattern *pattern) {
    *replacer =
        (Replacer){.pattern = pattern,
                   .ir = pattern->ir,
                   .sweep = {.pattern = pattern, .editor = &replacer->editor},
                   .may_end_block = may_have_trait(pattern->terms[0]->op, TRAIT_TERMINATOR)};
    TRY(leaves_open(&replacer->editor, pattern->ir));
    replacer->sweep.first_new_op = replacer->editor.first_new_op;
    return IRDB_OK;
}

/* ---- Queueing ---- */

int replacer_add_value(Replacer *replacer, size_t index, int64_t value) {
    const Leaf *root = old_root(replacer->old, index);
    replacer->may_match_again = true;
    sweep_lose_operands(&replacer->sweep, root);
    TRY(ir_replace_uses(replacer->ir, leaf_result(root, 0), value));
    return ir_erase(replacer->ir, leaf_column(root, ID_COLUMN));
}

int replacer_add_ops(Replacer *replacer, size_t index, Recipe *recipe, const int64_t *inputs) {
    const Leaf *root = old_root(replacer->old, index);
    int64_t pre = leaf_column(root, PRE_COLUMN);
    TRY(edits_grow(replacer->ir, recipe->op_count));
    int64_t stride = (leaf_column(root, POST_COLUMN) - pre) / (2 * recipe->op_count - 1);
    bool fits = recipe->op_count == 1 || stride >= NARROWEST_STRIDE;
    Buffer *list = fits ? &replacer->queue : &replacer->cramped;
    BUFFER_PUSH(list, Replacement, index, BUFFER_COUNT(&replacer->inputs, int64_t), recipe,
                {leaf_column(root, PARENT_COLUMN), leaf_column(root, BLOCK_COLUMN), pre, stride});
    for (int i = 0; i < recipe->input_count; i++) {
        BUFFER_PUSH(&replacer->inputs, int64_t, inputs[i]);
        if (recipe->inputs[i])
            TRY(sweep_keep(&replacer->sweep, inputs[i]));
    }
    sweep_lose_operands(&replacer->sweep, root);
    TRY(buffer_status(list));
    return buffer_status(&replacer->inputs);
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
    const int64_t *results = match_results(&replacer->old->batch, replacement->index).items;
    for (Op *op = recipe->first;; op = op->next) {
        op->id = 0;
        op->location = location;
        for (int i = 0; i < op->result_count; i++) {
            const ValueRow *old =
                match_batch_value(&replacer->old->batch, op->next ? 0 : results[i]);
            op->results[i]->id = old->id;
            op->results[i]->name = value_row_name(&replacer->old->batch, old);
        }
        if (!op->next)
            return op;
    }
}

/* Other ops can only have come to match with a new op as one of their terms. */
static bool may_be_matched(const Pattern *pattern, const Op *op) {
    for (int i = 0; i < pattern->term_count; i++) {
        const Term *term = pattern->terms[i];
        if (term->op == op->name ||
            (term->literal && !op->next && may_have_trait(op->name, TRAIT_CONSTANT)))
            return true;
    }
    return false;
}

/* The ops of a recipe are alike wherever they are made, so most need verifying only once. */
static void note_new_op(Replacer *replacer, const Recipe *recipe, const Op *op) {
    if (!recipe->has_been_made || !fits_any_parent(op->name))
        BUFFER_PUSH(&replacer->doubted, int64_t, op->id);
    replacer->may_end_block |= may_have_trait(op->name, TRAIT_TERMINATOR);
    replacer->may_match_again |= may_be_matched(replacer->pattern, op);
}

/* `root` has the rows of the op to replace. */
static int store_replacement(Replacer *replacer, const Replacement *replacement, const Leaf *root) {
    Ir *ir = replacer->ir;
    Recipe *recipe = replacement->recipe;
    int64_t id = leaf_column(root, ID_COLUMN);
    int64_t origin = id;
    Location location;
    if (id >= replacer->editor.first_new_op)
        TRY(db_integer(&ir->db, &SQL_ORIGIN_BEFORE_STEP, ARGS(id), &origin));
    TRY(ir_location(ir, leaf_column(root, LOCATION_COLUMN), (int)leaf_column(root, LINE_COLUMN),
                    (int)leaf_column(root, COL_COLUMN), &location));
    const Op *outermost = fill_in(replacer, replacement, location);
    TRY(store_in_room(&replacer->editor.store, recipe->first, replacement->room));
    for (const Op *op = recipe->first; op; op = op->next) {
        buffer_append(&replacer->lineage, (int64_t[]){op->id, origin}, 2 * sizeof(int64_t));
        note_new_op(replacer, recipe, op);
    }
    recipe->has_been_made = true;
    leaves_erase(&replacer->editor, root);
    buffer_append(&replacer->replaced, (int64_t[]){id, outermost->id}, 2 * sizeof(int64_t));
    return IRDB_OK;
}

static int write_stored(Replacer *replacer) {
    TRY(leaves_write(&replacer->editor));
    TRY(db_run(&replacer->ir->db, &SQL_ADD_LINEAGE, ARGS(INTEGER_ROWS(&replacer->lineage, 2))));
    TRY(ir_note_replaced(replacer->ir, &replacer->replaced));
    buffer_truncate(&replacer->lineage, 0);
    buffer_truncate(&replacer->replaced, 0);
    return IRDB_OK;
}

static int write_queue(Replacer *replacer) {
    const OldOps *old = replacer->old;
    for (size_t i = 0; i < BUFFER_COUNT(&replacer->queue, Replacement); i++) {
        const Replacement *replacement = BUFFER_ITEMS(&replacer->queue, Replacement) + i;
        TRY(store_replacement(replacer, replacement, old_root(old, replacement->index)));
        for (size_t feeder = 1; feeder < old->batch.user_count; feeder++) {
            if (old_feeder(old, replacement->index, feeder))
                TRY(sweep_erase(&replacer->sweep, old_feeder(old, replacement->index, feeder)));
        }
    }
    return write_stored(replacer);
}

/* Making room may change any label, so these come last, one at a time, and are read again. */
static int write_cramped(Replacer *replacer, Replacement *replacement) {
    Ir *ir = replacer->ir;
    int64_t root = leaf_column(old_root(replacer->old, replacement->index), ID_COLUMN);
    LeafRows rows = {0};
    TRY(leaves_pause(&replacer->editor));
    TRY(labels_make_room(ir, (Position){BEFORE_OP, root},
                         2 * (int64_t)replacement->recipe->op_count, &replacement->room));
    int status = leaf_rows_read(&rows, &ir->db, &root, 1);
    if (status == IRDB_OK)
        status = store_replacement(replacer, replacement, leaf_at(&rows, 0));
    if (status == IRDB_OK)
        status = write_stored(replacer);
    leaf_rows_free(&rows);
    return status;
}

int replacer_flush(Replacer *replacer, bool ends_round) {
    Sweep *sweep = &replacer->sweep;
    if (replacer->pattern->result->name) {
        TRY(leaves_pause(&replacer->editor));
        TRY(ir_flush(replacer->ir));
    }
    if (replacer->queue.length)
        TRY(write_queue(replacer));
    for (size_t i = 0; i < BUFFER_COUNT(&replacer->cramped, Replacement); i++)
        TRY(write_cramped(replacer, BUFFER_ITEMS(&replacer->cramped, Replacement) + i));
    buffer_truncate(&replacer->queue, 0);
    buffer_truncate(&replacer->cramped, 0);
    buffer_truncate(&replacer->inputs, 0);
    TRY(sweep_run(sweep, ends_round));
    replacer->disturbances += !replacer->editor.is_only_writer;
    sweep->first_new_op = replacer->editor.store.last_op + 1;
    return IRDB_OK;
}

/* ---- The end ---- */

/* In valid IR, what a matched op uses is in reach of the root too, unless that op can't be reached.
 * The results keep their types, and stay before all their users. So only the new ops' own checks
 * can fail, if no terminator or symbol is concerned. */
static int account(Replacer *replacer, Command *command) {
    Db *db = &replacer->ir->db;
    LeafEditor *editor = &replacer->editor;
    int64_t is_unsure = !editor->is_large || !editor->is_only_writer || editor->has_erased_new ||
                        replacer->may_end_block || replacer->pattern->has_known_faults;
    if (!is_unsure && replacer->pattern->op_count > 1)
        TRY(db_integer(db, &SQL_MAY_HAVE_UNREACHABLE_BLOCK, NO_ARGS, &is_unsure));
    if (is_unsure)
        return IRDB_OK;
    buffer_sort_ids(&editor->gone);
    TRY(db_run(db, &SQL_ACCOUNT,
               ARGS(editor->first_new_op, INTEGER_ROWS(&editor->gone, 1),
                    INTEGER_ROWS(&replacer->doubted, 1))));
    step_account(command, editor->store.last_op + 1 - editor->first_new_op,
                 (int64_t)BUFFER_COUNT(&editor->gone, int64_t), 0, 0);
    step_account_rows(command, editor->checksum);
    return IRDB_OK;
}

int replacer_close(Replacer *replacer, Command *command, int status) {
    if (status == IRDB_OK)
        status = account(replacer, command);
    status = leaves_close(&replacer->editor, status);
    Buffer *buffers[] = {&replacer->queue,   &replacer->cramped,  &replacer->inputs,
                         &replacer->lineage, &replacer->replaced, &replacer->doubted};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        buffer_free(buffers[i]);
    sweep_free(&replacer->sweep);
    return status;
}
