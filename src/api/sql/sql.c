/* Running the SQL that a user wrote. */
#include "api/sql/sql.h"

#include "db/parameters.h"
#include "db/results.h"
#include "history/command.h"
#include "ir/edit/edit.h"
#include "transform/handles/session.h"
#include "transform/opfile/sql_text.h"
#include "transform/replay/replay.h"

#include <stdlib.h>

/* The statement being run. */
typedef struct Running {
    const Request *request;
    const Source *source;
    Access access;
    const char *text; /* where it begins in the source */
    sqlite3_stmt *statement;
    Buffer *expanded; /* gets each statement with its parameters spelt out; may be NULL */
} Running;

/* The header follows the first step, so a statement that fails at once prints nothing. */
static int deliver_rows(const Running *running, Place place, int count, const char **names,
                        irdb_value *values) {
    const Request *request = running->request;
    Db *db = &request->db->ir.db;
    bool has_row = false;
    TRY(db_step_located(db, running->access, place, running->statement, &has_row));
    for (int i = 0; i < count; i++)
        if (!(names[i] = sqlite3_column_name(running->statement, i)))
            return IRDB_NOMEM;
    if (count)
        TRY(request->row(request->context, count, names, NULL));
    int64_t row_count = 0;
    for (; has_row; row_count++) {
        TRY(read_values(running->statement, count, values));
        TRY(request->row(request->context, count, names, values));
        TRY(db_step_located(db, running->access, place, running->statement, &has_row));
    }
    if (running->access == ACCESS_EDIT)
        TRY(sql_check_limit(&request->db->ir, running->statement, row_count, place));
    return count && request->end ? request->end(request->context) : IRDB_OK;
}

static int execute(const Running *running, Place place) {
    const Request *request = running->request;
    TRY(parameters_bind(&request->db->ir.db, running->statement, request->parameters,
                        running->source, running->text));
    if (running->expanded) {
        char *text = sqlite3_expanded_sql(running->statement);
        running->expanded->failed |= !text;
        buffer_printf(running->expanded, "%s%s", running->expanded->length ? "\n" : "",
                      text ? text : "");
        sqlite3_free(text);
        TRY(buffer_status(running->expanded));
    }
    int count = sqlite3_column_count(running->statement);
    const char **names = calloc((size_t)count + 1, sizeof *names);
    irdb_value *values = calloc((size_t)count + 1, sizeof *values);
    int status = names && values ? deliver_rows(running, place, count, names, values) : IRDB_NOMEM;
    free(names);
    free(values);
    return status;
}

/* Prepares the statement at running->text, which is at `place`, and sets *end past it. */
static int prepare(Running *running, Place place, const char **end) {
    irdb *db = running->request->db;
    Capture errors = {0};
    capture_begin(&db->diagnostics, &errors);
    *end = running->text;
    int status =
        db_prepare(&db->ir.db, running->access, place, running->text, end, &running->statement);
    status = capture_end(&db->diagnostics, &errors, status);
    bool is_explained = status == IRDB_ERROR;
    if (is_explained)
        status = sql_explain(db, running->access, running->source, running->text, &errors);
    capture_close(&db->diagnostics, &errors, !is_explained);
    return status;
}

static int run_statements(const Request *request, const Source *source, Access access,
                          Buffer *expanded) {
    const char *end = source->text;
    Place place = {source->name, 1, 1};
    TRY(handles_expose(&request->db->transformer, source->text));
    while (*end) {
        TRY(db_check_interrupt(&request->db->ir.db));
        Running running = {request, source, access, db_skip_to_statement(end), NULL, expanded};
        place = place_within(place, end, running.text);
        int status = prepare(&running, place, &end);
        if (status == IRDB_OK && running.statement)
            status = execute(&running, place);
        sqlite3_finalize(running.statement);
        TRY(status);
        if (access == ACCESS_EDIT)
            TRY(ir_flush(&request->db->ir));
        place = place_within(place, running.text, end);
    }
    return IRDB_OK;
}

static int run_as_step(const Request *request, const Source *source) {
    Step step = {.kind = "sql", .text = source->text, .flags = STEP_RAW | STEP_IF_CHANGED};
    if (request->flags & IRDB_SQL_FILE)
        step.source = (Place){source->name, 1, 1};
    Command command;
    int status = command_begin(&command, &request->db->ir, 0);
    Buffer temp_table = {0};
    if (status == IRDB_OK)
        status = replay_find_temp_table(command.ir, source->text, &temp_table);
    if (status == IRDB_OK)
        status = step_begin(&command, &step);
    /* The log has the values of parameters, so that the step can be replayed. */
    Buffer expanded = {0};
    if (status == IRDB_OK) {
        status = run_statements(request, source, ACCESS_EDIT,
                                request->parameters->name ? &expanded : NULL);
        command.step.text = status == IRDB_OK && expanded.length ? expanded.data : source->text;
        status = step_end(&command, status);
    }
    if (status == IRDB_OK)
        status = replay_note_temp_table(command.ir, command.step_id, &temp_table);
    buffer_free(&temp_table);
    buffer_free(&expanded);
    return command_end(&command, status);
}

int sql_run_source(const Request *request, const Source *source) {
    TRY(sql_refuse_hidden_text(&request->db->diagnostics, sql_place(source, source->text), true,
                               source->text, source->length));
    if (request->flags & IRDB_SQL_WRITE)
        return run_as_step(request, source);
    return run_statements(request, source, ACCESS_SCRATCH, NULL);
}

static int open_and_run(const Request *request, const char *sql) {
    Diagnostics *diagnostics = &request->db->diagnostics;
    if (request->flags & IRDB_SQL_NAMED)
        return query_run_named(request, sql);
    if (!sql)
        return FAIL_WITH(IRDB_MISUSE, diagnostics, NOWHERE, "no SQL was given");
    Source source;
    int status = request->flags & IRDB_SQL_FILE
                     ? source_open(&source, diagnostics, sql)
                     : source_from_text(&source, diagnostics, "<sql>", sql, strlen(sql));
    if (status == IRDB_OK)
        status = sql_run_source(request, &source);
    source_close(&source);
    return status;
}

int sql_run(Request *request, const char *sql) {
    static const irdb_parameter NO_PARAMETERS[] = {{0}};
    if (!request->parameters)
        request->parameters = NO_PARAMETERS;
    if (request->flags & IRDB_SQL_WRITE) {
        TRY(api_enter(request->db));
        return api_leave(request->db, open_and_run(request, sql));
    }
    TRY(api_begin_read(request->db));
    return api_end_read(request->db, open_and_run(request, sql));
}

static int call_back(void *context, int count, const char *const *names, const irdb_value *values) {
    const Callback *callback = context;
    if (callback->row && callback->row(callback->context, count, names, values) != 0)
        return FAIL_WITH(IRDB_IO, &callback->db->diagnostics, NOWHERE,
                         "the caller stopped the query");
    return IRDB_OK;
}

RowSink callback_sink(Callback *callback) {
    if (callback->row == irdb_format_row)
        return (RowSink){callback->row, callback->context};
    return (RowSink){call_back, callback};
}

int irdb_sql(irdb *db, const char *sql, const irdb_parameter *parameters, unsigned flags,
             irdb_row_fn *row, void *context) {
    Callback callback = {db, row, context};
    RowSink sink = callback_sink(&callback);
    return sql_run(&(Request){db, parameters, flags, sink.row, sink.context, NULL}, sql);
}
