/* Whether two ops of a snapshot compute the same thing: MLIR's OperationEquivalence, without
 * locations. The snapshot must have types. */
#ifndef REWRITE_EQUIVALENCE_H
#define REWRITE_EQUIVALENCE_H

#include "rewrite/snapshot/snapshot.h"

/* Equivalent ops have the same hash. It costs as much as there is in the op. */
int equivalence_hash(Snapshot *snapshot, int32_t op, uint64_t *hash);

/* For two ops that have been hashed. */
int equivalence_check(const Snapshot *snapshot, int32_t a, int32_t b, bool *is_equivalent);

#endif
