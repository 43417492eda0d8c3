/* The difference between two versions of an op, as rows. The kinds of change that are common are
 * listed in a Patch, and the rare ones are made at once. */
#include "db/scan.h"
#include "ir/merge/patch.h"
#include "ir/merge/private.h"
#include "ir/store/intern.h"
#include "ir/store/labels.h"

#include "sql/ir/merge/merge.sql.h"

/* An op of `before`. */
typedef struct Stored {
    const Op *op;
    int64_t pre, post;
    bool survives;
} Stored;

/* An op of `after`. */
typedef struct Visit {
    Op *op;
    const Op *old;    /* NULL for a new op */
    size_t pre, post; /* among the labels */
    bool has_other_attributes, has_moved;
} Visit;

typedef struct Merger {
    Patch *patch;
    Ir *ir;
    Db *db;
    Revision *revision;
    Buffer stored, visits; /* both in text order */
    IdMap stored_by_id;
    IdMap blocks, arguments; /* of `before`, by id, until they are met in `after` */
    Buffer labels;           /* of Label: each op's `pre`, those of the ops in it, and its `post` */
    size_t labels_read;
    Visit *next_visit;
} Merger;

static bool same_location(Location a, Location b) {
    return a.detail == b.detail && a.place.file == b.place.file && a.place.line == b.place.line &&
           a.place.column == b.place.column;
}

static void list(Merger *merger, PatchList which, Args row) {
    Rows *rows = &merger->patch->lists[which];
    rows->width = row.count;
    rows_add(rows, row);
}

static bool is_symbol(const Op *op) {
    return op->attributes && attribute_set_get(op->attributes, "sym_name");
}

/* ---- The old version ---- */

static int index_blocks(Merger *merger, const Region *region) {
    for (Block *block = region->first; block; block = block->next) {
        TRY(idmap_put(&merger->blocks, block->id, block));
        for (int i = 0; i < block->argument_count; i++)
            TRY(idmap_put(&merger->arguments, block->arguments[i]->id, block->arguments[i]));
    }
    return IRDB_OK;
}

static int index_stored(Merger *merger) {
    const Op *root = merger->revision->before;
    for (const Op *op = root; op; op = op_following(op, root)) {
        BUFFER_PUSH(&merger->stored, Stored, .op = op);
        for (int i = 0; i < op->region_count; i++)
            TRY(index_blocks(merger, &op->regions[i]));
    }
    TRY(buffer_status(&merger->stored));
    Stored *stored = BUFFER_ITEMS(&merger->stored, Stored);
    for (size_t i = 0; i < BUFFER_COUNT(&merger->stored, Stored); i++)
        TRY(idmap_put(&merger->stored_by_id, stored[i].op->id, &stored[i]));
    return IRDB_OK;
}

/* The part of `before` that has this id, or NULL. What is never taken is gone. */
static int take(IdMap *parts, int64_t id, const void **old) {
    *old = idmap_get(parts, id);
    return *old ? idmap_put(parts, id, NULL) : IRDB_OK;
}

/* ---- Labels ---- */

/* The rows come in text order, so most need no looking up. */
static int read_label_row(void *context, sqlite3_value **row) {
    Merger *merger = context;
    int64_t id = sqlite3_value_int64(row[0]);
    size_t next = merger->labels_read++;
    Stored *stored = next < BUFFER_COUNT(&merger->stored, Stored)
                         ? &BUFFER_ITEMS(&merger->stored, Stored)[next]
                         : NULL;
    if (!stored || stored->op->id != id)
        stored = idmap_get(&merger->stored_by_id, id);
    if (stored) {
        stored->pre = sqlite3_value_int64(row[1]);
        stored->post = sqlite3_value_int64(row[2]);
    }
    return IRDB_OK;
}

