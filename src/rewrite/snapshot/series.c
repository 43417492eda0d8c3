/* The targets are cut into batches. Each thread takes the next batch that nobody has, and fetches
 * it into a ring. Only the caller's thread visits, and it fetches again whatever the helper could
 * not, so the helper's failures cost nothing but time. */
#include "rewrite/snapshot/series.h"

#include "db/reader.h"
#include "ir/store/labels.h"
#include "rewrite/snapshot/fetch.h"
#include "sql/rewrite/snapshot/series.sql.h"

#include <pthread.h>
#include <stdlib.h>

enum {
    RING_SIZE = 6,
    BATCH_TARGETS = 128,
    BATCH_OPS = 2048,          /* a batch ends once it has about this many */
    FEWEST_SHARED_OPS = 16384, /* in all, to repay a thread and a connection */
    MOST_SHARED_OPS = 32768    /* in one target, to bound the memory of the ring */
};

typedef enum BatchState { FETCHING, FETCHED, FAILED } BatchState;

typedef struct Batch {
    size_t first, count;
    BatchState state;
    Snapshot snapshots[BATCH_TARGETS];
} Batch;

typedef struct Series {
    Ir *ir;
    const Target *targets;
    size_t count;
    SnapshotVisitor *visit;
    void *context;
    Fetcher own, helpers;
    FileReader reader;

    /* The lock guards the rest, and each batch's `state`. */
    pthread_mutex_t lock;
    pthread_cond_t changed;
    Batch *ring;
    size_t next_target;
    size_t taken, visited; /* how many batches */
    bool is_over;
} Series;

/* By its labels, which is right for ops as they were imported. */
static uint64_t estimate_ops(const Target *target) {
    return ((uint64_t)target->post - (uint64_t)target->pre) / (2 * LABEL_GAP) + 1;
}

/* With the lock held. NULL if the ring is full, or nothing is left. */
static Batch *take_batch(Series *series) {
    if (series->taken == series->visited + RING_SIZE || series->next_target == series->count)
        return NULL;
    Batch *batch = &series->ring[series->taken++ % RING_SIZE];
    batch->first = series->next_target;
    batch->count = 0;
    batch->state = FETCHING;
    for (uint64_t ops = 0;
         ops < BATCH_OPS && batch->count < BATCH_TARGETS && series->next_target < series->count;
         batch->count++)
        ops += estimate_ops(&series->targets[series->next_target++]);
    return batch;
}

static int fetch_batch(const Series *series, Fetcher *fetcher, Batch *batch) {
    for (size_t i = 0; i < batch->count; i++)
        TRY(fetch_snapshot(fetcher, series->targets[batch->first + i].id, &batch->snapshots[i]));
    return IRDB_OK;
}

/* It holds its lock on the file for one batch at a time, so that the caller can get its own. */
static int fetch_as_helper(Series *series, Batch *batch) {
    Db *db = &series->reader.db;
    TRY(db_savepoint(db));
    int status = db_savepoint_end(db, fetch_batch(series, &series->helpers, batch));
    if (status != IRDB_OK)
        db_close(db);
    return status;
}

static void *help(void *context) {
    Series *series = context;
    int status = IRDB_OK;
    pthread_mutex_lock(&series->lock);
    while (status == IRDB_OK && !series->is_over) {
        Batch *batch = take_batch(series);
        if (!batch) {
            pthread_cond_wait(&series->changed, &series->lock);
            continue;
        }
        pthread_mutex_unlock(&series->lock);
        status = fetch_as_helper(series, batch);
        pthread_mutex_lock(&series->lock);
        batch->state = status == IRDB_OK ? FETCHED : FAILED;
        pthread_cond_broadcast(&series->changed);
    }
    pthread_mutex_unlock(&series->lock);
    return NULL;
}

/* Waits for the next batch to visit, and fetches later ones meanwhile. */
static int await_batch(Series *series, Batch *next) {
    int status = IRDB_OK;
    pthread_mutex_lock(&series->lock);
    while (status == IRDB_OK && (series->taken == series->visited || next->state != FETCHED)) {
        bool has_failed = series->taken > series->visited && next->state == FAILED;
        Batch *batch = has_failed ? next : take_batch(series);
        if (!batch) {
            pthread_cond_wait(&series->changed, &series->lock);
            continue;
        }
        pthread_mutex_unlock(&series->lock);
        status = fetch_batch(series, &series->own, batch);
        pthread_mutex_lock(&series->lock);
        batch->state = FETCHED;
    }
    pthread_mutex_unlock(&series->lock);
    return status;
}

