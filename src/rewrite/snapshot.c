#include "rewrite/snapshot.h"

#include "base/limits.h"
#include "db/scan.h"
#include "sql/rewrite/snapshot.sql.h"

enum { ANY_EFFECT = EFFECT_READS | EFFECT_ALLOCATES | EFFECT_WRITES | EFFECT_LASTS };

static uint8_t effects_of(const OpDef *def) {
    static const struct {
        const char *name;
        uint8_t effects;
    } EFFECTS[] = {
        {"none", 0},
        {"none_if_pure", 0},
        {"read", EFFECT_READS},
        {"plain_read", EFFECT_READS},
        {"allocate", EFFECT_ALLOCATES},
        {"copy", EFFECT_READS | EFFECT_ALLOCATES | EFFECT_WRITES},
        {"free", EFFECT_LASTS},
    };
    for (size_t i = 0; def && def->effects && i < COUNT_OF(EFFECTS); i++)
        if (!strcmp(EFFECTS[i].name, def->effects))
            return EFFECTS[i].effects;
    return ANY_EFFECT;
}

/* A scan in progress. */
typedef struct Reading {
    Snapshot *snapshot;
    int depth;           /* of the last op added */
    int32_t first, last; /* a run of ops with consecutive ids */
} Reading;

static int add_op(void *context, sqlite3_value **row) {
    Reading *reading = context;
    Snapshot *snapshot = reading->snapshot;
    SnapOp op = {.id = sqlite3_value_int64(row[0]),
                 .block = sqlite3_value_int64(row[3]),
                 .attrs = sqlite3_value_int64(row[4]),
                 .parent = snapshot->op_count - 1,
                 .end = snapshot->op_count + 1};
    const char *name = sqlite3_value_blob(row[1]);
    OpName *interned;
    TRY(op_name_intern(snapshot->ir->context, name ? name : "",
                       name ? (size_t)sqlite3_value_bytes(row[1]) : 0, &interned));
    op.name = interned;
    int64_t parent = sqlite3_value_int64(row[2]);
    for (reading->depth++; op.parent > 0 && snapshot->ops[op.parent].id != parent; reading->depth--)
        op.parent = snapshot->ops[op.parent].parent;
    if (reading->depth > LIMIT_NESTING + 1)
        return FAIL(snapshot->ir->diagnostics, NOWHERE,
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

static int add_value(Snapshot *snapshot, SnapValue value) {
    buffer_append(&snapshot->value_buffer, &value, sizeof value);
    TRY(buffer_status(&snapshot->value_buffer));
    snapshot->values = BUFFER_ITEMS(&snapshot->value_buffer, SnapValue);
    return idmap_put_id(&snapshot->value_indexes, value.id, ++snapshot->value_count);
}

static int add_result(void *context, sqlite3_value **row) {
    Snapshot *snapshot = ((Reading *)context)->snapshot;
    SnapOp *op = op_of_row(context, row);
    if (!op->result_count)
        op->first_result = snapshot->value_count;
    return add_value(snapshot,
                     (SnapValue){.id = sqlite3_value_int64(row[1]),
                                 .type = snapshot->has_types ? sqlite3_value_int64(row[2]) : 0,
                                 .op = (int32_t)(op - snapshot->ops),
                                 .position = op->result_count++});
}

static int add_operand(void *context, sqlite3_value **row) {
    Snapshot *snapshot = ((Reading *)context)->snapshot;
    SnapOp *op = op_of_row(context, row);
    if (!op->operand_count++)
        op->first_operand = (int32_t)BUFFER_COUNT(&snapshot->operand_buffer, int32_t);
    int64_t id = sqlite3_value_int64(row[1]);
    int32_t value = (int32_t)idmap_get_id(&snapshot->value_indexes, id) - 1;
    if (value == NONE) {
        value = snapshot->value_count;
        TRY(add_value(snapshot, (SnapValue){.id = id, .op = NONE}));
    }
    snapshot->values[value].use_count++;
    BUFFER_PUSH(&snapshot->operand_buffer, int32_t, value);
    return buffer_status(&snapshot->operand_buffer);
}

/* Calls `add` for each op's rows of `sql`. Ops that were made together have consecutive ids, so one
 * range scan serves a whole run of them. */
static int read_by_runs(Snapshot *snapshot, const Sql *sql, RowVisitor *add) {
    const SnapOp *ops = snapshot->ops;
    for (Reading run = {.snapshot = snapshot}; run.first < snapshot->op_count;
         run.first = ++run.last) {
        while (run.last + 1 < snapshot->op_count && ops[run.last + 1].id - 1 == ops[run.last].id)
            run.last++;
        TRY(db_scan(&snapshot->ir->db, sql, ARGS(ops[run.first].id, ops[run.last].id), add, &run));
    }
    return IRDB_OK;
}

static int find_own_effects(Snapshot *snapshot, SnapOp *op) {
    Db *db = &snapshot->ir->db;
    const OpDef *def = op->name->def;
    int64_t known = idmap_get_id(&snapshot->effects_by_name, address_key(op->name));
    if (known) {
        op->own_effects = (uint8_t)(known - 1);
        return IRDB_OK;
    }
    const char *effects = def && def->effects ? def->effects : "";
    bool needs_memref = has_trait(op->name, TRAIT_ON_MEMREFS);
    bool may_have_any = !strcmp(effects, "plain_read") || !strcmp(effects, "none_if_pure");
    int64_t has_effects = true;
    int64_t has_any = false;
    if (needs_memref)
        TRY(db_integer(db, &SQL_TAKES_MEMREF, ARGS(op->id), &has_effects));
    if (may_have_any)
        TRY(db_integer(db, &SQL_HAS_ANY_EFFECT, ARGS(op->id), &has_any));
    op->own_effects = has_effects ? effects_of(def) : 0;
    op->own_effects |= has_any ? ANY_EFFECT : 0;
    if (needs_memref || may_have_any)
        return IRDB_OK;
    return idmap_put_id(&snapshot->effects_by_name, address_key(op->name), op->own_effects + 1);
}

/* Gives each op its end and its effects, from the inside out. */
static int summarize(Snapshot *snapshot) {
    for (int32_t i = snapshot->op_count - 1; i > 0; i--) {
        SnapOp *op = &snapshot->ops[i];
        SnapOp *parent = &snapshot->ops[op->parent];
        TRY(find_own_effects(snapshot, op));
        op->effects |= op->own_effects;
        if (may_have_trait(parent->name, TRAIT_RECURSIVE))
            parent->effects |= op->effects;
        if (parent->end < op->end)
            parent->end = op->end;
    }
    return IRDB_OK;
}

int snapshot_read(Snapshot *snapshot, int64_t root) {
    TRY(db_check_interrupt(&snapshot->ir->db));
    buffer_truncate(&snapshot->op_buffer, 0);
    buffer_truncate(&snapshot->value_buffer, 0);
    buffer_truncate(&snapshot->operand_buffer, 0);
    idmap_clear(&snapshot->value_indexes);
    snapshot->op_count = snapshot->value_count = 0;
    if (!buffer_reserve(&snapshot->operand_buffer, sizeof(int32_t)))
        return IRDB_NOMEM;

    TRY(db_scan(&snapshot->ir->db, &SQL_SUBTREE, ARGS(root), add_op,
                &(Reading){.snapshot = snapshot}));
    TRY(read_by_runs(snapshot, snapshot->has_types ? &SQL_TYPED_RESULTS : &SQL_RESULTS,
                     add_result));
    TRY(read_by_runs(snapshot, &SQL_OPERANDS, add_operand));
    snapshot->operands = BUFFER_ITEMS(&snapshot->operand_buffer, int32_t);
    return summarize(snapshot);
}

static int read_block_arguments(Snapshot *snapshot, int32_t op, int64_t block, int32_t *position) {
    Query query = db_query(&snapshot->ir->db, &SQL_ARGUMENTS, ARGS(block));
    while (query_next(&query)) {
        int64_t value = idmap_get_id(&snapshot->value_indexes, query_integer(&query, 0)) - 1;
        --*position;
        if (value != NONE) {
            snapshot->values[value].op = op;
            snapshot->values[value].position = *position;
        }
    }
    return query_end(&query);
}

int snapshot_read_arguments(Snapshot *snapshot, int32_t op) {
    SnapOp *ops = snapshot->ops;
    if (ops[op].has_arguments_read)
        return IRDB_OK;
    ops[op].has_arguments_read = true;
    int64_t block = 0;
    int32_t position = 0;
    for (int32_t child = op + 1; child < ops[op].end; child = ops[child].end) {
        if (ops[child].block != block)
            TRY(read_block_arguments(snapshot, op, ops[child].block, &position));
        block = ops[child].block;
    }
    return IRDB_OK;
}

void snapshot_free(Snapshot *snapshot) {
    buffer_free(&snapshot->op_buffer);
    buffer_free(&snapshot->value_buffer);
    buffer_free(&snapshot->operand_buffer);
    idmap_free(&snapshot->value_indexes);
    idmap_free(&snapshot->effects_by_name);
}

bool snapshot_is_terminator(const Snapshot *snapshot, int32_t op) {
    const SnapOp *found = &snapshot->ops[op];
    return has_trait(found->name, TRAIT_TERMINATOR) ||
           (may_have_trait(found->name, TRAIT_TERMINATOR) &&
            (found->end == snapshot->op_count || snapshot->ops[found->end].block != found->block));
}

bool snapshot_is_dead(const Snapshot *snapshot, int32_t op) {
    const SnapOp *found = &snapshot->ops[op];
    if ((found->effects & EFFECT_LASTS) || snapshot_is_terminator(snapshot, op))
        return false;
    for (int32_t i = 0; i < found->result_count; i++)
        if (snapshot->values[found->first_result + i].use_count)
            return false;
    return true;
}
