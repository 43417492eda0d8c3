/* Emptying a temporary database, so that it can be used again. */
#ifndef FILE_CLEAR_H
#define FILE_CLEAR_H

#include "ir/ir.h"

/* Leaves no IR, no history and none of the temp tables that users' SQL made; ids start from 1
 * again. The schema and the catalog stay, and so do the prepared statements unless there was such
 * a table to drop. It must be outside a transaction. From then on the journal is in memory. */
int database_clear(Ir *ir);

#endif
