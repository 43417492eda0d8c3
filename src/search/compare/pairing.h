/* Finding the ops, blocks and values that two trees have in common, when no id says so. */
#ifndef SEARCH_COMPARE_PAIRING_H
#define SEARCH_COMPARE_PAIRING_H

#include "ir/ir.h"
#include "report/naming.h"

/* Gives everything in the trees a new id above *last_id, which it moves on: the same id on both
 * sides where the one is taken to be a version of the other. Either tree may be NULL.
 *
 * Trees that differ only in names and locations are paired in full. For others this is a guess,
 * and a poor guess makes their diff longer, but never hides a difference. */
int pair_trees(Ir *const irs[SIDES], Op *const trees[SIDES], int64_t *last_id);

#endif
