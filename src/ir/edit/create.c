/* Making ops from text. */
#include "ir/edit/state.h"

#include "ir/edit/written.h"
#include "ir/store/intern.h"
#include "ir/store/store_state.h"
#include "model/op_def.h"
#include "sql/ir/edit/create.sql.h"
#include "sql/ir/store/store.sql.h"
#include "syntax/parse/parse.h"

#include <inttypes.h>

static int read_location(Ir *ir, int64_t op, Location *location) {
    int64_t row[4];
    TRY(db_integers(&ir->db, &SQL_OP_LOCATION, ARGS(op), row, COUNT_OF(row)));
    if (!row[0])
        return FAIL(ir->diagnostics, NOWHERE, "there is no op %" PRId64, op);
    return ir_location(ir, row[1], (int)row[2], (int)row[3], location);
}

int ir_value_type(Ir *ir, int64_t value, Type **type) {
    int64_t id;
    TRY(db_integer(&ir->db, &SQL_VALUE_TYPE, ARGS(value), &id));
    if (!id)
        return FAIL(ir->diagnostics, NOWHERE, "there is no value %" PRId64, value);
    return ir_type(ir, id < 0 ? 0 : id, type);
}

static int bind_value(Ir *ir, Arena *arena, int64_t id, Binding *binding) {
    binding->name = arena_printf(arena, "v%" PRId64, id);
    binding->value = ARENA_NEW(arena, Value);
    if (!binding->name || !binding->value)
        return IRDB_NOMEM;
    binding->value->id = id;
    return ir_value_type(ir, id, &binding->value->type);
}

/* Gives the ops one location, drops the text's own names of values, and counts the ops. */
static int64_t adopt(Op *first, Location location) {
    int64_t count = 0;
    for (Op *op = first; op; op = op->next, count++) {
        op->location = location;
        for (int i = 0; i < op->result_count; i++)
            op->results[i]->name = NULL;
        for (int i = 0; i < op->region_count; i++) {
            for (Block *block = op->regions[i].first; block; block = block->next) {
                for (int j = 0; j < block->argument_count; j++) {
                    block->arguments[j]->location = location;
                    block->arguments[j]->name = NULL;
                }
                count += adopt(block->first, location);
            }
        }
    }
    return count;
}

static int read_ops(Ir *ir, Arena *arena, const Source *source, const int64_t *values, size_t count,
                    const Block **body) {
    Binding *bindings = ARENA_ARRAY(arena, Binding, count);
    if (!bindings)
        return IRDB_NOMEM;
    bool has_untyped = false;
    for (size_t i = 0; i < count; i++) {
        TRY(bind_value(ir, arena, values[i], &bindings[i]));
        has_untyped |= !type_is_known(bindings[i].value->type);
    }
    ParseOptions options = {.is_fragment = true, .bindings = bindings, .binding_count = (int)count};
    Parsed parsed = {0};
    TRY(parse_source(ir->context, arena, source, &options, &parsed));
    for (size_t i = 0; has_untyped && i < count; i++)
        TRY(ir_settle_type(ir, bindings[i].value));
    *body = parsed.root->regions[0].first;
    if (!*body || !(*body)->first)
        return FAIL(ir->diagnostics, NOWHERE, "the text to create holds no op");
    return IRDB_OK;
}

/* Records that the `count` ops from `first` on derive from `origin`. */
static int add_lineage(Ir *ir, int64_t first, int64_t count, int64_t origin) {
    Buffer pairs = {0};
    TRY(db_integer(&ir->db, &SQL_ORIGIN_BEFORE_STEP, ARGS(origin), &origin));
    for (int64_t i = 0; i < count; i++)
        buffer_append(&pairs, (int64_t[]){first + i, origin}, 2 * sizeof(int64_t));
    int status = db_run(&ir->db, &SQL_ADD_LINEAGE, ARGS(INTEGER_ROWS(&pairs, 2)));
    buffer_free(&pairs);
    return status;
}

static int place_ops(Store *store, Position position, Op *first) {
    Ir *ir = store->ir;
    int64_t origin = position.anchor;
    Location location;
    Room room;
    if (position.side == START_OF_BLOCK || position.side == END_OF_BLOCK)
        TRY(db_integer(&ir->db, &SQL_BLOCK_OWNER, ARGS(position.anchor), &origin));
    if (!origin)
        return FAIL(ir->diagnostics, NOWHERE, "there is no block %" PRId64, position.anchor);
    TRY(read_location(ir, origin, &location));
    int64_t made = adopt(first, location);
    TRY(edits_grow(ir, made));
    TRY(first->region_count ? labels_make_room_to_grow(ir, position, 2 * made, &room)
                            : labels_make_room(ir, position, 2 * made, &room));
    TRY(store_in_room(store, first, room));
    TRY(self_edits_note_made(ir, first->id, made));
    TRY(store_write(store));
    return add_lineage(ir, first->id, made, origin);
}

static int store_ops(Ir *ir, Position position, Op *first) {
    Store store;
    int status = store_begin(&store, ir);
    if (status == IRDB_OK)
        status = place_ops(&store, position, first);
    store_free(&store);
    return status;
}

int ir_create(Ir *ir, Position position, const char *text, const int64_t *values, size_t count,
              int64_t *last) {
    Source source;
    Arena arena = {0};
    const Block *body = NULL;
    int status = source_from_text(&source, ir->diagnostics, "<ir_create>", text, strlen(text));
    if (status == IRDB_OK)
        status = read_ops(ir, &arena, &source, values, count, &body);
    if (status == IRDB_OK)
        status = store_ops(ir, position, body->first);
    if (status == IRDB_OK)
        *last = body->last->id;
    source_close(&source);
    arena_free(&arena);
    return status;
}

int ir_set_origin(Ir *ir, int64_t op, int64_t origin) {
    return op == origin ? IRDB_OK : db_run(&ir->db, &SQL_SET_ORIGIN, ARGS(op, origin));
}
