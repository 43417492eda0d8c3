#include "transform/handles/handle.h"

#include "db/rows.h"
#include "ir/store/intern.h"
#include "rewrite/loops/functions.h"
#include "sql/transform/handles/handle.sql.h"
#include "transform/interpreter/run.h"

enum { ROWS_AT_ONCE = 4096, LONGEST_SUCCESSION = 1 << 20 };

static const char NAMED_OP_TYPE[] = "!transform.op<";
static const char INTEGER_PARAM_TYPE[] = "!transform.param<";

/* ---- Tables ---- */

static int create_table(Transformer *transformer, unsigned shape) {
    static const Sql *const TEMPLATES[SHAPE_COUNT] = {
        [0] = &SQL_CREATE_HANDLE,
        [SHAPE_PARAM] = &SQL_CREATE_PARAM,
        [SHAPE_SLOTS] = &SQL_CREATE_SLOTS,
        [SHAPE_PARAM | SHAPE_SLOTS] = &SQL_CREATE_PARAM_SLOTS,
    };
    Db *db = &transformer->ir->db;
    Buffer *tables = &transformer->tables[shape];
    HandleTable *table = ARENA_NEW(&transformer->arena, HandleTable);
    if (!table || !buffer_try_reserve(tables, sizeof(HandleTable *)))
        return IRDB_NOMEM;
    table->name = arena_printf(&transformer->arena, "temp.\"%%%u.%zu\"", shape,
                               BUFFER_COUNT(tables, HandleTable *));
    if (!table->name)
        return IRDB_NOMEM;
    const Sql *create = NULL;
    TRY(db_instantiate(db, TEMPLATES[shape], (const char *[]){"handle", table->name, NULL},
                       &create));
    TRY(db_script(db, create->text));
    BUFFER_PUSH(tables, HandleTable *, table);
    return IRDB_OK;
}

int table_take(Run *run, unsigned shape, HandleTable **table) {
    Buffer *tables = &run->transformer->tables[shape];
    if (run->tables_taken[shape] == BUFFER_COUNT(tables, HandleTable *))
        TRY(create_table(run->transformer, shape));
    *table = BUFFER_ITEMS(tables, HandleTable *)[run->tables_taken[shape]++];
    return IRDB_OK;
}

void tables_free(Transformer *transformer) {
    for (int shape = 0; shape < SHAPE_COUNT; shape++) {
        Buffer *tables = &transformer->tables[shape];
        for (size_t i = 0; i < BUFFER_COUNT(tables, HandleTable *); i++)
            idmap_free(&BUFFER_ITEMS(tables, HandleTable *)[i]->statements);
        buffer_free(tables);
    }
}

int table_sql(Run *run, HandleTable *table, const Sql *template, const Sql **sql) {
    int64_t key = address_key(template);
    *sql = idmap_get(&table->statements, key);
    if (*sql)
        return IRDB_OK;
    TRY(db_instantiate(run->db, template, (const char *[]){"handle", table->name, NULL}, sql));
    return idmap_put(&table->statements, key, (void *)*sql);
}

int table_run(Run *run, HandleTable *table, const Sql *template, Args args) {
    const Sql *sql = NULL;
    TRY(table_sql(run, table, template, &sql));
    return db_run(run->db, sql, args);
}

Query table_query(Run *run, HandleTable *table, const Sql *template, Args args) {
    const Sql *sql = NULL;
    int status = table_sql(run, table, template, &sql);
    return status == IRDB_OK ? db_query(run->db, sql, args)
                             : (Query){.db = run->db, .status = status};
}

/* _attribute_value(text): what `attrs.value` shows for that attribute. */
static void attribute_value(sqlite3_context *call, int count, sqlite3_value **arguments) {
    Ir *ir = sqlite3_user_data(call);
    if (count != 1 || sqlite3_value_type(arguments[0]) == SQLITE_NULL)
        return;
    const char *text = (const char *)sqlite3_value_text(arguments[0]);
    Attribute *attribute = NULL;
    int status =
        text ? attribute_from_text(ir->context, text, strlen(text), &attribute) : IRDB_NOMEM;
    if (!db_function_ok(&ir->db, call, status))
        return;
    Arg value = attribute_as_arg(attribute);
    if (value.kind == ARG_INTEGER)
        sqlite3_result_int64(call, value.as.integer);
    else if (value.kind == ARG_REAL)
        sqlite3_result_double(call, value.as.real);
    else if (value.kind == ARG_TEXT)
        sqlite3_result_text64(call, value.as.text, value.length, SQLITE_STATIC, SQLITE_UTF8);
}

/* _refuse(message): fails the statement. */
static void refuse(sqlite3_context *call, int count, sqlite3_value **arguments) {
    const char *message = count == 1 ? (const char *)sqlite3_value_text(arguments[0]) : NULL;
    sqlite3_result_error(call, message ? message : "refused", -1);
}

