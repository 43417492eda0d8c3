/* Writing the difference between two versions of an op into the tables. */
#include "db/bulk.h"
#include "db/rows.h"
#include "ir/merge/private.h"
#include "ir/store/intern.h"
#include "ir/store/labels.h"

#include "sql/ir/merge/merge.sql.h"
#include "sql/ir/store/store.sql.h"

/* New rows are added many at a time. The first four tables have ids. */
typedef enum MergedTable {
    OPS,
    VALUES,
    REGIONS,
    BLOCKS,
    USES,
    SUCCESSORS,
    LINEAGE,
    TABLE_COUNT
} MergedTable;

static const Sql *const INSERTS[TABLE_COUNT] = {
    &SQL_ADD_OPS,  &SQL_ADD_VALUES,     &SQL_ADD_REGIONS,      &SQL_ADD_BLOCKS,
    &SQL_ADD_USES, &SQL_ADD_SUCCESSORS, &SQL_MERGE_ADD_LINEAGE};

typedef struct Merger {
    Ir *ir;
    Db *db;
    Revision *revision;
    TreeIndex before, after;
    IdMap old_pre, old_post; /* by op id */
    Buffer labels;           /* of Label: each op's `pre`, those of the ops in it, and its `post` */
    Buffer ends;             /* of size_t: at the index of an op's `pre`, that of its `post` */
    size_t next_label;
    int64_t last_ids[USES];
    Rows added[TABLE_COUNT];
    Rows places, retargeted_uses; /* of rows that stay */
    Rows gone_ops, gone_blocks, gone_arguments;
} Merger;

static bool same_location(Location a, Location b) {
    return a.detail == b.detail && a.place.file == b.place.file && a.place.line == b.place.line &&
           a.place.column == b.place.column;
}

static int write_added(Merger *merger, MergedTable table) {
    Rows *rows = &merger->added[table];
    TRY(buffer_status(&rows->cells));
    if (rows->cells.length)
        TRY(db_run(merger->db, INSERTS[table], ARGS(rows)));
    buffer_truncate(&rows->cells, 0);
    return IRDB_OK;
}

static int add_row(Merger *merger, MergedTable table, Args row) {
    Rows *rows = &merger->added[table];
    rows->width = row.count;
    rows_add(rows, row);
    return buffer_status(&rows->cells);
}

/* ---- Labels ---- */

static void list_labels(Merger *merger, const Op *op) {
    size_t start = BUFFER_COUNT(&merger->labels, Label);
    BUFFER_PUSH(&merger->labels, Label,
                .old = op->id ? idmap_get_id(&merger->old_pre, op->id) : NO_LABEL);
    BUFFER_PUSH(&merger->ends, size_t, 0);
    for (int i = 0; i < op->region_count; i++)
        for (const Block *block = op->regions[i].first; block; block = block->next)
            for (const Op *inner = block->first; inner; inner = inner->next)
                list_labels(merger, inner);
    if (!merger->ends.failed && !merger->labels.failed)
        BUFFER_ITEMS(&merger->ends, size_t)[start] = BUFFER_COUNT(&merger->labels, Label);
    BUFFER_PUSH(&merger->labels, Label,
                .old = op->id ? idmap_get_id(&merger->old_post, op->id) : NO_LABEL);
    BUFFER_PUSH(&merger->ends, size_t, 0);
}

/* Ensures that the root's own two labels are far enough apart for all the others. */
static int widen_root(Merger *merger) {
    Op *root = merger->revision->after;
    int64_t needed = 2;
    int64_t span = 0;
    for (const Op *op = op_following(root, root); op; op = op_following(op, root))
        needed += 2;
    TRY(db_integer(merger->db, &SQL_MERGE_SPAN, ARGS(root->id), &span));
    if (span >= needed)
        return IRDB_OK;
    Room room;
    const Op *old = merger->revision->before;
    if (op_body(old))
        return labels_make_room(merger->ir, (Position){END_OF_BLOCK, op_body(old)->id}, needed,
                                &room);
    TRY(labels_make_room(merger->ir, (Position){AFTER_OP, root->id}, needed, &room));
    return db_run(merger->db, &SQL_MERGE_STRETCH,
                  ARGS(root->id, room.first + room.stride * (needed - 1)));
}

