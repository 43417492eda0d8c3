/* The join is run once for each window: some thousands of the ops that it starts from. A condition
 * with a subquery has one window, as each run would work that out again. */
#include "rewrite/patterns/matches.h"

#include "db/parameters.h"
#include "db/rows.h"
#include "rewrite/relay.h"
#include "sql/rewrite/patterns/matches.sql.h"

enum { FIRST_STRIDE = 64, WINDOW_OPS = 2048, HELD_WINDOWS = 8 };

/* The columns of COLUMNS_BINDINGS. */
enum { PRE, PREFERENCE, FIRST_BINDING };

/* Where a window of the ops of a term begins. */
typedef struct Cut {
    const Term *term;
    int64_t pre;
} Cut;

typedef struct Search {
    const Pattern *pattern;
    Extent extent;
    const Term *start;
    Buffer cuts;               /* of Cut; once `start` is known, only its own */
    Buffer held[HELD_WINDOWS]; /* of int64_t: the rows of a window */
    size_t held_count;
    Buffer *rows; /* those of all the windows so far */
} Search;

/* ---- Where to start ---- */

static Extent extent_of(const Search *search, const Term *op) {
    return op->user ? EVERYWHERE : search->extent;
}

/* Moves *next past `stride` ops of the term. *left is how many there were if they run out, and else
 * INT64_MAX. */
static int skip_ops(Search *search, const Term *op, int64_t stride, int64_t *next, int64_t *left) {
    Db *db = &search->pattern->ir->db;
    Args args = ARGS(op->op->text, *next, extent_of(search, op).last, stride);
    int64_t found[2];
    TRY(db_integers(db, &SQL_SKIP_OPS, args, found, COUNT_OF(found)));
    *left = found[0] ? INT64_MAX : 0;
    if (!found[0])
        return search->pattern->op_count > 1 ? db_integer(db, &SQL_COUNT_OPS, args, left) : IRDB_OK;
    *next = found[1];
    if (stride == WINDOW_OPS && !search->pattern->has_subquery)
        BUFFER_PUSH(&search->cuts, Cut, op, *next);
    return buffer_status(&search->cuts);
}

/* Goes through the ops of all the names side by side, until those of one run out. The root wins a
 * tie. */
static int find_rarest(Search *search) {
    const Pattern *pattern = search->pattern;
    int64_t next[MOST_TERMS] = {0}; /* the `pre` to go on from */
    int64_t fewest = INT64_MAX;
    for (int i = 0; i < pattern->term_count; i++)
        next[i] = extent_of(search, pattern->terms[i]).first;
    for (int64_t stride = FIRST_STRIDE; fewest == INT64_MAX;
         stride *= stride < WINDOW_OPS ? 2 : 1) {
        for (int i = 0; i < pattern->term_count; i++) {
            const Term *term = pattern->terms[i];
            int64_t left = INT64_MAX;
            if (term->op && (!i || term->op != pattern->terms[0]->op))
                TRY(skip_ops(search, term, stride, &next[i], &left));
            search->start = left < fewest ? term : search->start;
            fewest = left < fewest ? left : fewest;
        }
    }
    Cut *cuts = BUFFER_ITEMS(&search->cuts, Cut);
    size_t kept = 0;
    for (size_t i = 0; i < BUFFER_COUNT(&search->cuts, Cut); i++) {
        if (cuts[i].term == search->start)
            cuts[kept++] = cuts[i];
    }
    buffer_truncate(&search->cuts, kept * sizeof *cuts);
    return IRDB_OK;
}

int pattern_put_query(const Pattern *pattern, Extent extent, Columns columns, Buffer *sql) {
    Search search = {.pattern = pattern, .extent = extent};
    int status = find_rarest(&search);
    buffer_free(&search.cuts);
    TRY(status);
    JoinBounds bounds = {search.start, extent_of(&search, search.start), extent};
    return pattern_put_join(pattern, &bounds, columns, sql);
}

/* ---- One window ---- */

static int read_rows(const Pattern *pattern, Db *db, sqlite3_stmt *query, Buffer *rows) {
    const Source *condition = &pattern->condition;
    Place place = condition->text ? (Place){condition->name, 1, 1} : NOWHERE;
    int columns = sqlite3_column_count(query);
    if (sqlite3_bind_parameter_count(query) && !pattern->parameters)
        return FAIL(db->diagnostics, place, "only grep's condition may have SQL parameters");
    TRY(parameters_bind(db, query, pattern->parameters, condition, condition->text));
    for (;;) {
        bool has_row = false;
        TRY(condition->text ? db_step_located(db, ACCESS_READ, place, query, &has_row)
                            : db_step(db, ACCESS_READ, place, query, &has_row));
        if (!has_row)
            return buffer_status(rows);
        for (int i = 0; i < columns; i++)
            BUFFER_PUSH(rows, int64_t, sqlite3_column_int64(query, i));
    }
}