static int visit_one(Series *series, Snapshot *snapshot) {
    TRY(db_check_interrupt(&series->ir->db));
    TRY(snapshot_complete(snapshot, series->ir));
    return series->visit(series->context, snapshot);
}

static int visit_batches(Series *series) {
    for (size_t done = 0; done < series->count;) {
        Batch *batch = &series->ring[series->visited % RING_SIZE];
        TRY(await_batch(series, batch));
        done += batch->count;
        for (size_t i = 0; i < batch->count; i++) {
            TRY(visit_one(series, &batch->snapshots[i]));
            /* Buffers are reused, so every snapshot of the ring would in time keep a large one. */
            if (batch->snapshots[i].op_count > BATCH_OPS / 8)
                snapshot_free(&batch->snapshots[i]);
        }
        pthread_mutex_lock(&series->lock);
        series->visited++;
        pthread_cond_broadcast(&series->changed);
        pthread_mutex_unlock(&series->lock);
    }
    return IRDB_OK;
}

static int visit_alone(Series *series) {
    Snapshot snapshot = {0};
    int status = IRDB_OK;
    for (size_t i = 0; status == IRDB_OK && i < series->count; i++) {
        status = fetch_snapshot(&series->own, series->targets[i].id, &snapshot);
        if (status == IRDB_OK)
            status = visit_one(series, &snapshot);
    }
    snapshot_free(&snapshot);
    return status;
}

static int visit_with_helper(Series *series) {
    pthread_t thread;
    if (pthread_create(&thread, NULL, help, series) != 0)
        return visit_alone(series);
    int status = visit_batches(series);
    pthread_mutex_lock(&series->lock);
    series->is_over = true;
    pthread_cond_broadcast(&series->changed);
    pthread_mutex_unlock(&series->lock);
    pthread_join(thread, NULL);
    return status;
}

static int visit_with_ring(Series *series) {
    series->ring = calloc(RING_SIZE, sizeof(Batch));
    if (!series->ring)
        return IRDB_NOMEM;
    int status = visit_with_helper(series);
    for (size_t i = 0; i < (size_t)RING_SIZE * BATCH_TARGETS; i++)
        snapshot_free(&series->ring[i / BATCH_TARGETS].snapshots[i % BATCH_TARGETS]);
    free(series->ring);
    pthread_cond_destroy(&series->changed);
    pthread_mutex_destroy(&series->lock);
    return status;
}

static bool is_worth_sharing(const Series *series) {
    uint64_t total = 0;
    for (size_t i = 0; i < series->count; i++) {
        if (estimate_ops(&series->targets[i]) > MOST_SHARED_OPS)
            return false;
        total += estimate_ops(&series->targets[i]);
    }
    return series->count > 1 && total >= FEWEST_SHARED_OPS;
}

/* Opens the reader, and says whether it would read what the caller's connection does. */
static int can_share(Series *series, bool *answer) {
    Db *db = &series->ir->db;
    int64_t first_uncommitted, has_changed = true;
    if (is_worth_sharing(series) && file_reader_open(&series->reader, db) == IRDB_OK &&
        db_integer(&series->reader.db, &SQL_NEXT_STEP, NO_ARGS, &first_uncommitted) == IRDB_OK)
        TRY(db_integer(db, &SQL_HAS_CHANGED_SINCE, ARGS(first_uncommitted), &has_changed));
    *answer = !has_changed;
    return IRDB_OK;
}

int snapshots_visit(Ir *ir, const Target *targets, size_t count, unsigned extras,
                    SnapshotVisitor *visit, void *context) {
    Series series = {.ir = ir,
                     .targets = targets,
                     .count = count,
                     .visit = visit,
                     .context = context,
                     .own = {.db = &ir->db, .extras = extras},
                     .helpers = {.db = &series.reader.db, .extras = extras},
                     .lock = PTHREAD_MUTEX_INITIALIZER,
                     .changed = PTHREAD_COND_INITIALIZER};
    bool is_shared = false;
    int status = can_share(&series, &is_shared);
    if (status == IRDB_OK)
        status = is_shared ? visit_with_ring(&series) : visit_alone(&series);
    db_close(&series.reader.db);
    fetcher_free(&series.own);
    fetcher_free(&series.helpers);
    return status;
}
