/* Undo, redo, restore and the session commands: the jumps from one state of the history to another.
 * Each is a whole command, which adds one step and then says in a line what it did. `step` is as
 * timeline_find() takes it. */
#ifndef HISTORY_SESSION_H
#define HISTORY_SESSION_H

#include "base/text_output.h"
#include "ir/ir.h"

typedef enum JumpKind {
    JUMP_UNDO,
    JUMP_REDO,
    JUMP_RESTORE, /* to `step` */
    JUMP_FORK,    /* `session`, at `step` or else at the head */
    JUMP_SWITCH,  /* to `session` */
    JUMP_DROP     /* `session` */
} JumpKind;

int session_jump(Ir *ir, JumpKind kind, const char *session, const char *step, TextOutput *out);

#endif
