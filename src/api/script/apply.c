/* Running scripts. */
#include "api/script/apply.h"

#include "api/script/trial.h"
#include "history/command.h"
#include "model/text.h"
#include "report/diff.h"
#include "transform/opfile/opfile.h"

static int add_setting(irdb *db, Buffer *list, const char *path) {
    const char *copy = arena_string(&db->arena, path);
    if (!copy || !buffer_try_reserve(list, sizeof copy))
        return IRDB_NOMEM;
    BUFFER_PUSH(list, const char *, copy);
    return IRDB_OK;
}

int irdb_add_ops(irdb *db, const char *folder) {
    return api_leave(db, transformer_add_ops(&db->transformer, folder));
}

static int give_name(irdb *db, irdb_row_fn *row, void *context, const char *name) {
    static const char *const COLUMNS[] = {"name"};
    irdb_value value = {IRDB_TEXT, .bytes = name, .length = name ? strlen(name) : 0};
    if (row(context, 1, COLUMNS, name ? &value : NULL) != 0)
        return FAIL_WITH(IRDB_IO, &db->diagnostics, NOWHERE, "the caller stopped the listing");
    return IRDB_OK;
}

int irdb_list_ops(irdb *db, irdb_row_fn *row, void *context) {
    Arena arena = {0};
    Buffer names = {0};
    int status = transformer_add_default_ops(&db->transformer);
    if (status == IRDB_OK)
        status = opfile_list_names(&db->transformer, &arena, &names);
    if (status == IRDB_OK)
        status = give_name(db, row, context, NULL);
    for (size_t i = 0; status == IRDB_OK && i < BUFFER_COUNT(&names, const char *); i++)
        status = give_name(db, row, context, BUFFER_ITEMS(&names, const char *)[i]);
    buffer_free(&names);
    arena_free(&arena);
    return api_leave(db, status);
}

int irdb_add_library(irdb *db, const char *path) {
    return api_leave(db, add_setting(db, &db->libraries, path));
}

int irdb_set_entry_point(irdb *db, const char *name) {
    const char *bare = name && *name == '@' ? name + 1 : name;
    if (!arena_keep(&db->arena, &bare))
        return api_leave(db, IRDB_NOMEM);
    db->entry_point = bare;
    return IRDB_OK;
}

static void forget_param(irdb *db, const char *name) {
    GivenParam *params = BUFFER_ITEMS(&db->params, GivenParam);
    size_t kept = 0;
    for (size_t i = 0; i < BUFFER_COUNT(&db->params, GivenParam); i++)
        if (name && strcmp(params[i].name, name) != 0)
            params[kept++] = params[i];
    buffer_truncate(&db->params, kept * sizeof *params);
}

int irdb_set_param(irdb *db, const char *name, const char *value) {
    GivenParam param = {name && *name == '%' ? name + 1 : name, value};
    if (name && (!*param.name || *skip_suffix(param.name) || names_root(param.name)))
        return FAIL_WITH(IRDB_MISUSE, &db->diagnostics, NOWHERE, "'%s' can't name a param", name);
    if (!arena_keep(&db->arena, &param.name) || !arena_keep(&db->arena, &param.value) ||
        !buffer_try_reserve(&db->params, sizeof param))
        return api_leave(db, IRDB_NOMEM);
    forget_param(db, param.name);
    if (name && value)
        buffer_append(&db->params, &param, sizeof param);
    return IRDB_OK;
}

void irdb_set_printer(irdb *db, irdb_write_fn *write, void *context) {
    db->transformer.print = write;
    db->transformer.print_context = context;
}

static int apply_in(irdb *db, Transformer *transformer, Application application) {
    application.entry_point = db->entry_point;
    application.libraries = BUFFER_ITEMS(&db->libraries, const char *);
    application.library_count = BUFFER_COUNT(&db->libraries, const char *);
    application.params = BUFFER_ITEMS(&db->params, GivenParam);
    application.param_count = BUFFER_COUNT(&db->params, GivenParam);
    return transform_apply(transformer, &application);
}

int apply_with_settings(irdb *db, Application application) {
    return apply_in(db, &db->transformer, application);
}

static int append_diff(Ir *ir, const Moment ends[SIDES], unsigned flags, Buffer *report) {
    TextOutput out = {.diagnostics = ir->diagnostics,
                      .write = buffer_write,
                      .context = report,
                      .has_colour = flags & IRDB_APPLY_COLOR};
    Version versions[SIDES] = {{.moment = ends[BEFORE]}, {.moment = ends[AFTER]}};
    TRY(db_savepoint(&ir->db));
    int status = diff_versions(ir, versions, &(Focus){0}, false, (Audience){.out = &out});
    return db_savepoint_end(&ir->db, output_end(&out, status));
}

/* A diff is between committed steps, so this dry run commits them to a private copy. */
static int preview(irdb *db, Application application, unsigned flags, Buffer *report) {
    Trial trial = {0};
    TRY(api_begin_read(db));
    int status = api_warn_of_external_edits(db);
    if (status == IRDB_OK)
        status = trial_open(db, 0, &trial);
    trial.ir.target = db->ir.target;
    trial.transformer.print = db->transformer.print;
    trial.transformer.print_context = db->transformer.print_context;
    application.command_flags &= ~(unsigned)COMMAND_DRY_RUN;
    if (status == IRDB_OK)
        status = apply_in(db, &trial.transformer, application);
    if (status == IRDB_OK)
        status = append_diff(&trial.ir, application.ends, flags, report);
    trial_close(&trial);
    return api_end_read(db, status);
}

static int apply_and_diff(irdb *db, Application application, unsigned flags, Buffer *report) {
    Moment ends[SIDES] = {0};
    application.ends = ends;
    if (flags & IRDB_APPLY_DRY_RUN)
        return preview(db, application, flags, report);
    TRY(apply_with_settings(db, application));
    /* The command has ended, so a diff that fails can only say so. */
    append_diff(&db->ir, ends, flags, report);
    return IRDB_OK;
}

static int apply(irdb *db, Application application, unsigned flags) {
    TRY(api_enter(db));
    const Transformer *transformer = &db->transformer;
    Buffer summary = {0};
    application.summary = (flags & IRDB_APPLY_SUMMARY) && transformer->print ? &summary : NULL;
    application.command_flags = (flags & IRDB_APPLY_DRY_RUN ? COMMAND_DRY_RUN : 0U) |
                                (flags & IRDB_APPLY_KEEP ? COMMAND_KEEP : 0U);
    application.unit_name = db->unit;
    int status = db_settle(&db->ir.db);
    if (status == IRDB_OK)
        status = (flags & IRDB_APPLY_DIFF) && transformer->print
                     ? apply_and_diff(db, application, flags, &summary)
                     : apply_with_settings(db, application);
    if (summary.length && application.summary && (flags & IRDB_APPLY_DRY_RUN))
        buffer_puts(&summary, "this was a dry run: nothing is kept\n");
    /* The command has ended by now, so a printer that fails cannot fail it. */
    if (summary.length &&
        (status == IRDB_OK || (status == IRDB_ERROR && (flags & IRDB_APPLY_KEEP))))
        transformer->print(transformer->print_context, summary.data, summary.length);
    buffer_free(&summary);
    return api_leave(db, status);
}

int irdb_apply(irdb *db, const char *path, unsigned flags) {
    return apply(db, (Application){.name = path}, flags);
}

int irdb_apply_text(irdb *db, const char *name, const char *text, size_t length, unsigned flags) {
    return apply(db, (Application){.name = name, .text = length ? text : "", .length = length},
                 flags);
}
