/* Writes to a file that another thread carries out, in order, with neighbours joined. The queue is
 * one more cache before the disk, so it must be drained before a sync, and before anybody else may
 * read the file. */
#ifndef DB_WRITE_QUEUE_H
#define DB_WRITE_QUEUE_H

#include "db/storage/twin.h"
#include "db/storage/vfs.h"

/* The largest page; SQLite's own VFS takes no write of twice that. */
enum { LARGEST_WRITE = 1 << 16 };

typedef struct WriteQueue WriteQueue;

/* NULL if it can't be had. `owner` is told of a failure, when that is returned. */
WriteQueue *write_queue_open(const FileOrigin *origin, Vfs *owner);

/* These return SQLite's result codes. Once a write has failed, the file lacks bytes that its user
 * believes it has, so all of them fail from then on. */
int write_queue_add(WriteQueue *queue, const void *bytes, int length, sqlite3_int64 offset);
int write_queue_drain(WriteQueue *queue);
/* Drains it if that part of the file is out of date. */
int write_queue_before_read(WriteQueue *queue, int length, sqlite3_int64 offset);

/* Drops what has not been handed to the thread. Takes NULL too. */
void write_queue_close(WriteQueue *queue);

#endif
