#include "history/session.h"

#include "history/command.h"
#include "history/timeline.h"
#include "history/tracked.h"
#include "ir/verify/dominance.h"
#include "sql/history/session.sql.h"

#include <inttypes.h>

enum { MAX_NAME_LENGTH = 100 };

typedef struct Jump {
    Ir *ir;
    const char *session, *step; /* what the user asked for */
    int count;                  /* of commands to undo */
    Moment head;

    /* The plan. */
    int64_t state; /* where the tables go */
    int64_t redo;
    bool is_needless;
    Buffer text;    /* for steps.detail */
    Buffer summary; /* for the user */
} Jump;

/* Names the steps from `first` to `last`, which are all or the start of one command. */
static int describe_command(Jump *jump, const char *verb, int64_t first, int64_t last) {
    if (first != last) {
        buffer_printf(&jump->text, "%" PRId64 "-%" PRId64, first, last);
        buffer_printf(&jump->summary, "%s steps %s", verb, buffer_text(&jump->text));
        return IRDB_OK;
    }
    buffer_put_integer(&jump->text, last);
    buffer_printf(&jump->summary, "%s step %" PRId64 " (", verb, last);
    TRY(db_text(&jump->ir->db, &SQL_STEP_NAME, ARGS(last), &jump->summary));
    buffer_putc(&jump->summary, ')');
    return IRDB_OK;
}

/* An undo notes the step that it leaves, for a redo to return to. A redo takes over the note of
 * that step in turn, so several undos can be redone one after another. */
static int plan_undo(Jump *jump) {
    int64_t command[2] = {0};
    Moment before = jump->head;
    for (int i = 0; i < jump->count; i++) {
        command[1] = 0;
        TRY(db_integers(&jump->ir->db, &SQL_COMMAND_OF, ARGS(before.state), command, 2));
        if (!command[1] && i)
            return FAIL(jump->ir->diagnostics, NOWHERE, "there %s only %d command%s to undo",
                        i == 1 ? "is" : "are", i, i == 1 ? "" : "s");
        if (!command[1])
            return FAIL(jump->ir->diagnostics, NOWHERE, "nothing to undo");
        TRY(timeline_moment(jump->ir, command[1], &before));
    }
    jump->state = before.state;
    jump->redo = jump->head.step;
    return describe_command(jump, "undid", command[0], jump->head.state);
}

static int plan_redo(Jump *jump) {
    if (!jump->head.redo)
        return FAIL(jump->ir->diagnostics, NOWHERE, "nothing to redo");
    Moment undone;
    TRY(timeline_moment(jump->ir, jump->head.redo, &undone));
    jump->state = undone.state;
    jump->redo = undone.redo;
    int64_t first = 0;
    TRY(db_integer(&jump->ir->db, &SQL_FIRST_UNDONE, ARGS(jump->head.redo), &first));
    return describe_command(jump, "redid", first, undone.state);
}

static int plan_restore(Jump *jump) {
    Moment target;
    TRY(timeline_find(jump->ir, jump->step, &target));
    if (!target.state)
        return FAIL(jump->ir->diagnostics, NOWHERE, "there is no IR to restore at '%s'",
                    jump->step);
    jump->state = target.state;
    buffer_put_integer(&jump->text, target.ok_step);
    buffer_printf(&jump->summary, "restored the IR and handles of step %" PRId64, target.ok_step);
    return IRDB_OK;
}

/* Why a session can't have this name, or NULL. */
static const char *name_fault(const char *name) {
    if (!*name || strlen(name) > MAX_NAME_LENGTH)
        return "it must have 1 to 100 bytes";
    if (is_id(name))
        return "it would be taken for a step id";
    if (*name == '-')
        return "it would be taken for an option";
    for (const char *next = name; *next; next++) {
        if ((unsigned char)*next <= ' ' || *next == '\x7F')
            return "it has a space or a control character";
    }
    return NULL;
}

static int enter_session(Jump *jump, Moment head) {
    jump->state = head.state;
    jump->redo = head.redo;
    buffer_puts(&jump->text, jump->session);
    return db_run(&jump->ir->db, &SQL_ENTER_SESSION, ARGS(jump->session));
}