int handles_register_functions(Transformer *transformer) {
    Ir *ir = transformer->ir;
    if (transformer->has_functions)
        return IRDB_OK;
    int flags = SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_INNOCUOUS;
    int code = sqlite3_create_function(ir->db.connection, "_attribute_value", 1, flags, ir,
                                       attribute_value, NULL, NULL);
    if (code == SQLITE_OK)
        code = sqlite3_create_function(ir->db.connection, "_refuse", 1, flags, NULL, refuse, NULL,
                                       NULL);
    TRY(code == SQLITE_OK ? register_loop_functions(ir) : db_fail(&ir->db, code, NOWHERE));
    transformer->has_functions = true;
    return IRDB_OK;
}

int handles_prepare(Transformer *transformer) {
    TRY(handles_register_functions(transformer));
    return db_script(&transformer->ir->db, SQL_PREPARE_HANDLES.text);
}

/* ---- Contents ---- */

static int follow_successions(Run *run, Handle *handle) {
    for (int link = 0; link < LONGEST_SUCCESSION; link++) {
        TRY(table_run(run, handle->table, &SQL_FOLLOW_SUCCESSIONS,
                      ARGS(handle->kind == HANDLE_VALUE)));
        if (!db_changes(run->db))
            break;
        handle->is_unsaved = true;
    }
    return IRDB_OK;
}

int handle_refresh(Run *run, Handle *handle) {
    if (handle->saved_list)
        TRY(table_run(run, handle->table, &SQL_LOAD_SAVED_ITEMS, ARGS(handle->saved_list)));
    handle->saved_list = 0;
    if (handle->epoch == run->epoch || handle->kind == HANDLE_PARAM)
        return IRDB_OK;
    TRY(follow_successions(run, handle));
    const char *type = handle->type->text;
    if (handle->kind == HANDLE_VALUE)
        TRY(table_run(run, handle->table, &SQL_DROP_ERASED_VALUES, NO_ARGS));
    else
        TRY(table_run(run, handle->table, &SQL_DROP_ERASED_OPS,
                      ARGS(starts_with(type, NAMED_OP_TYPE) ? type : NULL)));
    handle->is_unsaved |= db_changes(run->db) > 0;
    handle->epoch = run->epoch;
    return IRDB_OK;
}

/* Adds each replacement to the `members` of the handles that have them, which must stay a superset
 * of what the handle holds. */
static int add_successor(Run *run, HandleKind kind, int64_t old_id, int64_t new_id) {
    for (size_t i = 0; i < BUFFER_COUNT(&run->live, Handle *); i++) {
        Handle *handle = BUFFER_ITEMS(&run->live, Handle *)[i];
        if (handle->kind == kind && idmap_get_id(&handle->members, old_id))
            TRY(idmap_put_id(&handle->members, new_id, 1));
    }
    return IRDB_OK;
}

int handles_note_erasures(Run *run) {
    run->epoch++;
    TRY(db_run(run->db, &SQL_NOTE_SUCCESSIONS, NO_ARGS));
    if (!run->has_members || !db_changes(run->db))
        return IRDB_OK;
    Query query = db_query(run->db, &SQL_LATEST_SUCCESSIONS, NO_ARGS);
    while (query_next(&query))
        query.status = add_successor(run, query_int(&query, 0) ? HANDLE_VALUE : HANDLE_OP,
                                     query_integer(&query, 1), query_integer(&query, 2));
    return query_end(&query);
}

int handle_reset(Run *run, Handle *handle) {
    handle->epoch = run->epoch;
    handle->invalidation.cause = STILL_VALID;
    handle->saved_list = 0;
    handle->is_unsaved = true;
    idmap_free(&handle->members);
    return table_run(run, handle->table, &SQL_CLEAR_HANDLE, NO_ARGS);
}

Arg item_as_arg(const Handle *handle, Item item) {
    return handle->kind == HANDLE_PARAM ? arg_bytes(item.attribute->text, item.attribute->length)
                                        : arg_integer(item.id);
}

int item_from_column(Run *run, const Handle *handle, Query *query, int column, Item *item) {
    if (handle->kind != HANDLE_PARAM) {
        item->id = query_integer(query, column);
        return IRDB_OK;
    }
    const char *text = query_text(query, column);
    TRY(query->status);
    return attribute_from_text(run->ir->context, text, strlen(text), &item->attribute);
}

int handle_append(Run *run, Handle *handle, const Item *items, size_t count) {
    if (count == 1)
        return table_run(run, handle->table, &SQL_APPEND_ITEM, ARGS(item_as_arg(handle, *items)));
    Rows rows = {.width = 1};
    int status = IRDB_OK;
    for (size_t i = 0; i < count && status == IRDB_OK; i++) {
        rows_add(&rows, ARGS(item_as_arg(handle, items[i])));
        if (i + 1 == count || rows_count(&rows) == ROWS_AT_ONCE) {
            status = table_run(run, handle->table, &SQL_APPEND_ITEMS, ARGS(&rows));
            buffer_truncate(&rows.cells, 0);
        }
    }
    buffer_free(&rows.cells);
    return status;
}

int handle_write(Run *run, Handle *handle, const Item *items, size_t count) {
    TRY(handle_reset(run, handle));
    return handle_append(run, handle, items, count);
}

