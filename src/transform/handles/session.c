#include "transform/handles/session.h"

#include "base/suggest.h"
#include "ir/store/export.h"
#include "sql/transform/handles/session.sql.h"
#include "transform/handles/handle.h"

/* Runs the SQL text in the rows of a query, once the query has ended. */
static int run_spelt(Db *db, const Sql *sql, Args args, Buffer *names) {
    Buffer statements = {0};
    Query query = db_query(db, sql, args);
    while (query_next(&query)) {
        buffer_printf(&statements, "%s;\n", query_text(&query, 0));
        if (names)
            buffer_printf(names, " %s", query_text(&query, 1));
    }
    int status = query_end(&query);
    if (status == IRDB_OK)
        status = statements.failed ? IRDB_NOMEM : db_script(db, buffer_text(&statements));
    buffer_free(&statements);
    return status;
}

int handles_expose(Transformer *transformer, const char *sql) {
    Db *db = &transformer->ir->db;
    TRY(handles_register_functions(transformer));
    /* Those that were there are made again, as the user's own views may depend on them. */
    Buffer mentions = {0};
    buffer_puts(&mentions, sql);
    int status = run_spelt(db, &SQL_EXPOSED_HANDLES, NO_ARGS, &mentions);
    if (status == IRDB_OK)
        status = buffer_status(&mentions);
    if (status == IRDB_OK &&
        (strstr(buffer_text(&mentions), "h_") || strstr(buffer_text(&mentions), "H_")))
        status = run_spelt(db, &SQL_HANDLES_TO_EXPOSE, ARGS(buffer_text(&mentions)), NULL);
    buffer_free(&mentions);
    return status;
}

static int print_item(Ir *ir, const char *text, int64_t op, TextOutput *out) {
    Place place = NOWHERE;
    Buffer description = {0};
    int status = op ? ir_describe(ir, op, &description) : IRDB_OK;
    output_printf(out, STYLE_PLAIN, "  %s%s", text, buffer_text(&description));
    buffer_free(&description);
    TRY(status);
    if (op)
        TRY(ir_op_place(ir, op, &place));
    if (place.file)
        output_printf(out, STYLE_PLAIN, "  at %s:%d:%d", place.file, place.line, place.column);
    return output_line(out);
}

static int fail_on_unknown_handle(Db *db, const char *name) {
    Arena arena = {0};
    Suggestion suggestion = {.word = name};
    Query query = db_query(db, &SQL_HANDLE_NAMES, NO_ARGS);
    while (query_next(&query)) {
        const char *candidate = arena_string(&arena, query_text(&query, 0));
        if (candidate)
            suggestion_consider(&suggestion, candidate);
        else
            query.status = IRDB_NOMEM;
    }
    int status = query_end(&query);
    if (status == IRDB_OK && suggestion.best)
        status = FAIL(db->diagnostics, NOWHERE,
                      "the session has no handle %%%s; did you mean %%%s?", name, suggestion.best);
    else if (status == IRDB_OK)
        status = FAIL(db->diagnostics, NOWHERE, "the session has no handle %%%s", name);
    arena_free(&arena);
    return status;
}

int handles_print(Ir *ir, const char *name, TextOutput *out) {
    Db *db = &ir->db;
    name = name && *name == '%' ? name + 1 : name;
    bool exists = false;
    bool is_valid = false;
    Query query = db_query(db, &SQL_DESCRIBE_HANDLES, ARGS(name));
    while (query_next(&query)) {
        exists = true;
        is_valid = query_int(&query, 1);
        output_text(out, STYLE_PLAIN, query_text(&query, 0));
        query.status = output_line(out);
    }
    TRY(query_end(&query));
    if (name && !exists)
        return fail_on_unknown_handle(db, name);
    if (!name || !is_valid)
        return IRDB_OK;
    query = db_query(db, &SQL_DESCRIBE_ITEMS, ARGS(name));
    while (query_next(&query))
        query.status = print_item(ir, query_text(&query, 0), query_integer(&query, 1), out);
    return query_end(&query);
}
