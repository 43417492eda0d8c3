/* Syncs a file on another thread while it is being written, so that the sync which a commit waits
 * for finds little left to do. That one still takes place: durability does not rest on these. */
#ifndef DB_SYNCER_H
#define DB_SYNCER_H

#include "db/storage/twin.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

/* Set `origin` in a zeroed one. A temporary file is never synced. */
typedef struct Syncer {
    FileOrigin origin;
    sqlite3_file *twin;
    sqlite3_int64 unsynced;
    pthread_t thread;
    bool has_thread;
    atomic_bool is_busy;
    int code; /* of a sync that failed, until it is reported */
} Syncer;

/* Counts bytes written, and starts a sync if there are enough and none is running. */
void syncer_count(Syncer *syncer, int bytes);

/* Waits for the thread. A system may tell of a failed write only once, so this returns the code of
 * any sync that has failed since the last call. */
int syncer_wait(Syncer *syncer);

void syncer_close(Syncer *syncer);

#endif
