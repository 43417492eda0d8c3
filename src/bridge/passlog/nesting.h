/* Which passes ran inside others. A pass may run a pipeline of its own, whose dumps are not marked
 * as such, and come before the dump after the pass itself. */
#ifndef BRIDGE_PASSLOG_NESTING_H
#define BRIDGE_PASSLOG_NESTING_H

#include "bridge/dumps/dumps.h"

/* Sets the last fields of the dumps of one compilation. */
int nesting_find(Dump *dumps, size_t count);

bool is_inliner(const Dump *dump);

#endif