static void list_visits(Merger *merger, Op *op) {
    Stored *old = idmap_get(&merger->stored_by_id, op->id);
    size_t index = BUFFER_COUNT(&merger->visits, Visit);
    if (old)
        old->survives = true;
    BUFFER_PUSH(&merger->visits, Visit, .op = op, .old = old ? old->op : NULL,
                .pre = BUFFER_COUNT(&merger->labels, Label));
    BUFFER_PUSH(&merger->labels, Label, .old = old ? old->pre : NO_LABEL);
    for (int i = 0; i < op->region_count; i++)
        for (const Block *block = op->regions[i].first; block; block = block->next)
            for (Op *inner = block->first; inner; inner = inner->next)
                list_visits(merger, inner);
    if (!merger->visits.failed)
        BUFFER_ITEMS(&merger->visits, Visit)[index].post = BUFFER_COUNT(&merger->labels, Label);
    BUFFER_PUSH(&merger->labels, Label, .old = old ? old->post : NO_LABEL);
}

/* Moves the root's two labels far enough apart for all the others. That may relabel the ops around
 * it, so what has been listed for those is written first. */
static int widen_root(Merger *merger, int64_t needed) {
    const Op *root = merger->revision->before;
    Room room;
    TRY(patch_write(merger->patch));
    if (op_body(root))
        return labels_make_room(merger->ir, (Position){END_OF_BLOCK, op_body(root)->id}, needed,
                                &room);
    TRY(labels_make_room(merger->ir, (Position){AFTER_OP, root->id}, needed, &room));
    return db_run(merger->db, &SQL_MERGE_STRETCH,
                  ARGS(root->id, room.first + room.stride * (needed - 1)));
}

static int list_labels(Merger *merger) {
    buffer_truncate(&merger->visits, 0);
    buffer_truncate(&merger->labels, 0);
    merger->labels_read = 0;
    TRY(db_scan(merger->db, &SQL_MERGE_LABELS, ARGS(merger->revision->before->id), read_label_row,
                merger));
    list_visits(merger, merger->revision->after);
    TRY(buffer_status(&merger->labels));
    return buffer_status(&merger->visits);
}

static int choose_labels(Merger *merger) {
    TRY(list_labels(merger));
    const Stored *root = BUFFER_ITEMS(&merger->stored, Stored);
    size_t count = BUFFER_COUNT(&merger->labels, Label);
    if (root->post - root->pre < (int64_t)count) {
        TRY(widen_root(merger, (int64_t)count));
        TRY(list_labels(merger));
    }
    return labels_choose(BUFFER_ITEMS(&merger->labels, Label), count);
}

/* ---- Ops, values, regions and blocks ---- */

/* The length of a name without the number that a printer adds to tell it from others. */
static size_t stem_length(const char *name) {
    size_t length = name ? strcspn(name, "#") : 0;
    while (length && strchr("0123456789_", name[length - 1]))
        length--;
    return length;
}

/* What a held op defines has the name in its text, which may be that of a port or a wire. */
static const char *name_of(const Value *value, const Value *old) {
    const char *kept = old ? old->name : NULL;
    size_t length = stem_length(value->name);
    if (!op_is_written(value->op ? value->op : value->block->region->op))
        return kept;
    bool is_same =
        old && length == stem_length(kept) && (!length || !strncmp(kept, value->name, length));
    return is_same ? kept : value->name;
}

static int put_value(Merger *merger, Value *value, const Value *old) {
    Revision *revision = merger->revision;
    if (old && revision->keeps_locations)
        value->location = old->location;
    const char *name = value->name = name_of(value, old);
    if (revision->names && !arena_keep(revision->names, &value->name))
        return IRDB_NOMEM;
    if (old && old->index == value->index && old->name == name && old->type == value->type &&
        same_location(old->location, value->location))
        return IRDB_OK;
    Arg type;
    StoredLocation at;
    TRY(ir_store_value_type(merger->ir, value->type, &type));
    TRY(ir_store_location(merger->ir, value->location, &at));
    Arg text = arg_text(value->name);
    if (old)
        return db_run(merger->db, &SQL_MERGE_UPDATE_VALUE,
                      ARGS(value->id, value->index, type, text, at.id, at.line, at.column));
    value->id = ++merger->patch->last_ids[NEW_VALUES];
    list(merger, NEW_VALUES,
         ARGS(value->id, arg_id(value->op ? value->op->id : 0),
              arg_id(value->block ? value->block->id : 0), value->index, type, text, at.id, at.line,
              at.column));
    return IRDB_OK;
}

