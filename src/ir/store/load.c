/* From rows to trees. It reads the ops first, then each other table in runs of op ids. */
#include "ir/store/load.h"

#include "base/limits.h"
#include "db/scan.h"
#include "ir/store/export.h"
#include "ir/store/intern.h"
#include "sql/ir/store/load.sql.h"

#include <inttypes.h>
#include <stdlib.h>

/* Skipping the rows of this many other ops costs less than starting another scan. */
enum { LONGEST_GAP_IN_RUN = 16 };

typedef struct Entry {
    int64_t id, block;
    Op *op;
} Entry;

/* How to read one table. Its rows begin with an op id; `row` adds to Loader.list, and `end` hands
 * the list to the op. */
typedef struct Reader {
    const Sql *sql;
    int (*row)(Loader *loader, Op *op, sqlite3_value **row);
    int (*end)(Loader *loader, Op *op);
} Reader;

static int fail_on(Loader *loader, int64_t op, const char *fault) {
    return FAIL_WITH(IRDB_CORRUPT, loader->ir->diagnostics, NOWHERE,
                     "op %" PRId64 " %s; `irdb check` lists what is wrong", op, fault);
}

static int read_location(Loader *loader, sqlite3_value **row, int column, Location *location) {
    if (loader->skips_locations)
        return IRDB_OK;
    return ir_location(loader->ir, sqlite3_value_int64(row[column]),
                       sqlite3_value_int(row[column + 1]), sqlite3_value_int(row[column + 2]),
                       location);
}

static int read_attributes(Loader *loader, int64_t set, Op *op) {
    if (set < 0 && loader->symbols)
        return ir_passing_attribute_set(loader->ir, set, loader->symbols, loader->arena,
                                        &op->attributes);
    return ir_attribute_set(loader->ir, set, &op->attributes);
}

int load_attributes(Loader *loader, Op *op) {
    int64_t set;
    if (op->attributes)
        return IRDB_OK;
    TRY(db_integer(&loader->ir->db, &SQL_ATTRIBUTES, ARGS(op->id), &set));
    return read_attributes(loader, set, op);
}

static int read_op(void *context, sqlite3_value **row) {
    Loader *loader = context;
    Op *op = ARENA_NEW(loader->arena, Op);
    if (!op)
        return IRDB_NOMEM;
    const char *name = (const char *)sqlite3_value_text(row[1]);
    op->id = sqlite3_value_int64(row[0]);
    if (!name)
        return IRDB_NOMEM;
    TRY(op_name_intern(loader->ir->context, name, (size_t)sqlite3_value_bytes(row[1]), &op->name));
    int64_t set = sqlite3_value_int64(row[3]);
    if (set >= 0 || !loader->skips_symbols)
        TRY(read_attributes(loader, set, op));
    TRY(read_location(loader, row, 4, &op->location));
    BUFFER_PUSH(&loader->entries, Entry, op->id, sqlite3_value_int64(row[2]), op);
    return buffer_status(&loader->entries);
}

/* Moves Loader.list, whose items have `size` bytes, into the arena. */
static void *take_list(Loader *loader, size_t size, int *count) {
    Buffer *list = &loader->list;
    void *items = list->failed ? NULL : arena_copy(loader->arena, list->data, list->length);
    *count = items ? (int)(list->length / size) : 0;
    buffer_truncate(list, 0);
    return items;
}

static int read_region(Loader *loader, Op *op, sqlite3_value **row) {
    int index = (int)BUFFER_COUNT(&loader->list, Region);
    BUFFER_PUSH(&loader->list, Region, .id = sqlite3_value_int64(row[1]), .op = op, .index = index);
    return IRDB_OK;
}

static int end_regions(Loader *loader, Op *op) {
    op->regions = take_list(loader, sizeof(Region), &op->region_count);
    op->is_deferred = true;
    return op->regions ? IRDB_OK : IRDB_NOMEM;
}

