/* Writing some ops of a database as a module that stands alone. */
#ifndef SEARCH_EXTRACT_EXTRACT_H
#define SEARCH_EXTRACT_EXTRACT_H

#include "bridge/tool/tool.h"
#include "ir/ir.h"
#include "search/trees/tree.h"

/* Appends, as int64_t and in text order, the ops that an id, @symbol, FILE:LINE or %handle picks.
 * All but an id are looked for in the unit of `root`, or everywhere if that is 0. */
int select_ops(Ir *ir, const char *selector, int64_t root, Buffer *ids);

/* Appends the pipeline of the pass that ran on the IR of `step`, or of the session's head if that
 * is NULL. */
int find_next_pipeline(Ir *ir, OptTool *tool, const char *step, Buffer *pipeline);

typedef struct Extraction {
    const Buffer *ids;    /* from select_ops() */
    bool declares;        /* functions that the ops refer to lose their bodies */
    const char *pipeline; /* for a reproducer, or NULL */
    PrintOptions printing;
} Extraction;

int extract_module(Ir *ir, const Extraction *extraction, Buffer *text);

/* For this folder; a failure escapes. Adds a function with copies of the ops, which are in text
 * order and not inside one another, to their symbol table, and returns it. */
Op *wrap_in_function(Tree *tree, Op *const *ops, size_t count);

#endif
