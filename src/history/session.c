#include "history/session.h"

#include "history/command.h"
#include "history/timeline.h"
#include "history/tracked.h"
#include "sql/history/session.sql.h"

#include <inttypes.h>

enum { MAX_NAME_LENGTH = 100 };

typedef struct Move {
    Ir *ir;
    const char *session, *step; /* what the user asked for */
    Moment head;

    /* The plan. */
    int64_t state; /* where the tables go */
    int64_t redo;
    bool is_needless;
    Buffer text;    /* for steps.detail */
    Buffer summary; /* for the user */
} Move;

/* Names the steps from `first` to `last`, which are all or the start of one command. */
static int describe_command(Move *move, const char *verb, int64_t first, int64_t last) {
    if (first != last) {
        buffer_printf(&move->text, "%" PRId64 "-%" PRId64, first, last);
        buffer_printf(&move->summary, "%s steps %s", verb, buffer_text(&move->text));
        return IRDB_OK;
    }
    buffer_put_integer(&move->text, last);
    buffer_printf(&move->summary, "%s step %" PRId64 " (", verb, last);
    TRY(db_text(&move->ir->db, &SQL_STEP_NAME, ARGS(last), &move->summary));
    buffer_putc(&move->summary, ')');
    return IRDB_OK;
}

/* An undo keeps the head that it leaves for a redo, which takes over that head's own redo. */
static int plan_undo(Move *move) {
    int64_t command[2] = {0};
    TRY(db_integers(&move->ir->db, &SQL_COMMAND_OF, ARGS(move->head.state), command, 2));
    if (!command[1])
        return FAIL(move->ir->diagnostics, NOWHERE, "nothing to undo");
    Moment before;
    TRY(timeline_moment(move->ir, command[1], &before));
    move->state = before.state;
    move->redo = move->head.step;
    return describe_command(move, "undid", command[0], move->head.state);
}

static int plan_redo(Move *move) {
    if (!move->head.redo)
        return FAIL(move->ir->diagnostics, NOWHERE, "nothing to redo");
    Moment undone;
    TRY(timeline_moment(move->ir, move->head.redo, &undone));
    move->state = undone.state;
    move->redo = undone.redo;
    int64_t first = 0;
    TRY(db_integer(&move->ir->db, &SQL_COMMAND_OF, ARGS(undone.state), &first));
    return describe_command(move, "redid", first, undone.state);
}

