/* The ready-made queries. Each is a file of sql/api/queries/ that begins with comments:
 *
 *     -- One line that says what it lists.
 *     -- @op NAME        it needs the parameter :NAME, which picks an op
 *     -- @optional NAME  :NAME is NULL unless it is given
 *     -- @role NAME      it lists ops of that role, and warns of those that may have it too
 *
 * One whose name begins with _ serves the shell, and is not listed. */
#include "api/sql/sql.h"

#include "base/embedded.h"
#include "base/suggest.h"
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
    bool is_op;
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
        next->is_op = starts_with(text, "op ");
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
            parameters = arena_printf(arena, declared->is_op ? "%s%s%s" : "%s%s[%s]", parameters,
                                      *parameters ? " " : "", declared->name);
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

/* Cuts `:NUMBER` off the end of the text, and returns the number, or 0 if there is none. */
static int64_t cut_number(char *text) {
    char *colon = strrchr(text, ':');
    char *end = NULL;
    int64_t number = colon ? strtoll(colon + 1, &end, 10) : 0;
    if (number <= 0 || *end)
        return 0;
    *colon = '\0';
    return number;
}

/* The op that an id, @symbol, FILE:LINE or FILE:LINE:COLUMN picks. */
static int find_op(irdb *db, Arena *arena, const irdb_value *value, int64_t *op) {
    const char *selector = value->type == IRDB_INTEGER
                               ? arena_printf(arena, "%lld", (long long)value->integer)
                               : arena_text(arena, value->bytes, value->length);
    char *file = selector ? arena_string(arena, selector) : NULL;
    if (!file)
        return IRDB_NOMEM;
    int64_t last = *file == '@' ? 0 : cut_number(file);
    if (!last)
        return ir_find_op(&db->ir, selector, 0, op);
    int64_t line = cut_number(file);
    enum { OP, FILES, SPANS_UNITS, COLUMNS };
    int64_t found[COLUMNS] = {0};
    TRY(db_integers(&db->ir.db, &SQL_OP_AT, ARGS(file, line ? line : last, line ? last : 0), found,
                    COLUMNS));
    *op = found[OP];
    if (found[FILES] > 1)
        return FAIL(&db->diagnostics, NOWHERE, "'%s' fits several files; give more of the path",
                    selector);
    if (found[SPANS_UNITS])
        return FAIL(&db->diagnostics, NOWHERE,
                    "several units have an op at '%s'; give the id of one", selector);
    return *op ? IRDB_OK : FAIL(&db->diagnostics, NOWHERE, "there is no op at '%s'", selector);
}

/* Refuses an unknown symbol, as an empty result for a mistyped name would look like an answer. */
static int check_function(irdb *db, const irdb_value *name) {
    int64_t exists;
    if (name->type != IRDB_TEXT)
        return IRDB_OK;
    TRY(db_integer(&db->ir.db, &SQL_HAS_SYMBOL, ARGS(arg_bytes(name->bytes, name->length)),
                   &exists));
    return exists ? IRDB_OK
                  : FAIL(&db->diagnostics, NOWHERE, "there is no function '%.*s'",
                         (int)name->length, name->bytes);
}

/* Fills `values`, which is zeroed, with one for each declared parameter. */
static int resolve_parameters(const Request *request, Arena *arena, const char *name,
                              const Declared *declared, irdb_parameter *values) {
    Diagnostics *diagnostics = &request->db->diagnostics;
    for (size_t i = 0; declared[i].name; i++)
        values[i].name = declared[i].name;
    for (const irdb_parameter *given = request->parameters; given->name; given++)
        if (!sql_find_parameter(values, given->name))
            return FAIL_WITH(IRDB_MISUSE, diagnostics, NOWHERE,
                             "the query '%s' has no parameter '%s'", name, given->name);
    for (; declared->name; declared++, values++) {
        const irdb_parameter *given = sql_find_parameter(request->parameters, declared->name);
        if (!declared->is_op) {
            values->value = given ? given->value : values->value;
            if (given && !strcmp(declared->name, "function"))
                TRY(check_function(request->db, &given->value));
        } else if (given) {
            values->value.type = IRDB_INTEGER;
            TRY(find_op(request->db, arena, &given->value, &values->value.integer));
        } else {
            return FAIL_WITH(IRDB_MISUSE, diagnostics, NOWHERE,
                             "the query '%s' needs -p %s=ID, @SYMBOL or FILE:LINE", name,
                             declared->name);
        }
    }
    return IRDB_OK;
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

static int run_query(const Request *request, Arena *arena, const char *name) {
    const EmbeddedFile *file = NULL;
    TRY(find_file(request->db, arena, name, &file));
    const Declared *declared = read_declarations(arena, file->text);
    size_t count = 0;
    while (declared && declared[count].name)
        count++;
    irdb_parameter *values = ARENA_ARRAY(arena, irdb_parameter, count + 1);
    if (!declared || !values)
        return IRDB_NOMEM;
    TRY(resolve_parameters(request, arena, name, declared, values));
    TRY(warn_of_unjudged_ops(request->db, file->text));
    Request resolved = *request;
    resolved.parameters = values;
    Source source;
    int status = source_from_text(&source, &request->db->diagnostics, file->path, file->text,
                                  strlen(file->text));
    if (status == IRDB_OK)
        status = sql_run_source(&resolved, &source);
    source_close(&source);
    return status;
}

int query_run_named(const Request *request, const char *name) {
    Arena arena = {0};
    int status = name ? run_query(request, &arena, name) : list_queries(request, &arena);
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
