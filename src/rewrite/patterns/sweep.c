#include "rewrite/patterns/sweep.h"

#include "db/scan.h"
#include "ir/edit/edit.h"
#include "sql/rewrite/patterns/sweep.sql.h"

static void lose_use(Sweep *sweep, int64_t op, int64_t value) {
    if (op >= sweep->first_new_op)
        idmap_clear(&sweep->kept);
    if (!idmap_get_id(&sweep->kept, value))
        BUFFER_PUSH(&sweep->losers, int64_t, value);
}

void sweep_lose_operands(Sweep *sweep, const Leaf *op) {
    for (size_t i = 0; i < op->counts[USES]; i++)
        lose_use(sweep, leaf_column(op, ID_COLUMN), leaf_operand(op, i));
}

static int erase(Sweep *sweep, const Leaf *op) {
    leaves_erase(sweep->editor, op);
    sweep_lose_operands(sweep, op);
    return idmap_put_id(&sweep->erased, leaf_result(op, 0), true);
}

int sweep_erase(Sweep *sweep, const Leaf *op) {
    int64_t result = leaf_result(op, 0);
    bool stays = idmap_get_id(&sweep->kept, result) || idmap_get_id(&sweep->erased, result);
    return stays ? IRDB_OK : erase(sweep, op);
}

/* ---- A wave ---- */

static int take_producer(void *context, sqlite3_value **row) {
    Sweep *sweep = context;
    const Pattern *pattern = sweep->pattern;
    const char *text = (const char *)sqlite3_value_text(row[1]);
    OpName *name;
    if (!text)
        return IRDB_NOMEM;
    TRY(op_name_intern(pattern->ir->context, text, (size_t)sqlite3_value_bytes(row[1]), &name));
    if (name == pattern->terms[0]->op && !sweep->ends_round) {
        BUFFER_PUSH(&sweep->postponed, int64_t, sqlite3_value_int64(row[2]));
        return buffer_status(&sweep->postponed);
    }
    BUFFER_PUSH(is_plain_producer(pattern, name) ? &sweep->leaves : &sweep->unsure, int64_t,
                sqlite3_value_int64(row[0]));
    return IRDB_OK;
}

static int take_dead_op(void *context, sqlite3_value **row) {
    Sweep *sweep = context;
    BUFFER_PUSH(&sweep->others, int64_t, sqlite3_value_int64(row[0]));
    return ir_erase(sweep->pattern->ir, sqlite3_value_int64(row[0]));
}

static int take_lost_use(void *sweep, sqlite3_value **row) {
    lose_use(sweep, sqlite3_value_int64(row[0]), sqlite3_value_int64(row[1]));
    return IRDB_OK;
}

/* Does nothing for an empty list, and empties any other. */
static int scan_list(Sweep *sweep, const Sql *sql, Buffer *list, RowVisitor *visit) {
    TRY(buffer_status(list));
    buffer_sort_ids(list);
    if (list->length)
        TRY(db_scan(&sweep->pattern->ir->db, sql, ARGS(INTEGER_ROWS(list, 1)), visit, sweep));
    buffer_truncate(list, 0);
    return IRDB_OK;
}

static void forget_erased(Sweep *sweep) {
    int64_t *losers = BUFFER_ITEMS(&sweep->losers, int64_t);
    size_t kept = 0;
    for (size_t i = 0; i < BUFFER_COUNT(&sweep->losers, int64_t); i++) {
        if (!idmap_get_id(&sweep->erased, losers[i]))
            losers[kept++] = losers[i];
    }
    buffer_truncate(&sweep->losers, kept * sizeof *losers);
    idmap_clear(&sweep->erased);
}

static int erase_leaves(Sweep *sweep) {
    TRY(buffer_status(&sweep->leaves));
    buffer_sort_ids(&sweep->leaves);
    const int64_t *ops = BUFFER_ITEMS(&sweep->leaves, int64_t);
    size_t total = BUFFER_COUNT(&sweep->leaves, int64_t);
    for (size_t first = 0; first < total; first += LEAVES_IN_WRITE) {
        size_t count = total - first < LEAVES_IN_WRITE ? total - first : LEAVES_IN_WRITE;
        TRY(leaf_rows_read(&sweep->rows, &sweep->pattern->ir->db, ops + first, count));
        for (size_t i = 0; i < count; i++)
            TRY(erase(sweep, leaf_at(&sweep->rows, i)));
        TRY(leaves_write(sweep->editor));
    }
    buffer_truncate(&sweep->leaves, 0);
    return IRDB_OK;
}

static int run_wave(Sweep *sweep) {
    forget_erased(sweep);
    TRY(scan_list(sweep, &SQL_UNUSED_PRODUCERS, &sweep->losers, take_producer));
    TRY(scan_list(sweep, &SQL_DEAD_OPS, &sweep->unsure, take_dead_op));
    bool has_others = sweep->others.length > 0;
    TRY(scan_list(sweep, &SQL_USES_WITHIN, &sweep->others, take_lost_use));
    TRY(erase_leaves(sweep));
    if (!has_others)
        return IRDB_OK;
    TRY(leaves_pause(sweep->editor));
    return ir_flush(sweep->pattern->ir);
}

int sweep_run(Sweep *sweep, bool ends_round) {
    sweep->ends_round = ends_round;
    if (ends_round) {
        buffer_append(&sweep->losers, sweep->postponed.data, sweep->postponed.length);
        buffer_truncate(&sweep->postponed, 0);
    }
    while (sweep->losers.length)
        TRY(run_wave(sweep));
    idmap_clear(&sweep->kept);
    idmap_clear(&sweep->erased);
    return buffer_status(&sweep->losers);
}

void sweep_free(Sweep *sweep) {
    Buffer *lists[] = {&sweep->losers, &sweep->postponed, &sweep->leaves, &sweep->unsure,
                       &sweep->others};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        buffer_free(lists[i]);
    idmap_free(&sweep->kept);
    idmap_free(&sweep->erased);
    leaf_rows_free(&sweep->rows);
}
