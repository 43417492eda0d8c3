/* From trees to rows. The rows gather in memory and go in with one statement a table. */
#include "ir/store/store_state.h"

#include "catalog/tables.h"
#include "db/bulk.h"
#include "db/checksum.h"
#include "ir/store/intern.h"
#include "model/op_def.h"
#include "sql/ir/store/old_rows.sql.h"
#include "sql/ir/store/store.sql.h"

enum { RESOURCE_PIECE_SIZE = 1 << 20 };

/* From this many on, it pays to do the triggers' work a table at a time. */
enum { FEWEST_MUTED_OPS = 4 };

static const struct {
    const char *name;
    size_t width;
    const Sql *keep, *insert;
    const Sql *append; /* leaves the ids to SQLite, which spares it a search for each */
} TABLES[TABLE_COUNT] = {
    {"ops", OPS_WIDTH, &SQL_KEEP_NEW_OPS, &SQL_ADD_OPS, &SQL_APPEND_OPS},
    {"values", VALUES_WIDTH, &SQL_KEEP_NEW_VALUES, &SQL_ADD_VALUES, &SQL_APPEND_VALUES},
    {"uses", USES_WIDTH, &SQL_KEEP_NEW_USES, &SQL_ADD_USES, NULL},
    {"regions", 3, &SQL_KEEP_NEW_REGIONS, &SQL_ADD_REGIONS, NULL},
    {"blocks", 3, &SQL_KEEP_NEW_BLOCKS, &SQL_ADD_BLOCKS, NULL},
    {"successors", 3, &SQL_KEEP_NEW_SUCCESSORS, &SQL_ADD_SUCCESSORS, NULL},
};

typedef struct Unresolved {
    size_t row;
    AttributeSet *attributes;
} Unresolved;

typedef struct Untyped {
    Value *value;
    int64_t op;
} Untyped;

const char *stored_table_name(StoredTable table) {
    return TABLES[table].name;
}

void batch_init(Batch *batch) {
    *batch = (Batch){0};
    for (int i = 0; i < TABLE_COUNT; i++)
        batch->rows[i].width = TABLES[i].width;
}

void batch_clear(Batch *batch) {
    for (int i = 0; i < TABLE_COUNT; i++)
        buffer_truncate(&batch->rows[i].cells, 0);
    arena_reset(&batch->names);
}

void batch_free(Batch *batch) {
    for (int i = 0; i < TABLE_COUNT; i++)
        buffer_free(&batch->rows[i].cells);
    arena_free(&batch->names);
}

uint64_t batch_checksum(const Batch *batch) {
    uint64_t sum = 0;
    for (int i = 0; i < TABLE_COUNT; i++)
        sum += checksum_rows(TABLES[i].name, &batch->rows[i]);
    return sum;
}

int batch_add_row(Batch *batch, StoredTable table, sqlite3_value **row) {
    Rows *rows = &batch->rows[table];
    Arg cells[OPS_WIDTH];
    for (size_t i = 0; i < rows->width; i++) {
        TRY(checksum_cell(row[i], &cells[i]));
        if (cells[i].kind == ARG_TEXT &&
            !(cells[i].as.text = arena_text(&batch->names, cells[i].as.text, cells[i].length)))
            return IRDB_NOMEM;
    }
    rows_add(rows, (Args){cells, rows->width});
    return buffer_status(&rows->cells);
}

bool batch_has_symbols(const Batch *batch) {
    for (size_t i = 0; i < rows_count(&batch->rows[OPS]); i++) {
        if (rows_at(&batch->rows[OPS], i)[ATTRS_COLUMN].as.integer < 0)
            return true;
    }
    return false;
}

int store_begin(Store *store, Ir *ir) {
    int64_t last[4];
    *store = (Store){.ir = ir};
    batch_init(&store->batch);
    TRY(db_integers(&ir->db, &SQL_LAST_IDS, NO_ARGS, last, COUNT_OF(last)));
    store->last_op = last[0];
    store->last_value = last[1];
    store->last_region = last[2];
    store->last_block = last[3];
    return IRDB_OK;
}

void store_free(Store *store) {
    batch_free(&store->batch);
    buffer_free(&store->unresolved);
    buffer_free(&store->untyped);
    idmap_free(&store->early_labels);
}

int store_resolve(Store *store) {
    Rows *rows = store->batch.rows;
    TRY(buffer_status(&store->unresolved));
    for (int i = 0; i < TABLE_COUNT; i++)
        TRY(buffer_status(&rows[i].cells));
    for (size_t i = 0; i < BUFFER_COUNT(&store->unresolved, Unresolved); i++) {
        const Unresolved *op = &BUFFER_ITEMS(&store->unresolved, Unresolved)[i];
        TRY(ir_attribute_set_id(store->ir, op->attributes,
                                &rows_at(&rows[OPS], op->row)[ATTRS_COLUMN].as.integer));
    }
    buffer_truncate(&store->unresolved, 0);
    return IRDB_OK;
}

