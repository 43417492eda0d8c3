/* Reading the history (log, show, diff, blame) and the handles, and moving about in it. */
#include "api/sql/sql.h"

#include "history/session.h"
#include "report/blame.h"
#include "report/diff.h"
#include "report/log.h"
#include "transform/handles/listing.h"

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

/* ---- Lists ---- */

/* What a caller asked to have listed. */
typedef struct Listing {
    irdb *db;
    unsigned flags;
    const char *subject, *other; /* steps, an op or a handle */
    int64_t first_step, last_step;
    Audience to;
    Focus focus;
} Listing;

typedef int Lister(Listing *listing);

static int run_lister(Lister *list, Listing *listing) {
    TRY(api_begin_read(listing->db));
    int status = list(listing);
    focus_free(&listing->focus);
    return api_end_read(listing->db,
                        listing->to.out ? output_end(listing->to.out, status) : status);
}

static int print_list(Lister *list, Listing listing, irdb_write_fn *write, void *context) {
    TextOutput out = output_for(listing.db, listing.flags, write, context);
    listing.to.out = &out;
    return run_lister(list, &listing);
}

static int give_list(Lister *list, Listing listing, irdb_row_fn *row, void *context) {
    Callback callback = {listing.db, row, context};
    listing.to.sink = callback_sink(&callback);
    return run_lister(list, &listing);
}

static int list_steps(Listing *listing) {
    Ir *ir = &listing->db->ir;
    TRY(find_focus(listing->db, listing->flags, &listing->focus));
    LogFilter filter = {listing->flags & IRDB_HISTORY_ALL, listing->flags & IRDB_HISTORY_CHANGED,
                        &listing->focus, 0, INT64_MAX};
    return listing->to.out ? log_print(ir, filter, listing->to.out)
                           : log_give_steps(ir, filter, listing->to.sink);
}

int irdb_log(irdb *db, unsigned flags, irdb_write_fn *write, void *context) {
    return print_list(list_steps, (Listing){.db = db, .flags = flags}, write, context);
}

int irdb_log_rows(irdb *db, unsigned flags, irdb_row_fn *row, void *context) {
    return give_list(list_steps, (Listing){.db = db, .flags = flags}, row, context);
}

static int list_new_steps(Listing *listing) {
    LogFilter filter = {
        .all_sessions = true, .first = listing->first_step, .last = listing->last_step};
    return log_give_steps(&listing->db->ir, filter, listing->to.sink);
}

int irdb_new_step_rows(irdb *db, irdb_row_fn *row, void *context) {
    Listing listing = {
        .db = db, .first_step = db->ir.first_new_step, .last_step = db->ir.last_new_step};
    return give_list(list_new_steps, listing, row, context);
}

static int list_sessions(Listing *listing) {
    Ir *ir = &listing->db->ir;
    return listing->to.out ? log_print_sessions(ir, listing->to.out)
                           : log_give_sessions(ir, listing->to.sink);
}

int irdb_sessions(irdb *db, unsigned flags, irdb_write_fn *write, void *context) {
    return print_list(list_sessions, (Listing){.db = db, .flags = flags}, write, context);
}

int irdb_session_rows(irdb *db, irdb_row_fn *row, void *context) {
    return give_list(list_sessions, (Listing){.db = db}, row, context);
}

static int list_step(Listing *listing) {
    TRY(require(listing->db, listing->subject, "step"));
    TRY(find_focus(listing->db, listing->flags, &listing->focus));
    return log_show(&listing->db->ir, listing->subject, &listing->focus,
                    listing->flags & IRDB_HISTORY_STAT, listing->to);
}

int irdb_show(irdb *db, const char *step, unsigned flags, irdb_write_fn *write, void *context) {
    return print_list(list_step, (Listing){.db = db, .flags = flags, .subject = step}, write,
                      context);
}

int irdb_show_rows(irdb *db, const char *step, unsigned flags, irdb_row_fn *row, void *context) {
    return give_list(list_step, (Listing){.db = db, .flags = flags, .subject = step}, row, context);
}

