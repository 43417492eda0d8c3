/* From trees to rows. The rows gather in memory and go in with one statement a table. */
#include "ir/store.h"

#include "db/checksum.h"
#include "ir/intern.h"
#include "ir/screen.h"
#include "sql/ir/store.sql.h"

enum { OPS_IN_BATCH = 4096, RESOURCE_PIECE_SIZE = 1 << 20 };

typedef enum Table { OPS, VALUES, USES, REGIONS, BLOCKS, SUCCESSORS, TABLE_COUNT } Table;

static const struct {
    const char *name;
    size_t width;
    const Sql *insert;
} TABLES[TABLE_COUNT] = {
    {"ops", 10, &SQL_ADD_OPS},      {"values", 9, &SQL_ADD_VALUES},
    {"uses", 3, &SQL_ADD_USES},     {"regions", 3, &SQL_ADD_REGIONS},
    {"blocks", 3, &SQL_ADD_BLOCKS}, {"successors", 3, &SQL_ADD_SUCCESSORS},
};

enum { POST_COLUMN = 5 };

typedef struct Store {
    Ir *ir;
    Rows rows[TABLE_COUNT];
    Arena names; /* of the values in `rows` */
    int64_t last_op, last_value, last_region, last_block;
    int64_t label, stride; /* the next label, and the distance between two */
    uint64_t checksum;
    IdMap early_labels; /* the `pre` of each module that has had its contents stored before it */
} Store;

static int store_begin(Store *store, Ir *ir) {
    int64_t last[4];
    *store = (Store){.ir = ir};
    for (int i = 0; i < TABLE_COUNT; i++)
        store->rows[i].width = TABLES[i].width;
    TRY(db_integers(&ir->db, &SQL_LAST_IDS, NO_ARGS, last, COUNT_OF(last)));
    store->last_op = last[0];
    store->last_value = last[1];
    store->last_region = last[2];
    store->last_block = last[3];
    return IRDB_OK;
}

static void store_free(Store *store) {
    for (int i = 0; i < TABLE_COUNT; i++)
        buffer_free(&store->rows[i].cells);
    arena_free(&store->names);
    idmap_free(&store->early_labels);
}

static int write_rows(Store *store) {
    for (int i = 0; i < TABLE_COUNT; i++) {
        Rows *rows = &store->rows[i];
        TRY(buffer_status(&rows->cells));
        if (rows->cells.length)
            TRY(db_run(&store->ir->db, TABLES[i].insert, ARGS(rows)));
        store->checksum += checksum_rows(TABLES[i].name, rows);
        buffer_truncate(&rows->cells, 0);
    }
    arena_reset(&store->names);
    return IRDB_OK;
}

/* Values and blocks get their ids when they are first met, which may be before their definition. */
static int64_t identify(int64_t *id, int64_t *last) {
    if (!*id)
        *id = ++*last;
    return *id;
}

static int64_t take_label(Store *store) {
    store->label += store->stride;
    return store->label - store->stride;
}

static int add_values(Store *store, Value **values, int count, int64_t op, int64_t block) {
    for (int i = 0; i < count; i++) {
        Value *value = values[i];
        int64_t type;
        StoredLocation at = {NULL_ARG, NULL_ARG, NULL_ARG};
        const char *name = value->name ? arena_string(&store->names, value->name) : NULL;
        if (value->name && !name)
            return IRDB_NOMEM;
        TRY(ir_type_id(store->ir, value->type, &type));
        if (block)
            TRY(ir_store_location(store->ir, value->location, &at));
        rows_add(&store->rows[VALUES],
                 ARGS(identify(&value->id, &store->last_value), arg_id(op), arg_id(block), i, type,
                      name, at.id, at.line, at.column));
    }
    return IRDB_OK;
}

static int add_op(Store *store, Op *op, int64_t parent, int64_t block);

static int add_region(Store *store, Op *op, int index) {
    Region *region = &op->regions[index];
    int block_index = 0;
    rows_add(&store->rows[REGIONS],
             ARGS(identify(&region->id, &store->last_region), op->id, index));
    for (Block *block = region->first; block; block = block->next) {
        identify(&block->id, &store->last_block);
        rows_add(&store->rows[BLOCKS], ARGS(block->id, region->id, block_index));
        block_index++;
    }
    for (Block *block = region->first; block; block = block->next) {
        TRY(add_values(store, block->arguments, block->argument_count, 0, block->id));
        for (Op *inner = block->first; inner; inner = inner->next)
            TRY(add_op(store, inner, op->id, block->id));
    }
    return IRDB_OK;
}

