/* A candidate in the making: a copy of the best module so far, with one cut applied to it. A
 * failure escapes: see model/context.h.
 *
 * A cut dooms ops and replaces or loses values, and draft_mend() then makes the rest fit. */
#ifndef SEARCH_REDUCE_DRAFT_H
#define SEARCH_REDUCE_DRAFT_H

#include "search/trees/tree.h"

/* What becomes of an op that uses a value which is gone. If the value has no stand-in, the op is
 * doomed too; a terminator always looks for one. */
typedef enum Mending {
    MEND_BY_ARGUMENT,  /* a new argument of the function, or else as the next */
    MEND_BY_NEIGHBOUR, /* another value of the type */
    MEND_BY_ERASING
} Mending;

/* Start with draft_init(), and end with draft_free(). */
typedef struct Draft {
    Tree tree;
    Mending mending;
    bool is_void; /* the cut can't be made */
    /* A cut numbers its sites, and is made at those from `first` to before `end`. */
    size_t first, end, site_count;
    Buffer sites; /* those of the latter, in a type of the cut's own */

    IdMap doomed, lost, replacements; /* by address */
    IdMap referenced;                 /* the symbols that some op names */
    bool knows_references;
    int new_arguments;
} Draft;

/* ---- draft.c ---- */

void draft_init(Draft *draft, Context *context);
void draft_free(Draft *draft);

/* Counts a site, and says whether the cut is made there. */
static inline bool take_site(Draft *draft) {
    size_t site = draft->site_count++;
    return site >= draft->first && site < draft->end;
}

void doom_op(Draft *draft, Op *op);
bool is_doomed(const Draft *draft, const Op *op);
/* Marks a block argument as about to go. */
void lose_value(Draft *draft, const Value *value);
void replace_value(Draft *draft, const Value *value, Value *replacement);
/* A value of the type that may be used in `block` before `point`, which may be NULL for its start.
 * NULL if there is none, and always for a type that is not known. */
Value *find_stand_in(Draft *draft, Type *type, Block *block, const Op *point);
/* Gives each use of a value that is gone another, and drops the doomed ops. */
void draft_mend(Draft *draft);

/* ---- signature.c ---- */

/* By its role, or else by its name, as llvm.return has no such role. */
bool is_return(const OpName *name);
/* Whether the op is a function with a body, which nothing refers to, and whose type can be set. */
bool has_free_signature(Draft *draft, const Op *op);
int count_outputs(Draft *draft, const Op *function);
/* Each changes the type and the lists of attributes. The caller then makes the body fit. */
void add_input(Draft *draft, Op *function, Type *type);
void remove_input(Draft *draft, Op *function, int index);
void remove_output(Draft *draft, Op *function, int index);

/* ---- The cuts ---- */

/* cut_ops.c */
void cut_symbols(Draft *draft);
void cut_ops(Draft *draft);
void cut_by_inlining(Draft *draft);
void cut_regions(Draft *draft);
void cut_attributes(Draft *draft);
/* cut_blocks.c */
void cut_branches(Draft *draft);
void cut_by_returning(Draft *draft);
void cut_by_merging_blocks(Draft *draft);
void cut_block_arguments(Draft *draft);
/* cut_values.c */
void cut_results(Draft *draft);
void cut_function_results(Draft *draft);
void cut_function_arguments(Draft *draft);

#endif