static int add_op(Merger *merger, Op *op, int64_t pre, int64_t post) {
    int64_t attributes = 0;
    StoredLocation at;
    TRY(ir_attribute_set_id(merger->ir, op->attributes, &attributes));
    TRY(ir_store_location(merger->ir, op->location, &at));
    op->id = ++merger->patch->last_ids[NEW_OPS];
    list(merger, NEW_OPS,
         ARGS(op->id, arg_bytes(op->name->text, op->name->length), op_parent(op)->id, op->block->id,
              pre, post, attributes, at.id, at.line, at.column));
    if (attributes < 0)
        list(merger, NEW_SYMBOLS, ARGS(op->id, op_parent(op)->id, attributes));
    return IRDB_OK;
}

/* Brings its attributes and location up to date. */
static int update_op(Merger *merger, Visit *visit) {
    Op *op = visit->op;
    const Op *old = visit->old;
    if (merger->revision->keeps_locations)
        op->location = old->location;
    if (old->attributes == op->attributes && same_location(old->location, op->location))
        return IRDB_OK;
    int64_t attributes = 0;
    int64_t old_attributes = 0;
    StoredLocation at;
    TRY(ir_attribute_set_id(merger->ir, old->attributes, &old_attributes));
    TRY(ir_attribute_set_id(merger->ir, op->attributes, &attributes));
    TRY(ir_store_location(merger->ir, op->location, &at));
    visit->has_other_attributes = attributes != old_attributes;
    return db_run(merger->db, &SQL_MERGE_UPDATE_OP,
                  ARGS(op->id, attributes, at.id, at.line, at.column));
}

/* An op has moved if it is somewhere else, or out of order while the op around it is not. Each
 * column that is set costs an index, so there is a list for each set of them. */
static void place_op(Merger *merger, Visit *visit, const Label *pre, const Label *post,
                     bool is_parent_in_order) {
    const Op *op = visit->op;
    int64_t parent = op_parent(op)->id;
    bool has_other_parent = parent != op_parent(visit->old)->id;
    bool has_other_block = op->block->id != visit->old->block->id;
    bool is_out_of_order =
        is_parent_in_order && !pre->is_in_order && !post->is_in_order && pre->chosen != pre->old;
    if (pre->chosen != pre->old || post->chosen != post->old)
        list(merger, RELABELLED_OPS,
             ARGS(op->id, parent, op->block->id, pre->chosen, post->chosen));
    else if (has_other_block)
        list(merger, REHOUSED_OPS, ARGS(op->id, parent, op->block->id));
    else if (has_other_parent)
        list(merger, REPARENTED_OPS, ARGS(op->id, parent));
    else
        return;
    list(merger, OLD_OPS, ARGS(op->id));
    if (has_other_parent && is_symbol(op))
        list(merger, MOVED_SYMBOLS, ARGS(op->id, parent));
    if (is_out_of_order && !merger->patch->is_whole_step)
        list(merger, REORDERED_OPS, ARGS(op->id));
    visit->has_moved = has_other_parent || has_other_block || is_out_of_order;
}

static int put_op(Merger *merger, bool is_parent_in_order);

static int put_block(Merger *merger, Block *block, bool is_parent_in_order) {
    const void *taken;
    TRY(take(&merger->blocks, block->id, &taken));
    const Block *old = taken;
    int64_t region = block->region->id;
    if (!old) {
        block->id = ++merger->patch->last_ids[NEW_BLOCKS];
        list(merger, NEW_BLOCKS, ARGS(block->id, region, block->index));
    } else if (old->region->id != region || old->index != block->index) {
        list(merger, OLD_BLOCKS, ARGS(block->id));
        list(merger, MOVED_BLOCKS, ARGS(block->id, region, block->index));
    }
    for (int i = 0; i < block->argument_count; i++) {
        TRY(take(&merger->arguments, block->arguments[i]->id, &taken));
        TRY(put_value(merger, block->arguments[i], taken));
    }
    for (const Op *op = block->first; op; op = op->next)
        TRY(put_op(merger, is_parent_in_order));
    return IRDB_OK;
}

