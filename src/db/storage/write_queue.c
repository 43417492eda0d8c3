#include "db/storage/write_queue.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { LOAD_SIZE = 1 << 20, MOST_EXTENTS = 256 };

typedef struct Extent {
    sqlite3_int64 start, end;
} Extent;

/* What one run of the thread writes. The extents' bytes follow one another. */
typedef struct Load {
    Extent extents[MOST_EXTENTS];
    int count, length;
    sqlite3_int64 end; /* the highest of the extents' */
    char bytes[LOAD_SIZE];
} Load;

struct WriteQueue {
    sqlite3_file *twin;
    Vfs *owner;
    Load loads[2];
    Load *filling, *sent;
    pthread_t thread;
    bool has_thread;
    int outcome; /* of the last run, which is the thread's to set */
    int code;    /* the same, once the thread has ended */
};

WriteQueue *write_queue_open(const FileOrigin *origin, Vfs *owner) {
    sqlite3_file *twin = twin_open(origin, SQLITE_OPEN_READWRITE);
    WriteQueue *queue = twin ? calloc(1, sizeof *queue) : NULL;
    if (!queue) {
        twin_close(twin);
        return NULL;
    }
    queue->twin = twin;
    queue->owner = owner;
    queue->filling = &queue->loads[0];
    queue->sent = &queue->loads[1];
    return queue;
}

static void *write_sent(void *context) {
    WriteQueue *queue = context;
    const char *bytes = queue->sent->bytes;
    for (int i = 0; i < queue->sent->count && queue->outcome == SQLITE_OK; i++) {
        Extent extent = queue->sent->extents[i];
        int length = (int)(extent.end - extent.start);
        queue->outcome = queue->twin->pMethods->xWrite(queue->twin, bytes, length, extent.start);
        bytes += length;
    }
    return NULL;
}

static int await_sent(WriteQueue *queue) {
    if (queue->has_thread)
        pthread_join(queue->thread, NULL);
    queue->has_thread = false;
    queue->sent->count = queue->sent->length = 0;
    queue->sent->end = 0;
    queue->code = queue->outcome;
    if (queue->code != SQLITE_OK)
        vfs_note_failure(queue->owner, queue->twin);
    return queue->code;
}

static int send_load(WriteQueue *queue, bool wants_thread) {
    if (await_sent(queue) != SQLITE_OK)
        return queue->code;
    Load *empty = queue->sent;
    queue->sent = queue->filling;
    queue->filling = empty;
    queue->has_thread = wants_thread && !pthread_create(&queue->thread, NULL, write_sent, queue);
    if (queue->has_thread)
        return SQLITE_OK;
    write_sent(queue);
    return await_sent(queue);
}

int write_queue_add(WriteQueue *queue, const void *bytes, int length, sqlite3_int64 offset) {
    if (queue->filling->count == MOST_EXTENTS || queue->filling->length + length > LOAD_SIZE)
        send_load(queue, true);
    if (queue->code != SQLITE_OK)
        return queue->code;
    Load *load = queue->filling;
    Extent *last = load->count ? &load->extents[load->count - 1] : NULL;
    sqlite3_int64 end = offset + length;
    if (last && last->end == offset && end - last->start <= LARGEST_WRITE)
        last->end = end;
    else
        load->extents[load->count++] = (Extent){offset, end};
    memcpy(load->bytes + load->length, bytes, (size_t)length);
    load->length += length;
    load->end = end > load->end ? end : load->end;
    return SQLITE_OK;
}

int write_queue_drain(WriteQueue *queue) {
    return send_load(queue, false);
}

static bool overlaps(const Load *load, sqlite3_int64 start, sqlite3_int64 end) {
    for (int i = 0; start < load->end && i < load->count; i++) {
        if (load->extents[i].start < end && start < load->extents[i].end)
            return true;
    }
    return false;
}

int write_queue_before_read(WriteQueue *queue, int length, sqlite3_int64 offset) {
    if (overlaps(queue->filling, offset, offset + length))
        return write_queue_drain(queue);
    return overlaps(queue->sent, offset, offset + length) ? await_sent(queue) : queue->code;
}

void write_queue_close(WriteQueue *queue) {
    if (!queue)
        return;
    if (queue->has_thread)
        pthread_join(queue->thread, NULL);
    twin_close(queue->twin);
    free(queue);
}
