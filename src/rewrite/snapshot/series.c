/* The targets are cut into the batches of a Relay. */
#include "rewrite/snapshot/series.h"

#include "ir/store/labels.h"
#include "rewrite/relay.h"
#include "rewrite/snapshot/fetch.h"

#include <stdlib.h>

enum {
    SLOT_COUNT = 32, /* enough for the second thread to go on while the caller writes its edits */
    BATCH_TARGETS = 128,
    BATCH_OPS = 2048,       /* a batch ends once it has about this many */
    MOST_SHARED_OPS = 32768 /* in one target, to bound the memory of the slots */
};

typedef struct Series {
    Ir *ir;
    const Target *targets;
    SnapshotVisitor *visit;
    void *context;
    Fetcher own, helpers;
    Buffer starts; /* of size_t: the first target of each batch, and then how many there are */
    size_t slot_count, slot_size;
    Snapshot *snapshots;
} Series;

/* By its labels, which is right for ops as they were imported. */
static uint64_t estimate_ops(const Target *target) {
    return ((uint64_t)target->post - (uint64_t)target->pre) / (2 * LABEL_GAP) + 1;
}

/* Sets `starts`, and the number and size of the slots. */
static int cut_into_batches(Series *series, size_t count) {
    uint64_t total = 0, largest = 0;
    for (size_t next = 0; next < count;) {
        size_t first = next;
        uint64_t ops = 0;
        while (ops < BATCH_OPS && next - first < BATCH_TARGETS && next < count)
            ops += estimate_ops(&series->targets[next++]);
        BUFFER_PUSH(&series->starts, size_t, first);
        total += ops;
        largest = ops > largest ? ops : largest;
        series->slot_size = next - first > series->slot_size ? next - first : series->slot_size;
    }
    BUFFER_PUSH(&series->starts, size_t, count);
    bool is_worth_sharing = total >= FEWEST_SHARED_OPS && largest <= MOST_SHARED_OPS;
    series->slot_count = is_worth_sharing ? SLOT_COUNT * BATCH_OPS / (largest + 1) + 2 : 1;
    return buffer_status(&series->starts);
}

static Snapshot *slot_of(const Series *series, size_t batch) {
    return series->snapshots + batch % series->slot_count * series->slot_size;
}

static int fetch_batch(void *context, Ir *reader, size_t batch) {
    Series *series = context;
    Fetcher *fetcher = reader == series->ir ? &series->own : &series->helpers;
    const size_t *start = BUFFER_ITEMS(&series->starts, size_t) + batch;
    Snapshot *snapshot = slot_of(series, batch);
    fetcher->db = &reader->db;
    for (size_t i = start[0]; i < start[1]; i++)
        TRY(fetch_snapshot(fetcher, series->targets[i].id, snapshot++));
    return IRDB_OK;
}

static int visit_batch(void *context, size_t batch) {
    const Series *series = context;
    const size_t *start = BUFFER_ITEMS(&series->starts, size_t) + batch;
    Snapshot *snapshot = slot_of(series, batch);
    for (size_t i = start[0]; i < start[1]; i++, snapshot++) {
        TRY(db_check_interrupt(&series->ir->db));
        TRY(snapshot_complete(snapshot, series->ir));
        TRY(series->visit(series->context, snapshot));
        /* With many slots, every snapshot would in time keep large buffers. */
        if (series->slot_count > 1)
            snapshot_free(snapshot);
    }
    return IRDB_OK;
}

static int visit_series(Series *series, size_t count) {
    TRY(cut_into_batches(series, count));
    series->snapshots = calloc(series->slot_count * series->slot_size + 1, sizeof(Snapshot));
    if (!series->snapshots)
        return IRDB_NOMEM;
    return relay_run(&(Relay){.ir = series->ir,
                              .batch_count = BUFFER_COUNT(&series->starts, size_t) - 1,
                              .slot_count = series->slot_count,
                              .context = series,
                              .read = fetch_batch,
                              .use = visit_batch});
}

int snapshots_visit(Ir *ir, const Target *targets, size_t count, unsigned extras,
                    SnapshotVisitor *visit, void *context) {
    Series series = {.ir = ir,
                     .targets = targets,
                     .visit = visit,
                     .context = context,
                     .own.extras = extras,
                     .helpers.extras = extras};
    int status = visit_series(&series, count);
    for (size_t i = 0; series.snapshots && i < series.slot_count * series.slot_size; i++)
        snapshot_free(&series.snapshots[i]);
    free(series.snapshots);
    buffer_free(&series.starts);
    fetcher_free(&series.own);
    fetcher_free(&series.helpers);
    return status;
}
