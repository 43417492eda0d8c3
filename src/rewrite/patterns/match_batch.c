#include "rewrite/patterns/match_batch.h"

#include "db/scan.h"
#include "sql/rewrite/patterns/match_batch.sql.h"

/* Some of MatchBatch.ids. */
typedef struct Run {
    size_t first, count;
} Run;

/* ---- Results and operands ---- */

static int add_id(MatchBatch *batch, const Buffer *runs, size_t index, int64_t id) {
    Run *run = BUFFER_ITEMS(runs, Run) + index;
    if (!run->count++)
        run->first = BUFFER_COUNT(&batch->ids, int64_t);
    BUFFER_PUSH(&batch->ids, int64_t, id);
    return buffer_status(&batch->ids);
}

static int add_result(void *context, sqlite3_value **row) {
    MatchBatch *batch = context;
    return add_id(batch, &batch->results, (size_t)sqlite3_value_int64(row[0]),
                  sqlite3_value_int64(row[1]));
}

static int add_operand(void *context, sqlite3_value **row) {
    MatchBatch *batch = context;
    return add_id(batch, &batch->operands, (size_t)sqlite3_value_int64(row[0]),
                  sqlite3_value_int64(row[1]));
}

/* A rewrite needs the whole rows, and those have the ids too. */
static int read_whole_rows(MatchBatch *batch, Db *db) {
    size_t count = BUFFER_COUNT(&batch->users, int64_t);
    TRY(buffer_status(&batch->users));
    TRY(leaf_rows_read(&batch->rows, db, BUFFER_ITEMS(&batch->users, int64_t), count));
    for (size_t user = 0; user < count; user++) {
        const Leaf *op = leaf_at(&batch->rows, user);
        for (size_t i = 0; user % batch->user_count == 0 && i < op->counts[VALUES]; i++)
            TRY(add_id(batch, &batch->results, user / batch->user_count, leaf_result(op, i)));
        for (size_t i = 0; i < op->counts[USES]; i++)
            TRY(add_id(batch, &batch->operands, user, leaf_operand(op, i)));
    }
    return IRDB_OK;
}

static ValueIds ids_of(const MatchBatch *batch, const Buffer *runs, size_t index) {
    Run run = BUFFER_ITEMS(runs, Run)[index];
    return (ValueIds){run.count ? BUFFER_ITEMS(&batch->ids, int64_t) + run.first : NULL, run.count};
}

ValueIds match_results(const MatchBatch *batch, size_t match) {
    return ids_of(batch, &batch->results, match);
}

ValueIds match_operands(const MatchBatch *batch, size_t match, const Term *op) {
    return ids_of(batch, &batch->operands, match_user(batch, match, op));
}

bool is_feeder(const Pattern *pattern, const Term *op) {
    const Term *root = pattern->terms[0];
    return pattern->result && !pattern->result->name && op->op && op->user == root &&
           op->op != root->op && is_plain_producer(pattern, op->op);
}

bool match_batch_reads_operands(const Pattern *pattern, const Term *op) {
    for (const Term *operand = op->operands; operand; operand = operand->next) {
        if (operand->name && operand->is_free)
            return true;
    }
    return !op->user || op == pattern->rest || is_feeder(pattern, op);
}

bool match_has_its_operands(const MatchBatch *batch, const Pattern *pattern, size_t match) {
    for (size_t i = 0; i < batch->user_count; i++) {
        const Term *op = pattern->terms[batch->term_of[i]];
        size_t count = match_operands(batch, match, op).count;
        if (op->has_rest ? count < (size_t)op->operand_count : count != (size_t)op->operand_count)
            return false;
    }
    return true;
}

static void choose_users(MatchBatch *batch, const Pattern *pattern) {
    batch->user_count = 0;
    for (int i = 0, column = 0; i < pattern->term_count; i++) {
        const Term *term = pattern->terms[i];
        if (term->op && match_batch_reads_operands(pattern, term)) {
            batch->user_of[i] = (int)batch->user_count;
            batch->term_of[batch->user_count] = i;
            batch->column_of[batch->user_count++] = column;
        }
        column += term->op != NULL;
    }
}

