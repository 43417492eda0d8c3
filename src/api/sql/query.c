/* The ready-made queries. Each is a file of sql/api/queries/ that begins with comments:
 *
 *     -- One line that says what it lists.
 *     -- @op NAME        it needs the parameter NAME; :NAME is a JSON array of the ops that it
 * picks
 *     -- @line NAME      it needs NAME=FILE:LINE[:COLUMN], which gives :file, :line and :col (or 0)
 *     -- @optional NAME  :NAME is NULL unless it is given
 *     -- @role NAME      it lists ops of that role, and warns of those that may have it too
 *
 * The last column is `unit`, the name of the row's unit. It serves to pick one unit's rows, and is
 * left out unless there are several.
 *
 * One whose name begins with _ serves the shell, and is not listed. */
#include "api/sql/sql.h"

#include "base/embedded.h"
#include "base/suggest.h"
#include "db/parameters.h"
#include "ir/source_line.h"
#include "sql/api/sql/query.sql.h"

#include <stdlib.h>

static const char FOLDER[] = "sql/api/queries/";
static const char DECLARATION[] = "\n-- @";
static const char ROLE[] = "\n-- @role ";

static char *name_of(Arena *arena, const EmbeddedFile *file) {
    const char *name = file->path + strlen(FOLDER);
    return arena_text(arena, name, strlen(name) - strlen(".sql"));
}

static int find_file(irdb *db, Arena *arena, const char *name, const EmbeddedFile **file) {
    Suggestion suggestion = {.word = name};
    for (*file = NULL; (*file = embedded_next(FOLDER, *file)) != NULL;) {
        const char *candidate = name_of(arena, *file);
        if (!candidate)
            return IRDB_NOMEM;
        if (!strcmp(candidate, name))
            return IRDB_OK;
        if (*candidate != '_')
            suggestion_consider(&suggestion, candidate);
    }
    if (suggestion.best)
        return FAIL(&db->diagnostics, NOWHERE, "there is no query '%s'; did you mean '%s'?", name,
                    suggestion.best);
    return FAIL(&db->diagnostics, NOWHERE, "there is no query '%s'; 'irdb query DB' lists them",
                name);
}

typedef struct Declared {
    const char *name; /* NULL ends a list */
    enum { TAKES_ANYTHING, TAKES_OPS, TAKES_LINE } kind;
} Declared;

/* The parameters in a file's header, or NULL when memory runs out. */
static Declared *read_declarations(Arena *arena, const char *text) {
    size_t count = 0;
    for (const char *at = text; (at = strstr(at, DECLARATION)) != NULL; at++)
        count++;
    Declared *list = ARENA_ARRAY(arena, Declared, count + 1);
    for (Declared *next = list; list && (text = strstr(text, DECLARATION)) != NULL; text++) {
        if (starts_with(text, ROLE))
            continue;
        text += strlen(DECLARATION);
        next->kind = starts_with(text, "op ")     ? TAKES_OPS
                     : starts_with(text, "line ") ? TAKES_LINE
                                                  : TAKES_ANYTHING;
        text += strcspn(text, " ") + 1;
        if (!(next++->name = arena_text(arena, text, strcspn(text, " \n"))))
            return NULL;
    }
    return list;
}

static int list_queries(const Request *request, Arena *arena) {
    static const char *const COLUMNS[] = {"name", "parameters", "summary"};
    TRY(request->row(request->context, COUNT_OF(COLUMNS), COLUMNS, NULL));
    for (const EmbeddedFile *file = NULL; (file = embedded_next(FOLDER, file)) != NULL;) {
        const char *heading = file->text + strlen("-- ");
        const char *summary = arena_text(arena, heading, strcspn(heading, "\n"));
        const char *name = name_of(arena, file);
        const Declared *declared = read_declarations(arena, file->text);
        const char *parameters = "";
        for (; declared && declared->name && parameters; declared++)
            parameters =
                arena_printf(arena, declared->kind == TAKES_ANYTHING ? "%s%s[%s]" : "%s%s%s",
                             parameters, *parameters ? " " : "", declared->name);
        if (!summary || !name || !declared || !parameters)
            return IRDB_NOMEM;
        irdb_value row[] = {text_value(name),
                            *parameters ? text_value(parameters) : (irdb_value){.type = IRDB_NULL},
                            text_value(summary)};
        if (*name != '_')
            TRY(request->row(request->context, COUNT_OF(COLUMNS), COLUMNS, row));
    }
    return request->end ? request->end(request->context) : IRDB_OK;
}