static int list_diff(Listing *listing) {
    Ir *ir = &listing->db->ir;
    Version versions[SIDES] = {[AFTER] = {.is_present = !listing->other}};
    TRY(require(listing->db, listing->subject, "step"));
    TRY(find_focus(listing->db, listing->flags, &listing->focus));
    TRY(timeline_find(ir, listing->subject, &versions[BEFORE].moment));
    if (listing->other)
        TRY(timeline_find(ir, listing->other, &versions[AFTER].moment));
    return diff_versions(ir, versions, &listing->focus, listing->flags & IRDB_HISTORY_STAT,
                         listing->to);
}

int irdb_diff(irdb *db, const char *from, const char *to, unsigned flags, irdb_write_fn *write,
              void *context) {
    Listing listing = {.db = db, .flags = flags, .subject = from, .other = to};
    return print_list(list_diff, listing, write, context);
}

int irdb_diff_rows(irdb *db, const char *from, const char *to, unsigned flags, irdb_row_fn *row,
                   void *context) {
    Listing listing = {.db = db, .flags = flags, .subject = from, .other = to};
    return give_list(list_diff, listing, row, context);
}

static int list_blame(Listing *listing) {
    irdb *db = listing->db;
    int64_t root = 0;
    if (db->unit || (!listing->subject && !db->function))
        TRY(ir_find_unit(&db->ir, db->unit, &root));
    TRY(find_focus(db, 0, &listing->focus));
    TRY(api_warn_of_external_edits(db));
    if (listing->subject)
        return blame_history(&db->ir, listing->subject, root, &listing->focus, listing->to);
    return db->function ? blame_focus(&db->ir, &listing->focus, listing->to)
                        : blame_op(&db->ir, root, listing->to);
}

int irdb_blame(irdb *db, const char *op, unsigned flags, irdb_write_fn *write, void *context) {
    return print_list(list_blame, (Listing){.db = db, .flags = flags, .subject = op}, write,
                      context);
}

int irdb_blame_rows(irdb *db, const char *op, irdb_row_fn *row, void *context) {
    return give_list(list_blame, (Listing){.db = db, .subject = op}, row, context);
}

static int list_handles(Listing *listing) {
    Ir *ir = &listing->db->ir;
    return listing->to.out ? handles_print(ir, listing->subject, listing->to.out)
                           : handles_give(ir, listing->subject, listing->to.sink);
}

int irdb_handles(irdb *db, const char *name, irdb_write_fn *write, void *context) {
    return print_list(list_handles, (Listing){.db = db, .subject = name}, write, context);
}

int irdb_handle_rows(irdb *db, const char *name, irdb_row_fn *row, void *context) {
    return give_list(list_handles, (Listing){.db = db, .subject = name}, row, context);
}

/* ---- Moving about ---- */

/* The command has ended by now, so a writer that fails cannot fail it. */
static int end_jump(irdb *db, TextOutput *out, int status) {
    Capture ignored = {0};
    capture_begin(&db->diagnostics, &ignored);
    capture_end(&db->diagnostics, &ignored, output_end(out, status));
    capture_free(&ignored);
    return api_leave(db, status);
}

static int jump(irdb *db, JumpKind kind, const char *session, const char *step,
                irdb_write_fn *write, void *context) {
    TRY(api_enter(db));
    TextOutput out = output_for(db, 0, write, context);
    return end_jump(db, &out, session_jump(&db->ir, kind, session, step, &out));
}

int irdb_undo(irdb *db, irdb_write_fn *write, void *context) {
    return irdb_undo_several(db, 1, write, context);
}

int irdb_undo_several(irdb *db, int count, irdb_write_fn *write, void *context) {
    if (count < 1)
        return FAIL_WITH(IRDB_MISUSE, &db->diagnostics, NOWHERE, "cannot undo %d commands", count);
    TRY(api_enter(db));
    TextOutput out = output_for(db, 0, write, context);
    return end_jump(db, &out, session_undo(&db->ir, count, &out));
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
