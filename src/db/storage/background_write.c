#include "db/storage/background_write.h"

#include "db/private.h"

static int end_writes(BackgroundWrites *background, int status) {
    for (size_t i = 0; i < background->count; i++) {
        background->writes[i].status = status;
        status = query_end(&background->writes[i]);
    }
    background->count = 0;
    return status;
}

int background_add(Db *db, BackgroundWrites *background, const Sql *sql, Args args) {
    Query write = db_query(db, sql, args);
    background->writes[background->count++] = write;
    return write.status == IRDB_OK ? IRDB_OK : end_writes(background, write.status);
}

/* It reports nothing, as a program's handlers expect to be called on its own thread. */
static void *step_writes(void *context) {
    BackgroundWrites *background = context;
    background->code = SQLITE_DONE;
    for (size_t i = 0; i < background->count && background->code == SQLITE_DONE; i++)
        background->code =
            step_as(background->writes[i].db, ACCESS_ALL, background->writes[i].statement);
    return NULL;
}

static int conclude(Db *db, BackgroundWrites *background) {
    return end_writes(background, background->code == SQLITE_DONE
                                      ? IRDB_OK
                                      : db_fail(db, background->code, NOWHERE));
}

int background_run_now(Db *db, BackgroundWrites *background) {
    step_writes(background);
    return conclude(db, background);
}

int background_start(Db *db, BackgroundWrites *background) {
    if (pthread_create(&background->thread, NULL, step_writes, background) != 0)
        return background_run_now(db, background);
    db->background = background;
    return IRDB_OK;
}

int background_await(Db *db) {
    BackgroundWrites *background = db->background;
    if (!background)
        return IRDB_OK;
    db->background = NULL;
    pthread_join(background->thread, NULL);
    return conclude(db, background);
}
