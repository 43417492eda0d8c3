/* What store.c shares with import.c and the edits that add ops. */
#ifndef IR_STORE_STORE_STATE_H
#define IR_STORE_STORE_STATE_H

#include "base/system/source.h"
#include "db/rows.h"
#include "db/storage/background_write.h"
#include "ir/store/store.h"

typedef enum StoredTable {
    OPS,
    VALUES,
    USES,
    REGIONS,
    BLOCKS,
    SUCCESSORS,
    TABLE_COUNT
} StoredTable;

const char *stored_table_name(StoredTable table);

/* The columns of OPS. The first is also that of the other tables with ids. */
enum {
    ID_COLUMN,
    NAME_COLUMN,
    PARENT_COLUMN,
    BLOCK_COLUMN,
    PRE_COLUMN,
    POST_COLUMN,
    ATTRS_COLUMN,
    LOCATION_COLUMN,
    LINE_COLUMN,
    COL_COLUMN,
    OPS_WIDTH
};
enum { VALUES_WIDTH = 9, USES_WIDTH = 3, USED_VALUE_COLUMN = 2 };

/* Rows that are inserted together. */
typedef struct Batch {
    Rows rows[TABLE_COUNT];
    Arena names; /* of the values, and other text */
} Batch;

/* Start with store_begin(), and end with store_free() even if that fails. */
typedef struct Store {
    Ir *ir;
    Batch batch;
    Buffer unresolved;     /* the ops in it whose attributes may have no row yet */
    const Op *streamed_op; /* the op whose results outlive it, or NULL */
    Buffer untyped;        /* such results that have no type, and so no row, yet */
    BackgroundWrites background;
    bool skips_uses;                                      /* see late_indexes_write_uses() */
    int64_t last_op, last_value, last_region, last_block; /* the highest ids given out */
    int64_t last_written[TABLE_COUNT];                    /* 0 until a batch is written */
    int64_t label, stride; /* the next label, and the distance between two */
    IdMap early_labels;    /* the `pre` of each module that has had its contents stored before it */
} Store;

int store_begin(Store *store, Ir *ir);
void store_free(Store *store);

/* Values and blocks get their ids when they are first met, which may be before their definition. */
static inline int64_t identify(int64_t *id, int64_t *last) {
    if (!*id)
        *id = ++*last;
    return *id;
}

static inline int64_t take_label(Store *store) {
    store->label += store->stride;
    return store->label - store->stride;
}

/* Gives ids to the op and all that is in it, and adds their rows to the batch. It needs the
 * connection only for a dialect, type or location that is new. */
int store_op(Store *store, Op *op, int64_t parent, int64_t block);

/* store_op() for `first` and the ops after it, with the labels of `room`. */
int store_in_room(Store *store, Op *first, Room room);

/* Writes the batch now, as an edit, and empties it. */
int store_write(Store *store);

/* Adds the rows of the `untyped` results to the batch. */
int store_untyped(Store *store);

/* Fills in the attribute set ids of the `unresolved` ops, adding any sets that are new. */
int store_resolve(Store *store);

/* Puts the writes of a finished batch into Store.background. */
int store_plan(Store *store, const Batch *batch);

void batch_init(Batch *batch);
void batch_clear(Batch *batch);
void batch_free(Batch *batch);
uint64_t batch_checksum(const Batch *batch);
/* Adds a row from a scan, with a copy of its text. */
int batch_add_row(Batch *batch, StoredTable table, sqlite3_value **row);
/* Whether one of its ops defines a symbol, or refers to one. */
bool batch_has_symbols(const Batch *batch);

/* As ir_store_resources(). `source` is that of the values, if their memory should be let go as they
 * are stored. */
int store_resources(Ir *ir, int64_t root, const Resource *resource, const Source *source);

#endif