static int read_value(Loader *loader, sqlite3_value **row, bool keeps_name, Value **read) {
    Value *value = *read = ARENA_NEW(loader->arena, Value);
    if (!value)
        return IRDB_NOMEM;
    value->id = sqlite3_value_int64(row[1]);
    TRY(ir_type(loader->ir, sqlite3_value_int64(row[2]), &value->type));
    if ((keeps_name || !loader->skips_names) && sqlite3_value_type(row[3]) != SQLITE_NULL) {
        const char *name = (const char *)sqlite3_value_text(row[3]);
        value->name = name ? arena_string(loader->arena, name) : NULL;
        if (!value->name)
            return IRDB_NOMEM;
    }
    return idmap_put(&loader->values, value->id, value);
}

static int list_value(Loader *loader, sqlite3_value **row, Op *op, Block *block) {
    Value *value;
    const Op *owner = block ? block->region->op : op;
    TRY(read_value(loader, row, owner && op_is_written(owner), &value));
    value->op = op;
    value->block = block;
    value->index = (int)BUFFER_COUNT(&loader->list, Value *);
    BUFFER_PUSH(&loader->list, Value *, value);
    return block ? read_location(loader, row, 4, &value->location) : IRDB_OK;
}

static int read_result(Loader *loader, Op *op, sqlite3_value **row) {
    return list_value(loader, row, op, NULL);
}

static int end_results(Loader *loader, Op *op) {
    op->results = take_list(loader, sizeof(Value *), &op->result_count);
    return op->results ? IRDB_OK : IRDB_NOMEM;
}

static int read_argument(void *context, sqlite3_value **row) {
    Loader *loader = context;
    return list_value(loader, row, NULL, idmap_get(&loader->blocks, sqlite3_value_int64(row[0])));
}

static int read_arguments(Loader *loader, Block *block) {
    TRY(db_scan(&loader->ir->db, &SQL_ARGUMENTS, ARGS(block->id), read_argument, loader));
    block->arguments = take_list(loader, sizeof(Value *), &block->argument_count);
    return block->arguments ? IRDB_OK : IRDB_NOMEM;
}

static int read_block(Loader *loader, Op *op, sqlite3_value **row) {
    int64_t index = sqlite3_value_int64(row[1]);
    if (index < 0 || index >= op->region_count)
        return fail_on(loader, op->id, "has misnumbered regions");
    Region *region = &op->regions[index];
    Block *block = ARENA_NEW(loader->arena, Block);
    if (!block)
        return IRDB_NOMEM;
    *block = (Block){
        .id = sqlite3_value_int64(row[2]), .region = region, .index = region->block_count++};
    *(region->last ? &region->last->next : &region->first) = block;
    region->last = block;
    TRY(idmap_put(&loader->blocks, block->id, block));
    return read_arguments(loader, block);
}

static int end_blocks(Loader *loader, Op *op) {
    (void)loader, (void)op;
    return IRDB_OK;
}

static int read_outside_value(void *loader, sqlite3_value **row) {
    Value *value;
    return read_value(loader, row, false, &value);
}

static int read_operand(Loader *loader, Op *op, sqlite3_value **row) {
    int64_t id = sqlite3_value_int64(row[1]);
    Value *value = idmap_get(&loader->values, id);
    for (const Loader *scope = loader->outer; scope && !value; scope = scope->outer)
        value = idmap_get(&scope->values, id);
    if (!value) {
        TRY(db_scan(&loader->ir->db, &SQL_ONE_VALUE, ARGS(id), read_outside_value, loader));
        value = idmap_get(&loader->values, id);
    }
    if (!value)
        return fail_on(loader, op->id, "uses a value that does not exist");
    BUFFER_PUSH(&loader->list, Value *, value);
    return IRDB_OK;
}

static int end_operands(Loader *loader, Op *op) {
    op->operands = take_list(loader, sizeof(Value *), &op->operand_count);
    return op->operands ? IRDB_OK : IRDB_NOMEM;
}