/* Of the next op in text order. */
static int put_op(Merger *merger, bool is_parent_in_order) {
    Visit *visit = merger->next_visit++;
    const Label *pre = &BUFFER_ITEMS(&merger->labels, Label)[visit->pre];
    const Label *post = &BUFFER_ITEMS(&merger->labels, Label)[visit->post];
    Op *op = visit->op;
    const Op *old = visit->old;
    TRY(db_check_interrupt(merger->db));
    TRY(old ? update_op(merger, visit) : add_op(merger, op, pre->chosen, post->chosen));
    if (old && op != merger->revision->after)
        place_op(merger, visit, pre, post, is_parent_in_order);
    for (int i = 0; i < op->result_count; i++)
        TRY(put_value(merger, op->results[i],
                      old && i < old->result_count ? old->results[i] : NULL));
    for (int i = 0; i < op->region_count; i++) {
        Region *region = &op->regions[i];
        if (!old || i >= old->region_count) {
            region->id = ++merger->patch->last_ids[NEW_REGIONS];
            list(merger, NEW_REGIONS, ARGS(region->id, op->id, i));
        }
        for (Block *block = region->first; block; block = block->next)
            TRY(put_block(merger, block, pre->is_in_order));
    }
    return IRDB_OK;
}

/* ---- Operands and successors, once all that they refer to has an id ---- */

static int put_operands(Merger *merger, const Op *op, const Op *old, bool *has_changed) {
    int old_count = old ? old->operand_count : 0;
    for (int i = 0; i < op->operand_count; i++) {
        int64_t value = op->operands[i]->id;
        if (i < old_count && value == old->operands[i]->id)
            continue;
        *has_changed = true;
        list(merger, i < old_count ? RETARGETED_USES : NEW_USES, ARGS(op->id, i, value));
    }
    if (old_count <= op->operand_count)
        return IRDB_OK;
    *has_changed = true;
    return db_run(merger->db, &SQL_MERGE_TRIM_USES, ARGS(op->id, op->operand_count));
}

static int put_successors(Merger *merger, const Op *op, const Op *old, bool *has_changed) {
    int old_count = old ? old->successor_count : 0;
    for (int i = 0; i < op->successor_count; i++) {
        int64_t block = op->successors[i]->id;
        if (i < old_count && block == old->successors[i]->id)
            continue;
        *has_changed = true;
        if (i < old_count)
            TRY(db_run(merger->db, &SQL_MERGE_UPDATE_SUCCESSOR, ARGS(op->id, i, block)));
        else
            list(merger, NEW_SUCCESSORS, ARGS(op->id, i, block));
    }
    if (old_count <= op->successor_count)
        return IRDB_OK;
    *has_changed = true;
    return db_run(merger->db, &SQL_MERGE_TRIM_SUCCESSORS, ARGS(op->id, op->successor_count));
}

static bool are_same_values(Value *const *old, int old_count, Value *const *values, int count) {
    for (int i = 0; i < count && i < old_count; i++)
        if (old[i]->id != values[i]->id || old[i]->type != values[i]->type)
            return false;
    return old_count == count;
}

/* Whether a survivor has the results, regions, blocks and arguments that it had. */
static bool has_same_parts(const Op *old, const Op *op) {
    if (old->region_count != op->region_count)
        return false;
    for (int i = 0; i < op->region_count; i++) {
        const Block *was = old->regions[i].first;
        for (const Block *is = op->regions[i].first; was || is; was = was->next, is = is->next)
            if (!was || !is || was->id != is->id ||
                !are_same_values(was->arguments, was->argument_count, is->arguments,
                                 is->argument_count))
                return false;
    }
    return are_same_values(old->results, old->result_count, op->results, op->result_count);
}

static int put_edges(Merger *merger, const Visit *visit) {
    const Op *op = visit->op;
    bool is_modified = visit->has_other_attributes;
    if (op != merger->revision->after) { /* the root's own operands are outside both versions */
        TRY(put_operands(merger, op, visit->old, &is_modified));
        TRY(put_successors(merger, op, visit->old, &is_modified));
    }
    if (!visit->old)
        patch_note(merger->patch, op->id, OP_CREATED);
    else if (is_modified || !has_same_parts(visit->old, op))
        patch_note(merger->patch, op->id, OP_MODIFIED);
    if (visit->has_moved)
        patch_note(merger->patch, op->id, OP_MOVED);
    return IRDB_OK;
}