/* Whether the ids of the rows count on from *last, which becomes the highest of them all. */
static bool count_on(const Rows *rows, int64_t *last) {
    bool are_next = *last != 0;
    for (size_t i = 0, count = rows_count(rows); i < count; i++) {
        int64_t id = rows_at(rows, i)[ID_COLUMN].as.integer;
        are_next &= id - 1 == *last;
        *last = id > *last ? id : *last;
    }
    return are_next;
}

int store_plan(Store *store, const Batch *batch) {
    for (int i = 0; i < TABLE_COUNT; i++) {
        const Rows *rows = &batch->rows[i];
        bool appends = TABLES[i].append && count_on(rows, &store->last_written[i]);
        if (rows->cells.length && !(i == USES && store->skips_uses))
            TRY(background_add(&store->ir->db, &store->background,
                               appends ? TABLES[i].append : TABLES[i].insert, ARGS(rows)));
    }
    return IRDB_OK;
}

int ir_store_value_type(Ir *ir, Type *type, Arg *stored) {
    int64_t id = 0;
    if (type_is_known(type))
        TRY(ir_type_id(ir, type, &id));
    *stored = arg_id(id);
    return IRDB_OK;
}

static int add_values(Store *store, Value **values, int count, int64_t op, int64_t block) {
    for (int i = 0; i < count; i++) {
        Value *value = values[i];
        Arg type;
        StoredLocation at = {NULL_ARG, NULL_ARG, NULL_ARG};
        const char *name = value->name ? arena_string(&store->batch.names, value->name) : NULL;
        if (value->name && !name)
            return IRDB_NOMEM;
        TRY(ir_store_value_type(store->ir, value->type, &type));
        if (block)
            TRY(ir_store_location(store->ir, value->location, &at));
        rows_add(&store->batch.rows[VALUES],
                 ARGS(identify(&value->id, &store->last_value), arg_id(op), arg_id(block),
                      value->index, type, name, at.id, at.line, at.column));
    }
    return IRDB_OK;
}

/* A result of an op that is streamed may get its type from a use that has not been read yet. */
static int add_results(Store *store, Op *op) {
    for (int i = 0; i < op->result_count; i++) {
        Value *result = op->results[i];
        identify(&result->id, &store->last_value);
        if (op == store->streamed_op && !type_is_known(result->type))
            BUFFER_PUSH(&store->untyped, Untyped, result, op->id);
        else
            TRY(add_values(store, &result, 1, op->id, 0));
    }
    return buffer_status(&store->untyped);
}

int store_untyped(Store *store) {
    for (size_t i = 0; i < BUFFER_COUNT(&store->untyped, Untyped); i++) {
        Untyped *result = &BUFFER_ITEMS(&store->untyped, Untyped)[i];
        TRY(add_values(store, &result->value, 1, result->op, 0));
    }
    buffer_truncate(&store->untyped, 0);
    return IRDB_OK;
}

static int add_region(Store *store, Op *op, int index) {
    Region *region = &op->regions[index];
    int block_index = 0;
    rows_add(&store->batch.rows[REGIONS],
             ARGS(identify(&region->id, &store->last_region), op->id, index));
    for (Block *block = region->first; block; block = block->next) {
        identify(&block->id, &store->last_block);
        rows_add(&store->batch.rows[BLOCKS], ARGS(block->id, region->id, block_index));
        block_index++;
    }
    for (Block *block = region->first; block; block = block->next) {
        TRY(add_values(store, block->arguments, block->argument_count, 0, block->id));
        for (Op *inner = block->first; inner; inner = inner->next)
            TRY(store_op(store, inner, op->id, block->id));
    }
    return IRDB_OK;
}

/* The step that stores an op may go on to ask the views about it. */
static int store_dialect(Ir *ir, DialectDef *dialect) {
    TRY(catalog_store_dialect(&ir->db, ir->context, dialect));
    return intern_remember(ir, &dialect->row, 1);
}

