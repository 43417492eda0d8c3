/* Writes that run on a second thread while the caller gets on with other work. The two never use
 * the connection together, as db_query() waits for the writes first. Nothing else does, so call
 * background_await() before any other use of the Db. */
#ifndef DB_BACKGROUND_WRITE_H
#define DB_BACKGROUND_WRITE_H

#include "db/db.h"

#include <pthread.h>

enum { MOST_BACKGROUND_WRITES = 48 };

/* Start with a zeroed one. It can be used again once it has ended. */
struct BackgroundWrites {
    Query writes[MOST_BACKGROUND_WRITES];
    size_t count;
    pthread_t thread;
    int code; /* SQLite's, of the last write that ran */
};

/* Adds a single statement that gives no rows and calls no function of irdb's. What the arguments
 * point to must last until the writes end. A failure ends them, with nothing written. */
int background_add(Db *db, BackgroundWrites *background, const Sql *sql, Args args);

/* Runs the writes here and now. */
int background_run_now(Db *db, BackgroundWrites *background);

/* Starts them. A failure is reported by whichever call waits for them. */
int background_start(Db *db, BackgroundWrites *background);

/* Waits for the writes that the connection has running, if any. */
int background_await(Db *db);

#endif