static int read_successor(Loader *loader, Op *op, sqlite3_value **row) {
    (void)op;
    int64_t id = sqlite3_value_int64(row[1]);
    Block *block = idmap_get(&loader->blocks, id);
    if (!block) {
        int64_t index;
        TRY(db_integer(&loader->ir->db, &SQL_BLOCK_INDEX, ARGS(id), &index));
        block = ARENA_NEW(loader->arena, Block);
        if (!block)
            return IRDB_NOMEM;
        *block = (Block){.id = id, .index = (int)index};
    }
    BUFFER_PUSH(&loader->list, Block *, block);
    return IRDB_OK;
}

static int end_successors(Loader *loader, Op *op) {
    op->successors = take_list(loader, sizeof(Block *), &op->successor_count);
    return op->successors ? IRDB_OK : IRDB_NOMEM;
}

static const Reader REGIONS = {&SQL_REGIONS, read_region, end_regions};
static const Reader BLOCKS = {&SQL_BLOCKS, read_block, end_blocks};
static const Reader RESULTS = {&SQL_RESULTS, read_result, end_results};
static const Reader OPERANDS = {&SQL_OPERANDS, read_operand, end_operands};
static const Reader SUCCESSORS = {&SQL_SUCCESSORS, read_successor, end_successors};

/* A scan of one table over a run of entries. */
typedef struct Run {
    Loader *loader;
    const Reader *reader;
    const Entry *entry, *last;
    Op *current; /* the op whose rows Loader.list holds */
} Run;

static int read_row(void *context, sqlite3_value **row) {
    Run *run = context;
    int64_t id = sqlite3_value_int64(row[0]);
    while (run->entry < run->last && run->entry->id < id)
        run->entry++;
    if (run->entry->id != id)
        return IRDB_OK;
    if (run->current && run->current != run->entry->op)
        TRY(run->reader->end(run->loader, run->current));
    run->current = run->entry->op;
    return run->reader->row(run->loader, run->current, row);
}

static int read_run(Loader *loader, const Reader *reader, const Entry *first, const Entry *last) {
    Run run = {loader, reader, first, last, NULL};
    TRY(db_scan(&loader->ir->db, reader->sql, ARGS(first->id, last->id), read_row, &run));
    return run.current ? reader->end(loader, run.current) : IRDB_OK;
}

/* `entries` are sorted by id. */
static int read_table(Loader *loader, const Reader *reader, const Entry *entries, size_t count) {
    for (size_t first = 0, last = 0; first < count; first = ++last) {
        while (last + 1 < count &&
               (uint64_t)entries[last + 1].id - (uint64_t)entries[last].id <= LONGEST_GAP_IN_RUN)
            last++;
        TRY(read_run(loader, reader, &entries[first], &entries[last]));
    }
    return IRDB_OK;
}

static int compare_entries(const void *left, const void *right) {
    int64_t a = ((const Entry *)left)->id;
    int64_t b = ((const Entry *)right)->id;
    return (a > b) - (a < b);
}

/* The entries in order of id: themselves if they are so already, or else a sorted copy. */
static const Entry *sort_entries(Loader *loader, const Entry *entries, size_t count) {
    size_t ordered = 1;
    while (ordered < count && entries[ordered - 1].id < entries[ordered].id)
        ordered++;
    if (ordered >= count)
        return entries;
    Entry *sorted = arena_copy(loader->arena, entries, count * sizeof *entries);
    if (sorted)
        qsort(sorted, count, sizeof *sorted, compare_entries);
    return sorted;
}

/* Puts an op at the end of its block. The block's owner must be in the tree already, so rows that
 * form a cycle are found here. */
static int attach(Loader *loader, const Op *root, const Entry *entry) {
    Block *block = idmap_get(&loader->blocks, entry->block);
    Op *op = entry->op;
    if (!block || (block->region->op != root && !block->region->op->block))
        return fail_on(loader, op->id, "is not in a block of the ops around it");
    *(block->last ? &block->last->next : &block->first) = op;
    block->last = op;
    op->block = block;
    int depth = 0;
    for (const Op *around = op; op->region_count && around; around = op_parent(around)) {
        if (++depth > LIMIT_NESTING)
            return fail_on(loader, op->id, "is nested deeper than the limit");
    }
    return IRDB_OK;
}

