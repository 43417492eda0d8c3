#include "transform/interpreter/apply.h"

#include "transform/interpreter/run.h"
#include "transform/script/kept.h"

/* The tables for a script are made before its command begins, and until then another process can
 * change the session's handles. It is then planned again. */
enum { MOST_ATTEMPTS = 100 };

static bool mentions(const Application *application, const char *word) {
    return memmem(application->text, application->length, word, strlen(word)) != NULL;
}

static int read_stored(Run *run, const Application *application) {
    if (!run->unit)
        TRY(ir_find_unit(run->ir, application->unit_name, &run->unit));
    if (application->text) {
        TRY(kept_bind_aliases(&run->script, application->text, application->length));
        /* Its SQL may read any handle as h_NAME. */
        run->has_all_handles |= mentions(application, "sql.") &&
                                (mentions(application, "h_") || mentions(application, "H_"));
    }
    TRY(saved_load(run, application->text, application->length, &run->script.bindings));
    return application->name ? IRDB_OK : script_load_embedded(&run->script, run->unit);
}

/* A name that is not declared may be a slip for any of the session's, so a text that doesn't parse
 * is planned again with all of them, and reports its fault then. */
static int read_text(Run *run, const Application *application) {
    Capture said = {0};
    capture_begin(run->diagnostics, &said);
    int status = capture_end(
        run->diagnostics, &said,
        script_read_text(&run->script, application->name, application->text, application->length));
    run->is_outdated = status == IRDB_ERROR && !run->has_all_handles;
    run->has_all_handles |= run->is_outdated;
    capture_close(run->diagnostics, &said, !run->is_outdated);
    return status;
}

static int complete(Script *script, const Application *application, Op **entry) {
    for (size_t i = 0; i < application->library_count; i++)
        TRY(script_add_library(script, application->libraries[i]));
    if (application->text)
        TRY(kept_add_sequences(script));
    TRY(script_pass_handles_to_sql(script));
    *entry = script_find_entry(script, application->entry_point, application->text != NULL);
    return params_define(script, *entry, application->params, application->param_count);
}

int transform_read(Script *script, const Application *application, Op **entry) {
    TRY(params_declare(script, application->params, application->param_count));
    TRY(script_read_file(script, application->name));
    return complete(script, application, entry);
}

static int read_script(Run *run, const Application *application) {
    Script *script = &run->script;
    TRY(db_savepoint(run->db));
    TRY(db_savepoint_end(run->db, read_stored(run, application)));
    if (application->script) {
        script_free(script);
        *script = *application->script;
        *application->script = (Script){0};
        return IRDB_OK;
    }
    /* Only bare ops see %root and the session's handles. */
    if (!application->text)
        buffer_truncate(&script->bindings, 0);
    TRY(params_declare(script, application->params, application->param_count));
    if (application->text)
        TRY(read_text(run, application));
    else if (application->name)
        TRY(script_read_file(script, application->name));
    Op *entry = NULL;
    return complete(script, application, &entry);
}

static int skip_done(Run *run, Done done) {
    for (size_t i = 0; i < done.ops; i++) {
        TRY(saved_adopt_results(run, run->entry->first));
        run->entry->first = run->entry->first->next;
    }
    run->root_consumer = done.root_consumer;
    return IRDB_OK;
}

static int plan(Run *run, const Application *application) {
    TRY(transformer_add_default_ops(run->transformer));
    TRY(read_script(run, application));
    TRY(handles_prepare(run->transformer));
    TRY(plan_ops(run, application->text != NULL));
    if (application->only_verifies)
        return plan_effects(run);
    /* A script that does not verify says so first, as in MLIR, even if it has no entry point. */
    Capture no_entry = {0};
    capture_begin(run->diagnostics, &no_entry);
    int found = plan_entry(run, application->entry_point);
    int status = capture_end(run->diagnostics, &no_entry, IRDB_OK);
    if (status == IRDB_OK)
        status = plan_effects(run);
    capture_close(run->diagnostics, &no_entry, status == IRDB_OK);
    TRY(status == IRDB_OK ? found : status);
    TRY(skip_done(run, application->done));
    return plan_resources(run);
}

static int run_and_keep(Run *run, const Application *application) {
    if (application->ends)
        TRY(timeline_head(run->ir, &application->ends[0]));
    int status = run_entry(run, application->summary);
    resident_stop(&run->resident);
    TRY(status);
    if (application->text)
        TRY(kept_save(&run->script, &run->command, run->entry->first != NULL));
    return application->ends ? timeline_head(run->ir, &application->ends[1]) : IRDB_OK;
}

/* The handles and units of another session can be read only once the command has entered it. */
static int visit_and_run(Run *run, const Application *application) {
    int status = command_begin(&run->command, run->ir, application->command_flags);
    if (status == IRDB_OK && (status = plan(run, application)) != IRDB_OK)
        run->command.flags |= COMMAND_UNLOGGED;
    if (status == IRDB_OK)
        status = run_and_keep(run, application);
    return command_end(&run->command, status);
}

static int plan_and_run(Run *run, const Application *application) {
    if (run->ir->target.session && !application->only_verifies)
        return visit_and_run(run, application);
    TRY(plan(run, application));
    if (application->only_verifies)
        return IRDB_OK;
    int status = command_begin(&run->command, run->ir, application->command_flags);
    if (status == IRDB_OK)
        status = saved_check_unchanged(run);
    if (run->is_outdated)
        return command_end(&run->command, IRDB_OK);
    if (status == IRDB_OK)
        status = run_and_keep(run, application);
    return command_end(&run->command, status);
}

int transform_apply(Transformer *transformer, const Application *application) {
    Ir *ir = transformer->ir;
    bool needs_all_handles = false;
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        Run run = {.transformer = transformer,
                   .ir = ir,
                   .db = &ir->db,
                   .diagnostics = ir->diagnostics,
                   .script.transformer = transformer,
                   .has_all_handles = needs_all_handles,
                   .unit = application->unit};
        /* Handle tables made in a transaction are lost if it is taken back. */
        bool may_lose_tables =
            (ir->is_outdated || ir->target.session) && !db_in_transaction(&ir->db);
        int status = command_lock_if_outdated(ir);
        if (status == IRDB_OK)
            status = plan_and_run(&run, application);
        plan_free(&run);
        command_unlock(ir);
        if (may_lose_tables)
            tables_free(transformer);
        script_free(&run.script);
        map_free(&run.saved);
        buffer_free(&run.live);
        capture_free(&run.held);
        arena_free(&run.arena);
        if ((status != IRDB_OK && status != IRDB_ERROR) || !run.is_outdated)
            return status;
        needs_all_handles = run.has_all_handles;
        if (application->name && !application->text && !strcmp(application->name, "-"))
            break;
    }
    return FAIL_WITH(IRDB_BUSY, ir->diagnostics, NOWHERE,
                     "the database is busy: another process is changing the session's handles");
}
