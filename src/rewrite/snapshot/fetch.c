#include "rewrite/snapshot/fetch.h"

#include "base/limits.h"
#include "db/scan.h"
#include "sql/rewrite/snapshot/fetch.sql.h"

/* How far before an op's first result the arguments of its blocks may be, as a rule. */
enum { EARLY_VALUES = 16 };

/* A scan in progress. */
typedef struct Reading {
    Fetcher *fetcher;
    Snapshot *snapshot;
    int depth;           /* of the last op added */
    int32_t first, last; /* a run of ops with consecutive ids */
} Reading;

static int find_spelling(Fetcher *fetcher, sqlite3_value *name, Spelling **spelling) {
    const char *text = sqlite3_value_blob(name);
    size_t length = text ? (size_t)sqlite3_value_bytes(name) : 0;
    *spelling = map_get(&fetcher->spellings, text ? text : "", length);
    if (*spelling)
        return IRDB_OK;
    text = arena_text(&fetcher->arena, text ? text : "", length);
    *spelling = ARENA_NEW(&fetcher->arena, Spelling);
    if (!text || !*spelling)
        return IRDB_NOMEM;
    **spelling = (Spelling){.text = text, .length = length};
    return map_put(&fetcher->spellings, text, length, *spelling);
}

static int add_op(void *context, sqlite3_value **row) {
    Reading *reading = context;
    Snapshot *snapshot = reading->snapshot;
    SnapOp op = {.id = sqlite3_value_int64(row[0]),
                 .block = sqlite3_value_int64(row[3]),
                 .attrs = sqlite3_value_int64(row[4]),
                 .parent = snapshot->op_count - 1,
                 .end = snapshot->op_count + 1};
    TRY(find_spelling(reading->fetcher, row[1], &op.spelling));
    int64_t parent = sqlite3_value_int64(row[2]);
    for (reading->depth++; op.parent > 0 && snapshot->ops[op.parent].id != parent; reading->depth--)
        op.parent = snapshot->ops[op.parent].parent;
    if (reading->depth > LIMIT_NESTING + 1)
        return FAIL(reading->fetcher->db->diagnostics, NOWHERE,
                    "ops are nested deeper than the limit of %d", LIMIT_NESTING);
    buffer_append(&snapshot->op_buffer, &op, sizeof op);
    TRY(buffer_status(&snapshot->op_buffer));
    snapshot->ops = BUFFER_ITEMS(&snapshot->op_buffer, SnapOp);
    snapshot->op_count++;
    return IRDB_OK;
}

/* The op of the run that a row is about. It stays in the run even if the index is damaged. */
static SnapOp *op_of_row(const Reading *reading, sqlite3_value **row) {
    SnapOp *first = &reading->snapshot->ops[reading->first];
    uint64_t offset = (uint64_t)sqlite3_value_int64(row[0]) - (uint64_t)first->id;
    uint64_t most = (uint64_t)(reading->last - reading->first);
    return first + (offset < most ? offset : most);
}

/* NULL if the id is not nearby. */
static inline int32_t *nearby_entry(const Snapshot *snapshot, int64_t id) {
    uint64_t offset = (uint64_t)id - (uint64_t)snapshot->first_nearby;
    return offset < BUFFER_COUNT(&snapshot->nearby, int32_t)
               ? BUFFER_ITEMS(&snapshot->nearby, int32_t) + offset
               : NULL;
}

static inline int32_t find_value(const Snapshot *snapshot, int64_t id) {
    const int32_t *entry = nearby_entry(snapshot, id);
    return (entry ? *entry : (int32_t)idmap_get_id(&snapshot->far, id)) - 1;
}

static inline int add_value(Snapshot *snapshot, int64_t id, int32_t op) {
    if (!snapshot->value_count)
        snapshot->first_nearby = id > EARLY_VALUES ? id - EARLY_VALUES : 0;
    BUFFER_PUSH(&snapshot->value_buffer, SnapValue, .id = id, .op = op);
    TRY(buffer_status(&snapshot->value_buffer));
    snapshot->values = BUFFER_ITEMS(&snapshot->value_buffer, SnapValue);
    int32_t *entry = nearby_entry(snapshot, id);
    if (!entry)
        return idmap_put_id(&snapshot->far, id, ++snapshot->value_count);
    *entry = ++snapshot->value_count;
    return IRDB_OK;
}

static int add_result(void *context, sqlite3_value **row) {
    const Reading *reading = context;
    Snapshot *snapshot = reading->snapshot;
    SnapOp *op = op_of_row(reading, row);
    if (!op->result_count)
        op->first_result = snapshot->value_count;
    TRY(add_value(snapshot, sqlite3_value_int64(row[1]), (int32_t)(op - snapshot->ops)));
    SnapValue *value = &snapshot->values[snapshot->value_count - 1];
    value->position = op->result_count++;
    if (reading->fetcher->extras & SNAPSHOT_TYPES)
        value->type = sqlite3_value_int64(row[2]);
    return IRDB_OK;
}

