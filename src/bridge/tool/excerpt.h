/* An excerpt of a unit is its root with only some of the ops that are directly in it: those that
 * the opt tool is to work on, and the symbols that they use. */
#ifndef BRIDGE_TOOL_EXCERPT_H
#define BRIDGE_TOOL_EXCERPT_H

#include "ir/merge/merge.h"

/* `focus` has the ids of ops directly in the root, as int64_t. *excerpt is NULL if there are none,
 * if they can't be had without the rest, or if nothing would be left out. */
int excerpt_load(Ir *ir, Arena *arena, int64_t root, const Buffer *focus, Op **excerpt);

/* Whether a new version of an excerpt differs only inside its top-level ops. Any other change may
 * bear on what was left out: a new symbol may clash, and a changed one may have users. */
int excerpt_fits(const Revision *revision, bool *fits);

/* ir_merge() for a version that fits. */
int excerpt_merge(Ir *ir, Revision *revision);

#endif
