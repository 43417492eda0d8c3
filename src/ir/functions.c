/* How SQL functions are called, and those that only read. */
#include "ir/functions.h"

#include "ir/edit/state.h"
#include "ir/store/export.h"
#include "ir/store/intern.h"
#include "ir/verify/dominance.h"
#include "model/literal.h"
#include "sql/ir/functions.sql.h"

typedef struct Registration {
    Ir *ir;
    const SqlFunction *function;
} Registration;

static int run_function(Call *call) {
    Ir *ir = call->ir;
    unsigned flags = call->function->flags;
    if ((flags & FUNCTION_EDITS) && (ir->db.access < ACCESS_EDIT || !ir->edits->is_in_step))
        return FAIL(ir->diagnostics, NOWHERE,
                    "%s() changes the IR, and this SQL may only read; `irdb sql` needs --write",
                    call->function->name);
    for (int i = 0; (flags & FUNCTION_NULL_IF_NULL) && i < call->count; i++) {
        if (sqlite3_value_type(call->arguments[i]) == SQLITE_NULL)
            return IRDB_OK;
    }
    /* SQLite keeps one context for each call in a statement's text, so it identifies the site. */
    void *outer_site = ir->edits->site;
    ir->edits->site = call->result;
    int status = flags & FUNCTION_EDITS ? self_edits_note_call(ir) : IRDB_OK;
    if (status == IRDB_OK)
        status = call->function->run(call);
    ir->edits->site = outer_site;
    return status;
}

static void dispatch(sqlite3_context *result, int count, sqlite3_value **arguments) {
    const Registration *registration = sqlite3_user_data(result);
    Call call = {registration->ir, registration->function, result, count, arguments, {0}, {0}};
    db_function_ok(&call.ir->db, result, run_function(&call));
    buffer_free(&call.text);
    buffer_free(&call.ids);
}

int register_functions(Ir *ir, const SqlFunction *functions, size_t count) {
    Registration *registrations = ARENA_ARRAY(&ir->db.arena, Registration, count);
    if (!registrations)
        return IRDB_NOMEM;
    for (size_t i = 0; i < count; i++) {
        registrations[i] = (Registration){ir, &functions[i]};
        int code = sqlite3_create_function(ir->db.connection, functions[i].name, functions[i].arity,
                                           SQLITE_UTF8, &registrations[i], dispatch, NULL, NULL);
        if (code != SQLITE_OK)
            return db_fail(&ir->db, code, NOWHERE);
    }
    return IRDB_OK;
}

static int fail_on_argument(Call *call, int index, const char *expected) {
    const char *seen =
        index < call->count ? (const char *)sqlite3_value_text(call->arguments[index]) : "nothing";
    return FAIL(call->ir->diagnostics, NOWHERE, "%s() expected %s as argument %d, saw %.80s",
                call->function->name, expected, index + 1, seen ? seen : "NULL");
}

static int argument_type(const Call *call, int index) {
    return index < call->count ? sqlite3_value_type(call->arguments[index]) : SQLITE_NULL;
}

int call_integer(Call *call, int index, int64_t *integer) {
    if (argument_type(call, index) != SQLITE_INTEGER)
        return fail_on_argument(call, index, "an integer");
    *integer = sqlite3_value_int64(call->arguments[index]);
    return IRDB_OK;
}

int call_text(Call *call, int index, const char **text) {
    if (argument_type(call, index) == SQLITE_NULL)
        return fail_on_argument(call, index, "text");
    *text = (const char *)sqlite3_value_text(call->arguments[index]);
    return *text ? IRDB_OK : IRDB_NOMEM;
}

/* Gives IRDB_ERROR, with SQLite's words or none, for anything but integers in JSON. Asking
 * json_valid() first would not do: it answers "no" when it runs out of memory. */
static int read_ids(Call *call, const char *array) {
    Query query = db_query(&call->ir->db, &SQL_ARRAY_ITEMS, ARGS(array));
    while (query_next(&query)) {
        BUFFER_PUSH(&call->ids, int64_t, query_integer(&query, 0));
        if (!query_integer(&query, 1))
            query.status = IRDB_ERROR;
    }
    TRY(query_end(&query));
    return buffer_status(&call->ids);
}

int call_ids(Call *call, int index) {
    static const char EXPECTED[] = "an id or a JSON array of ids";
    if (argument_type(call, index) == SQLITE_INTEGER) {
        BUFFER_PUSH(&call->ids, int64_t, sqlite3_value_int64(call->arguments[index]));
        return buffer_status(&call->ids);
    }
    const char *array;
    if (argument_type(call, index) != SQLITE_TEXT)
        return fail_on_argument(call, index, EXPECTED);
    TRY(call_text(call, index, &array));
    Capture said = {0};
    capture_begin(call->ir->diagnostics, &said);
    int status = capture_end(call->ir->diagnostics, &said, read_ids(call, array));
    capture_close(call->ir->diagnostics, &said, status != IRDB_ERROR);
    return status == IRDB_ERROR ? fail_on_argument(call, index, EXPECTED) : status;
}

