/* Copying ops: their rows are read, given new ids, and written with one statement a table. */
#include "ir/edit/state.h"

#include "db/scan.h"
#include "ir/store/store_state.h"
#include "sql/ir/edit/clone.sql.h"

enum { MOST_REFERENCES = 3 };

/* The columns of each table that hold an id, and the table whose id that is. */
static const struct {
    int count;
    struct {
        size_t column;
        StoredTable table;
    } items[MOST_REFERENCES];
} REFERENCES[TABLE_COUNT] = {
    [OPS] = {3, {{ID_COLUMN, OPS}, {PARENT_COLUMN, OPS}, {BLOCK_COLUMN, BLOCKS}}},
    [VALUES] = {3, {{ID_COLUMN, VALUES}, {1, OPS}, {2, BLOCKS}}},
    [USES] = {2, {{0, OPS}, {2, VALUES}}},
    [REGIONS] = {2, {{ID_COLUMN, REGIONS}, {1, OPS}}},
    [BLOCKS] = {2, {{ID_COLUMN, BLOCKS}, {1, REGIONS}}},
    [SUCCESSORS] = {2, {{0, OPS}, {2, BLOCKS}}},
};

typedef struct Copy {
    Store store;
    Rows by_id;             /* the ops, in the order in which their parts are numbered */
    IdMap ids[TABLE_COUNT]; /* of the copies, by those of the originals */
} Copy;

typedef struct Reading {
    Batch *batch;
    StoredTable table;
} Reading;

static int take_row(void *context, sqlite3_value **row) {
    const Reading *reading = context;
    return batch_add_row(reading->batch, reading->table, row);
}

/* Adds to the batch the rows that `sql` finds for `owners`. */
static int read_rows(Store *store, const Sql *sql, const Rows *owners, StoredTable table) {
    if (!owners->cells.length)
        return IRDB_OK;
    return db_scan(&store->ir->db, sql, ARGS(owners), take_row, &(Reading){&store->batch, table});
}

static int compare_ids(const void *left, const void *right) {
    return compare_integers(((const Arg *)left)->as.integer, ((const Arg *)right)->as.integer);
}

static int read_originals(Copy *copy, const Rows *ranks) {
    Store *store = &copy->store;
    for (size_t i = 0; i < rows_count(ranks); i++)
        rows_add(&copy->by_id, ARGS(*rows_at(ranks, i)));
    TRY(buffer_status(&copy->by_id.cells));
    buffer_sort(&copy->by_id.cells, sizeof(Arg), compare_ids);
    TRY(read_rows(store, &SQL_OPS_TO_COPY, ranks, OPS));
    TRY(read_rows(store, &SQL_REGIONS_TO_COPY, &copy->by_id, REGIONS));
    TRY(read_rows(store, &SQL_BLOCKS_TO_COPY, &store->batch.rows[REGIONS], BLOCKS));
    TRY(read_rows(store, &SQL_RESULTS_TO_COPY, &copy->by_id, VALUES));
    TRY(read_rows(store, &SQL_ARGUMENTS_TO_COPY, &store->batch.rows[BLOCKS], VALUES));
    TRY(read_rows(store, &SQL_USES_TO_COPY, ranks, USES));
    return read_rows(store, &SQL_SUCCESSORS_TO_COPY, ranks, SUCCESSORS);
}

static int number(Copy *copy, StoredTable table, int64_t last) {
    const Rows *rows = &copy->store.batch.rows[table];
    for (size_t i = 0; i < rows_count(rows); i++)
        TRY(idmap_put_id(&copy->ids[table], rows_at(rows, i)[ID_COLUMN].as.integer, ++last));
    return IRDB_OK;
}

/* A reference to something that is not copied stays as it is. */
static int64_t copy_of(const Copy *copy, StoredTable table, int64_t id) {
    int64_t new_id = id ? idmap_get_id(&copy->ids[table], id) : 0;
    return new_id ? new_id : id;
}

static void renumber(Copy *copy, StoredTable table) {
    const Rows *rows = &copy->store.batch.rows[table];
    for (size_t row = 0; row < rows_count(rows); row++) {
        for (int i = 0; i < REFERENCES[table].count; i++) {
            Arg *cell = rows_at(rows, row) + REFERENCES[table].items[i].column;
            if (cell->kind == ARG_INTEGER)
                cell->as.integer =
                    copy_of(copy, REFERENCES[table].items[i].table, cell->as.integer);
        }
    }
}

static void place(Store *store, Room room) {
    for (size_t i = 0; i < rows_count(&store->batch.rows[OPS]); i++) {
        Arg *op = rows_at(&store->batch.rows[OPS], i);
        op[PRE_COLUMN].as.integer = room.first + op[PRE_COLUMN].as.integer * room.stride;
        op[POST_COLUMN].as.integer = room.first + op[POST_COLUMN].as.integer * room.stride;
        if (op[PARENT_COLUMN].as.integer <= store->last_op) {
            op[PARENT_COLUMN] = arg_integer(room.parent);
            op[BLOCK_COLUMN] = arg_integer(room.block);
        }
    }
}

static int make_copy(Copy *copy, Position position, const Rows *ranks, const Rows *substitutes) {
    Store *store = &copy->store;
    Ir *ir = store->ir;
    int64_t count = (int64_t)rows_count(ranks);
    Room room;
    TRY(edits_grow(ir, count));
    TRY(labels_make_room(ir, position, 2 * count, &room));
    TRY(self_edits_note_made(ir, store->last_op + 1, count));
    TRY(read_originals(copy, ranks));
    for (size_t i = 0; i < rows_count(substitutes); i++) {
        const Arg *pair = rows_at(substitutes, i);
        TRY(idmap_put_id(&copy->ids[VALUES], pair[0].as.integer, pair[1].as.integer));
    }
    TRY(number(copy, OPS, store->last_op));
    TRY(number(copy, VALUES, store->last_value));
    TRY(number(copy, REGIONS, store->last_region));
    TRY(number(copy, BLOCKS, store->last_block));
    for (StoredTable table = 0; table < TABLE_COUNT; table++)
        renumber(copy, table);
    place(store, room);
    TRY(store_write(store));
    return db_run(&ir->db, &SQL_ADD_LINEAGE_OF_COPIES, ARGS(ranks, store->last_op + 1));
}

int edits_copy(Ir *ir, Position position, const Rows *ranks, const Rows *substitutes,
               int64_t *values, size_t count, int64_t *first) {
    Copy copy = {.by_id.width = 1};
    int status = store_begin(&copy.store, ir);
    if (status == IRDB_OK)
        status = make_copy(&copy, position, ranks, substitutes);
    *first = copy.store.last_op + 1;
    for (size_t i = 0; i < count; i++)
        values[i] = copy_of(&copy, VALUES, values[i]);
    for (int i = 0; i < TABLE_COUNT; i++)
        idmap_free(&copy.ids[i]);
    buffer_free(&copy.by_id.cells);
    store_free(&copy.store);
    return status;
}
