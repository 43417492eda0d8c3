#include "rewrite/patterns/old_ops.h"

#include "db/scan.h"
#include "sql/rewrite/patterns/old_ops.sql.h"

static void list_uses(OldOps *old, const Term *feeder, size_t count) {
    for (size_t match = 0; match < count; match++) {
        size_t index = match_user(&old->batch, match, feeder);
        const Leaf *op = leaf_at(&old->batch.rows, index);
        if (op->counts[VALUES] != 1)
            continue;
        const int64_t use[] = {(int64_t)index, leaf_result(op, 0),
                               leaf_column(old_root(old, match), ID_COLUMN)};
        buffer_append(&old->uses, use, sizeof use);
    }
}

static int note_only_use(void *context, sqlite3_value **row) {
    OldOps *old = context;
    BUFFER_ITEMS(&old->feeds_only, bool)[sqlite3_value_int64(row[0])] = true;
    return IRDB_OK;
}

int old_ops_read(OldOps *old, Db *db, const Pattern *pattern, const int64_t *rows, size_t count) {
    TRY(match_batch_read(&old->batch, db, pattern, rows, count));
    TRY(buffer_reset(&old->feeds_only, count * old->batch.user_count * sizeof(bool), false));
    buffer_truncate(&old->uses, 0);
    for (const Term *operand = pattern->terms[0]->operands; operand; operand = operand->next) {
        if (is_feeder(pattern, operand))
            list_uses(old, operand, count);
    }
    return db_scan(db, &SQL_ONLY_USES, ARGS(INTEGER_ROWS(&old->uses, 3)), note_only_use, old);
}

void old_ops_free(OldOps *old) {
    match_batch_free(&old->batch);
    buffer_free(&old->uses);
    buffer_free(&old->feeds_only);
}