int call_return_text(Call *call) {
    TRY(buffer_status(&call->text));
    sqlite3_result_text64(call->result, buffer_text(&call->text), call->text.length,
                          SQLITE_TRANSIENT, SQLITE_UTF8);
    return IRDB_OK;
}

static int look_up(Call *call, const Sql *sql) {
    int64_t op, index, value;
    TRY(call_integer(call, 0, &op));
    TRY(call_integer(call, 1, &index));
    TRY(db_integer(&call->ir->db, sql, ARGS(op, index), &value));
    if (value)
        sqlite3_result_int64(call->result, value);
    return IRDB_OK;
}

/* ir_result(op, idx), ir_operand(op, idx): the value, or NULL if the op has too few. */
static int result_of(Call *call) {
    return look_up(call, &SQL_RESULT);
}

static int operand_of(Call *call) {
    return look_up(call, &SQL_OPERAND);
}

/* ir_print(op): the op and all that is in it, with values named as in the source. */
static int print(Call *call) {
    int64_t op;
    PrintOptions options = {.no_aliases = true, .name_value = name_as_in_source};
    TRY(call_integer(call, 0, &op));
    int status = ir_export(call->ir, op, &options, buffer_write, &call->text);
    TRY(buffer_status(&call->text));
    TRY(status);
    buffer_truncate(&call->text, call->text.length - strlen("\n"));
    return call_return_text(call);
}

/* ir_describe(op): the op on one line. */
static int describe(Call *call) {
    int64_t op;
    TRY(call_integer(call, 0, &op));
    TRY(ir_describe(call->ir, op, &call->text));
    return call_return_text(call);
}

/* ir_dominates(a, b): whether op `a` dominates op `b`. */
static int dominates(Call *call) {
    int64_t a, b;
    bool answer;
    TRY(call_integer(call, 0, &a));
    TRY(call_integer(call, 1, &b));
    TRY(dominance_of_ops(call->ir, a, b, &answer));
    sqlite3_result_int(call->result, answer);
    return IRDB_OK;
}

/* _reach(definition's block, its pre or NULL, use's block, its pre): a Reach, as text. */
static int reach(Call *call) {
    static const char *const NAMES[] = {[REACH_VISIBLE] = "visible",
                                        [REACH_UNDOMINATED] = "undominated",
                                        [REACH_ISOLATED] = "isolated"};
    sqlite3_value **arguments = call->arguments;
    Point definition = {sqlite3_value_int64(arguments[0]), argument_type(call, 1) == SQLITE_NULL
                                                               ? BLOCK_ENTRY
                                                               : sqlite3_value_int64(arguments[1])};
    Point use = {sqlite3_value_int64(arguments[2]), sqlite3_value_int64(arguments[3])};
    Reach answer;
    TRY(dominance_reach(call->ir, definition, use, &answer));
    sqlite3_result_text(call->result, NAMES[answer], -1, SQLITE_STATIC);
    return IRDB_OK;
}

/* ir_quote(text): an MLIR string literal. */
static int quote(Call *call) {
    const char *text;
    TRY(call_text(call, 0, &text));
    put_string_literal(&call->text, text, (size_t)sqlite3_value_bytes(call->arguments[0]));
    return call_return_text(call);
}

/* ir_constant(value): the number that it is, or that all its elements are; or NULL. */
static int constant(Call *call) {
    int64_t value;
    TRY(call_integer(call, 0, &value));
    Query query = db_query(&call->ir->db, &SQL_CONSTANT, ARGS(value));
    if (query_next(&query))
        sqlite3_result_value(call->result, sqlite3_column_value(query.statement, 0));
    return query_end(&query);
}

/* _is_number(attribute, literal): whether it is that number of its own type, or a splat of it. */
static int is_number(Call *call) {
    int64_t id, is_numeric;
    const char *literal;
    Attribute *attribute = NULL;
    bool answer = false;
    TRY(call_integer(call, 0, &id));
    TRY(call_text(call, 1, &literal));
    TRY(db_integer(&call->ir->db, &SQL_IS_ONE_NUMBER, ARGS(id), &is_numeric));
    if (is_numeric) {
        TRY(ir_attribute(call->ir, id, &attribute));
        answer = attribute_is_literal(attribute, literal, &call->text);
    }
    sqlite3_result_int(call->result, answer);
    return buffer_status(&call->text);
}

int register_read_functions(Ir *ir) {
    static const SqlFunction FUNCTIONS[] = {
        {"ir_result", 2, FUNCTION_NULL_IF_NULL, result_of},
        {"ir_operand", 2, FUNCTION_NULL_IF_NULL, operand_of},
        {"ir_print", 1, FUNCTION_NULL_IF_NULL, print},
        {"ir_describe", 1, FUNCTION_NULL_IF_NULL, describe},
        {"ir_dominates", 2, FUNCTION_NULL_IF_NULL, dominates},
        {"ir_quote", 1, FUNCTION_NULL_IF_NULL, quote},
        {"ir_constant", 1, FUNCTION_NULL_IF_NULL, constant},
        {"_is_number", 2, FUNCTION_NULL_IF_NULL, is_number},
        {"_reach", 4, 0, reach},
    };
    return register_functions(ir, FUNCTIONS, COUNT_OF(FUNCTIONS));
}
