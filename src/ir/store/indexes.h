/* The large indexes of the IR tables, for an import into empty ones: they are dropped, their keys
 * are taken from each batch of rows, and they are made whole at the end. */
#ifndef IR_STORE_INDEXES_H
#define IR_STORE_INDEXES_H

#include "ir/store/store_state.h"

typedef struct LateIndexes LateIndexes;

/* Drops the indexes. After any failure the caller rolls back. late_indexes_free() must follow. */
int late_indexes_begin(Db *db, LateIndexes **result);
/* If so, the rows of `uses` get into their table with the indexes, and the caller leaves them out.
 */
bool late_indexes_write_uses(const LateIndexes *indexes);
/* Needs no use of the connection. Every row that is inserted meanwhile must come through here. */
int late_indexes_add(LateIndexes *indexes, const Batch *batch);
int late_indexes_build(LateIndexes *indexes);
/* Takes NULL too. */
void late_indexes_free(LateIndexes *indexes);

#endif
