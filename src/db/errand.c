#include "db/errand.h"

#include "db/private.h"

static int end_writes(Errand *errand, int status) {
    for (size_t i = 0; i < errand->count; i++) {
        errand->writes[i].status = status;
        status = query_end(&errand->writes[i]);
    }
    errand->count = 0;
    return status;
}

int errand_add(Db *db, Errand *errand, const Sql *sql, Args args) {
    Query write = db_query(db, sql, args);
    errand->writes[errand->count++] = write;
    return write.status == IRDB_OK ? IRDB_OK : end_writes(errand, write.status);
}

/* It reports nothing, as a program's handlers expect to be called on its own thread. */
static void *step_writes(void *context) {
    Errand *errand = context;
    errand->code = SQLITE_DONE;
    for (size_t i = 0; i < errand->count && errand->code == SQLITE_DONE; i++)
        errand->code = step_as(errand->writes[i].db, ACCESS_ALL, errand->writes[i].statement);
    return NULL;
}

static int conclude(Db *db, Errand *errand) {
    return end_writes(errand,
                      errand->code == SQLITE_DONE ? IRDB_OK : db_fail(db, errand->code, NOWHERE));
}

int errand_run(Db *db, Errand *errand) {
    step_writes(errand);
    return conclude(db, errand);
}

int errand_start(Db *db, Errand *errand) {
    if (pthread_create(&errand->thread, NULL, step_writes, errand) != 0)
        return errand_run(db, errand);
    db->errand = errand;
    return IRDB_OK;
}

int errand_await(Db *db) {
    Errand *errand = db->errand;
    if (!errand)
        return IRDB_OK;
    db->errand = NULL;
    pthread_join(errand->thread, NULL);
    return conclude(db, errand);
}
