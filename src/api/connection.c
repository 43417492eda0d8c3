/* Opening and closing connections, and their settings. */
#include "api/connection.h"

#include "db/storage/overlay.h"
#include "file/open.h"
#include "history/command.h"
#include "history/past.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

const char *irdb_version(void) {
    return IRDB_VERSION;
}

static void report_no_memory(irdb_diagnostic_fn *handler, void *context) {
    if (handler)
        handler(context, &(irdb_diagnostic){.severity = IRDB_FAILURE, .message = "out of memory"});
}

int api_leave(irdb *db, int status) {
    if (status == IRDB_NOMEM)
        report_no_memory(db->diagnostics.handler, db->diagnostics.context);
    if (status == IRDB_INTERRUPTED)
        db->interrupted = false;
    if (db->ir.db.overlay && !db_in_transaction(&db->ir.db))
        overlay_unlock(db->ir.db.overlay);
    return status;
}

void api_link_parts(irdb *db) {
    db->ir.db.interrupted = &db->interrupted;
    db->ir.db.time_limit = &db->time_limit;
    db->tool.db = &db->ir.db;
    db->transformer.ir = &db->ir;
    db->transformer.tool = &db->tool;
}

static int open_connection(irdb *db, const char *path, unsigned flags) {
    if (path && !(db->path = arena_string(&db->arena, path)))
        return IRDB_NOMEM;
    TRY(database_open(&db->ir, &db->diagnostics, path, flags & IRDB_OPEN_CREATE, &db->is_new));
    api_link_parts(db);
    return IRDB_OK;
}

int irdb_open(const char *path, unsigned flags, irdb_diagnostic_fn *handler, void *context,
              irdb **db) {
    *db = calloc(1, sizeof **db);
    if (!*db) {
        report_no_memory(handler, context);
        return IRDB_NOMEM;
    }
    (*db)->diagnostics = (Diagnostics){.handler = handler, .context = context};
    int status = api_leave(*db, open_connection(*db, path, flags));
    if (status != IRDB_OK) {
        irdb_close(*db);
        *db = NULL;
    }
    return status;
}

static int open_past(irdb *db, const char *step, irdb *past) {
    Moment moment;
    TRY(timeline_find(&db->ir, step, &moment));
    if (db->path && !(past->path = arena_string(&past->arena, db->path)))
        return IRDB_NOMEM;
    TRY(past_open(&db->ir, &past->diagnostics, &past->ir));
    if (!arena_keep(&past->arena, &past->ir.dialect_folders))
        return IRDB_NOMEM;
    TRY(past_become(&past->ir, moment));
    api_link_parts(past);
    past->moment = moment;
    overlay_unlock(past->ir.db.overlay);
    return IRDB_OK;
}

int irdb_open_at(irdb *db, const char *step, irdb **past) {
    *past = NULL;
    if (!step)
        return FAIL_WITH(IRDB_MISUSE, &db->diagnostics, NOWHERE, "a step is needed");
    TRY(api_begin_read(db));
    irdb *opened = calloc(1, sizeof *opened);
    if (opened)
        opened->diagnostics =
            (Diagnostics){.handler = db->diagnostics.handler, .context = db->diagnostics.context};
    int status = api_end_read(db, opened ? open_past(db, step, opened) : IRDB_NOMEM);
    if (status == IRDB_OK)
        *past = opened;
    else
        irdb_close(opened);
    return status;
}

void irdb_close(irdb *db) {
    if (!db)
        return;
    api_discard_copy(db);
    transformer_free(&db->transformer);
    buffer_free(&db->libraries);
    buffer_free(&db->params);
    tool_free(&db->tool);
    ir_close(&db->ir);
    if (db->is_new)
        database_remove_if_unused(db->path);
    arena_free(&db->arena);
    free(db);
}

int api_warn_of_external_edits(irdb *db) {
    Ir *ir = &db->ir;
    bool has_external_edits;
    TRY(command_has_external_edits(ir, &has_external_edits));
    if (has_external_edits)
        diagnose(ir->diagnostics, IRDB_WARNING, NOWHERE,
                 "another SQLite client has edited '%s' since its last step; `irdb check` "
                 "verifies that edit",
                 ir->db.path);
    return IRDB_OK;
}

void irdb_interrupt(irdb *db) {
    db->interrupted = true;
}

int irdb_set_unit(irdb *db, const char *name) {
    if (!arena_keep(&db->arena, &name))
        return api_leave(db, IRDB_NOMEM);
    db->unit = name;
    return IRDB_OK;
}

static int set_target(irdb *db, SessionTarget target) {
    if (!arena_keep(&db->arena, &target.session) || !arena_keep(&db->arena, &target.step))
        return api_leave(db, IRDB_NOMEM);
    db->ir.target = target;
    return IRDB_OK;
}

int irdb_set_session(irdb *db, const char *name) {
    return set_target(db, (SessionTarget){.session = name});
}

int irdb_set_fork(irdb *db, const char *name, const char *step) {
    return set_target(db, (SessionTarget){.session = name, .is_fork = true, .step = step});
}

void irdb_set_progress(irdb *db, irdb_progress_fn *progress, void *context) {
    db->progress = (Progress){progress, context};
}

bool irdb_is_database(const char *path) {
    static const char MAGIC[] = "SQLite format 3";
    char start[sizeof MAGIC] = {0};
    struct stat about;
    FILE *file = !stat(path, &about) && S_ISREG(about.st_mode) ? fopen(path, "rbe") : NULL;
    if (!file)
        return false;
    bool is_whole = fread(start, sizeof start, 1, file) == 1;
    fclose(file);
    return is_whole && !memcmp(start, MAGIC, sizeof MAGIC);
}
