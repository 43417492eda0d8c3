#include "rewrite/patterns/old_ops.h"

#include "db/scan.h"
#include "sql/rewrite/patterns/old_ops.sql.h"

/* An op of the root's name may have been replaced by the time that its user is. */
static bool is_feeder(const Pattern *pattern, const Term *op) {
    const Term *root = pattern->terms[0];
    return op->user == root && op->op != root->op && !pattern->result->name &&
           is_plain_producer(pattern, op->op);
}

static int list_ops(OldOps *old, const Pattern *pattern, const int64_t *rows, size_t count) {
    size_t columns[MOST_TERMS] = {0};
    old->stride = 1;
    for (size_t i = 1, column = 1; i < (size_t)pattern->term_count; i++) {
        if (pattern->terms[i]->op && is_feeder(pattern, pattern->terms[i]))
            columns[old->stride++] = column;
        column += pattern->terms[i]->op != NULL;
    }
    buffer_truncate(&old->ids, 0);
    for (size_t match = 0; match < count; match++, rows += bindings_width(pattern)) {
        for (size_t i = 0; i < old->stride; i++)
            BUFFER_PUSH(&old->ids, int64_t, rows[columns[i]]);
    }
    return buffer_status(&old->ids);
}

static int note_unshared(void *context, sqlite3_value **row) {
    OldOps *old = context;
    BUFFER_ITEMS(&old->is_shared, bool)[sqlite3_value_int64(row[0])] = false;
    return IRDB_OK;
}

static int find_shared(OldOps *old, Db *db) {
    const int64_t *ids = BUFFER_ITEMS(&old->ids, int64_t);
    size_t count = BUFFER_COUNT(&old->ids, int64_t);
    TRY(buffer_reset(&old->is_shared, count * sizeof(bool), true));
    buffer_truncate(&old->uses, 0);
    for (size_t i = 0; i < count; i++) {
        const Leaf *leaf = leaf_at(&old->rows, i);
        if (i % old->stride == 0 || leaf->counts[VALUES] != 1)
            continue;
        const int64_t use[] = {(int64_t)i, leaf_result(leaf, 0), ids[i - i % old->stride]};
        buffer_append(&old->uses, use, sizeof use);
    }
    return db_scan(db, &SQL_ONLY_USES, ARGS(INTEGER_ROWS(&old->uses, 3)), note_unshared, old);
}

int old_ops_read(OldOps *old, Db *db, const Pattern *pattern, const int64_t *rows, size_t count) {
    TRY(match_batch_read(&old->batch, db, pattern, rows, count));
    TRY(list_ops(old, pattern, rows, count));
    TRY(leaf_rows_read(&old->rows, db, BUFFER_ITEMS(&old->ids, int64_t), count * old->stride));
    return old->stride > 1 ? find_shared(old, db) : IRDB_OK;
}

void old_ops_free(OldOps *old) {
    match_batch_free(&old->batch);
    leaf_rows_free(&old->rows);
    buffer_free(&old->ids);
    buffer_free(&old->uses);
    buffer_free(&old->is_shared);
}