static int add_operand(void *context, sqlite3_value **row) {
    Snapshot *snapshot = ((Reading *)context)->snapshot;
    SnapOp *op = op_of_row(context, row);
    if (!op->operand_count++)
        op->first_operand = (int32_t)BUFFER_COUNT(&snapshot->operand_buffer, int32_t);
    int64_t id = sqlite3_value_int64(row[1]);
    int32_t value = find_value(snapshot, id);
    if (value == NONE) {
        value = snapshot->value_count;
        TRY(add_value(snapshot, id, NONE));
    }
    snapshot->values[value].use_count++;
    BUFFER_PUSH(&snapshot->operand_buffer, int32_t, value);
    return buffer_status(&snapshot->operand_buffer);
}

/* Calls `add` for each op's rows of `sql`. Ops that were made together have consecutive ids, so one
 * range scan serves a whole run of them. */
static int read_by_runs(Fetcher *fetcher, Snapshot *snapshot, const Sql *sql, RowVisitor *add) {
    const SnapOp *ops = snapshot->ops;
    for (Reading run = {.fetcher = fetcher, .snapshot = snapshot}; run.first < snapshot->op_count;
         run.first = ++run.last) {
        while (run.last + 1 < snapshot->op_count && ops[run.last + 1].id - 1 == ops[run.last].id)
            run.last++;
        TRY(db_scan(fetcher->db, sql, ARGS(ops[run.first].id, ops[run.last].id), add, &run));
    }
    return IRDB_OK;
}

/* From the inside out. */
static void find_ends(Snapshot *snapshot) {
    for (int32_t i = snapshot->op_count - 1; i > 0; i--) {
        SnapOp *parent = &snapshot->ops[snapshot->ops[i].parent];
        if (parent->end < snapshot->ops[i].end)
            parent->end = snapshot->ops[i].end;
    }
}

int fetch_snapshot(Fetcher *fetcher, int64_t root, Snapshot *snapshot) {
    buffer_truncate(&snapshot->op_buffer, 0);
    buffer_truncate(&snapshot->value_buffer, 0);
    buffer_truncate(&snapshot->operand_buffer, 0);
    idmap_clear(&snapshot->far);
    snapshot->op_count = snapshot->value_count = 0;
    if (!buffer_reserve(&snapshot->operand_buffer, sizeof(int32_t)))
        return IRDB_NOMEM;

    TRY(db_scan(fetcher->db, &SQL_SUBTREE, ARGS(root), add_op,
                &(Reading){.fetcher = fetcher, .snapshot = snapshot}));
    find_ends(snapshot);
    TRY(buffer_reset(&snapshot->nearby,
                     2 * ((size_t)snapshot->op_count + EARLY_VALUES) * sizeof(int32_t), 0));
    TRY(read_by_runs(fetcher, snapshot,
                     fetcher->extras & SNAPSHOT_TYPES ? &SQL_TYPED_RESULTS : &SQL_RESULTS,
                     add_result));
    TRY(read_by_runs(fetcher, snapshot, &SQL_OPERANDS, add_operand));
    snapshot->operands = BUFFER_ITEMS(&snapshot->operand_buffer, int32_t);
    bool wants_arguments = snapshot->op_count && (fetcher->extras & SNAPSHOT_ROOT_ARGUMENTS);
    return wants_arguments ? fetch_arguments(fetcher->db, snapshot, 0) : IRDB_OK;
}

static int read_block_arguments(Db *db, Snapshot *snapshot, int32_t op, int64_t block,
                                int32_t *position) {
    Query query = db_query(db, &SQL_ARGUMENTS, ARGS(block));
    while (query_next(&query)) {
        int32_t value = find_value(snapshot, query_integer(&query, 0));
        --*position;
        if (value != NONE) {
            snapshot->values[value].op = op;
            snapshot->values[value].position = *position;
        }
    }
    return query_end(&query);
}

int fetch_arguments(Db *db, Snapshot *snapshot, int32_t op) {
    SnapOp *ops = snapshot->ops;
    if (ops[op].has_arguments_read)
        return IRDB_OK;
    ops[op].has_arguments_read = true;
    int64_t block = 0;
    int32_t position = 0;
    for (int32_t child = op + 1; child < ops[op].end; child = ops[child].end) {
        if (ops[child].block != block)
            TRY(read_block_arguments(db, snapshot, op, ops[child].block, &position));
        block = ops[child].block;
    }
    return IRDB_OK;
}

void fetcher_free(Fetcher *fetcher) {
    map_free(&fetcher->spellings);
    arena_free(&fetcher->arena);
}