int handle_read(Run *run, Handle *handle, Buffer *items) {
    TRY(handle_refresh(run, handle));
    Query query = table_query(run, handle->table, &SQL_READ_ITEMS, NO_ARGS);
    while (query_next(&query)) {
        Item item = {0};
        query.status = item_from_column(run, handle, &query, 0, &item);
        buffer_append(items, &item, sizeof item);
    }
    TRY(query_end(&query));
    return buffer_status(items);
}

int handle_copy(Run *run, Handle *to, Handle *from) {
    Buffer items = {0};
    int status = handle_read(run, from, &items);
    if (status == IRDB_OK)
        status = handle_write(run, to, BUFFER_ITEMS(&items, Item), BUFFER_COUNT(&items, Item));
    buffer_free(&items);
    return status;
}

int handle_size(Run *run, Handle *handle, int64_t *size) {
    const Sql *sql = NULL;
    TRY(handle_refresh(run, handle));
    TRY(table_sql(run, handle->table, &SQL_COUNT_ITEMS, &sql));
    return db_integer(run->db, sql, NO_ARGS, size);
}

/* ---- Types ---- */

HandleKind handle_kind_of(const Type *type) {
    static const struct {
        const char *prefix;
        HandleKind kind;
    } KINDS[] = {
        {"!transform.any_value", HANDLE_VALUE},
        {"!transform.any_param", HANDLE_PARAM},
        {INTEGER_PARAM_TYPE, HANDLE_PARAM},
        {"!transform.type", HANDLE_PARAM},
        {"!transform.affine_map", HANDLE_PARAM},
        {"!transform.test_dialect_param", HANDLE_PARAM},
        {"!transform.", HANDLE_OP},
        {"!pdl.operation", HANDLE_OP},
    };
    for (size_t i = 0; i < COUNT_OF(KINDS); i++)
        if (starts_with(type->text, KINDS[i].prefix))
            return KINDS[i].kind;
    return HANDLE_ANY;
}

static int check_op_names(Run *run, Handle *handle) {
    const char *wanted = handle->type->text + strlen(NAMED_OP_TYPE) + 1;
    Query query = table_query(run, handle->table, &SQL_FIRST_MISNAMED_OP, ARGS(handle->type->text));
    if (query_next(&query)) {
        diagnose(run->diagnostics, IRDB_FAILURE, handle->place,
                 "incompatible payload operation name expected %.*s vs %s",
                 (int)strcspn(wanted, "\""), wanted, query_text(&query, 1));
        query.status = fail_at_payload(run, query_integer(&query, 0), "payload operation");
    }
    return query_end(&query);
}

static int check_param(Run *run, const Handle *handle, const Attribute *param) {
    const char *type = handle->type->text;
    if (!strcmp(type, "!transform.type") && param->kind != ATTRIBUTE_TYPE)
        return FAIL(run->diagnostics, handle->place, "expected type attribute, got %s",
                    param->text);
    if (!strcmp(type, "!transform.affine_map") && param->kind != ATTRIBUTE_AFFINE_MAP)
        return FAIL(run->diagnostics, handle->place, "expected affine map attribute, got %s",
                    param->text);
    if (!starts_with(type, INTEGER_PARAM_TYPE))
        return IRDB_OK;
    if (param->kind != ATTRIBUTE_INTEGER)
        return FAIL(run->diagnostics, handle->place,
                    "expected parameter to be an integer attribute, got %s", param->text);
    const char *wanted = type + strlen(INTEGER_PARAM_TYPE);
    if (starts_with(wanted, param->type->text) && wanted[param->type->length] == '>')
        return IRDB_OK;
    return FAIL(run->diagnostics, handle->place,
                "expected the type of the parameter attribute ('%s') to match the parameter type "
                "('%.*s')",
                param->type->text, (int)strcspn(wanted, ">"), wanted);
}

int handle_check_type(Run *run, Handle *handle) {
    if (starts_with(handle->type->text, NAMED_OP_TYPE))
        return check_op_names(run, handle);
    if (handle->kind != HANDLE_PARAM)
        return IRDB_OK;
    Buffer items = {0};
    int status = handle_read(run, handle, &items);
    for (size_t i = 0; status == IRDB_OK && i < BUFFER_COUNT(&items, Item); i++)
        status = check_param(run, handle, BUFFER_ITEMS(&items, Item)[i].attribute);
    buffer_free(&items);
    return status;
}

int handle_check_rows(Run *run, Handle *handle, Place place) {
    Query query =
        table_query(run, handle->table, &SQL_FIRST_UNREAL_ITEM, ARGS(HANDLE_KINDS[handle->kind]));
    if (query_next(&query))
        query.status = FAIL(
            run->diagnostics, place, "the result holds %s, which is not %s", query_text(&query, 0),
            (const char *[]){"the id of an op", "the id of a value", "an attribute"}[handle->kind]);
    TRY(query_end(&query));
    return handle->kind == HANDLE_PARAM ? handle_copy(run, handle, handle) : IRDB_OK;
}
