#include "ir/verify/new_ops.h"

#include "catalog/checks/check.h"
#include "db/rows.h"
#include "db/scan.h"
#include "ir/store/intern.h"
#include "ir/verify/dominance.h"
#include "ir/verify/harmless.h"
#include "sql/ir/verify/new_ops.sql.h"
#include "sql/ir/verify/screen.sql.h"

enum { OPS_IN_RANGE = 4096 };

typedef struct Definition {
    Value value; /* only its type is set */
    Point point; /* in no block if the value does not exist */
} Definition;

typedef struct Operand {
    int64_t index;
    Definition *definition;
} Operand;

typedef struct NewOp {
    OpName *name; /* NULL if the id is not in use */
    int64_t attributes;
    Point point;
    bool is_suspect;
    size_t first_result, result_count, first_operand, operand_count;
} NewOp;

typedef struct Range {
    Checker checker;
    Ir *ir;
    int64_t first;
    Buffer ops;      /* of NewOp, by id from `first` */
    Buffer results;  /* of Value * */
    Buffer operands; /* of Operand */
    IdMap definitions;
    Arena arena;
    Buffer others; /* of int64_t: the values that are used, and defined elsewhere */
    Buffer slots;  /* of Value *: the operands of the op being checked */
    Buffer suspect_ops, suspect_uses;
} Range;

/* ---- Reading ---- */

/* It stays in the range even if an index is damaged. */
static NewOp *op_at(const Range *range, int64_t id) {
    uint64_t offset = (uint64_t)id - (uint64_t)range->first;
    return BUFFER_ITEMS(&range->ops, NewOp) + offset % BUFFER_COUNT(&range->ops, NewOp);
}

static int take_op(void *context, sqlite3_value **row) {
    const Range *range = context;
    NewOp *op = op_at(range, sqlite3_value_int64(row[0]));
    const char *name = (const char *)sqlite3_value_text(row[1]);
    op->attributes = sqlite3_value_int64(row[2]);
    op->point = (Point){sqlite3_value_int64(row[3]), sqlite3_value_int64(row[4])};
    if (!name)
        return IRDB_NOMEM;
    return op_name_intern(range->ir->context, name, (size_t)sqlite3_value_bytes(row[1]), &op->name);
}

static int note_blocks(void *range, sqlite3_value **row) {
    op_at(range, sqlite3_value_int64(row[0]))->is_suspect = true;
    return IRDB_OK;
}

static int add_definition(Range *range, int64_t value, Definition **definition) {
    *definition = ARENA_NEW(&range->arena, Definition);
    return *definition ? idmap_put(&range->definitions, value, *definition) : IRDB_NOMEM;
}

static int define(const Range *range, Definition *definition, int64_t type, Point point) {
    definition->point = point;
    return type ? ir_type(range->ir, type, &definition->value.type) : IRDB_OK;
}

static int take_result(void *context, sqlite3_value **row) {
    Range *range = context;
    NewOp *op = op_at(range, sqlite3_value_int64(row[0]));
    Definition *definition;
    if (!op->result_count++)
        op->first_result = BUFFER_COUNT(&range->results, Value *);
    TRY(add_definition(range, sqlite3_value_int64(row[1]), &definition));
    BUFFER_PUSH(&range->results, Value *, &definition->value);
    TRY(buffer_status(&range->results));
    return define(range, definition, sqlite3_value_int64(row[2]), op->point);
}

static int take_operand(void *context, sqlite3_value **row) {
    Range *range = context;
    NewOp *op = op_at(range, sqlite3_value_int64(row[0]));
    int64_t value = sqlite3_value_int64(row[2]);
    Definition *definition = idmap_get(&range->definitions, value);
    if (!op->operand_count++)
        op->first_operand = BUFFER_COUNT(&range->operands, Operand);
    if (!definition) {
        TRY(add_definition(range, value, &definition));
        BUFFER_PUSH(&range->others, int64_t, value);
    }
    BUFFER_PUSH(&range->operands, Operand, sqlite3_value_int64(row[1]), definition);
    return buffer_status(&range->operands);
}

static int take_other_value(void *context, sqlite3_value **row) {
    const Range *range = context;
    bool is_argument = sqlite3_value_type(row[3]) == SQLITE_NULL;
    Point point = {sqlite3_value_int64(row[2]),
                   is_argument ? BLOCK_ENTRY : sqlite3_value_int64(row[3])};
    return define(range, idmap_get(&range->definitions, sqlite3_value_int64(row[0])),
                  sqlite3_value_int64(row[1]), point);
}

