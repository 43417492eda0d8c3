/* Finding steps, and the shortest way between them.
 *
 * A state is a content of the tracked tables, named by the first step that had it; 0 is the empty
 * database. An undo, redo, fork, switch or drop brings no new state: see steps._same_as. */
#ifndef HISTORY_TIMELINE_H
#define HISTORY_TIMELINE_H

#include "ir/ir.h"

/* A point in the history. */
typedef struct Moment {
    int64_t step;    /* 0 before the first step */
    int64_t ok_step; /* the same, or its parent if it failed */
    int64_t state;
    int64_t redo; /* see steps._redo */
} Moment;

/* Whether what a user typed is meant as an id, rather than as a name. */
bool is_id(const char *text);

/* What a user's STEP picks: the head of that session, the step of that id, or the one step of the
 * current session with that name, or with NAME#N the Nth. Each ^ at the end goes back a step. */
int timeline_find(Ir *ir, const char *text, Moment *moment);
int timeline_session(Ir *ir, const char *name, Moment *moment);
/* The head of the current session. */
int timeline_head(Ir *ir, Moment *moment);
/* A step that the history itself refers to, or 0. */
int timeline_moment(Ir *ir, int64_t step, Moment *moment);

/* The id of the next step, under which another client's edits wait. */
int timeline_next_step(Ir *ir, int64_t *step);
/* The last step that left the tables in `state`. */
int timeline_last_with(Ir *ir, int64_t state, int64_t *step);

/* Steps, as tracked_rewind() takes them: those after `to`, up to and including `from`. */
typedef struct Route {
    int64_t from, to;
} Route;

/* A short run of steps that began in the state `there` and ended in the state `here`, which must
 * be the one of the two that the tables had last. It keeps an undo from paying for other work that
 * was done and taken back since. */
int timeline_route(Ir *ir, int64_t here, int64_t there, Route *route);

#endif
