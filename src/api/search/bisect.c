/* Finding the steps at which a query or a command changes its answer. */
#include "api/sql/sql.h"

#include "history/past.h"
#include "search/bisect/bisect.h"
#include "sql/api/search/bisect.sql.h"

#include <stdlib.h>

/* Ends the user's statements at the first row that settles the answer. */
enum { SETTLED = -2 };

/* A query that is asked of one state after another. */
typedef struct Asking {
    irdb *past;
    const irdb_parameter *parameters;
    Source source;
    bool has_result;
} Asking;

static bool is_false(const irdb_value *value) {
    return value->type == IRDB_NULL || (value->type == IRDB_INTEGER && !value->integer) ||
           (value->type == IRDB_REAL && value->real == 0);
}

static int judge_row(void *context, int columns, const char *const *names,
                     const irdb_value *values) {
    (void)names;
    ((Asking *)context)->has_result = true;
    return values && (columns > 1 || !is_false(values)) ? SETTLED : IRDB_OK;
}

static int ask_query(void *context, bool *holds) {
    static const irdb_parameter NO_PARAMETERS[] = {{0}};
    Asking *asking = context;
    Request request = {.db = asking->past,
                       .parameters = asking->parameters ? asking->parameters : NO_PARAMETERS,
                       .row = judge_row,
                       .context = asking};
    int status = sql_run_source(&request, &asking->source);
    *holds = status == SETTLED;
    if (status == IRDB_OK && !asking->has_result)
        return FAIL(&asking->past->diagnostics, NOWHERE, "the query has no SELECT to go by");
    return *holds ? IRDB_OK : status;
}

static int bisect_by_sql(irdb *db, const irdb_question *question, const StepLine *line,
                         Verdict *verdicts) {
    irdb *past = calloc(1, sizeof *past);
    if (!past)
        return IRDB_NOMEM;
    past->diagnostics =
        (Diagnostics){.handler = db->diagnostics.handler, .context = db->diagnostics.context};
    Asking asking = {.past = past, .parameters = question->parameters};
    int status = source_from_text(&asking.source, &past->diagnostics, "<sql>", question->sql,
                                  strlen(question->sql));
    if (status == IRDB_OK)
        status = past_open(&db->ir, &past->diagnostics, &past->ir);
    if (status == IRDB_OK) {
        api_link_parts(past);
        past->ir.db.interrupted = &db->interrupted;
        past->ir.db.time_limit = &db->time_limit;
        status = bisect_by_query(line, &past->ir, ask_query, &asking, verdicts);
    }
    source_close(&asking.source);
    irdb_close(past);
    return status;
}

static int search_line(irdb *db, const irdb_question *question, StepLine *line, Buffer *flips) {
    if (!question->sql == !question->command)
        return FAIL_WITH(IRDB_MISUSE, &db->diagnostics, NOWHERE,
                         "a question is either a query or a command");
    if (question->command || db->unit)
        TRY(ir_find_unit(&db->ir, db->unit, &line->root));
    TRY(api_warn_of_external_edits(db));
    line->skips_undone = question->command != NULL;
    TRY(line_read(&db->ir, line));
    Verdict *verdicts = ARENA_ARRAY(&line->arena, Verdict, line->count);
    if (!verdicts)
        return IRDB_NOMEM;
    TRY(question->sql
            ? bisect_by_sql(db, question, line, verdicts)
            : bisect_by_command(line, &db->ir, question->command, question->tries_all, verdicts));
    return bisect_list_flips(line, verdicts, &db->diagnostics, flips);
}

/* Sets the one parameter of SQL_FLIPS, whose text is in `flips`. */
static int find_flips(irdb *db, const irdb_question *question, Buffer *flips,
                      irdb_parameter *parameter) {
    TRY(api_begin_read(db));
    StepLine line = {0};
    int status = search_line(db, question, &line, flips);
    line_free(&line);
    *parameter =
        (irdb_parameter){"flips", {IRDB_TEXT, .bytes = flips->data, .length = flips->length}};
    return api_end_read(db, status);
}

int irdb_bisect(irdb *db, const irdb_question *question, irdb_row_fn *row, void *context) {
    Buffer flips = {0};
    irdb_parameter parameters[2] = {0};
    int status = find_flips(db, question, &flips, parameters);
    if (status == IRDB_OK)
        status = irdb_sql(db, SQL_FLIPS.text, parameters, 0, row, context);
    buffer_free(&flips);
    return status;
}

int irdb_bisect_print(irdb *db, const irdb_question *question, irdb_format format, int width,
                      irdb_write_fn *write, void *context) {
    Buffer flips = {0};
    irdb_parameter parameters[2] = {0};
    int status = find_flips(db, question, &flips, parameters);
    if (status == IRDB_OK)
        status = irdb_sql_print(db, SQL_FLIPS.text, parameters, 0, format, width, write, context);
    buffer_free(&flips);
    return status;
}
