/* Writes that run on a second thread while the caller gets on with other work. The two never use
 * the connection together, as db_query() waits for the errand first. Nothing else does, so call
 * errand_await() before any other use of the Db. */
#ifndef DB_ERRAND_H
#define DB_ERRAND_H

#include "db/db.h"

#include <pthread.h>

enum { MOST_ERRAND_WRITES = 8 };

/* Start with a zeroed one. It can be used again once it has ended. */
struct Errand {
    Query writes[MOST_ERRAND_WRITES];
    size_t count;
    pthread_t thread;
    int code; /* SQLite's, of the last write that ran */
};

/* Adds a single statement that gives no rows and calls no function of irdb's. What the arguments
 * point to must last until the errand ends. A failure ends it, with nothing written. */
int errand_add(Db *db, Errand *errand, const Sql *sql, Args args);

/* Runs the writes here and now. */
int errand_run(Db *db, Errand *errand);

/* Starts them. A failure is reported by whichever call waits for them. */
int errand_start(Db *db, Errand *errand);

/* Waits for the connection's errand, if it has one. */
int errand_await(Db *db);

#endif
