#include "ir/store/small_op.h"

#include "db/scan.h"
#include "ir/store/intern.h"
#include "sql/ir/store/small_op.sql.h"

enum { ROW_OF_OP, ROW_OF_RESULT, ROW_OF_OPERAND };

static int add_value(SmallOp *small, bool is_result, sqlite3_value **row) {
    Op *op = &small->op;
    int slot = op->result_count + op->operand_count;
    bool has_name = sqlite3_value_type(row[3]) != SQLITE_NULL;
    const unsigned char *name = sqlite3_value_text(row[3]);
    size_t length = (size_t)sqlite3_value_bytes(row[3]);
    if (has_name && !name)
        return IRDB_NOMEM;
    small->is_whole =
        slot < SMALL_OP_VALUES && length < SMALL_OP_NAME && sqlite3_value_int64(row[1]);
    if (!small->is_whole)
        return IRDB_OK;
    Value *value = small->slots[slot] = &small->values[slot];
    *value = (Value){.id = sqlite3_value_int64(row[1]),
                     .op = is_result ? op : NULL,
                     .index = is_result ? slot : 0,
                     .name = name ? memcpy(small->names[slot], name, length + 1) : NULL};
    ++*(is_result ? &op->result_count : &op->operand_count);
    op->operands = small->slots + op->result_count;
    return ir_type(small->ir, sqlite3_value_int64(row[2]), &value->type);
}

static int add_row(void *context, sqlite3_value **row) {
    SmallOp *small = context;
    int sort = sqlite3_value_int(row[0]);
    if (sort != ROW_OF_OP)
        return small->is_whole ? add_value(small, sort == ROW_OF_RESULT, row) : IRDB_OK;
    const char *name = (const char *)sqlite3_value_text(row[1]);
    if (!name)
        return IRDB_NOMEM;
    small->is_whole = true;
    TRY(op_name_intern(small->ir->context, name, strlen(name), &small->op.name));
    return ir_attribute_set(small->ir, sqlite3_value_int64(row[2]), &small->op.attributes);
}

int small_op_load(Ir *ir, int64_t id, SmallOp *small) {
    small->op = (Op){.id = id, .results = small->slots, .operands = small->slots};
    small->ir = ir;
    small->is_whole = false;
    return db_scan(&ir->db, &SQL_SMALL_OP, ARGS(id), add_row, small);
}