static int read_range(Range *range, int64_t first, int64_t last) {
    Db *db = &range->ir->db;
    range->first = first;
    TRY(buffer_reset(&range->ops, (size_t)(last - first + 1) * sizeof(NewOp), 0));
    buffer_truncate(&range->results, 0);
    buffer_truncate(&range->operands, 0);
    buffer_truncate(&range->others, 0);
    idmap_clear(&range->definitions);
    arena_reset(&range->arena);
    TRY(db_scan(db, &SQL_OPS, ARGS(first, last), take_op, range));
    TRY(db_scan(db, &SQL_WITH_BLOCKS, ARGS(first, last), note_blocks, range));
    TRY(db_scan(db, &SQL_RESULTS, ARGS(first, last), take_result, range));
    TRY(db_scan(db, &SQL_OPERANDS, ARGS(first, last), take_operand, range));
    buffer_sort_ids(&range->others);
    return db_scan(db, &SQL_OTHER_VALUES, ARGS(INTEGER_ROWS(&range->others, 1)), take_other_value,
                   range);
}

/* ---- Trying ---- */

static int try_operands(Range *range, int64_t id, const NewOp *op) {
    for (size_t i = 0; i < op->operand_count; i++) {
        const Operand *operand = BUFFER_ITEMS(&range->operands, Operand) + op->first_operand + i;
        Point definition = operand->definition->point;
        Reach reach = REACH_VISIBLE;
        if (!definition.block || definition.block != op->point.block ||
            definition.pre >= op->point.pre)
            TRY(dominance_reach(range->ir, definition, op->point, &reach));
        if (reach != REACH_VISIBLE)
            buffer_append(&range->suspect_uses, (int64_t[]){id, operand->index},
                          2 * sizeof(int64_t));
    }
    return IRDB_OK;
}

static int note_fault(void *op, const Op *outline, OpRule rule, const char *message) {
    (void)outline, (void)rule, (void)message;
    ((NewOp *)op)->is_suspect = true;
    return IRDB_OK;
}

static int find_no_symbol(Checker *checker, const Op *op, const char *attribute,
                          const Attribute *reference, Symbol *symbol) {
    (void)checker, (void)op, (void)attribute, (void)reference;
    symbol->is_missing = true;
    return IRDB_OK;
}

/* `around` is any block. */
static int try_checks(Range *range, NewOp *op, Block *around) {
    op->is_suspect |= op->attributes < 0 || !fits_any_parent(op->name);
    if (op->is_suspect)
        return IRDB_OK;
    buffer_truncate(&range->slots, 0);
    for (size_t i = 0; i < op->operand_count; i++)
        BUFFER_PUSH(
            &range->slots, Value *,
            &BUFFER_ITEMS(&range->operands, Operand)[op->first_operand + i].definition->value);
    TRY(buffer_status(&range->slots));
    Op outline = {.name = op->name,
                  .block = around,
                  .operands = BUFFER_ITEMS(&range->slots, Value *),
                  .operand_count = (int)op->operand_count,
                  .results = op->result_count
                                 ? BUFFER_ITEMS(&range->results, Value *) + op->first_result
                                 : NULL,
                  .result_count = (int)op->result_count};
    TRY(ir_attribute_set(range->ir, op->attributes, &outline.attributes));
    return check_op(&range->checker, &outline, note_fault, op);
}

static int try_range(Range *range, Block *around) {
    for (size_t i = 0; i < BUFFER_COUNT(&range->ops, NewOp); i++) {
        NewOp *op = BUFFER_ITEMS(&range->ops, NewOp) + i;
        if (!op->name)
            continue;
        TRY(try_operands(range, range->first + (int64_t)i, op));
        TRY(try_checks(range, op, around));
        if (op->is_suspect)
            BUFFER_PUSH(&range->suspect_ops, int64_t, range->first + (int64_t)i);
    }
    return IRDB_OK;
}

/* Nothing is written until the end, as that would empty the cache of dominance. */
static int try_ranges(Range *range, int64_t first, int64_t last) {
    static const char MODULE[] = "builtin.module";
    Db *db = &range->ir->db;
    Op parent = {0};
    Block around = {.region = &(Region){.op = &parent}};
    TRY(op_name_intern(range->ir->context, MODULE, strlen(MODULE), &parent.name));
    for (; first <= last; first += OPS_IN_RANGE) {
        TRY(read_range(range, first,
                       last - first < OPS_IN_RANGE ? last : first + OPS_IN_RANGE - 1));
        TRY(try_range(range, &around));
    }
    const Rows no_places = {.width = 1};
    return db_run(db, &SQL_NOMINATE,
                  ARGS(INTEGER_ROWS(&range->suspect_uses, 2), &no_places,
                       INTEGER_ROWS(&range->suspect_ops, 1)));
}

int nominate_new_ops(Ir *ir, int64_t first, int64_t last) {
    Range range = {.checker = {.context = ir->context, .resolve = find_no_symbol}, .ir = ir};
    int status = try_ranges(&range, first, last);
    Buffer *buffers[] = {&range.ops,   &range.results,     &range.operands,    &range.others,
                         &range.slots, &range.suspect_ops, &range.suspect_uses};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        buffer_free(buffers[i]);
    idmap_free(&range.definitions);
    arena_free(&range.arena);
    checker_free(&range.checker);
    return status;
}
