/* Stores each op of a module as soon as the parser has read it. A second thread writes one batch of
 * rows while the next is being parsed. */
#include "ir/store/import.h"

#include "ir/store/indexes.h"
#include "ir/verify/screen.h"
#include "sql/ir/store/import.sql.h"

enum { OPS_IN_BATCH = 16384 };

/* From this many bytes of text on, it pays to build the indexes of empty tables afterwards. */
enum { SHORTEST_LARGE_TEXT = 1 << 20 };

typedef struct Stream {
    Store store;
    Batch sent; /* being written while Store.batch is filled */
    uint64_t checksum;
    Screen screen;
    LateIndexes *indexes; /* NULL if they are kept up row by row */
    Arena arena;
    const Source *source;
    const Progress *progress;
    int64_t first_op;
    int64_t spare_label; /* kept for the implicit module, if the text turns out to need one */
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

static int note_symbols(Db *db, const Rows *ops) {
    Rows marked = {.width = 3};
    for (size_t i = 0, count = rows_count(ops); i < count; i++) {
        const Arg *op = rows_at(ops, i);
        if (op[ATTRS_COLUMN].as.integer < 0)
            rows_add(&marked, ARGS(op[ID_COLUMN], op[PARENT_COLUMN], op[ATTRS_COLUMN]));
    }
    int status = db_run(db, &SQL_NOTE_SYMBOLS, ARGS(&marked));
    buffer_free(&marked.cells);
    return status;
}

static int send_batch(Stream *stream, bool is_last) {
    Store *store = &stream->store;
    Db *db = &store->ir->db;
    TRY(background_await(db));
    TRY(db_check_interrupt(db));
    TRY(store_resolve(store));
    TRY(note_symbols(db, &store->batch.rows[OPS]));
    TRY(screen_flush(&stream->screen));
    if (stream->progress && stream->progress->report)
        stream->progress->report(stream->progress->context, stream->source->name,
                                 store->last_op - stream->first_op + 1);

    Batch spare = stream->sent;
    stream->sent = store->batch;
    store->batch = spare;
    batch_clear(&store->batch);
    TRY(store_plan(store, &stream->sent));
    TRY(is_last ? background_run_now(db, &store->background)
                : background_start(db, &store->background));
    stream->checksum += batch_checksum(&stream->sent);
    return stream->indexes ? late_indexes_add(stream->indexes, &stream->sent) : IRDB_OK;
}

static int stream_op(void *context, Op *op) {
    Stream *stream = context;
    Store *store = &stream->store;
    Op *module = op_parent(op);
    int64_t first_value = store->last_value + 1;
    TRY(open_module(stream, module ? module : op));
    store->streamed_op = op;
    TRY(store_op(store, op, module ? module->id : 0,
                 module ? identify(&op->block->id, &store->last_block) : 0));
    TRY(screen_op(&stream->screen, op, first_value));
    bool is_full = rows_count(&store->batch.rows[OPS]) >= OPS_IN_BATCH;
    return !module || is_full ? send_batch(stream, !module) : IRDB_OK;
}

static int defer_indexes(Stream *stream) {
    Db *db = &stream->store.ir->db;
    int64_t is_empty;
    TRY(db_integer(db, &SQL_IS_EMPTY, NO_ARGS, &is_empty));
    if (!is_empty)
        return IRDB_OK;
    TRY(late_indexes_begin(db, &stream->indexes));
    stream->store.skips_uses = late_indexes_write_uses(stream->indexes);
    return IRDB_OK;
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

    if (size_to_parse(stream->source, &options) >= SHORTEST_LARGE_TEXT)
        TRY(defer_indexes(stream));

    options.flush = stream_op;
    options.flush_context = stream;
    Parsed parsed = {0};
    int status = parse_source(ir->context, &stream->arena, stream->source, &options, &parsed);
    imported->needs_tool = parsed.needs_tool;
    TRY(status);
    TRY(store_untyped(store));
    TRY(stream_op(stream, parsed.root));
    if (stream->indexes)
        TRY(late_indexes_build(stream->indexes));

    imported->root = parsed.root->id;
    imported->last_op = store->last_op;
    imported->last_value = store->last_value;
    imported->last_block = store->last_block;
    imported->checksum = stream->checksum;
    TRY(store_resources(ir, imported->root, parsed.spellings, NULL));
    return store_resources(ir, imported->root, parsed.resources, stream->source);
}

int ir_import(Ir *ir, const Source *source, const ParseOptions *options, const Progress *progress,
              Imported *imported) {
    Stream stream = {.source = source, .progress = progress};
    *imported = (Imported){0};
    screen_init(&stream.screen, ir);
    batch_init(&stream.sent);
    int status = store_begin(&stream.store, ir);
    if (status == IRDB_OK)
        status = stream_source(&stream, *options, imported);
    /* A full disk or an interrupt outranks a syntax error, as it ends the command. */
    int written = background_await(&ir->db);
    late_indexes_free(stream.indexes);
    store_free(&stream.store);
    batch_free(&stream.sent);
    screen_free(&stream.screen);
    arena_free(&stream.arena);
    return written == IRDB_OK ? status : written;
}