static int plan_fork(Jump *jump) {
    Ir *ir = jump->ir;
    const char *fault = name_fault(jump->session);
    if (fault)
        return FAIL(ir->diagnostics, NOWHERE, "'%s' can't name a session: %s", jump->session,
                    fault);
    int64_t exists = 0;
    TRY(db_integer(&ir->db, &SQL_SESSION_EXISTS, ARGS(jump->session), &exists));
    if (exists)
        return FAIL(ir->diagnostics, NOWHERE, "there is already a session '%s'", jump->session);
    Moment start = jump->head;
    if (jump->step)
        TRY(timeline_find(ir, jump->step, &start));
    if (!start.state)
        return FAIL(ir->diagnostics, NOWHERE, "there is no IR to fork");
    TRY(db_run(&ir->db, &SQL_ADD_SESSION, ARGS(jump->session, start.ok_step)));
    buffer_printf(&jump->summary, "forked session '%s' at step %" PRId64 ", and switched to it",
                  jump->session, start.ok_step);
    return enter_session(jump, start);
}

static int find_session(Jump *jump, Moment *head, int64_t *is_current) {
    TRY(timeline_session(jump->ir, jump->session, head));
    return db_integer(&jump->ir->db, &SQL_IS_CURRENT, ARGS(jump->session), is_current);
}

static int plan_switch(Jump *jump) {
    Moment head;
    int64_t is_current = 0;
    TRY(find_session(jump, &head, &is_current));
    jump->is_needless = is_current;
    buffer_printf(&jump->summary, "%s session '%s'", is_current ? "already in" : "switched to",
                  jump->session);
    return enter_session(jump, head);
}

static int plan_drop(Jump *jump) {
    Moment head;
    int64_t is_current = 0;
    TRY(find_session(jump, &head, &is_current));
    if (is_current)
        return FAIL(jump->ir->diagnostics, NOWHERE,
                    "'%s' is the current session; switch to another before you drop it",
                    jump->session);
    jump->state = jump->head.state;
    jump->redo = jump->head.redo;
    buffer_puts(&jump->text, jump->session);
    buffer_printf(&jump->summary, "dropped session '%s'; its steps stay, and its last is %" PRId64,
                  jump->session, head.step);
    return db_run(&jump->ir->db, &SQL_DROP_SESSION, ARGS(jump->session));
}

static const struct {
    const char *kind;
    int (*plan)(Jump *jump);
    unsigned command_flags, step_flags;
} JUMPS[] = {
    [JUMP_UNDO] = {"undo", plan_undo, COMMAND_REPAIRS, 0},
    [JUMP_REDO] = {"redo", plan_redo, 0, 0},
    [JUMP_RESTORE] = {"restore", plan_restore, COMMAND_REPAIRS, 0},
    [JUMP_FORK] = {"fork", plan_fork, COMMAND_STAYS, STEP_SILENT},
    [JUMP_SWITCH] = {"switch", plan_switch, COMMAND_STAYS, STEP_SILENT},
    [JUMP_DROP] = {"drop", plan_drop, COMMAND_STAYS, STEP_SILENT},
};

/* A state that is brought back is not verified again, so it must be exactly what was there. */
static int check_checksum(Jump *jump, int64_t step) {
    int64_t is_same = 0;
    TRY(db_integer(&jump->ir->db, &SQL_HAS_SAME_CHECKSUM, ARGS(step, jump->state), &is_same));
    if (!is_same)
        return FAIL_WITH(IRDB_CORRUPT, jump->ir->diagnostics, NOWHERE,
                         "the history doesn't lead back to step %" PRId64
                         "; `irdb check` says where it is damaged",
                         jump->state);
    return IRDB_OK;
}

/* Leaves out each run of steps that ended in the state that it began in, such as a visit to another
 * session, or an edit and its undo. */
static int follow_route(Ir *ir, Route route) {
    for (;;) {
        int64_t detour[2];
        TRY(db_integers(&ir->db, &SQL_LAST_DETOUR, ARGS(route.from, route.to), detour, 2));
        if (!detour[0])
            return tracked_rewind(ir, route.from, route.to);
        if (detour[0] < route.from)
            TRY(tracked_rewind(ir, route.from, detour[0]));
        route.from = detour[1];
    }
}

/* To take back one large edit is to do the opposite to the same ops, which spares reading each of
 * its rows again. */
