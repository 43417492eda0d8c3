/* The snapshots of a list of ops, one after another. Reading is most of a rewrite's work, so if
 * there are many, and the tables are still as they were committed, a second thread reads some of
 * them. */
#ifndef REWRITE_SNAPSHOT_SERIES_H
#define REWRITE_SNAPSHOT_SERIES_H

#include "rewrite/rewrites.h"
#include "rewrite/snapshot/snapshot.h"

/* The snapshot is its own to change, until it returns. */
typedef int SnapshotVisitor(void *context, Snapshot *snapshot);

/* Visits the snapshot of each Target in the list, in order. `extras` has SNAPSHOT_ bits. Targets
 * may be read ahead, so no visit may change what is in a later one. */
int snapshots_visit(Ir *ir, const Target *targets, size_t count, unsigned extras,
                    SnapshotVisitor *visit, void *context);

#endif
