/* The line of steps that led to the current session's IR, and a walk back along it. */
#ifndef SEARCH_BISECT_LINE_H
#define SEARCH_BISECT_LINE_H

#include "ir/ir.h"

typedef struct LineStep {
    int64_t id;
    const char *name;
    bool changes_ir, changes_handles; /* both are set for the first step */
} LineStep;

/* Start with the first two set, and end with line_free(). */
typedef struct StepLine {
    int64_t root;      /* the unit whose changes count, from its import on; 0 for all */
    bool skips_undone; /* steps that were undone are left out, and so is their undo */

    LineStep *steps; /* oldest first */
    size_t count;
    Arena arena;
} StepLine;

/* A line with no step is an error. */
int line_read(Ir *ir, StepLine *line);
void line_free(StepLine *line);

/* Takes `copy`, from past_open(), to each step that changed something, from the last to the first,
 * and calls `visit` with the step's index. If the line has a root, the copy has no other unit. */
int line_walk_back(const StepLine *line, Ir *copy, int (*visit)(void *context, size_t index),
                   void *context);

#endif
