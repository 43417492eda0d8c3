/* One command: a transaction around its steps, and the log of its failure. */
#include "history/review.h"

#include "history/session.h"
#include "history/timeline.h"
#include "history/tracked.h"
#include "ir/edit/edit.h"
#include "ir/verify/dominance.h"
#include "ir/verify/verify.h"

#include <pwd.h>
#include <unistd.h>

enum { LONGEST_LOGGED_ERRORS = 1 << 16 };

/* Passes each diagnostic on, and keeps the errors and their notes. */
static void keep_errors(void *context, const irdb_diagnostic *diagnostic) {
    Command *command = context;
    if (diagnostic->severity != IRDB_NOTE)
        command->is_after_error = diagnostic->severity == IRDB_FAILURE;
    if (command->is_after_error && command->errors.length < LONGEST_LOGGED_ERRORS)
        diagnostic_format(diagnostic, &command->errors);
    if (command->outer_handler)
        command->outer_handler(command->outer_context, diagnostic);
}

static int find_user(Command *command) {
    struct passwd entry;
    struct passwd *found = NULL;
    char strings[4096];
    getpwuid_r(geteuid(), &entry, strings, sizeof strings, &found);
    command->user = found ? arena_string(&command->arena, found->pw_name)
                          : arena_printf(&command->arena, "uid %u", (unsigned)geteuid());
    return command->user ? IRDB_OK : IRDB_NOMEM;
}

/* Whether rows have been written since the last step, which *step is the one after. */
static int find_pending(Ir *ir, int64_t *step, bool *is_pending) {
    unsigned tables;
    TRY(timeline_next_step(ir, step));
    TRY(tracked_touched(ir, *step, &tables));
    *is_pending = tables != 0;
    return IRDB_OK;
}

int command_has_external_edits(Ir *ir, bool *has_edits) {
    int64_t step;
    return find_pending(ir, &step, has_edits);
}

/* The triggers have kept the old rows of another client's edit already, under the next step's id,
 * so all that is left is to end that step. It is a command of its own, for undo. */
static int record_external_edits(Command *command) {
    Ir *ir = command->ir;
    bool is_pending;
    TRY(find_pending(ir, &command->first_step, &is_pending));
    if (!is_pending)
        return IRDB_OK;
    unsigned leniency = command->flags & COMMAND_REPAIRS ? STEP_TOLERANT : 0;
    TRY(step_begin(command, &(Step){.kind = "external", .flags = STEP_RAW | leniency}));
    int status = step_end(command, IRDB_OK);
    if (status == IRDB_ERROR)
        diagnose(ir->diagnostics, IRDB_NOTE, NOWHERE,
                 "another SQLite client edited '%s' and broke the IR; take that edit back with "
                 "`irdb undo`, or mend it with that client",
                 ir->db.path);
    TRY(status);
    diagnose(ir->diagnostics, IRDB_REMARK, NOWHERE,
             "another SQLite client edited '%s'; that is now step %lld", ir->db.path,
             (long long)command->first_step);
    command->first_step++;
    return IRDB_OK;
}

/* Outside a transaction, where no rollback takes them away. Those for edits include triggers on a
 * view, so in an outdated file they have to wait for its upgrade. */
static int make_temp_tables(Ir *ir) {
    if (ir->is_ready_to_write)
        return IRDB_OK;
    TRY(verify_prepare(ir));
    if (!ir->is_outdated)
        TRY(edits_prepare(ir));
    ir->is_ready_to_write = !ir->is_outdated;
    return IRDB_OK;
}

static int lock_and_upgrade(Ir *ir) {
    TRY(db_begin(&ir->db));
    dominance_forget(ir);
    TRY(ir->before_write(ir));
    if (ir->is_outdated)
        ir->is_ready_to_write = false;
    return ir->is_ready_to_write ? IRDB_OK : edits_prepare(ir);
}

int command_lock_if_outdated(Ir *ir) {
    if (!ir->is_outdated || db_in_transaction(&ir->db))
        return IRDB_OK;
    TRY(make_temp_tables(ir));
    ir->has_early_lock = true;
    return lock_and_upgrade(ir);
}

void command_unlock(Ir *ir) {
    if (ir->has_early_lock)
        db_rollback(&ir->db);
    ir->has_early_lock = false;
}

static bool visits(const Command *command, bool as_fork) {
    const SessionTarget *target = &command->ir->target;
    return target->session && target->is_fork == as_fork && !(command->flags & COMMAND_STAYS);
}