static int plan_restore(Move *move) {
    Moment target;
    TRY(timeline_find(move->ir, move->step, &target));
    if (!target.state)
        return FAIL(move->ir->diagnostics, NOWHERE, "there is no IR to restore at '%s'",
                    move->step);
    move->state = target.state;
    buffer_put_integer(&move->text, target.ok_step);
    buffer_printf(&move->summary, "restored the IR and handles of step %" PRId64, target.ok_step);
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

static int enter_session(Move *move, Moment head) {
    move->state = head.state;
    move->redo = head.redo;
    buffer_puts(&move->text, move->session);
    return db_run(&move->ir->db, &SQL_ENTER_SESSION, ARGS(move->session));
}

static int plan_fork(Move *move) {
    Ir *ir = move->ir;
    const char *fault = name_fault(move->session);
    if (fault)
        return FAIL(ir->diagnostics, NOWHERE, "'%s' can't name a session: %s", move->session,
                    fault);
    int64_t exists = 0;
    TRY(db_integer(&ir->db, &SQL_SESSION_EXISTS, ARGS(move->session), &exists));
    if (exists)
        return FAIL(ir->diagnostics, NOWHERE, "there is already a session '%s'", move->session);
    Moment start = move->head;
    if (move->step)
        TRY(timeline_find(ir, move->step, &start));
    if (!start.state)
        return FAIL(ir->diagnostics, NOWHERE, "there is no IR to fork");
    TRY(db_run(&ir->db, &SQL_ADD_SESSION, ARGS(move->session, start.ok_step)));
    buffer_printf(&move->summary, "forked session '%s' at step %" PRId64 ", and switched to it",
                  move->session, start.ok_step);
    return enter_session(move, start);
}

static int find_session(Move *move, Moment *head, int64_t *is_current) {
    TRY(timeline_session(move->ir, move->session, head));
    return db_integer(&move->ir->db, &SQL_IS_CURRENT, ARGS(move->session), is_current);
}

static int plan_switch(Move *move) {
    Moment head;
    int64_t is_current = 0;
    TRY(find_session(move, &head, &is_current));
    move->is_needless = is_current;
    buffer_printf(&move->summary, "%s session '%s'", is_current ? "already in" : "switched to",
                  move->session);
    return enter_session(move, head);
}

static int plan_drop(Move *move) {
    Moment head;
    int64_t is_current = 0;
    TRY(find_session(move, &head, &is_current));
    if (is_current)
        return FAIL(move->ir->diagnostics, NOWHERE,
                    "'%s' is the current session; switch to another before you drop it",
                    move->session);
    move->state = move->head.state;
    move->redo = move->head.redo;
    buffer_puts(&move->text, move->session);
    buffer_printf(&move->summary, "dropped session '%s'; its steps stay, and its last is %" PRId64,
                  move->session, head.step);
    return db_run(&move->ir->db, &SQL_DROP_SESSION, ARGS(move->session));
}

static const struct {
    const char *kind;
    int (*plan)(Move *move);
    unsigned command_flags, step_flags;
} MOVES[] = {
    [MOVE_UNDO] = {"undo", plan_undo, COMMAND_REPAIRS, 0},
    [MOVE_REDO] = {"redo", plan_redo, 0, 0},
    [MOVE_RESTORE] = {"restore", plan_restore, COMMAND_REPAIRS, 0},
    [MOVE_FORK] = {"fork", plan_fork, 0, STEP_SILENT},
    [MOVE_SWITCH] = {"switch", plan_switch, 0, STEP_SILENT},
    [MOVE_DROP] = {"drop", plan_drop, 0, STEP_SILENT},
};

/* What is rewound is not verified, so it had better be exactly what was there. */
static int confirm_arrival(Move *move, int64_t step) {
    int64_t is_same = 0;
    TRY(db_integer(&move->ir->db, &SQL_HAS_SAME_CHECKSUM, ARGS(step, move->state), &is_same));
    if (!is_same)
        return FAIL_WITH(IRDB_CORRUPT, move->ir->diagnostics, NOWHERE,
                         "the history doesn't lead back to step %" PRId64
                         "; `irdb check` says where it is damaged",
                         move->state);
    return IRDB_OK;
}

static int carry_out(Move *move, MoveKind kind, Command *command) {
    TRY(timeline_head(move->ir, &move->head));
    TRY(MOVES[kind].plan(move));
    TRY(buffer_status(&move->text));
    TRY(buffer_status(&move->summary));
    if (move->is_needless)
        return IRDB_OK;
    Route route;
    TRY(timeline_route(move->ir, move->head.state, move->state, &route));
    /* A restore is a change like any other, which an undo can take back. */
    Step step = {.kind = MOVES[kind].kind,
                 .text = buffer_text(&move->text),
                 .same_as = kind == MOVE_RESTORE ? 0 : move->state,
                 .redo = move->redo,
                 .flags = STEP_REWINDS | MOVES[kind].step_flags};
    TRY(step_begin(command, &step));
    TRY(step_end(command, tracked_rewind(move->ir, route.from, route.to)));
    return confirm_arrival(move, command->step_id);
}

int session_move(Ir *ir, MoveKind kind, const char *session, const char *step, TextOutput *out) {
    Move move = {.ir = ir, .session = session, .step = step};
    Command command;
    int status = command_begin(&command, ir, COMMAND_UNLOGGED | MOVES[kind].command_flags);
    if (status == IRDB_OK)
        status = carry_out(&move, kind, &command);
    /* The line gets its memory first, as nothing but writing it may fail after the commit. */
    if (status == IRDB_OK) {
        output_text(out, STYLE_PLAIN, buffer_text(&move.summary));
        status = buffer_reserve(&out->pending, 1) ? IRDB_OK : IRDB_NOMEM;
    }
    status = command_end(&command, status);
    if (status == IRDB_OK)
        status = output_line(out);
    else
        buffer_free(&out->pending);
    buffer_free(&move.text);
    buffer_free(&move.summary);
    return status;
}
