/* Reading the history (log, show, diff, blame, report), and moving about in it. */
#include "api/connection.h"

#include "history/session.h"
#include "report/blame.h"
#include "report/diff.h"
#include "report/html.h"
#include "report/log.h"

static TextOutput output_for(irdb *db, unsigned flags, irdb_write_fn *write, void *context) {
    return (TextOutput){.diagnostics = &db->diagnostics,
                        .write = write,
                        .context = context,
                        .has_colour = flags & IRDB_HISTORY_COLOR};
}

static int require(irdb *db, const char *argument, const char *what) {
    return argument ? IRDB_OK
                    : FAIL_WITH(IRDB_MISUSE, &db->diagnostics, NOWHERE, "a %s is needed", what);
}

int irdb_log(irdb *db, unsigned flags, irdb_write_fn *write, void *context) {
    TRY(api_begin_read(db));
    TextOutput out = output_for(db, flags, write, context);
    return api_end_read(db, output_end(&out, log_print(&db->ir, flags & IRDB_HISTORY_ALL, &out)));
}

int irdb_show(irdb *db, const char *step, unsigned flags, irdb_write_fn *write, void *context) {
    TRY(require(db, step, "step"));
    TRY(api_begin_read(db));
    TextOutput out = output_for(db, flags, write, context);
    int status = log_show(&db->ir, step, flags & IRDB_HISTORY_STAT, &out);
    return api_end_read(db, output_end(&out, status));
}

static int diff(Ir *ir, const char *from, const char *to, bool is_stat, TextOutput *out) {
    Version versions[SIDES] = {[AFTER] = {.is_present = !to}};
    TRY(timeline_find(ir, from, &versions[BEFORE].moment));
    if (to)
        TRY(timeline_find(ir, to, &versions[AFTER].moment));
    return diff_versions(ir, versions, is_stat, out);
}

int irdb_diff(irdb *db, const char *from, const char *to, unsigned flags, irdb_write_fn *write,
              void *context) {
    TRY(require(db, from, "step"));
    TRY(api_begin_read(db));
    TextOutput out = output_for(db, flags, write, context);
    int status = diff(&db->ir, from, to, flags & IRDB_HISTORY_STAT, &out);
    return api_end_read(db, output_end(&out, status));
}

static int blame(irdb *db, const char *selector, TextOutput *out) {
    int64_t root = 0;
    if (!selector || db->unit)
        TRY(ir_find_unit(&db->ir, db->unit, &root));
    TRY(api_warn_of_external_edits(db));
    return selector ? blame_print_history(&db->ir, selector, root, out)
                    : blame_print(&db->ir, root, out);
}

int irdb_blame(irdb *db, const char *op, unsigned flags, irdb_write_fn *write, void *context) {
    TRY(api_begin_read(db));
    TextOutput out = output_for(db, flags, write, context);
    return api_end_read(db, output_end(&out, blame(db, op, &out)));
}

int irdb_report(irdb *db, irdb_write_fn *write, void *context) {
    TRY(api_begin_read(db));
    TextOutput out = output_for(db, 0, write, context);
    return api_end_read(db, output_end(&out, report_print(&db->ir, &out)));
}

int irdb_sessions(irdb *db, unsigned flags, irdb_write_fn *write, void *context) {
    TRY(api_begin_read(db));
    TextOutput out = output_for(db, flags, write, context);
    return api_end_read(db, output_end(&out, log_print_sessions(&db->ir, &out)));
}

static int jump(irdb *db, JumpKind kind, const char *session, const char *step,
                irdb_write_fn *write, void *context) {
    TextOutput out = output_for(db, 0, write, context);
    return api_leave(db, output_end(&out, session_jump(&db->ir, kind, session, step, &out)));
}

int irdb_undo(irdb *db, irdb_write_fn *write, void *context) {
    return jump(db, JUMP_UNDO, NULL, NULL, write, context);
}

int irdb_redo(irdb *db, irdb_write_fn *write, void *context) {
    return jump(db, JUMP_REDO, NULL, NULL, write, context);
}

int irdb_restore(irdb *db, const char *step, irdb_write_fn *write, void *context) {
    TRY(require(db, step, "step"));
    return jump(db, JUMP_RESTORE, NULL, step, write, context);
}

int irdb_session_fork(irdb *db, const char *name, const char *step, irdb_write_fn *write,
                      void *context) {
    TRY(require(db, name, "session name"));
    return jump(db, JUMP_FORK, name, step, write, context);
}

int irdb_session_switch(irdb *db, const char *name, irdb_write_fn *write, void *context) {
    TRY(require(db, name, "session name"));
    return jump(db, JUMP_SWITCH, name, NULL, write, context);
}

int irdb_session_drop(irdb *db, const char *name, irdb_write_fn *write, void *context) {
    TRY(require(db, name, "session name"));
    return jump(db, JUMP_DROP, name, NULL, write, context);
}