/* A query that is about to run, or running. */
typedef struct Run {
    const Request *request;
    const char *name;
    Arena *arena;
    int64_t root;  /* of the unit that was picked, or 0 */
    Buffer unit;   /* its name */
    bool has_past; /* its rows may be about units that are gone */
    int64_t has_several_units;
    Buffer values; /* of irdb_parameter: what the SQL is given */
} Run;

static const char *selector_of(Arena *arena, const irdb_value *value) {
    return value->type == IRDB_INTEGER ? arena_printf(arena, "%lld", (long long)value->integer)
                                       : arena_text(arena, value->bytes, value->length);
}

static int bind_text(Run *run, const char *name, const Buffer *text) {
    const char *copy = text->failed ? NULL : arena_string(run->arena, buffer_text(text));
    if (!copy)
        return IRDB_NOMEM;
    BUFFER_PUSH(&run->values, irdb_parameter, name, text_value(copy));
    return IRDB_OK;
}

static int bind_ops(Run *run, const char *name, const char *selector, Buffer *ops, Buffer *array) {
    TRY(ir_find_ops(&run->request->db->ir, selector, run->root, ops));
    for (size_t i = 0; i < BUFFER_COUNT(ops, int64_t); i++) {
        buffer_putc(array, i ? ',' : '[');
        buffer_put_integer(array, BUFFER_ITEMS(ops, int64_t)[i]);
    }
    buffer_putc(array, ']');
    return bind_text(run, name, array);
}

static int bind_line(Run *run, const char *selector, Buffer *ops, Buffer *file) {
    Ir *ir = &run->request->db->ir;
    SourceLine line;
    if (!read_source_line(selector, &line))
        return FAIL_WITH(IRDB_MISUSE, ir->diagnostics, NOWHERE, "expected FILE:LINE, saw '%s'",
                         selector);
    run->has_past = true;
    TRY(ir_find_line(ir, &line, run->root, true, file, ops));
    BUFFER_PUSH(&run->values, irdb_parameter, "line", {IRDB_INTEGER, .integer = line.line});
    BUFFER_PUSH(&run->values, irdb_parameter, "col", {IRDB_INTEGER, .integer = line.column});
    return bind_text(run, "file", file);
}

static int bind_required(Run *run, const Declared *declared, const irdb_parameter *given) {
    bool is_line = declared->kind == TAKES_LINE;
    if (!given)
        return FAIL_WITH(IRDB_MISUSE, &run->request->db->diagnostics, NOWHERE,
                         "the query '%s' needs -p %s=%sFILE:LINE", run->name, declared->name,
                         is_line ? "" : "ID, @SYMBOL or ");
    const char *selector = selector_of(run->arena, &given->value);
    if (!selector)
        return IRDB_NOMEM;
    Buffer ops = {0};
    Buffer text = {0};
    int status = is_line ? bind_line(run, selector, &ops, &text)
                         : bind_ops(run, declared->name, selector, &ops, &text);
    buffer_free(&ops);
    buffer_free(&text);
    return status;
}

/* Refuses an unknown symbol, as an empty result for a mistyped name would look like an answer. */
static int check_function(const Run *run, const irdb_value *name) {
    irdb *db = run->request->db;
    int64_t exists;
    if (name->type != IRDB_TEXT)
        return IRDB_OK;
    TRY(db_integer(&db->ir.db, &SQL_HAS_SYMBOL,
                   ARGS(arg_bytes(name->bytes, name->length), run->root), &exists));
    return exists ? IRDB_OK
                  : FAIL(&db->diagnostics, NOWHERE, "there is no function '%.*s'",
                         (int)name->length, name->bytes);
}

static int refuse_undeclared(const Run *run, const Declared *list) {
    for (const irdb_parameter *given = run->request->parameters; given->name; given++) {
        const irdb_parameter only[] = {*given, {0}};
        const Declared *declared = list;
        while (declared->name && !parameter_find(only, declared->name))
            declared++;
        if (!declared->name)
            return FAIL_WITH(IRDB_MISUSE, &run->request->db->diagnostics, NOWHERE,
                             "the query '%s' has no parameter '%s'", run->name, given->name);
    }
    return IRDB_OK;
}

