/* Moving about in the history. Each of these is a whole command, which adds one step and then says
 * in a line what it did. STEP texts are as timeline_find() takes them. */
#ifndef HISTORY_SESSION_H
#define HISTORY_SESSION_H

#include "base/text_output.h"
#include "ir/ir.h"

typedef enum MoveKind {
    MOVE_UNDO,
    MOVE_REDO,
    MOVE_RESTORE, /* to `step` */
    MOVE_FORK,    /* `session`, at `step` or else at the head */
    MOVE_SWITCH,  /* to `session` */
    MOVE_DROP     /* `session` */
} MoveKind;

int session_move(Ir *ir, MoveKind kind, const char *session, const char *step, TextOutput *out);

#endif