static int read_window(void *context, Ir *reader, size_t window) {
    Search *search = context;
    const Cut *cuts = BUFFER_ITEMS(&search->cuts, Cut);
    Buffer *rows = &search->held[window % search->held_count];
    JoinBounds bounds = {search->start, extent_of(search, search->start), search->extent};
    if (window)
        bounds.of_start.first = cuts[window - 1].pre;
    if (window < BUFFER_COUNT(&search->cuts, Cut))
        bounds.of_start.last = cuts[window].pre - 1;
    buffer_truncate(rows, 0);
    Buffer sql = {0};
    sqlite3_stmt *query = NULL;
    int status = pattern_put_join(search->pattern, &bounds, COLUMNS_BINDINGS, &sql);
    const char *cursor = sql.data;
    if (status == IRDB_OK)
        status = db_prepare(&reader->db, ACCESS_READ, NOWHERE, cursor, &cursor, &query);
    if (status == IRDB_OK)
        status = read_rows(search->pattern, &reader->db, query, rows);
    sqlite3_finalize(query);
    buffer_free(&sql);
    return status;
}

static int keep_window(void *context, size_t window) {
    const Search *search = context;
    const Buffer *rows = &search->held[window % search->held_count];
    buffer_append(search->rows, rows->data, rows->length);
    return buffer_status(search->rows);
}

/* ---- All of them ---- */

static int read_windows(Search *search) {
    const Pattern *pattern = search->pattern;
    const TimeLimit *limit = pattern->ir->db.time_limit;
    TRY(find_rarest(search));
    size_t count = BUFFER_COUNT(&search->cuts, Cut) + 1;
    bool is_worth_sharing = count * WINDOW_OPS >= FEWEST_SHARED_OPS &&
                            (pattern->term_count > 1 || pattern->condition.text);
    /* A time limit counts only the statements of its own connection. */
    search->held_count = is_worth_sharing && !(limit && limit->allowed > 0) ? HELD_WINDOWS : 1;
    return relay_run(&(Relay){.ir = pattern->ir,
                              .batch_count = count,
                              .slot_count = search->held_count,
                              .reads_anything = pattern->condition.text != NULL,
                              .is_one_pass = true,
                              .context = search,
                              .read = read_window,
                              .use = keep_window});
}

static int compare_rows(const void *left, const void *right) {
    return compare_integers(((const int64_t *)left)[PRE], ((const int64_t *)right)[PRE]);
}

/* Turns the rows of the join into one match for each op in the extents. Those are in order, and the
 * last holds or follows every row. */
static void choose_matches(Matches *matches, const Extent *extent) {
    size_t width = FIRST_BINDING + matches->width;
    size_t count = BUFFER_COUNT(&matches->cells, int64_t) / width;
    const int64_t *rows = BUFFER_ITEMS(&matches->cells, int64_t);
    size_t in_order = 1;
    while (in_order < count && rows[(in_order - 1) * width] <= rows[in_order * width])
        in_order++;
    if (in_order < count)
        buffer_sort(&matches->cells, width * sizeof *rows, compare_rows);
    for (size_t next = 0; next < count;) {
        const int64_t *best = rows + next++ * width;
        for (; next < count && rows[next * width + PRE] == best[PRE]; next++)
            best = rows[next * width + PREFERENCE] < best[PREFERENCE] ? rows + next * width : best;
        while (extent->last < best[PRE])
            extent++;
        if (extent->first <= best[PRE])
            memmove(matches_row(matches, matches->count++), best + FIRST_BINDING,
                    matches->width * sizeof *rows);
    }
    buffer_truncate(&matches->cells, matches->count * matches->width * sizeof *rows);
}

/* One search covers all the extents, from the first to the last, however many they are. */
static int find_in(const Pattern *pattern, const Extent *extents, size_t count, Extent limits,
                   Matches *matches) {
    buffer_truncate(&matches->cells, 0);
    matches->count = 0;
    matches->width = bindings_width(pattern);
    if (!count)
        return IRDB_OK;
    int64_t last = extents[count - 1].last;
    Search search = {.pattern = pattern,
                     .extent = {limits.first > extents->first ? limits.first : extents->first,
                                limits.last < last ? limits.last : last},
                     .rows = &matches->cells};
    int status = read_windows(&search);
    if (status == IRDB_OK)
        choose_matches(matches, extents);
    for (size_t i = 0; i < HELD_WINDOWS; i++)
        buffer_free(&search.held[i]);
    buffer_free(&search.cuts);
    return status;
}

int pattern_find_within(const Pattern *pattern, Extent extent, Matches *matches) {
    return find_in(pattern, &extent, 1, EVERYWHERE, matches);
}

static int read_extents(Db *db, const Buffer *targets, Buffer *extents) {
    int64_t end = INT64_MIN;
    Query query = db_query(db, &SQL_EXTENTS, ARGS(INTEGER_ROWS(targets, 1)));
    while (query_next(&query)) {
        if (query_integer(&query, 0) > end)
            BUFFER_PUSH(extents, Extent, query_integer(&query, 0), end = query_integer(&query, 1));
    }
    TRY(query_end(&query));
    return buffer_status(extents);
}

int pattern_find(const Pattern *pattern, const Buffer *targets, Extent extent, Matches *matches) {
    Buffer extents = {0};
    int status = read_extents(&pattern->ir->db, targets, &extents);
    if (status == IRDB_OK)
        status = find_in(pattern, BUFFER_ITEMS(&extents, Extent), BUFFER_COUNT(&extents, Extent),
                         extent, matches);
    buffer_free(&extents);
    return status;
}