/* ---- What is gone, and where the rest came from ---- */

static void list_gone_blocks(Merger *merger, const Region *region) {
    for (const Block *block = region->first; block; block = block->next) {
        if (idmap_get(&merger->blocks, block->id)) {
            list(merger, OLD_BLOCKS, ARGS(block->id));
            list(merger, GONE_BLOCKS, ARGS(block->id));
        }
        for (int i = 0; i < block->argument_count; i++)
            if (idmap_get(&merger->arguments, block->arguments[i]->id))
                list(merger, GONE_VALUES, ARGS(block->arguments[i]->id));
    }
}

static void list_gone_op(Merger *merger, const Op *op) {
    list(merger, OLD_OPS, ARGS(op->id));
    list(merger, GONE_OPS, ARGS(op->id));
    if (op->operand_count)
        list(merger, GONE_USERS, ARGS(op->id));
    if (op->successor_count)
        list(merger, GONE_BRANCHES, ARGS(op->id));
    if (is_symbol(op))
        list(merger, GONE_SYMBOLS, ARGS(op->id));
    for (int i = 0; i < op->result_count; i++)
        list(merger, GONE_VALUES, ARGS(op->results[i]->id));
    for (int i = 0; i < op->region_count; i++)
        list(merger, GONE_REGIONS, ARGS(op->regions[i].id));
    patch_note(merger->patch, op->id, OP_ERASED);
}

static void list_gone(Merger *merger) {
    for (size_t i = 0; i < BUFFER_COUNT(&merger->stored, Stored); i++) {
        const Stored *stored = &BUFFER_ITEMS(&merger->stored, Stored)[i];
        if (!stored->survives)
            list_gone_op(merger, stored->op);
        for (int j = 0; j < stored->op->region_count; j++)
            list_gone_blocks(merger, &stored->op->regions[j]);
    }
}

static void list_lineage(Merger *merger, int64_t last_old_op) {
    const OpHint *hints = BUFFER_ITEMS(&merger->revision->hints, OpHint);
    for (size_t i = 0; i < BUFFER_COUNT(&merger->revision->hints, OpHint); i++)
        if (hints[i].op->id > last_old_op && idmap_get(&merger->stored_by_id, hints[i].origin))
            list(merger, LINEAGE, ARGS(hints[i].op->id, hints[i].origin));
}

static int merge(Merger *merger) {
    const Op *root = merger->revision->after;
    if (!root->id)
        return FAIL(merger->ir->diagnostics, root->location.place,
                    "this '%s' cannot be a new version of a '%s'", root->name->text,
                    merger->revision->before->name->text);
    TRY(index_stored(merger));
    TRY(choose_labels(merger));
    TRY(patch_read_last_ids(merger->patch));
    int64_t last_old_op = merger->patch->last_ids[NEW_OPS];
    merger->next_visit = BUFFER_ITEMS(&merger->visits, Visit);
    TRY(put_op(merger, true));
    for (size_t i = 0; i < BUFFER_COUNT(&merger->visits, Visit); i++)
        TRY(put_edges(merger, &BUFFER_ITEMS(&merger->visits, Visit)[i]));
    list_lineage(merger, last_old_op);
    list_gone(merger);
    return IRDB_OK;
}

int patch_add(Patch *patch, Revision *revision) {
    Merger merger = {.patch = patch, .ir = patch->ir, .db = &patch->ir->db, .revision = revision};
    int status = merge(&merger);
    buffer_free(&merger.stored);
    buffer_free(&merger.visits);
    idmap_free(&merger.stored_by_id);
    idmap_free(&merger.blocks);
    idmap_free(&merger.arguments);
    buffer_free(&merger.labels);
    return status;
}

int ir_merge(Ir *ir, Revision *revision) {
    Patch patch = {.ir = ir};
    int status = patch_add(&patch, revision);
    return patch_end(&patch, status == IRDB_OK ? patch_write(&patch) : status);
}