static int choose_labels(Merger *merger) {
    TRY(widen_root(merger));
    Query query = db_query(merger->db, &SQL_MERGE_LABELS, ARGS(merger->revision->before->id));
    while (query_next(&query)) {
        int64_t id = query_integer(&query, 0);
        query.status = idmap_put_id(&merger->old_pre, id, query_integer(&query, 1));
        if (query.status == IRDB_OK)
            query.status = idmap_put_id(&merger->old_post, id, query_integer(&query, 2));
    }
    TRY(query_end(&query));
    list_labels(merger, merger->revision->after);
    TRY(buffer_status(&merger->labels));
    TRY(buffer_status(&merger->ends));
    return labels_choose(BUFFER_ITEMS(&merger->labels, Label),
                         BUFFER_COUNT(&merger->labels, Label));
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

static int put_value(Merger *merger, Value *value) {
    const Value *old = idmap_get(&merger->before.values, value->id);
    if (old && merger->revision->keeps_locations)
        value->location = old->location;
    const char *name = name_of(value, old);
    if (old && old->index == value->index && old->name == name && old->type == value->type &&
        same_location(old->location, value->location))
        return IRDB_OK;
    Arg type;
    StoredLocation at;
    TRY(ir_store_value_type(merger->ir, value->type, &type));
    TRY(ir_store_location(merger->ir, value->location, &at));
    if (old)
        return db_run(
            merger->db, &SQL_MERGE_UPDATE_VALUE,
            ARGS(value->id, value->index, type, arg_text(name), at.id, at.line, at.column));
    value->id = ++merger->last_ids[VALUES];
    return add_row(merger, VALUES,
                   ARGS(value->id, arg_id(value->op ? value->op->id : 0),
                        arg_id(value->block ? value->block->id : 0), value->index, type,
                        arg_text(name), at.id, at.line, at.column));
}

/* Adds the op's row, or brings its attributes and location up to date. */
static int write_op_row(Merger *merger, Op *op, const Op *old, int64_t pre, int64_t post) {
    if (old && merger->revision->keeps_locations)
        op->location = old->location;
    if (old && old->attributes == op->attributes && same_location(old->location, op->location))
        return IRDB_OK;
    int64_t attributes = 0;
    StoredLocation at;
    TRY(ir_attribute_set_id(merger->ir, op->attributes, &attributes));
    TRY(ir_store_location(merger->ir, op->location, &at));
    if (old)
        return db_run(merger->db, &SQL_MERGE_UPDATE_OP,
                      ARGS(op->id, attributes, at.id, at.line, at.column));
    op->id = ++merger->last_ids[OPS];
    return add_row(merger, OPS,
                   ARGS(op->id, op->name->text, op_parent(op)->id, op->block->id, pre, post,
                        attributes, at.id, at.line, at.column));
}

/* An op has moved if it is somewhere else, or out of order while the op around it is not. */
static int place_op(Merger *merger, const Op *op, const Op *old, const Label *pre,
                    const Label *post, bool is_parent_in_order) {
    int64_t parent = op_parent(op)->id;
    bool is_elsewhere = parent != op_parent(old)->id || op->block->id != old->block->id;
    if (is_elsewhere || pre->chosen != pre->old || post->chosen != post->old)
        rows_add(&merger->places, ARGS(op->id, parent, op->block->id, pre->chosen, post->chosen));
    if (is_elsewhere || (is_parent_in_order && !pre->is_in_order && !post->is_in_order))
        TRY(db_run(merger->db, &SQL_MERGE_NOTE_MOVE, ARGS(op->id)));
    return IRDB_OK;
}

static int put_op(Merger *merger, Op *op, bool is_parent_in_order);

static int put_block(Merger *merger, Block *block, bool is_parent_in_order) {
    const Block *old = idmap_get(&merger->before.blocks, block->id);
    int64_t region = block->region->id;
    block->id = old ? old->id : ++merger->last_ids[BLOCKS];
    if (!old)
        TRY(add_row(merger, BLOCKS, ARGS(block->id, region, block->index)));
    else if (old->region->id != region || old->index != block->index)
        TRY(db_run(merger->db, &SQL_MERGE_UPDATE_BLOCK, ARGS(block->id, region, block->index)));
    for (int i = 0; i < block->argument_count; i++)
        TRY(put_value(merger, block->arguments[i]));
    for (Op *op = block->first; op; op = op->next)
        TRY(put_op(merger, op, is_parent_in_order));
    return IRDB_OK;
}

static int put_op(Merger *merger, Op *op, bool is_parent_in_order) {
    const Label *labels = BUFFER_ITEMS(&merger->labels, Label);
    size_t start = merger->next_label++;
    const Label *pre = &labels[start];
    const Label *post = &labels[BUFFER_ITEMS(&merger->ends, size_t)[start]];
    const Op *old = idmap_get(&merger->before.ops, op->id);
    TRY(db_check_interrupt(merger->db));
    TRY(write_op_row(merger, op, old, pre->chosen, post->chosen));
    if (old && op != merger->revision->after)
        TRY(place_op(merger, op, old, pre, post, is_parent_in_order));
    for (int i = 0; i < op->result_count; i++)
        TRY(put_value(merger, op->results[i]));
    for (int i = 0; i < op->region_count; i++) {
        Region *region = &op->regions[i];
        if (!old || i >= old->region_count) {
            region->id = ++merger->last_ids[REGIONS];
            TRY(add_row(merger, REGIONS, ARGS(region->id, op->id, i)));
        }
        for (Block *block = region->first; block; block = block->next)
            TRY(put_block(merger, block, pre->is_in_order));
    }
    merger->next_label++;
    return IRDB_OK;
}

/* ---- Operands and successors, once all that they refer to has an id ---- */

typedef struct EdgeKind {
    int (*count)(const Op *op);
    int64_t (*target)(const Op *op, int index);
    MergedTable table;
    const Sql *trim;
} EdgeKind;

static int count_operands(const Op *op) {
    return op->operand_count;
}

static int64_t operand_id(const Op *op, int index) {
    return op->operands[index]->id;
}

static int count_successors(const Op *op) {
    return op->successor_count;
}

static int64_t successor_id(const Op *op, int index) {
    return op->successors[index]->id;
}

static const EdgeKind EDGE_KINDS[] = {
    {count_operands, operand_id, USES, &SQL_MERGE_TRIM_USES},
    {count_successors, successor_id, SUCCESSORS, &SQL_MERGE_TRIM_SUCCESSORS},
};

static int put_edges(Merger *merger, const EdgeKind *kind, const Op *op) {
    const Op *old = idmap_get(&merger->before.ops, op->id);
    int old_count = old ? kind->count(old) : 0;
    int count = kind->count(op);
    for (int i = 0; i < count; i++) {
        int64_t target = kind->target(op, i);
        if (i >= old_count)
            TRY(add_row(merger, kind->table, ARGS(op->id, i, target)));
        else if (target != kind->target(old, i) && kind->table == USES)
            rows_add(&merger->retargeted_uses, ARGS(op->id, i, target));
        else if (target != kind->target(old, i))
            TRY(db_run(merger->db, &SQL_MERGE_UPDATE_SUCCESSOR, ARGS(op->id, i, target)));
    }
    return old_count > count ? db_run(merger->db, kind->trim, ARGS(op->id, count)) : IRDB_OK;
}

/* ---- What is gone, and where the rest came from ---- */

static void list_gone_blocks(Merger *merger, const Region *region) {
    for (const Block *block = region->first; block; block = block->next) {
        if (!idmap_get(&merger->after.blocks, block->id))
            rows_add(&merger->gone_blocks, ARGS(block->id));
        for (int i = 0; i < block->argument_count; i++)
            if (!idmap_get(&merger->after.values, block->arguments[i]->id))
                rows_add(&merger->gone_arguments, ARGS(block->arguments[i]->id));
    }
}

static int list_gone(Merger *merger) {
    const Op *root = merger->revision->before;
    TRY(tree_index(merger->revision->after, &merger->after));
    for (const Op *op = root; op; op = op_following(op, root)) {
        if (!idmap_get(&merger->after.ops, op->id))
            rows_add(&merger->gone_ops, ARGS(op->id));
        for (int i = 0; i < op->region_count; i++)
            list_gone_blocks(merger, &op->regions[i]);
    }
    return IRDB_OK;
}

static int record_lineage(Merger *merger) {
    const OpHint *hints = BUFFER_ITEMS(&merger->revision->hints, OpHint);
    for (size_t i = 0; i < BUFFER_COUNT(&merger->revision->hints, OpHint); i++)
        if (!idmap_get(&merger->before.ops, hints[i].op->id) &&
            idmap_get(&merger->before.ops, hints[i].origin))
            TRY(add_row(merger, LINEAGE, ARGS(hints[i].op->id, hints[i].origin)));
    return IRDB_OK;
}

static int write_all_added(Merger *merger) {
    Rows *added = merger->added;
    bool is_bulk;
    int status = bulk_begin(merger->db, rows_count(&added[OPS]), &SQL_BEFORE_ADDING,
                            ARGS(&added[OPS], &added[VALUES], &added[USES], &added[REGIONS],
                                 &added[BLOCKS], &added[SUCCESSORS]),
                            &is_bulk);
    for (MergedTable table = OPS; table < TABLE_COUNT && status == IRDB_OK; table++)
        status = write_added(merger, table);
    return bulk_end(merger->db, is_bulk, status);
}

/* A pass may touch most rows, so the kinds of change that are common are made a table at a time. */
static int write_changed(Merger *merger) {
    size_t count = rows_count(&merger->places) + rows_count(&merger->retargeted_uses) +
                   rows_count(&merger->gone_ops);
    return bulk_run(merger->db, count, &SQL_MERGE_BEFORE_CHANGING, &SQL_MERGE_CHANGE,
                    ARGS(&merger->places, &merger->retargeted_uses, &merger->gone_ops,
                         &merger->gone_blocks, &merger->gone_arguments));
}

static int merge(Merger *merger) {
    Op *root = merger->revision->after;
    if (!root->id)
        return FAIL(merger->ir->diagnostics, root->location.place,
                    "this '%s' cannot be a new version of a '%s'", root->name->text,
                    merger->revision->before->name->text);
    TRY(tree_index(merger->revision->before, &merger->before));
    TRY(choose_labels(merger));
    TRY(db_integers(merger->db, &SQL_LAST_IDS, NO_ARGS, merger->last_ids,
                    COUNT_OF(merger->last_ids)));
    TRY(put_op(merger, root, true));
    /* The root's own operands are outside both versions. */
    for (const Op *op = op_following(root, root); op; op = op_following(op, root))
        for (size_t i = 0; i < COUNT_OF(EDGE_KINDS); i++)
            TRY(put_edges(merger, &EDGE_KINDS[i], op));
    TRY(record_lineage(merger));
    TRY(list_gone(merger));
    TRY(write_all_added(merger));
    return write_changed(merger);
}

int ir_merge(Ir *ir, Revision *revision) {
    Merger merger = {.ir = ir,
                     .db = &ir->db,
                     .revision = revision,
                     .places.width = 5,
                     .retargeted_uses.width = 3,
                     .gone_ops.width = 1,
                     .gone_blocks.width = 1,
                     .gone_arguments.width = 1};
    for (MergedTable table = OPS; table < TABLE_COUNT; table++)
        merger.added[table].width = 1; /* until it has a row */
    int status = merge(&merger);
    tree_index_free(&merger.before);
    tree_index_free(&merger.after);
    idmap_free(&merger.old_pre);
    idmap_free(&merger.old_post);
    for (MergedTable table = OPS; table < TABLE_COUNT; table++)
        buffer_free(&merger.added[table].cells);
    buffer_free(&merger.labels);
    buffer_free(&merger.ends);
    buffer_free(&merger.places.cells);
    buffer_free(&merger.retargeted_uses.cells);
    buffer_free(&merger.gone_ops.cells);
    buffer_free(&merger.gone_blocks.cells);
    buffer_free(&merger.gone_arguments.cells);
    return status;
}
