/* Tuning a script's params. */
#include "api/script/apply.h"

#include "search/tune/tune.h"

static int run_tuning(irdb *db, const irdb_tuning *tuning, Ranking *ranking) {
    TRY(api_enter(db));
    if (!tuning)
        return FAIL_WITH(IRDB_MISUSE, &db->diagnostics, NOWHERE, "a tuning is needed");
    Application application = {.name = tuning->script,
                               .unit_name = db->unit,
                               .entry_point = db->entry_point,
                               .libraries = BUFFER_ITEMS(&db->libraries, const char *),
                               .library_count = BUFFER_COUNT(&db->libraries, const char *)};
    return api_leave(db, tune(&db->transformer, &application, tuning, ranking));
}

static int end_tuning(irdb *db, Ranking *ranking, int status) {
    buffer_free(&ranking->variants);
    if (status == IRDB_OK && !ranking->has_best)
        return FAIL(&db->diagnostics, NOWHERE, "every variant failed; --again tries them anew");
    return status;
}

int irdb_tune(irdb *db, const irdb_tuning *tuning, irdb_row_fn *row, void *context) {
    Ranking ranking = {0};
    int status = run_tuning(db, tuning, &ranking);
    if (status == IRDB_OK)
        status = irdb_sql(db, ranking.sql, ranking.parameters, 0, row, context);
    return end_tuning(db, &ranking, status);
}

int irdb_tune_print(irdb *db, const irdb_tuning *tuning, irdb_format format, int width,
                    irdb_write_fn *write, void *context) {
    Ranking ranking = {0};
    int status = run_tuning(db, tuning, &ranking);
    if (status == IRDB_OK)
        status =
            irdb_sql_print(db, ranking.sql, ranking.parameters, 0, format, width, write, context);
    return end_tuning(db, &ranking, status);
}
