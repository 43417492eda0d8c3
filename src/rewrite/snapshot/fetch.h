/* Reading a snapshot, in two stages. The first needs only a connection, so any thread can do it
 * that has one. The second needs the catalog. */
#ifndef REWRITE_SNAPSHOT_FETCH_H
#define REWRITE_SNAPSHOT_FETCH_H

#include "rewrite/snapshot/snapshot.h"

/* The name of an op, as a Fetcher has met it. All but the text belongs to the second stage. */
struct Spelling {
    const char *text;
    size_t length;
    const OpName *name;
    bool settles_effects; /* those of every op of this name are `effects` */
    uint8_t effects;
};

/* Set the first two in a zeroed one. It must outlast the second stage of what it fetched. */
typedef struct Fetcher {
    Db *db;
    unsigned extras; /* SNAPSHOT_ bits */
    Map spellings;
    Arena arena;
} Fetcher;

/* The first stage, into a zeroed snapshot or one that has been used. */
int fetch_snapshot(Fetcher *fetcher, int64_t root, Snapshot *snapshot);
int fetch_arguments(Db *db, Snapshot *snapshot, int32_t op);
void fetcher_free(Fetcher *fetcher);

/* The second stage. */
int snapshot_complete(Snapshot *snapshot, Ir *ir);
void snapshot_free(Snapshot *snapshot);

#endif