static int add_op(Store *store, Op *op, int64_t parent, int64_t block) {
    int64_t pre = idmap_get_id(&store->early_labels, op->id);
    int64_t attributes;
    StoredLocation at;
    if (!pre) {
        op->id = ++store->last_op;
        pre = take_label(store);
    }
    TRY(ir_attribute_set_id(store->ir, op->attributes, &attributes));
    TRY(ir_store_location(store->ir, op->location, &at));
    size_t row = rows_count(&store->rows[OPS]);
    rows_add(&store->rows[OPS],
             ARGS(op->id, arg_bytes(op->name->text, op->name->length), arg_id(parent),
                  arg_id(block), pre, pre, attributes, at.id, at.line, at.column));
    TRY(buffer_status(&store->rows[OPS].cells));
    TRY(add_values(store, op->results, op->result_count, op->id, 0));
    for (int i = 0; i < op->operand_count; i++)
        rows_add(&store->rows[USES],
                 ARGS(op->id, i, identify(&op->operands[i]->id, &store->last_value)));
    for (int i = 0; i < op->successor_count; i++)
        rows_add(&store->rows[SUCCESSORS],
                 ARGS(op->id, i, identify(&op->successors[i]->id, &store->last_block)));
    for (int i = 0; i < op->region_count; i++)
        TRY(add_region(store, op, i));
    rows_at(&store->rows[OPS], row)[POST_COLUMN] = arg_integer(take_label(store));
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

static int store_at(Store *store, Op *first, Position position) {
    Room room;
    TRY(labels_make_room(store->ir, position, 2 * count_ops(first), &room));
    store->label = room.first;
    store->stride = room.stride;
    for (Op *op = first; op; op = op->next)
        TRY(add_op(store, op, room.parent, room.block));
    return write_rows(store);
}

int ir_store(Ir *ir, Op *first, Position position) {
    Store store;
    int status = store_begin(&store, ir);
    if (status == IRDB_OK && first)
        status = store_at(&store, first, position);
    store_free(&store);
    return status;
}

/* `source` is that of the values, if their memory should be let go as they are stored. */
static int store_resources(Ir *ir, int64_t root, const Resource *resource, const Source *source) {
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

/* An import, which stores each op of a module as soon as the parser has read it. */
typedef struct Stream {
    Store store;
    Screen screen;
    Arena arena;
    const Source *source;
    const Progress *progress;
    int64_t first_op;
    int64_t spare_label; /* for a module that turns out to be needed around what is stored */
} Stream;

/* Gives ids to a module that is still being read, and to those around it. */
static int open_module(Stream *stream, Op *module) {
    Store *store = &stream->store;
    if (module->block) {
        TRY(open_module(stream, op_parent(module)));
        identify(&module->block->id, &store->last_block);
    }
    if (module->id)
        return IRDB_OK;
    bool is_late = !module->block && store->last_op >= stream->first_op;
    module->id = ++store->last_op;
    return idmap_put_id(&store->early_labels, module->id,
                        is_late ? stream->spare_label : take_label(store));
}

static int write_batch(Stream *stream) {
    Store *store = &stream->store;
    TRY(write_rows(store));
    TRY(screen_flush(&stream->screen));
    if (stream->progress && stream->progress->report)
        stream->progress->report(stream->progress->context, stream->source->name,
                                 store->last_op - stream->first_op + 1);
    return db_check_interrupt(&store->ir->db);
}

static int stream_op(void *context, Op *op) {
    Stream *stream = context;
    Store *store = &stream->store;
    Op *module = op_parent(op);
    int64_t first_value = store->last_value + 1;
    TRY(open_module(stream, module ? module : op));
    TRY(add_op(store, op, module ? module->id : 0,
               module ? identify(&op->block->id, &store->last_block) : 0));
    TRY(screen_op(&stream->screen, op, first_value));
    return !module || rows_count(&store->rows[OPS]) >= OPS_IN_BATCH ? write_batch(stream) : IRDB_OK;
}

static int stream_source(Stream *stream, ParseOptions options, Imported *imported) {
    Store *store = &stream->store;
    Ir *ir = store->ir;
    int64_t last_label;
    TRY(db_integer(&ir->db, &SQL_LAST_LABEL, NO_ARGS, &last_label));
    if (last_label > LAST_LABEL)
        return FAIL(ir->diagnostics, NOWHERE, "the labels of the ops are out of range");
    stream->spare_label = (last_label > 0 ? last_label : 0) + LABEL_GAP;
    store->label = stream->spare_label + LABEL_GAP;
    store->stride = LABEL_GAP;
    stream->first_op = imported->first_op = store->last_op + 1;
    imported->first_value = store->last_value + 1;
    imported->first_block = store->last_block + 1;

    options.flush = stream_op;
    options.flush_context = stream;
    Parsed parsed = {0};
    int status = parse_source(ir->context, &stream->arena, stream->source, &options, &parsed);
    imported->needs_tool = parsed.needs_tool;
    TRY(status);
    TRY(stream_op(stream, parsed.root));

    imported->root = parsed.root->id;
    imported->last_op = store->last_op;
    imported->last_value = store->last_value;
    imported->last_block = store->last_block;
    imported->checksum = store->checksum;
    TRY(store_resources(ir, imported->root, parsed.spellings, NULL));
    return store_resources(ir, imported->root, parsed.resources, stream->source);
}

int ir_import(Ir *ir, const Source *source, const ParseOptions *options, const Progress *progress,
              Imported *imported) {
    Stream stream = {.source = source, .progress = progress};
    *imported = (Imported){0};
    screen_init(&stream.screen, ir);
    int status = store_begin(&stream.store, ir);
    if (status == IRDB_OK)
        status = stream_source(&stream, *options, imported);
    store_free(&stream.store);
    screen_free(&stream.screen);
    arena_free(&stream.arena);
    return status;
}