/* Loads the ops that `sql` gives for `id`: into the blocks of `owner` if there is one, and with
 * their own blocks if `is_deep`. */
static int load_ops(Loader *loader, const Sql *sql, int64_t id, Op *owner, bool is_deep) {
    buffer_truncate(&loader->entries, 0);
    buffer_truncate(&loader->list, 0);
    TRY(db_scan(&loader->ir->db, sql, ARGS(id, loader->chosen), read_op, loader));
    if (owner) {
        TRY(read_table(loader, &BLOCKS, &(Entry){id, 0, owner}, 1));
        owner->is_deferred = false;
    }
    const Entry *entries = BUFFER_ITEMS(&loader->entries, Entry);
    size_t count = BUFFER_COUNT(&loader->entries, Entry);
    if (count == 0)
        return IRDB_OK;
    const Entry *sorted = sort_entries(loader, entries, count);
    if (!sorted)
        return IRDB_NOMEM;
    TRY(read_table(loader, &REGIONS, sorted, count));
    if (is_deep)
        TRY(read_table(loader, &BLOCKS, sorted, count));
    TRY(read_table(loader, &RESULTS, sorted, count));
    TRY(read_table(loader, &OPERANDS, sorted, count));
    TRY(read_table(loader, &SUCCESSORS, sorted, count));
    for (size_t i = 0; owner && i < count; i++) {
        entries[i].op->is_deferred &= !is_deep;
        TRY(attach(loader, owner, &entries[i]));
    }
    return IRDB_OK;
}

int load_op(Loader *loader, int64_t id, Op **op) {
    TRY(load_ops(loader, &SQL_ONE_OP, id, NULL, false));
    if (loader->entries.length == 0)
        return FAIL(loader->ir->diagnostics, NOWHERE, "there is no op %" PRId64 " in the IR", id);
    *op = BUFFER_ITEMS(&loader->entries, Entry)->op;
    return IRDB_OK;
}

int load_inside(Loader *loader, Op *op) {
    const Sql *sql = loader->skips_locations ? &SQL_OPS_INSIDE_UNLOCATED : &SQL_OPS_INSIDE;
    return load_ops(loader, sql, op->id, op, true);
}

int load_children(Loader *loader, Op *op) {
    return load_ops(loader, &SQL_CHILDREN, op->id, op, false);
}

int load_block_ends(Loader *loader, Op *op) {
    return load_ops(loader, &SQL_BLOCK_ENDS, op->id, op, false);
}

void loader_reset(Loader *loader) {
    idmap_clear(&loader->values);
    idmap_clear(&loader->blocks);
}

void loader_free(Loader *loader) {
    idmap_free(&loader->values);
    idmap_free(&loader->blocks);
    buffer_free(&loader->entries);
    buffer_free(&loader->list);
}

int ir_load(Ir *ir, Arena *arena, int64_t id, Op **op) {
    Loader loader = {.ir = ir, .arena = arena};
    int status = load_op(&loader, id, op);
    if (status == IRDB_OK && (*op)->is_deferred)
        status = load_inside(&loader, *op);
    loader_free(&loader);
    return status;
}

int ir_load_chosen(Ir *ir, Arena *arena, int64_t id, const Rows *chosen, Op **op) {
    Loader loader = {.ir = ir, .arena = arena, .chosen = chosen};
    int status = load_op(&loader, id, op);
    if (status == IRDB_OK && (*op)->is_deferred)
        status = load_ops(&loader, &SQL_CHOSEN_OPS, id, *op, true);
    loader_free(&loader);
    return status;
}

int ir_load_shallow(Ir *ir, Arena *arena, int64_t id, Op **op) {
    Loader loader = {.ir = ir, .arena = arena};
    int status = load_op(&loader, id, op);
    if (status == IRDB_OK)
        (*op)->is_deferred = false;
    loader_free(&loader);
    return status;
}
