#include "db/storage/syncer.h"

/* A journal grows all through a change. A database is written only once the change has outgrown the
 * cache, or else in one burst just before its own sync. */
enum { JOURNAL_BYTES_BETWEEN_SYNCS = 512 << 10, DATABASE_BYTES_BETWEEN_SYNCS = 8 << 20 };

static void *sync_twin(void *context) {
    Syncer *syncer = context;
    int code = syncer->twin->pMethods->xSync(syncer->twin, SQLITE_SYNC_NORMAL);
    if (code != SQLITE_OK)
        syncer->code = code;
    syncer->is_busy = false;
    return NULL;
}

static void join(Syncer *syncer) {
    if (syncer->has_thread)
        pthread_join(syncer->thread, NULL);
    syncer->has_thread = false;
    syncer->unsynced = 0;
}

/* Without a handle or a thread to be had, the commit just has more to wait for. */
void syncer_count(Syncer *syncer, int bytes) {
    syncer->unsynced += bytes;
    int enough = syncer->origin.kind == SQLITE_OPEN_MAIN_DB ? DATABASE_BYTES_BETWEEN_SYNCS
                                                            : JOURNAL_BYTES_BETWEEN_SYNCS;
    if (syncer->unsynced < enough || !syncer->origin.path || syncer->is_busy)
        return;
    join(syncer);
    if (!syncer->twin)
        syncer->twin = twin_open(&syncer->origin, SQLITE_OPEN_READONLY);
    syncer->is_busy = true;
    syncer->has_thread = syncer->twin && !pthread_create(&syncer->thread, NULL, sync_twin, syncer);
    if (!syncer->has_thread)
        syncer->is_busy = false;
}

int syncer_wait(Syncer *syncer) {
    join(syncer);
    int code = syncer->code;
    syncer->code = SQLITE_OK;
    return code;
}

void syncer_close(Syncer *syncer) {
    join(syncer);
    twin_close(syncer->twin);
}
