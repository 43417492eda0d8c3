#include "ir/edit/leaf_rows.h"

#include "db/checksum.h"
#include "db/scan.h"
#include "sql/ir/edit/leaf_rows.sql.h"

typedef struct Reading {
    LeafRows *rows;
    StoredTable table;
    uint64_t seed;
} Reading;

static int take_row(void *context, sqlite3_value **row) {
    const Reading *reading = context;
    Batch *batch = &reading->rows->batch;
    Leaf *leaf = BUFFER_ITEMS(&reading->rows->leaves, Leaf) + sqlite3_value_int64(row[0]);
    const Rows *rows = &batch->rows[reading->table];
    TRY(batch_add_row(batch, reading->table, row + 1));
    leaf->counts[reading->table]++;
    leaf->checksum += checksum_row(reading->seed, rows_at(rows, rows_count(rows) - 1), rows->width);
    return IRDB_OK;
}

int leaf_rows_read(LeafRows *rows, Db *db, const int64_t *ops, size_t count) {
    static const Sql *const QUERIES[LEAF_TABLES] = {&SQL_OPS, &SQL_RESULTS, &SQL_OPERANDS};
    const Buffer list = {.data = (char *)ops, .length = count * sizeof *ops};
    batch_free(&rows->batch);
    batch_init(&rows->batch);
    TRY(buffer_reset(&rows->leaves, count * sizeof(Leaf), 0));
    for (StoredTable table = OPS; count && table <= USES; table++) {
        Reading reading = {rows, table, checksum_seed(stored_table_name(table))};
        TRY(db_scan(db, QUERIES[table], ARGS(INTEGER_ROWS(&list, 1)), take_row, &reading));
        Leaf *leaves = BUFFER_ITEMS(&rows->leaves, Leaf);
        for (size_t i = 0, next = 0; i < count; next += leaves[i++].counts[table])
            leaves[i].rows[table] =
                leaves[i].counts[table] ? rows_at(&rows->batch.rows[table], next) : NULL;
    }
    return IRDB_OK;
}

void leaf_rows_free(LeafRows *rows) {
    buffer_free(&rows->leaves);
    batch_free(&rows->batch);
}
