/* Each thread takes the next batch that nobody has, while there is a free slot for it. */
#include "rewrite/relay.h"

#include "db/reader.h"
#include "sql/rewrite/relay.sql.h"

#include <pthread.h>
#include <stdlib.h>

typedef enum SlotState { BEING_READ, READ, FAILED } SlotState;

typedef struct Sharing {
    const Relay *relay;
    Ir second;
    Diagnostics silence;

    /* The lock guards the rest. */
    pthread_mutex_t lock;
    pthread_cond_t changed;
    SlotState *slots;
    size_t taken, used; /* how many batches */
    bool is_over;
} Sharing;

static SlotState *slot_of(const Sharing *sharing, size_t batch) {
    return &sharing->slots[batch % sharing->relay->slot_count];
}

/* With the lock held. False if no slot is free, or nothing is left. */
static bool take_batch(Sharing *sharing, size_t *batch) {
    const Relay *relay = sharing->relay;
    if (sharing->taken == sharing->used + relay->slot_count || sharing->taken == relay->batch_count)
        return false;
    *batch = sharing->taken++;
    *slot_of(sharing, *batch) = BEING_READ;
    return true;
}

/* It holds its lock on the file for one batch at a time, so that the caller can get its own. */
static int read_as_helper(Sharing *sharing, size_t batch) {
    const Relay *relay = sharing->relay;
    Db *db = &sharing->second.db;
    TRY(db_savepoint(db));
    int status = db_savepoint_end(db, relay->read(relay->context, &sharing->second, batch));
    if (status != IRDB_OK)
        ir_close(&sharing->second);
    return status;
}

static void *help(void *context) {
    Sharing *sharing = context;
    int status = IRDB_OK;
    pthread_mutex_lock(&sharing->lock);
    while (status == IRDB_OK && !sharing->is_over) {
        size_t batch;
        if (!take_batch(sharing, &batch)) {
            pthread_cond_wait(&sharing->changed, &sharing->lock);
            continue;
        }
        pthread_mutex_unlock(&sharing->lock);
        status = read_as_helper(sharing, batch);
        pthread_mutex_lock(&sharing->lock);
        *slot_of(sharing, batch) = status == IRDB_OK ? READ : FAILED;
        pthread_cond_broadcast(&sharing->changed);
    }
    pthread_mutex_unlock(&sharing->lock);
    return NULL;
}

/* Waits for the next batch to use, and reads later ones meanwhile. */
static int await_batch(Sharing *sharing) {
    const Relay *relay = sharing->relay;
    const SlotState *next = slot_of(sharing, sharing->used);
    int status = IRDB_OK;
    pthread_mutex_lock(&sharing->lock);
    while (status == IRDB_OK && (sharing->taken == sharing->used || *next != READ)) {
        size_t batch = sharing->used;
        bool has_failed = sharing->taken > sharing->used && *next == FAILED;
        if (!has_failed && !take_batch(sharing, &batch)) {
            pthread_cond_wait(&sharing->changed, &sharing->lock);
            continue;
        }
        pthread_mutex_unlock(&sharing->lock);
        status = relay->read(relay->context, relay->ir, batch);
        pthread_mutex_lock(&sharing->lock);
        *slot_of(sharing, batch) = READ;
    }
    pthread_mutex_unlock(&sharing->lock);
    return status;
}

static int use_batches(Sharing *sharing) {
    const Relay *relay = sharing->relay;
    while (sharing->used < relay->batch_count) {
        TRY(await_batch(sharing));
        TRY(relay->use(relay->context, sharing->used));
        pthread_mutex_lock(&sharing->lock);
        sharing->used++;
        pthread_cond_broadcast(&sharing->changed);
        pthread_mutex_unlock(&sharing->lock);
    }
    return IRDB_OK;
}

static int run_alone(const Relay *relay) {
    for (size_t batch = 0; batch < relay->batch_count; batch++) {
        TRY(relay->read(relay->context, relay->ir, batch));
        TRY(relay->use(relay->context, batch));
    }
    return IRDB_OK;
}

static int run_with_helper(Sharing *sharing) {
    const Relay *relay = sharing->relay;
    pthread_t thread;
    sharing->slots = calloc(relay->slot_count, sizeof *sharing->slots);
    if (!sharing->slots)
        return IRDB_NOMEM;
    if (pthread_create(&thread, NULL, help, sharing) != 0)
        return run_alone(relay);
    int status = relay->is_one_pass ? db_shrink_cache(&relay->ir->db) : IRDB_OK;
    if (status == IRDB_OK)
        status = use_batches(sharing);
    pthread_mutex_lock(&sharing->lock);
    sharing->is_over = true;
    pthread_cond_broadcast(&sharing->changed);
    pthread_mutex_unlock(&sharing->lock);
    pthread_join(thread, NULL);
    int restored = relay->is_one_pass ? db_reset_caches(&relay->ir->db) : IRDB_OK;
    return status == IRDB_OK ? restored : status;
}

/* Opens the second connection, and says whether it would read what the caller's does. */
static int can_share(Sharing *sharing, bool *answer) {
    Ir *ir = sharing->relay->ir;
    Ir *second = &sharing->second;
    int64_t first_uncommitted, has_changed = true;
    second->dialect_folders = ir->dialect_folders;
    if (db_open_reader(&second->db, &sharing->silence, &ir->db) == IRDB_OK &&
        ir_init(second) == IRDB_OK &&
        db_integer(&second->db, &SQL_NEXT_STEP, NO_ARGS, &first_uncommitted) == IRDB_OK)
        TRY(db_integer(&ir->db, &SQL_HAS_CHANGED_SINCE,
                       ARGS(first_uncommitted, sharing->relay->reads_anything), &has_changed));
    *answer = !has_changed;
    return IRDB_OK;
}

int relay_run(const Relay *relay) {
    /* The upgrade of an outdated file is not committed yet. */
    if (relay->slot_count < 2 || relay->batch_count < 2 || relay->ir->is_outdated)
        return run_alone(relay);
    Sharing sharing = {
        .relay = relay, .lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER};
    bool is_shared = false;
    int status = can_share(&sharing, &is_shared);
    if (status == IRDB_OK)
        status = is_shared ? run_with_helper(&sharing) : run_alone(relay);
    ir_close(&sharing.second);
    free(sharing.slots);
    pthread_cond_destroy(&sharing.changed);
    pthread_mutex_destroy(&sharing.lock);
    return status;
}