/* Fills run->values, and ends the list. */
static int resolve_parameters(Run *run, const Declared *declared) {
    TRY(refuse_undeclared(run, declared));
    for (; declared->name; declared++) {
        const irdb_parameter *given = parameter_find(run->request->parameters, declared->name);
        if (declared->kind != TAKES_ANYTHING) {
            TRY(bind_required(run, declared, given));
            continue;
        }
        if (given && !strcmp(declared->name, "function"))
            TRY(check_function(run, &given->value));
        BUFFER_PUSH(&run->values, irdb_parameter, declared->name,
                    given ? given->value : (irdb_value){.type = IRDB_NULL});
    }
    BUFFER_PUSH(&run->values, irdb_parameter, .name = NULL);
    return buffer_status(&run->values);
}

/* A table that leaves out what irdb can't judge would look like the whole answer. */
static int warn_of_unjudged_ops(irdb *db, const char *text) {
    const char *role = strstr(text, ROLE);
    if (!role)
        return IRDB_OK;
    role += strlen(ROLE);
    int length = (int)strcspn(role, " \n");
    Query query = db_query(&db->ir.db, &SQL_UNJUDGED_OPS, ARGS(arg_bytes(role, (size_t)length)));
    if (query_next(&query))
        diagnose(&db->diagnostics, IRDB_WARNING, NOWHERE,
                 "this leaves out %s, of which no description says whether the role is '%.*s'",
                 query_text(&query, 0), length, role);
    return query_end(&query);
}

static int pass_on_row(void *context, int count, const char *const *names,
                       const irdb_value *values) {
    const Run *run = context;
    const irdb_value *unit = values ? &values[count - 1] : NULL;
    if (unit && run->root &&
        (unit->type != IRDB_TEXT || strcmp(unit->bytes, buffer_text(&run->unit)) != 0))
        return IRDB_OK;
    return run->request->row(run->request->context, count - !run->has_several_units, names, values);
}

static int pass_on_end(void *context) {
    const Request *request = ((const Run *)context)->request;
    return request->end ? request->end(request->context) : IRDB_OK;
}

static int run_query(Run *run) {
    irdb *db = run->request->db;
    const EmbeddedFile *file = NULL;
    TRY(find_file(db, run->arena, run->name, &file));
    const Declared *declared = read_declarations(run->arena, file->text);
    if (!declared)
        return IRDB_NOMEM;
    bool is_listed = *run->name != '_';
    if (is_listed && db->unit) {
        TRY(ir_find_unit(&db->ir, db->unit, &run->root));
        TRY(db_text(&db->ir.db, &SQL_UNIT_NAME, ARGS(run->root), &run->unit));
    }
    TRY(resolve_parameters(run, declared));
    TRY(warn_of_unjudged_ops(db, file->text));
    Request resolved = *run->request;
    if (is_listed) {
        TRY(db_integer(&db->ir.db, &SQL_HAS_SEVERAL_UNITS, ARGS(run->has_past),
                       &run->has_several_units));
        resolved = (Request){db, NULL, resolved.flags, pass_on_row, run, pass_on_end};
    }
    resolved.parameters = BUFFER_ITEMS(&run->values, irdb_parameter);
    Source source;
    int status =
        source_from_text(&source, &db->diagnostics, file->path, file->text, strlen(file->text));
    if (status == IRDB_OK)
        status = sql_run_source(&resolved, &source);
    source_close(&source);
    return status;
}

int query_run_named(const Request *request, const char *name) {
    Arena arena = {0};
    Run run = {.request = request, .name = name, .arena = &arena};
    int status = name ? run_query(&run) : list_queries(request, &arena);
    buffer_free(&run.unit);
    buffer_free(&run.values);
    arena_free(&arena);
    return status;
}

int irdb_query_text(irdb *db, const char *name, irdb_write_fn *write, void *context) {
    Arena arena = {0};
    const EmbeddedFile *file = NULL;
    int status = find_file(db, &arena, name, &file);
    arena_free(&arena);
    if (status == IRDB_OK)
        status = write_output(&db->diagnostics, write, context, file->text, strlen(file->text));
    return api_leave(db, status);
}