/* A failure is logged in the session that was asked for, but takes a fork back with it. */
static int open_transaction(Command *command) {
    Ir *ir = command->ir;
    if (!db_in_transaction(&ir->db))
        TRY(lock_and_upgrade(ir));
    TRY(record_external_edits(command));
    if (visits(command, false))
        TRY(session_enter_target(command, &command->home));
    return db_savepoint(&ir->db);
}

int command_begin(Command *command, Ir *ir, unsigned flags) {
    Diagnostics *diagnostics = ir->diagnostics;
    *command = (Command){.ir = ir,
                         .flags = flags,
                         .outer_handler = diagnostics->handler,
                         .outer_context = diagnostics->context};
    diagnostics->handler = keep_errors;
    diagnostics->context = command;
    TRY(db_settle(&ir->db));
    if (db_in_transaction(&ir->db) && !ir->has_early_lock) {
        command->is_refused = true;
        return FAIL_WITH(IRDB_MISUSE, diagnostics, NOWHERE,
                         "the connection is in the middle of another call");
    }
    ir->has_early_lock = false;
    TRY(find_user(command));
    TRY(make_temp_tables(ir));
    TRY(open_transaction(command));
    if (visits(command, true))
        TRY(session_enter_target(command, &command->home));
    command->is_open = true;
    return IRDB_OK;
}

int command_blame(Command *command, const Step *attempt) {
    Step copy = *attempt;
    Arena *arena = &command->arena;
    if (!arena_keep(arena, &copy.kind) || !arena_keep(arena, &copy.name) ||
        !arena_keep(arena, &copy.source.file) || !arena_keep(arena, &copy.engine) ||
        !arena_keep(arena, &copy.text))
        return IRDB_NOMEM;
    copy.same_as = copy.redo = 0;
    command->attempt = copy;
    return IRDB_OK;
}

static int commit(Command *command) {
    Db *db = &command->ir->db;
    bool is_pending;
    int64_t next_step;
    TRY(db_check_interrupt(db));
    TRY(steps_settle(command));
    TRY(find_pending(command->ir, &next_step, &is_pending));
    if (is_pending)
        return FAIL_WITH(IRDB_MISUSE, db->diagnostics, NOWHERE, "a write was made outside a step");
    bool has_left = false;
    if (command->home)
        TRY(session_go_back(command, command->home, &has_left));
    TRY(db_commit(db));
    command->ir->target.is_fork &= !has_left;
    command->ir->first_new_step = command->first_step;
    command->ir->last_new_step = next_step - 1;
    return IRDB_OK;
}

/* Takes back what a failed command did, or keeps it if asked, and logs the attempt. */
static int log_failure(Command *command, int status) {
    Db *db = &command->ir->db;
    bool keeps = (command->flags & COMMAND_KEEP) && status == IRDB_ERROR;
    if (db_in_transaction(db))
        db_savepoint_end(db, keeps ? IRDB_OK : status);
    TRY(db_settle(db));
    if (!db_in_transaction(db)) {
        command->home = NULL;
        TRY(open_transaction(command));
    }
    TRY(buffer_status(&command->errors));
    if (command->attempt.kind)
        TRY(step_log_failure(command, &command->attempt, buffer_text(&command->errors)));
    return commit(command);
}

int command_end(Command *command, int status) {
    Db *db = &command->ir->db;
    command->ir->last_new_step = 0;
    if (status != IRDB_OK)
        buffer_free(&command->waiting);
    bool may_write = command->is_open && !(command->flags & COMMAND_DRY_RUN);
    if (may_write && status == IRDB_OK) {
        status = commit(command);
    } else if (may_write && !(command->flags & COMMAND_UNLOGGED) && status != IRDB_CORRUPT) {
        volatile sig_atomic_t *interrupted = db->interrupted;
        db->interrupted = NULL;
        /* A disk that has refused the command will refuse this in the same words. */
        Capture repeated = {0};
        capture_begin(db->diagnostics, &repeated);
        int logged = capture_end(db->diagnostics, &repeated, log_failure(command, status));
        capture_close(db->diagnostics, &repeated, logged != status);
        db->interrupted = interrupted;
        status = logged == IRDB_OK ? status : logged;
    }
    if (!command->is_refused && (status != IRDB_OK || db_in_transaction(db)))
        db_rollback(db);
    db->diagnostics->handler = command->outer_handler;
    db->diagnostics->context = command->outer_context;
    buffer_free(&command->errors);
    buffer_free(&command->waiting);
    arena_free(&command->arena);
    return status;
}
