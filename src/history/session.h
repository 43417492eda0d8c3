/* Undo, redo, restore and the session commands: the jumps from one state of the history to another.
 * Each is a whole command, which adds one step and then says in a line what it did. `step` is as
 * timeline_find() takes it. */
#ifndef HISTORY_SESSION_H
#define HISTORY_SESSION_H

#include "base/text_output.h"
#include "history/command.h"

typedef enum JumpKind {
    JUMP_UNDO,
    JUMP_REDO,
    JUMP_RESTORE, /* to `step` */
    JUMP_FORK,    /* `session`, at `step` or else at the head */
    JUMP_SWITCH,  /* to `session` */
    JUMP_DROP     /* `session` */
} JumpKind;

int session_jump(Ir *ir, JumpKind kind, const char *session, const char *step, TextOutput *out);
/* Takes back that many commands, in one step. */
int session_undo(Ir *ir, int count, TextOutput *out);

/* For command.c, between steps. The first forks or switches to ir->target, and names the session
 * that was current. The second switches to that one, unless it is current. */
int session_enter_target(Command *command, const char **home);
int session_go_back(Command *command, const char *home, bool *has_left);

#endif
