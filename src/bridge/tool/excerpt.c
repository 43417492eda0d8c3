#include "bridge/tool/excerpt.h"

#include "db/rows.h"
#include "ir/store/export.h"
#include "model/op_def.h"

#include "sql/bridge/tool/excerpt.sql.h"

typedef struct Gathering {
    Ir *ir;
    Arena *arena;
    int64_t root;
    Buffer wanted; /* of int64_t, with repeats; it grows while it is gone through */
    IdMap loaded;  /* ops, by id */
    Rows ids;      /* of the same */
    Map names;     /* that have been looked up */
    bool needs_whole;
} Gathering;

/* ---- The symbols in use ---- */

static int want_symbol(Gathering *gathering, const char *name, size_t length) {
    if (map_get(&gathering->names, name, length))
        return IRDB_OK;
    char *copy = arena_text(gathering->arena, name, length);
    if (!copy)
        return IRDB_NOMEM;
    TRY(map_put(&gathering->names, copy, length, copy));
    return db_ids(&gathering->ir->db, &SQL_EXCERPT_SYMBOL, ARGS(gathering->root, copy),
                  &gathering->wanted);
}

/* It goes by the text, as a reference may be inside a type or attribute of an unknown dialect. */
static int want_symbols_in(Gathering *gathering, const char *text) {
    for (const char *name = text; (name = strchr(name, '@'));) {
        bool is_quoted = *++name == '"';
        name += is_quoted;
        size_t length = is_quoted ? strcspn(name, "\"\\") : (size_t)(skip_suffix(name) - name);
        gathering->needs_whole |= is_quoted && name[length] == '\\';
        TRY(want_symbol(gathering, name, length));
    }
    return IRDB_OK;
}

static int want_symbols_of(Gathering *gathering, const Op *op) {
    for (int i = 0; op->attributes && i < op->attributes->count; i++) {
        const Attribute *value = op->attributes->entries[i].value;
        if (value->kind != ATTRIBUTE_ELEMENTS)
            TRY(want_symbols_in(gathering,
                                value->kind == ATTRIBUTE_STRING ? value->string : value->text));
    }
    for (int i = 0; i < op->result_count; i++)
        TRY(want_symbols_in(gathering, op->results[i]->type->text));
    for (int i = 0; i < op->operand_count; i++)
        TRY(want_symbols_in(gathering, op->operands[i]->type->text));
    return IRDB_OK;
}

/* ---- Loading ---- */

static int load_top_level(Gathering *gathering, int64_t id) {
    Op *top = NULL;
    TRY(ir_load(gathering->ir, gathering->arena, id, &top));
    TRY(idmap_put(&gathering->loaded, id, top));
    rows_add(&gathering->ids, ARGS(id));
    gathering->needs_whole |=
        top->result_count > 0 || (!op_symbol_name(top) && !has_trait(top->name, TRAIT_ISOLATED));
    for (const Op *op = top; op; op = op_following(op, top)) {
        for (int i = 0; i < op->operand_count; i++)
            gathering->needs_whole |= !op->operands[i]->op && !op->operands[i]->block;
        TRY(want_symbols_of(gathering, op));
    }
    return buffer_status(&gathering->ids.cells);
}

static int fill_body(Gathering *gathering, Op *root) {
    Block *body = ARENA_NEW(gathering->arena, Block);
    if (!body)
        return IRDB_NOMEM;
    body->region = root->regions;
    root->regions->first = root->regions->last = body;
    root->regions->block_count = 1;
    Query query = db_query(&gathering->ir->db, &SQL_EXCERPT_IN_ORDER, ARGS(&gathering->ids));
    while (query_next(&query)) {
        Op *op = idmap_get(&gathering->loaded, query_integer(&query, 0));
        op->block = body;
        *(body->last ? &body->last->next : &body->first) = op;
        body->last = op;
    }
    return query_end(&query);
}

static int check_something_is_left(Gathering *gathering, size_t taken) {
    int64_t count = 0;
    TRY(db_integer(&gathering->ir->db, &SQL_EXCERPT_SIZE, ARGS(gathering->root, (int64_t)taken + 1),
                   &count));
    gathering->needs_whole |= (size_t)count <= taken;
    return IRDB_OK;
}

