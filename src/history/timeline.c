#include "history/timeline.h"

#include "sql/history/timeline.sql.h"

#include <inttypes.h>
#include <stdlib.h>

bool is_id(const char *text) {
    return *text && !text[strspn(text, "0123456789")];
}

static int read_moment(Ir *ir, int64_t step, Moment *moment) {
    int64_t row[4] = {0};
    TRY(db_integers(&ir->db, &SQL_MOMENT, ARGS(step), row, COUNT_OF(row)));
    *moment = (Moment){row[0], row[1], row[2], row[3]};
    return IRDB_OK;
}

int timeline_moment(Ir *ir, int64_t step, Moment *moment) {
    TRY(read_moment(ir, step, moment));
    if (moment->step != step)
        return FAIL_WITH(IRDB_CORRUPT, ir->diagnostics, NOWHERE,
                         "step %" PRId64 " is missing from the history", step);
    return IRDB_OK;
}

int timeline_session(Ir *ir, const char *name, Moment *moment) {
    int64_t row[2] = {0};
    TRY(db_integers(&ir->db, &SQL_SESSION_HEAD, ARGS(name), row, COUNT_OF(row)));
    if (row[0])
        return timeline_moment(ir, row[1], moment);
    Buffer names = {0};
    int status = db_text(&ir->db, &SQL_SESSION_NAMES, NO_ARGS, &names);
    if (status == IRDB_OK)
        status = FAIL(ir->diagnostics, NOWHERE, "there is no session '%s'; the sessions are: %s",
                      name, buffer_text(&names));
    buffer_free(&names);
    return status;
}

int timeline_find(Ir *ir, const char *text, Moment *moment) {
    if (!is_id(text))
        return timeline_session(ir, text, moment);
    TRY(read_moment(ir, strtoll(text, NULL, 10), moment));
    if (moment->step)
        return IRDB_OK;
    int64_t next = 0;
    TRY(timeline_next_step(ir, &next));
    if (next <= 1)
        return FAIL(ir->diagnostics, NOWHERE, "there is no step %s; the history is empty", text);
    return FAIL(ir->diagnostics, NOWHERE, "there is no step %s; the steps are 1 to %" PRId64, text,
                next - 1);
}

int timeline_head(Ir *ir, Moment *moment) {
    int64_t head = 0;
    TRY(db_integer(&ir->db, &SQL_CURRENT_HEAD, NO_ARGS, &head));
    return timeline_moment(ir, head, moment);
}

int timeline_next_step(Ir *ir, int64_t *step) {
    return db_integer(&ir->db, &SQL_NEXT_STEP, NO_ARGS, step);
}

int timeline_last_with(Ir *ir, int64_t state, int64_t *step) {
    return db_integer(&ir->db, &SQL_LAST_WITH_STATE, ARGS(state, INT64_MAX), step);
}

int timeline_route(Ir *ir, int64_t here, int64_t there, Route *route) {
    *route = (Route){here, here};
    if (here == there)
        return IRDB_OK;
    /* One route is back over the steps by which the tables last went from `there` to `here`. */
    TRY(timeline_last_with(ir, there, &route->to));
    TRY(db_integer(&ir->db, &SQL_FIRST_WITH_STATE, ARGS(here, route->to), &route->from));
    if (route->from <= route->to)
        return FAIL_WITH(IRDB_CORRUPT, ir->diagnostics, NOWHERE,
                         "the history doesn't lead from step %" PRId64 " to step %" PRId64, there,
                         here);
    if (there > here)
        return IRDB_OK;
    /* The steps by which they first reached `here` may be fewer. */
    int64_t start = 0;
    TRY(db_integer(&ir->db, &SQL_LAST_WITH_STATE, ARGS(there, here), &start));
    if (here - start <= route->from - route->to)
        *route = (Route){here, start};
    return IRDB_OK;
}
