/* Making ops from text. */
#include "ir/edit/state.h"

#include "ir/edit/written.h"
#include "ir/store/intern.h"
#include "ir/store/store_state.h"
#include "model/op_def.h"
#include "sql/ir/edit/create.sql.h"
#include "syntax/parse/parse.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_WAITING_OPS = 1 << 14 };

struct Creator {
    Store store;     /* its batch has the ops that wait to be written */
    Rows lineage;    /* each of those, and its origin */
    IdMap anchors;   /* the ops that they go before */
    int64_t last_op; /* the highest ids that are in the tables */
    int64_t last_value;
    Arena arena; /* of the text being read */
};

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

static int write_waiting(Creator *creator) {
    Store *store = &creator->store;
    if (creator->lineage.cells.length) {
        TRY(store_write(store));
        TRY(db_run(&store->ir->db, &SQL_ADD_LINEAGE, ARGS(&creator->lineage)));
    }
    buffer_truncate(&creator->lineage.cells, 0);
    idmap_clear(&creator->anchors);
    creator->last_op = store->last_op;
    creator->last_value = store->last_value;
    return IRDB_OK;
}

/* Whether the new ops can be placed and read while others are not in the tables yet. */
static bool can_join_waiting(const Creator *creator, Position position, const int64_t *values,
                             size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (values[i] > creator->last_value)
            return false;
    }
    return position.side == BEFORE_OP && position.anchor <= creator->last_op &&
           !idmap_get_id(&creator->anchors, position.anchor) &&
           rows_count(&creator->lineage) < MOST_WAITING_OPS;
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

/* Labels can be spread only once the waiting ops are in the tables. */
static int find_room(Creator *creator, Position position, const Op *first, int64_t op_count,
                     Room *room) {
    Ir *ir = creator->store.ir;
    bool is_found = false;
    if (creator->lineage.cells.length)
        TRY(labels_find_room(ir, position, 2 * op_count, room, &is_found));
    if (is_found)
        return IRDB_OK;
    TRY(write_waiting(creator));
    return first->region_count ? labels_make_room_to_grow(ir, position, 2 * op_count, room)
                               : labels_make_room(ir, position, 2 * op_count, room);
}

static int place_ops(Creator *creator, Position position, Op *first) {
    Ir *ir = creator->store.ir;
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
    TRY(find_room(creator, position, first, made, &room));
    TRY(store_in_room(&creator->store, first, room));
    TRY(self_edits_note_made(ir, first->id, made));
    TRY(db_integer(&ir->db, &SQL_ORIGIN_BEFORE_STEP, ARGS(origin), &origin));
    for (int64_t i = 0; i < made; i++)
        rows_add(&creator->lineage, ARGS(first->id + i, origin));
    TRY(buffer_status(&creator->lineage.cells));
    if (position.side != BEFORE_OP)
        return write_waiting(creator);
    return idmap_put_id(&creator->anchors, position.anchor, true);
}

int creator_open(Ir *ir, Creator **opened) {
    Creator *creator = *opened = calloc(1, sizeof *creator);
    if (!creator)
        return IRDB_NOMEM;
    creator->lineage.width = 2;
    TRY(store_begin(&creator->store, ir));
    return write_waiting(creator);
}

int creator_add(Creator *creator, Position position, const char *text, const int64_t *values,
                size_t count, int64_t *last) {
    Ir *ir = creator->store.ir;
    Source source;
    const Block *body = NULL;
    if (!can_join_waiting(creator, position, values, count))
        TRY(write_waiting(creator));
    arena_reset(&creator->arena);
    int status = source_from_text(&source, ir->diagnostics, "<ir_create>", text, strlen(text));
    if (status == IRDB_OK)
        status = read_ops(ir, &creator->arena, &source, values, count, &body);
    if (status == IRDB_OK)
        status = place_ops(creator, position, body->first);
    if (status == IRDB_OK)
        *last = body->last->id;
    source_close(&source);
    return status;
}

int creator_close(Creator *creator, int status) {
    if (!creator)
        return status;
    if (status == IRDB_OK)
        status = write_waiting(creator);
    store_free(&creator->store);
    buffer_free(&creator->lineage.cells);
    idmap_free(&creator->anchors);
    arena_free(&creator->arena);
    free(creator);
    return status;
}

int ir_create(Ir *ir, Position position, const char *text, const int64_t *values, size_t count,
              int64_t *last) {
    Creator *creator;
    int status = creator_open(ir, &creator);
    if (status == IRDB_OK)
        status = creator_add(creator, position, text, values, count, last);
    return creator_close(creator, status);
}

int ir_set_origin(Ir *ir, int64_t op, int64_t origin) {
    return op == origin ? IRDB_OK : db_run(&ir->db, &SQL_SET_ORIGIN, ARGS(op, origin));
}
