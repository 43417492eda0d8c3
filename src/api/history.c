/* Reading the history (log, show, diff, blame, report), and moving about in it. */
#include "api/connection.h"

#include "history/session.h"
#include "report/blame.h"
#include "report/diff.h"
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

int irdb_set_function(irdb *db, const char *name) {
    if (!arena_keep(&db->arena, &name))
        return api_leave(db, IRDB_NOMEM);
    db->function = name;
    return IRDB_OK;
}

/* focus_free() must follow, even after a failure. */
static int find_focus(irdb *db, unsigned flags, Focus *focus) {
    int64_t root = 0;
    if ((flags & IRDB_HISTORY_UNIT) || (db->function && db->unit))
        TRY(ir_find_unit(&db->ir, db->unit, &root));
    if (db->function)
        return focus_on_function(&db->ir, db->function, root, focus);
    return root ? focus_add(focus, root) : IRDB_OK;
}

static int end_focused_read(irdb *db, Focus *focus, TextOutput *out, int status) {
    focus_free(focus);
    return api_end_read(db, output_end(out, status));
}

int irdb_log(irdb *db, unsigned flags, irdb_write_fn *write, void *context) {
    TRY(api_begin_read(db));
    TextOutput out = output_for(db, flags, write, context);
    Focus focus = {0};
    LogFilter filter = {flags & IRDB_HISTORY_ALL, flags & IRDB_HISTORY_CHANGED, &focus};
    int status = find_focus(db, flags, &focus);
    if (status == IRDB_OK)
        status = log_print(&db->ir, filter, &out);
    return end_focused_read(db, &focus, &out, status);
}

int irdb_show(irdb *db, const char *step, unsigned flags, irdb_write_fn *write, void *context) {
    TRY(require(db, step, "step"));
    TRY(api_begin_read(db));
    TextOutput out = output_for(db, flags, write, context);
    Focus focus = {0};
    int status = find_focus(db, flags, &focus);
    if (status == IRDB_OK)
        status = log_show(&db->ir, step, &focus, flags & IRDB_HISTORY_STAT, &out);
    return end_focused_read(db, &focus, &out, status);
}

static int diff(Ir *ir, const char *from, const char *to, const Focus *focus, bool is_stat,
                TextOutput *out) {
    Version versions[SIDES] = {[AFTER] = {.is_present = !to}};
    TRY(timeline_find(ir, from, &versions[BEFORE].moment));
    if (to)
        TRY(timeline_find(ir, to, &versions[AFTER].moment));
    return diff_versions(ir, versions, focus, is_stat, out);
}

int irdb_diff(irdb *db, const char *from, const char *to, unsigned flags, irdb_write_fn *write,
              void *context) {
    TRY(require(db, from, "step"));
    TRY(api_begin_read(db));
    TextOutput out = output_for(db, flags, write, context);
    Focus focus = {0};
    int status = find_focus(db, flags, &focus);
    if (status == IRDB_OK)
        status = diff(&db->ir, from, to, &focus, flags & IRDB_HISTORY_STAT, &out);
    return end_focused_read(db, &focus, &out, status);
}

static int blame(irdb *db, const char *selector, Focus *focus, TextOutput *out) {
    int64_t root = 0;
    if (db->unit || (!selector && !db->function))
        TRY(ir_find_unit(&db->ir, db->unit, &root));
    TRY(find_focus(db, 0, focus));
    TRY(api_warn_of_external_edits(db));
    if (selector)
        return blame_print_history(&db->ir, selector, root, focus, out);
    return db->function ? blame_print_focus(&db->ir, focus, out) : blame_print(&db->ir, root, out);
}

int irdb_blame(irdb *db, const char *op, unsigned flags, irdb_write_fn *write, void *context) {
    TRY(api_begin_read(db));
    TextOutput out = output_for(db, flags, write, context);
    Focus focus = {0};
    return end_focused_read(db, &focus, &out, blame(db, op, &focus, &out));
}

int irdb_sessions(irdb *db, unsigned flags, irdb_write_fn *write, void *context) {
    TRY(api_begin_read(db));
    TextOutput out = output_for(db, flags, write, context);
    return api_end_read(db, output_end(&out, log_print_sessions(&db->ir, &out)));
}

static int jump(irdb *db, JumpKind kind, const char *session, const char *step,
                irdb_write_fn *write, void *context) {
    TextOutput out = output_for(db, 0, write, context);
    int status = session_jump(&db->ir, kind, session, step, &out);
    /* The command has ended by now, so a writer that fails cannot fail it. */
    Capture ignored = {0};
    capture_begin(&db->diagnostics, &ignored);
    capture_end(&db->diagnostics, &ignored, output_end(&out, status));
    capture_free(&ignored);
    return api_leave(db, status);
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