static int go_back(Command *command, Route route) {
    enum { STEP, ERASED, CREATED, MODIFIED, MOVED, COLUMNS };
    Ir *ir = command->ir;
    int64_t edit[COLUMNS] = {0};
    bool is_summed = false;
    uint64_t checksum;
    if (!(command->step.flags & STEP_SILENT))
        TRY(db_integers(&ir->db, &SQL_ONLY_EDIT, ARGS(route.from, route.to), edit, COLUMNS));
    if (!edit[STEP])
        return follow_route(ir, route);
    TRY(tracked_rewind_and_sum(ir, route.from, route.to, &is_summed, &checksum));
    if (!is_summed)
        return IRDB_OK;
    step_account(command, edit[ERASED], edit[CREATED], edit[MODIFIED], edit[MOVED]);
    step_account_rows(command, checksum);
    return db_run(&ir->db, &SQL_REVERSE_CHANGES, ARGS(edit[STEP]));
}

static int carry_out(Jump *jump, JumpKind kind, Command *command) {
    TRY(timeline_head(jump->ir, &jump->head));
    TRY(JUMPS[kind].plan(jump));
    TRY(buffer_status(&jump->text));
    TRY(buffer_status(&jump->summary));
    if (jump->is_needless)
        return IRDB_OK;
    Route route;
    TRY(timeline_route(jump->ir, jump->head.state, jump->state, &route));
    /* A restore is a change like any other, which an undo can take back. */
    Step step = {.kind = JUMPS[kind].kind,
                 .text = buffer_text(&jump->text),
                 .same_as = kind == JUMP_RESTORE ? 0 : jump->state,
                 .redo = jump->redo,
                 .flags = STEP_REWINDS | JUMPS[kind].step_flags};
    TRY(step_begin(command, &step));
    TRY(step_end(command, go_back(command, route)));
    return check_checksum(jump, command->step_id);
}

static int run_jump(Jump jump, JumpKind kind, TextOutput *out) {
    Ir *ir = jump.ir;
    Command command;
    int status = command_begin(&command, ir, COMMAND_UNLOGGED | JUMPS[kind].command_flags);
    if (status == IRDB_OK)
        status = carry_out(&jump, kind, &command);
    /* The summary is buffered before the commit, so that running out of memory can't fail a command
     * that has taken effect. */
    if (status == IRDB_OK) {
        output_text(out, STYLE_PLAIN, buffer_text(&jump.summary));
        status = buffer_reserve(&out->pending, 1) ? IRDB_OK : IRDB_NOMEM;
    }
    status = command_end(&command, status);
    if (status == IRDB_OK)
        status = output_line(out);
    else
        buffer_free(&out->pending);
    buffer_free(&jump.text);
    buffer_free(&jump.summary);
    return status;
}

int session_jump(Ir *ir, JumpKind kind, const char *session, const char *step, TextOutput *out) {
    return run_jump((Jump){.ir = ir, .session = session, .step = step, .count = 1}, kind, out);
}

int session_undo(Ir *ir, int count, TextOutput *out) {
    return run_jump((Jump){.ir = ir, .count = count}, JUMP_UNDO, out);
}

/* ---- Visits ---- */

/* The jump is no part of the command around it, so an undo of that command stops short of it. */
static int jump_within(Command *command, JumpKind kind, Jump *jump) {
    int status = timeline_next_step(jump->ir, &command->first_step);
    if (status == IRDB_OK)
        status = carry_out(jump, kind, command);
    buffer_free(&jump->text);
    buffer_free(&jump->summary);
    dominance_forget(jump->ir);
    TRY(status);
    return timeline_next_step(jump->ir, &command->first_step);
}

int session_enter_target(Command *command, const char **home) {
    const SessionTarget *target = &command->ir->target;
    Buffer current = {0};
    int status = db_text(&command->ir->db, &SQL_CURRENT_SESSION, NO_ARGS, &current);
    *home = arena_string(&command->arena, buffer_text(&current));
    buffer_free(&current);
    TRY(*home ? status : IRDB_NOMEM);
    return jump_within(
        command, target->is_fork ? JUMP_FORK : JUMP_SWITCH,
        &(Jump){.ir = command->ir, .session = target->session, .step = target->step});
}

int session_go_back(Command *command, const char *home, bool *has_left) {
    Jump jump = {.ir = command->ir, .session = home};
    TRY(jump_within(command, JUMP_SWITCH, &jump));
    *has_left = !jump.is_needless;
    return IRDB_OK;
}