static int read_ids(MatchBatch *batch, Db *db, const Pattern *pattern, const int64_t *rows,
                    size_t count) {
    choose_users(batch, pattern);
    for (size_t match = 0; match < count; match++, rows += bindings_width(pattern)) {
        rows_add(&batch->roots, ARGS(rows[0]));
        for (size_t i = 0; i < batch->user_count; i++)
            BUFFER_PUSH(&batch->users, int64_t, rows[batch->column_of[i]]);
    }
    TRY(buffer_reset(&batch->results, count * sizeof(Run), 0));
    TRY(buffer_reset(&batch->operands, count * batch->user_count * sizeof(Run), 0));
    if (pattern->result)
        return read_whole_rows(batch, db);
    TRY(db_scan(db, &SQL_RESULTS, ARGS(&batch->roots), add_result, batch));
    return db_scan(db, &SQL_OPERANDS, ARGS(INTEGER_ROWS(&batch->users, 1)), add_operand, batch);
}

/* ---- Values ---- */

static int want(MatchBatch *batch, ValueIds ids) {
    for (size_t i = 0; i < ids.count; i++) {
        int64_t id = ids.items[i];
        if (!id || idmap_get_id(&batch->positions, id))
            continue;
        rows_add(&batch->wanted, ARGS(id));
        BUFFER_PUSH(&batch->values, ValueRow, .id = id);
        TRY(idmap_put_id(&batch->positions, id, (int64_t)BUFFER_COUNT(&batch->values, ValueRow)));
    }
    return buffer_status(&batch->values);
}

/* In this order an id is often the one after the last, which SQLite finds without a search. */
static int want_values(MatchBatch *batch, const Pattern *pattern, size_t match, int64_t *bound) {
    for (int i = 0; i < pattern->name_count; i++) {
        const Name *name = pattern->names[i];
        if (name->attribute)
            continue;
        if (name->term->is_free) {
            ValueIds operands = match_operands(batch, match, name->term->user);
            bound[i] = (size_t)bound[i] < operands.count ? operands.items[bound[i]] : 0;
        }
        if (name->term->user && name->term->user->user)
            TRY(want(batch, (ValueIds){&bound[i], 1}));
    }
    if (pattern->rest)
        TRY(want(batch, match_operands(batch, match, pattern->rest)));
    TRY(want(batch, match_operands(batch, match, pattern->terms[0])));
    return want(batch, match_results(batch, match));
}

static int fill_value(void *context, sqlite3_value **row) {
    MatchBatch *batch = context;
    ValueRow *value = BUFFER_ITEMS(&batch->values, ValueRow) + sqlite3_value_int64(row[0]);
    value->exists = true;
    value->type = sqlite3_value_int64(row[1]);
    if (sqlite3_value_type(row[2]) == SQLITE_NULL)
        return IRDB_OK;
    const char *name = (const char *)sqlite3_value_text(row[2]);
    if (!name)
        return IRDB_NOMEM;
    value->name = batch->names.length;
    buffer_append(&batch->names, name, strlen(name) + 1);
    return buffer_status(&batch->names);
}

const ValueRow *match_batch_value(const MatchBatch *batch, int64_t id) {
    static const ValueRow MISSING = {0};
    int64_t position = id ? idmap_get_id(&batch->positions, id) : 0;
    return position ? BUFFER_ITEMS(&batch->values, ValueRow) + position - 1 : &MISSING;
}

/* ---- The batch ---- */

static int empty(MatchBatch *batch) {
    Rows *lists[] = {&batch->roots, &batch->wanted};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        lists[i]->width = 1;
        buffer_truncate(&lists[i]->cells, 0);
    }
    buffer_truncate(&batch->bindings, 0);
    buffer_truncate(&batch->users, 0);
    buffer_truncate(&batch->ids, 0);
    buffer_truncate(&batch->values, 0);
    idmap_clear(&batch->positions);
    return buffer_reset(&batch->names, 1, 0);
}

int match_batch_read(MatchBatch *batch, Db *db, const Pattern *pattern, const int64_t *rows,
                     size_t count) {
    TRY(empty(batch));
    TRY(read_ids(batch, db, pattern, rows, count));
    buffer_append(&batch->bindings, rows, count * bindings_width(pattern) * sizeof *rows);
    TRY(buffer_status(&batch->bindings));
    int64_t *bindings = BUFFER_ITEMS(&batch->bindings, int64_t);
    for (size_t match = 0; match < count; match++, bindings += bindings_width(pattern))
        TRY(want_values(batch, pattern, match, bindings + pattern->op_count));
    return db_scan(db, &SQL_VALUES, ARGS(&batch->wanted), fill_value, batch);
}

void match_batch_free(MatchBatch *batch) {
    Buffer *buffers[] = {&batch->roots.cells, &batch->users,    &batch->wanted.cells,
                         &batch->results,     &batch->operands, &batch->ids,
                         &batch->values,      &batch->names,    &batch->bindings};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        buffer_free(buffers[i]);
    idmap_free(&batch->positions);
    leaf_rows_free(&batch->rows);
}
