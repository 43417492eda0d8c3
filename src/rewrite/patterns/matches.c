/* One query covers all the targets, from the first to the last, however many they are. */
#include "rewrite/patterns/matches.h"

#include "db/rows.h"
#include "sql/rewrite/patterns/matches.sql.h"

static int read_extents(Db *db, const Buffer *targets, Buffer *extents) {
    Rows ops = {.width = 1};
    for (size_t i = 0; i < BUFFER_COUNT(targets, int64_t); i++)
        rows_add(&ops, ARGS(BUFFER_ITEMS(targets, int64_t)[i]));
    int64_t end = INT64_MIN;
    Query query = db_query(db, &SQL_EXTENTS, ARGS(&ops));
    while (query_next(&query)) {
        if (query_integer(&query, 0) > end)
            BUFFER_PUSH(extents, Extent, query_integer(&query, 0), end = query_integer(&query, 1));
    }
    int status = query_end(&query);
    buffer_free(&ops.cells);
    return status == IRDB_OK ? buffer_status(extents) : status;
}

/* The extents are in order, and the last holds or follows every row. */
static int read_rows(const Pattern *pattern, sqlite3_stmt *query, const Extent *extent,
                     Matches *matches) {
    Place place = pattern->condition.text ? (Place){pattern->condition.name, 1, 1} : NOWHERE;
    int columns = sqlite3_column_count(query);
    matches->width = (size_t)columns - 1;
    for (;;) {
        bool has_row = false;
        TRY(db_step_located(&pattern->ir->db, ACCESS_READ, place, query, &has_row));
        if (!has_row)
            return buffer_status(&matches->cells);
        int64_t pre = sqlite3_column_int64(query, 0);
        while (extent->last < pre)
            extent++;
        if (pre < extent->first)
            continue;
        for (int i = 1; i < columns; i++)
            BUFFER_PUSH(&matches->cells, int64_t, sqlite3_column_int64(query, i));
        matches->count++;
    }
}

static int find_in(const Pattern *pattern, const Buffer *list, Extent window, Buffer *sql,
                   Matches *matches) {
    Db *db = &pattern->ir->db;
    const Extent *extents = BUFFER_ITEMS(list, Extent);
    int64_t last = extents[BUFFER_COUNT(list, Extent) - 1].last;
    Extent all = {window.first > extents->first ? window.first : extents->first,
                  window.last < last ? window.last : last};
    TRY(pattern_put_query(pattern, all, COLUMNS_BINDINGS, sql));
    sqlite3_stmt *query = NULL;
    const char *cursor = sql->data;
    TRY(db_prepare(db, ACCESS_READ, NOWHERE, cursor, &cursor, &query));
    int status = sqlite3_bind_parameter_count(query)
                     ? FAIL(db->diagnostics, place_in(&pattern->condition, pattern->condition.text),
                            "only grep's condition may have SQL parameters")
                     : read_rows(pattern, query, extents, matches);
    sqlite3_finalize(query);
    return status;
}

int pattern_find(const Pattern *pattern, const Buffer *targets, Extent window, Matches *matches) {
    Buffer extents = {0};
    Buffer sql = {0};
    buffer_truncate(&matches->cells, 0);
    matches->count = 0;
    int status = read_extents(&pattern->ir->db, targets, &extents);
    if (status == IRDB_OK && extents.length)
        status = find_in(pattern, &extents, window, &sql, matches);
    buffer_free(&extents);
    buffer_free(&sql);
    return status;
}
