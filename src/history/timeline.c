#include "history/timeline.h"

#include "base/suggest.h"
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

static int find_by_id(Ir *ir, const char *text, Moment *moment) {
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

static int fail_on_unknown_name(Ir *ir, Arena *arena, const char *name, Buffer *sessions) {
    Suggestion suggestion = {.word = name};
    Query query = db_query(&ir->db, &SQL_STEP_NAMES, NO_ARGS);
    while (query_next(&query)) {
        const char *candidate = arena_string(arena, query_text(&query, 0));
        if (candidate)
            suggestion_consider(&suggestion, candidate);
        else
            query.status = IRDB_NOMEM;
    }
    TRY(query_end(&query));
    if (suggestion.best)
        return FAIL(ir->diagnostics, NOWHERE,
                    "there is no session '%s', and no step of that name; did you mean '%s'?", name,
                    suggestion.best);
    TRY(db_text(&ir->db, &SQL_SESSION_NAMES, NO_ARGS, sessions));
    return FAIL(ir->diagnostics, NOWHERE,
                "there is no session '%s', and no step of that name in this one; the sessions "
                "are: %s",
                name, buffer_text(sessions));
}

static int fail_with_choices(Ir *ir, const char *name, const Buffer *steps, Buffer *choices) {
    enum { MOST_CHOICES = 12 };
    size_t count = BUFFER_COUNT(steps, int64_t);
    for (size_t i = 0; i < count; i++) {
        if (i < MOST_CHOICES - 1 || i == count - 1)
            buffer_printf(choices, "%s%s#%zu (step %" PRId64 ")", i ? ", " : "", name, i + 1,
                          BUFFER_ITEMS(steps, int64_t)[i]);
        else if (i == MOST_CHOICES - 1)
            buffer_puts(choices, ", ...");
    }
    TRY(buffer_status(choices));
    return FAIL(ir->diagnostics, NOWHERE, "%zu %s named '%s'; the choices are: %s", count,
                count == 1 ? "step is" : "steps are", name, buffer_text(choices));
}

/* NAME or NAME#N, which it cuts down to the name. */
static int find_by_name(Ir *ir, Arena *arena, char *name, Moment *moment) {
    char *mark = strrchr(name, '#');
    bool has_number = mark && is_id(mark + 1);
    uint64_t number = has_number ? strtoull(mark + 1, NULL, 10) : 1;
    if (has_number)
        *mark = '\0';
    Buffer steps = {0};
    Buffer scratch = {0};
    int status = db_ids(&ir->db, &SQL_STEPS_NAMED, ARGS(name), &steps);
    size_t count = BUFFER_COUNT(&steps, int64_t);
    if (status == IRDB_OK && !count)
        status = fail_on_unknown_name(ir, arena, name, &scratch);
    else if (status == IRDB_OK && (has_number ? number < 1 || number > count : count > 1))
        status = fail_with_choices(ir, name, &steps, &scratch);
    else if (status == IRDB_OK)
        status = timeline_moment(ir, BUFFER_ITEMS(&steps, int64_t)[number - 1], moment);
    buffer_free(&steps);
    buffer_free(&scratch);
    return status;
}

static int step_back(Ir *ir, Moment *moment) {
    int64_t parent = 0;
    TRY(db_integer(&ir->db, &SQL_PARENT, ARGS(moment->step), &parent));
    if (!parent)
        return FAIL(ir->diagnostics, NOWHERE, "there is no step before step %" PRId64,
                    moment->step);
    return timeline_moment(ir, parent, moment);
}

/* A session's name may itself end in ^, so each is tried before one is cut off `text`. */
static int find_step(Ir *ir, Arena *arena, char *text, Moment *moment) {
    int64_t is_session = 0;
    size_t carets = 0;
    for (size_t length = strlen(text);; text[--length] = '\0', carets++) {
        TRY(db_integer(&ir->db, &SQL_SESSION_HEAD, ARGS(text), &is_session));
        if (is_session || length < 2 || text[length - 1] != '^')
            break;
    }
    TRY(is_session    ? timeline_session(ir, text, moment)
        : is_id(text) ? find_by_id(ir, text, moment)
                      : find_by_name(ir, arena, text, moment));
    for (; carets; carets--)
        TRY(step_back(ir, moment));
    return IRDB_OK;
}

int timeline_find(Ir *ir, const char *text, Moment *moment) {
    Arena arena = {0};
    char *copy = arena_string(&arena, text);
    int status = copy ? find_step(ir, &arena, copy, moment) : IRDB_NOMEM;
    arena_free(&arena);
    return status;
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