int store_op(Store *store, Op *op, int64_t parent, int64_t block) {
    int64_t pre = idmap_get_id(&store->early_labels, op->id);
    int64_t attributes = op->attributes ? op->attributes->row : 0;
    StoredLocation at;
    if (!pre) {
        op->id = ++store->last_op;
        pre = take_label(store);
    }
    if (op->name->def && !op->name->def->dialect->row)
        TRY(store_dialect(store->ir, op->name->def->dialect));
    TRY(ir_store_location(store->ir, op->location, &at));
    size_t row = rows_count(&store->batch.rows[OPS]);
    if (op->attributes && !attributes)
        BUFFER_PUSH(&store->unresolved, Unresolved, row, op->attributes);
    rows_add(&store->batch.rows[OPS],
             ARGS(op->id, arg_bytes(op->name->text, op->name->length), arg_id(parent),
                  arg_id(block), pre, pre, attributes, at.id, at.line, at.column));
    TRY(buffer_status(&store->batch.rows[OPS].cells));
    TRY(add_results(store, op));
    for (int i = 0; i < op->operand_count; i++)
        rows_add(&store->batch.rows[USES],
                 ARGS(op->id, i, identify(&op->operands[i]->id, &store->last_value)));
    for (int i = 0; i < op->successor_count; i++)
        rows_add(&store->batch.rows[SUCCESSORS],
                 ARGS(op->id, i, identify(&op->successors[i]->id, &store->last_block)));
    for (int i = 0; i < op->region_count; i++)
        TRY(add_region(store, op, i));
    rows_at(&store->batch.rows[OPS], row)[POST_COLUMN] = arg_integer(take_label(store));
    return IRDB_OK;
}

static int64_t count_ops(const Op *first) {
    int64_t count = 0;
    for (const Op *op = first; op; op = op->next, count++) {
        for (int i = 0; i < op->region_count; i++) {
            for (const Block *block = op->regions[i].first; block; block = block->next)
                count += count_ops(block->first);
        }
    }
    return count;
}

int store_in_room(Store *store, Op *first, Room room) {
    store->label = room.first;
    store->stride = room.stride;
    for (Op *op = first; op; op = op->next)
        TRY(store_op(store, op, room.parent, room.block));
    return IRDB_OK;
}

static int do_work_of_triggers(Store *store) {
    Db *db = &store->ir->db;
    const Rows *rows = store->batch.rows;
    for (int i = 0; i < TABLE_COUNT; i++) {
        if (rows[i].cells.length)
            TRY(db_run(db, TABLES[i].keep, ARGS(&rows[i])));
    }
    return batch_has_symbols(&store->batch) ? db_run(db, &SQL_ADD_SYMBOLS, ARGS(&rows[OPS]))
                                            : IRDB_OK;
}

int store_write(Store *store) {
    Db *db = &store->ir->db;
    size_t count = rows_count(&store->batch.rows[OPS]);
    bool is_bulk;
    TRY(store_resolve(store));
    if (count >= FEWEST_MUTED_OPS)
        TRY(do_work_of_triggers(store));
    int status = bulk_begin_parts(db, count, &is_bulk);
    db->muting = count >= FEWEST_MUTED_OPS && !is_bulk ? MUTE_OLD_ROWS : MUTE_NOTHING;
    if (status == IRDB_OK)
        status = store_plan(store, &store->batch);
    if (status == IRDB_OK)
        status = background_run_now(db, &store->background);
    db->muting = MUTE_NOTHING;
    batch_clear(&store->batch);
    return bulk_end(db, is_bulk, status);
}

static int store_at(Store *store, Op *first, Position position) {
    Room room;
    TRY(labels_make_room(store->ir, position, 2 * count_ops(first), &room));
    TRY(store_in_room(store, first, room));
    return store_write(store);
}

int ir_store(Ir *ir, Op *first, Position position) {
    Store store;
    int status = store_begin(&store, ir);
    if (status == IRDB_OK && first)
        status = store_at(&store, first, position);
    store_free(&store);
    return status;
}

int store_resources(Ir *ir, int64_t root, const Resource *resource, const Source *source) {
    for (; resource; resource = resource->next) {
        TRY(db_run(&ir->db, &SQL_ADD_RESOURCE,
                   ARGS(root, resource->section, resource->group, resource->key)));
        int64_t id = db_changes(&ir->db) ? db_last_id(&ir->db) : 0;
        for (size_t done = 0; id && done < resource->value_length; done += RESOURCE_PIECE_SIZE) {
            size_t left = resource->value_length - done;
            Arg piece = arg_bytes(resource->value + done,
                                  left < RESOURCE_PIECE_SIZE ? left : RESOURCE_PIECE_SIZE);
            TRY(db_run(&ir->db, &SQL_ADD_RESOURCE_PIECE, ARGS(id, piece)));
            if (source && left > RESOURCE_PIECE_SIZE)
                source_release(source, source->length);
        }
    }
    return IRDB_OK;
}

int ir_store_resources(Ir *ir, int64_t root, const Resource *resources) {
    return store_resources(ir, root, resources, NULL);
}