static int gather(Gathering *gathering, Op **excerpt) {
    Op *root = NULL;
    TRY(check_something_is_left(gathering, BUFFER_COUNT(&gathering->wanted, int64_t)));
    TRY(ir_load_shallow(gathering->ir, gathering->arena, gathering->root, &root));
    TRY(want_symbols_of(gathering, root));
    for (size_t i = 0; i < BUFFER_COUNT(&gathering->wanted, int64_t) && !gathering->needs_whole;
         i++) {
        int64_t id = BUFFER_ITEMS(&gathering->wanted, int64_t)[i];
        if (!idmap_get(&gathering->loaded, id))
            TRY(load_top_level(gathering, id));
    }
    TRY(buffer_status(&gathering->wanted));
    TRY(check_something_is_left(gathering, gathering->loaded.count));
    if (gathering->needs_whole || root->region_count != 1)
        return IRDB_OK;
    *excerpt = root;
    return fill_body(gathering, root);
}

int excerpt_load(Ir *ir, Arena *arena, int64_t root, const Buffer *focus, Op **excerpt) {
    *excerpt = NULL;
    if (!focus->length)
        return IRDB_OK;
    Gathering gathering = {.ir = ir, .arena = arena, .root = root, .ids.width = 1};
    buffer_append(&gathering.wanted, focus->data, focus->length);
    int status = gather(&gathering, excerpt);
    buffer_free(&gathering.wanted);
    buffer_free(&gathering.ids.cells);
    idmap_free(&gathering.loaded);
    map_free(&gathering.names);
    return status;
}

/* ---- Taking a new version back ---- */

static bool has_same_heading(const Op *before, const Op *after) {
    return before->name == after->name && before->attributes == after->attributes &&
           !after->operand_count && !after->result_count &&
           before->region_count == after->region_count;
}

/* Takes from the front of `rest` the hints for `top` and the ops in it, as they are in text order.
 * The result is a view, not to be freed. */
static Buffer take_hints(Buffer *rest, const Op *top) {
    Buffer taken = {.data = rest->data};
    for (const Op *op = top; op; op = op_following(op, top)) {
        while (rest->length && BUFFER_ITEMS(rest, OpHint)->op == op) {
            rest->data += sizeof(OpHint);
            rest->length -= sizeof(OpHint);
            taken.length += sizeof(OpHint);
        }
    }
    return taken;
}

static Buffer hints_below_root(const Revision *revision) {
    Buffer rest = revision->hints;
    while (rest.length && BUFFER_ITEMS(&rest, OpHint)->op == revision->after) {
        rest.data += sizeof(OpHint);
        rest.length -= sizeof(OpHint);
    }
    return rest;
}

/* Whether the new op is still the old one, and nothing in it comes from another. */
static int keeps_to_itself(Op *before, const Op *after, Buffer hints, bool *is_so) {
    TreeIndex index = {0};
    int status = tree_index(before, &index);
    const OpHint *items = BUFFER_ITEMS(&hints, OpHint);
    *is_so = has_same_heading(before, after) && hints.length && items->op == after &&
             items->is_own && items->origin == before->id;
    for (size_t i = 0; *is_so && i < BUFFER_COUNT(&hints, OpHint); i++)
        *is_so = idmap_get(&index.ops, items[i].origin) != NULL;
    tree_index_free(&index);
    return status;
}

int excerpt_fits(const Revision *revision, bool *fits) {
    *fits = has_same_heading(revision->before, revision->after) && op_body(revision->after);
    if (!*fits)
        return IRDB_OK;
    Buffer rest = hints_below_root(revision);
    Op *before = op_body(revision->before)->first;
    const Op *after = op_body(revision->after)->first;
    for (; *fits && before && after; before = before->next, after = after->next)
        TRY(keeps_to_itself(before, after, take_hints(&rest, after), fits));
    *fits = *fits && !before && !after;
    return IRDB_OK;
}

int excerpt_merge(Ir *ir, Revision *revision) {
    Buffer rest = hints_below_root(revision);
    Op *before = op_body(revision->before)->first;
    Op *after = op_body(revision->after)->first;
    for (; before; before = before->next, after = after->next)
        TRY(ir_merge(
            ir, &(Revision){.before = before, .after = after, .hints = take_hints(&rest, after)}));
    return IRDB_OK;
}
