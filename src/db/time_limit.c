/* Counting the time that users' statements take. */
#include "db/private.h"

#include <time.h>

static double now(void) {
    struct timespec time = {0};
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

/* What may not be interrupted, such as a rollback, is never overdue. */
bool is_overdue(const Db *db) {
    const TimeLimit *limit = db->time_limit;
    return db->interrupted && limit && limit->deadline > 0 && now() > limit->deadline;
}

int step_timed(Db *db, Access access, sqlite3_stmt *statement) {
    TimeLimit *limit = db->time_limit;
    if (!limit || limit->allowed <= 0 || limit->deadline > 0)
        return step_as(db, access, statement);
    if (limit->spent > limit->allowed)
        return SQLITE_INTERRUPT;
    double start = now();
    limit->deadline = start + limit->allowed - limit->spent;
    int code = step_as(db, access, statement);
    limit->deadline = 0;
    limit->spent += now() - start;
    return code;
}
