/* What the catalog has. Each call has a Context of its own, since a database keeps every added
 * description that the connection's has met. */
#include "api/sql/sql.h"

#include "catalog/catalog.h"
#include "catalog/kept.h"
#include "catalog/show.h"
#include "model/op_def.h"

typedef struct Survey {
    Context *context;
    Buffer dialects; /* of const char *, in order, and each once */
    Buffer ops;      /* of const char *: those of the dialect that was last opened */
} Survey;

int irdb_set_dialect_folders(irdb *db, const char *folders) {
    if (!arena_keep(&db->arena, &folders))
        return api_leave(db, IRDB_NOMEM);
    api_discard_copy(db);
    db->ir.dialect_folders = folders;
    db->ir.schema_known_good = 0;
    return api_leave(db, catalog_use_database(db->ir.context, &db->ir.db, folders));
}

static int compare_names(const void *first, const void *second) {
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

static int begin_survey(irdb *db, Survey *survey) {
    TRY(api_enter(db));
    Buffer *dialects = &survey->dialects;
    survey->context = catalog_create_context(&db->diagnostics);
    if (!survey->context)
        return IRDB_NOMEM;
    TRY(catalog_use_database(survey->context, &db->ir.db, db->ir.dialect_folders));
    TRY(catalog_list_dialects(survey->context, dialects));
    TRY(catalog_list_kept(&db->ir.db, survey->context, dialects));
    buffer_sort(dialects, sizeof(const char *), compare_names);
    const char **names = BUFFER_ITEMS(dialects, const char *);
    size_t kept = 0;
    for (size_t i = 0; i < BUFFER_COUNT(dialects, const char *); i++) {
        if (!kept || strcmp(names[kept - 1], names[i]) != 0)
            names[kept++] = names[i];
    }
    buffer_truncate(dialects, kept * sizeof *names);
    return IRDB_OK;
}

static int end_survey(irdb *db, Survey *survey, int status) {
    buffer_free(&survey->dialects);
    buffer_free(&survey->ops);
    context_destroy(survey->context);
    return api_leave(db, status);
}

static int open_dialect(Survey *survey, const char *name, DialectDef **dialect) {
    buffer_truncate(&survey->ops, 0);
    TRY(catalog_find_dialect(survey->context, name, dialect));
    return *dialect ? catalog_list_op_names(*dialect, &survey->ops) : IRDB_OK;
}

typedef int DialectVisitor(const Request *request, Survey *survey, DialectDef *dialect);

/* A faulty description is reported, and does not hide the others. */
static int visit_dialects(const Request *request, Survey *survey, DialectVisitor *visit) {
    int worst = IRDB_OK;
    TRY(begin_survey(request->db, survey));
    for (size_t i = 0; i < BUFFER_COUNT(&survey->dialects, const char *); i++) {
        DialectDef *dialect;
        int status =
            open_dialect(survey, BUFFER_ITEMS(&survey->dialects, const char *)[i], &dialect);
        if (status == IRDB_OK && dialect)
            status = visit(request, survey, dialect);
        if (status != IRDB_ERROR)
            TRY(status);
        worst = status == IRDB_OK ? worst : status;
    }
    if (request->end)
        TRY(request->end(request->context));
    return worst;
}

static irdb_value count_value(size_t count) {
    return (irdb_value){IRDB_INTEGER, .integer = (int64_t)count};
}

static const char *const DIALECT_COLUMNS[] = {"name", "source", "ops", "exact"};

static int give_dialect(const Request *request, Survey *survey, DialectDef *dialect) {
    size_t count = BUFFER_COUNT(&survey->ops, const char *);
    size_t exact = 0;
    TRY(catalog_compile_added(survey->context, dialect));
    for (size_t i = 0; i < count; i++) {
        const char *text = BUFFER_ITEMS(&survey->ops, const char *)[i];
        OpName *name;
        TRY(op_name_intern(survey->context, text, strlen(text), &name));
        exact += has_format(name);
    }
    irdb_value row[] = {text_value(dialect->name), text_value(dialect->source), count_value(count),
                        count_value(exact)};
    return request->row(request->context, COUNT_OF(row), DIALECT_COLUMNS, row);
}

static int list_dialects(Request *request, const char *unused) {
    (void)unused;
    Survey survey = {0};
    int status = request->row(request->context, COUNT_OF(DIALECT_COLUMNS), DIALECT_COLUMNS, NULL);
    if (status == IRDB_OK)
        status = visit_dialects(request, &survey, give_dialect);
    return end_survey(request->db, &survey, status);
}

int irdb_list_dialects(irdb *db, irdb_format format, int width, irdb_write_fn *write,
                       void *context) {
    return sql_print_rows(&(Request){.db = db}, list_dialects, NULL, format, width, write, context);
}

static const char *const OP_COLUMNS[] = {"name"};

static int give_op_names(const Request *request, Survey *survey, DialectDef *dialect) {
    (void)dialect;
    for (size_t i = 0; i < BUFFER_COUNT(&survey->ops, const char *); i++) {
        irdb_value name = text_value(BUFFER_ITEMS(&survey->ops, const char *)[i]);
        if (request->row(request->context, 1, OP_COLUMNS, &name))
            return FAIL_WITH(IRDB_IO, &request->db->diagnostics, NOWHERE, "the list was refused");
    }
    return IRDB_OK;
}

int irdb_list_dialect_ops(irdb *db, irdb_row_fn *row, void *context) {
    Survey survey = {0};
    if (row(context, 1, OP_COLUMNS, NULL))
        return FAIL_WITH(IRDB_IO, &db->diagnostics, NOWHERE, "the list was refused");
    Request request = {.db = db, .row = row, .context = context};
    return end_survey(db, &survey, visit_dialects(&request, &survey, give_op_names));
}

static int fail_for_name(irdb *db, const char *what, const char *name, const Buffer *known) {
    const char *near =
        irdb_suggest(name, BUFFER_ITEMS(known, const char *), BUFFER_COUNT(known, const char *));
    if (near)
        return FAIL(&db->diagnostics, NOWHERE, "nothing describes the %s '%s'; did you mean '%s'?",
                    what, name, near);
    return FAIL(&db->diagnostics, NOWHERE, "nothing describes the %s '%s'", what, name);
}

static int show(irdb *db, Survey *survey, const char *name, Buffer *out) {
    DialectDef *dialect;
    OpName *op;
    size_t length = strcspn(name, ".");
    TRY(begin_survey(db, survey));
    TRY(open_dialect(survey, name, &dialect));
    if (!dialect) {
        const char *prefix = context_string(survey->context, name, length);
        return prefix ? fail_for_name(db, "dialect", prefix, &survey->dialects) : IRDB_NOMEM;
    }
    if (!name[length])
        return catalog_show_dialect(survey->context, dialect, out);
    TRY(op_name_intern(survey->context, name, strlen(name), &op));
    return op->def ? catalog_show_op(op->def, out) : fail_for_name(db, "op", name, &survey->ops);
}

int irdb_show_dialect(irdb *db, const char *name, irdb_write_fn *write, void *context) {
    Survey survey = {0};
    Buffer out = {0};
    int status = show(db, &survey, name, &out);
    if (status == IRDB_OK)
        status = write_output(&db->diagnostics, write, context, out.data, out.length);
    buffer_free(&out);
    return end_survey(db, &survey, status);
}
