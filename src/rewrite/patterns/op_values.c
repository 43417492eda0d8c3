#include "rewrite/patterns/op_values.h"

#include "db/scan.h"
#include "sql/rewrite/patterns/op_values.sql.h"

static int add_id(OpValues *batch, Role role, sqlite3_value **row) {
    Run *run = BUFFER_ITEMS(&batch->runs[role], Run) + sqlite3_value_int64(row[0]);
    if (!run->count++)
        run->first = BUFFER_COUNT(&batch->ids, int64_t);
    BUFFER_PUSH(&batch->ids, int64_t, sqlite3_value_int64(row[1]));
    return buffer_status(&batch->ids);
}

static int add_result(void *batch, sqlite3_value **row) {
    return add_id(batch, RESULTS, row);
}

static int add_operand(void *batch, sqlite3_value **row) {
    return add_id(batch, OPERANDS, row);
}

static int want(OpValues *batch, int64_t id) {
    if (!id || idmap_get_id(&batch->positions, id))
        return IRDB_OK;
    rows_add(&batch->wanted, ARGS(id));
    BUFFER_PUSH(&batch->values, ValueRow, .id = id);
    return idmap_put_id(&batch->positions, id, (int64_t)BUFFER_COUNT(&batch->values, ValueRow));
}

static int want_those_of(OpValues *batch, size_t op, Role role) {
    size_t count;
    const int64_t *ids = op_values_of(batch, op, role, &count);
    for (size_t i = 0; i < count; i++)
        TRY(want(batch, ids[i]));
    return IRDB_OK;
}

static int fill_value(void *context, sqlite3_value **row) {
    OpValues *batch = context;
    ValueRow *value = BUFFER_ITEMS(&batch->values, ValueRow) + sqlite3_value_int64(row[0]);
    value->exists = true;
    value->type = sqlite3_value_int64(row[1]);
    if (sqlite3_value_type(row[2]) == SQLITE_NULL)
        return IRDB_OK;
    const char *name = (const char *)sqlite3_value_text(row[2]);
    if (!name)
        return IRDB_NOMEM;
    value->name = batch->names.length;
    value->name_length = strlen(name);
    buffer_append(&batch->names, name, value->name_length + 1);
    return buffer_status(&batch->names);
}

static int reset(OpValues *batch, size_t op_count) {
    batch->wanted.width = 1;
    buffer_truncate(&batch->wanted.cells, 0);
    buffer_truncate(&batch->ids, 0);
    buffer_truncate(&batch->values, 0);
    idmap_clear(&batch->positions);
    for (int role = 0; role < ROLE_COUNT; role++)
        TRY(buffer_reset(&batch->runs[role], op_count * sizeof(Run), 0));
    return buffer_reset(&batch->names, 1, 0);
}

int op_values_read(OpValues *batch, Db *db, const Rows *ops, const Rows *other_values) {
    TRY(buffer_status(&other_values->cells));
    TRY(reset(batch, rows_count(ops)));
    TRY(db_scan(db, &SQL_RESULTS, ARGS(ops), add_result, batch));
    TRY(db_scan(db, &SQL_OPERANDS, ARGS(ops), add_operand, batch));
    /* In this order an id is often the one after the last, which SQLite finds without a search. */
    for (size_t op = 0; op < rows_count(ops); op++) {
        TRY(want_those_of(batch, op, OPERANDS));
        TRY(want_those_of(batch, op, RESULTS));
    }
    for (size_t i = 0; i < rows_count(other_values); i++)
        TRY(want(batch, rows_at(other_values, i)->as.integer));
    TRY(buffer_status(&batch->values));
    return db_scan(db, &SQL_VALUES, ARGS(&batch->wanted), fill_value, batch);
}

const ValueRow *op_values_find(const OpValues *batch, int64_t id) {
    static const ValueRow MISSING = {0};
    int64_t position = id ? idmap_get_id(&batch->positions, id) : 0;
    return position ? BUFFER_ITEMS(&batch->values, ValueRow) + position - 1 : &MISSING;
}

void op_values_free(OpValues *batch) {
    for (int role = 0; role < ROLE_COUNT; role++)
        buffer_free(&batch->runs[role]);
    buffer_free(&batch->ids);
    buffer_free(&batch->values);
    buffer_free(&batch->names);
    buffer_free(&batch->wanted.cells);
    idmap_free(&batch->positions);
}
