/* `diff --stat`. */
#include "report/diff.h"

#include "base/sheet.h"
#include "history/review.h"
#include "sql/report/stat.sql.h"

/* The counts for one op name. */
typedef struct Tally {
    const char *name;
    int64_t counts[CHANGE_COUNT];
} Tally;

typedef struct Stat {
    Comparison *comparison;
    Map tallies; /* by name */
    IdMap moved; /* the ops that any step of the route moved, even if a later one moved them back */
    Buffer contents[SIDES];
} Stat;

/* An op in one state. */
typedef struct OpState {
    Tally *tally; /* NULL if it is not there */
    int64_t block, pre;
} OpState;

static int find_tally(Stat *stat, const char *name, Tally **tally) {
    *tally = map_get(&stat->tallies, name, strlen(name));
    if (*tally)
        return IRDB_OK;
    Arena *arena = &stat->comparison->arena;
    *tally = ARENA_NEW(arena, Tally);
    name = arena_string(arena, name);
    if (!*tally || !name)
        return IRDB_NOMEM;
    (*tally)->name = name;
    return map_put(&stat->tallies, name, strlen(name), *tally);
}

static int read_state(Stat *stat, int side, int64_t op, OpState *state) {
    Query query = db_query(&stat->comparison->sides[side]->db, &SQL_OP_POSITION, ARGS(op));
    if (query_next(&query)) {
        *state = (OpState){.block = query_integer(&query, 1), .pre = query_integer(&query, 2)};
        const char *name = query_text(&query, 0);
        if (query.status == IRDB_OK)
            query.status = find_tally(stat, name, &state->tally);
    }
    return query_end(&query);
}

static int count_op(Stat *stat, int64_t op) {
    OpState before = {0};
    OpState after = {0};
    TRY(read_state(stat, BEFORE, op, &before));
    TRY(read_state(stat, AFTER, op, &after));
    if (!before.tally || !after.tally) {
        if (before.tally)
            before.tally->counts[ERASED]++;
        if (after.tally)
            after.tally->counts[CREATED]++;
        return IRDB_OK;
    }
    for (int side = 0; side < SIDES; side++) {
        buffer_truncate(&stat->contents[side], 0);
        TRY(db_text(&stat->comparison->sides[side]->db, &SQL_OP_CONTENT, ARGS(op),
                    &stat->contents[side]));
    }
    after.tally->counts[MODIFIED] +=
        strcmp(buffer_text(&stat->contents[BEFORE]), buffer_text(&stat->contents[AFTER])) != 0;
    after.tally->counts[MOVED] +=
        before.block != after.block || (before.pre != after.pre && idmap_get_id(&stat->moved, op));
    return IRDB_OK;
}

static int count_ops(Stat *stat) {
    const Comparison *comparison = stat->comparison;
    Query query = db_query(&comparison->sides[AFTER]->db, &SQL_MOVED_OPS,
                           ARGS(comparison->route.from, comparison->route.to));
    while (query_next(&query))
        query.status = idmap_put_id(&stat->moved, query_integer(&query, 0), 1);
    TRY(query_end(&query));
    for (size_t i = 0; i < BUFFER_COUNT(&comparison->touched, int64_t); i++)
        TRY(count_op(stat, BUFFER_ITEMS(&comparison->touched, int64_t)[i]));
    return IRDB_OK;
}

/* ---- Rows ---- */

static const char *const COLUMNS[1 + CHANGE_COUNT] = {"op", "created", "erased", "modified",
                                                      "moved"};

int diff_give_stat_header(RowSink sink) {
    return SINK_ROW(sink, COLUMNS, NULL);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const Tally *)a)->name, ((const Tally *)b)->name);
}

/* `changed` starts empty. */
static int give_tallies(const Map *tallies, Buffer *changed, RowSink sink) {
    for (size_t i = 0; i < tallies->capacity; i++) {
        const Tally *tally = tallies->entries[i].key ? tallies->entries[i].value : NULL;
        const int64_t *counts = tally ? tally->counts : NULL;
        if (counts && (counts[CREATED] || counts[ERASED] || counts[MODIFIED] || counts[MOVED]))
            buffer_append(changed, tally, sizeof *tally);
    }
    TRY(buffer_status(changed));
    buffer_sort(changed, sizeof(Tally), compare_names);
    for (size_t i = 0; i < BUFFER_COUNT(changed, Tally); i++) {
        const Tally *tally = &BUFFER_ITEMS(changed, Tally)[i];
        irdb_value row[COUNT_OF(COLUMNS)] = {text_value(tally->name)};
        for (int kind = 0; kind < CHANGE_COUNT; kind++)
            row[1 + kind] = integer_value(tally->counts[kind]);
        TRY(SINK_ROW(sink, COLUMNS, row));
    }
    return IRDB_OK;
}

int diff_give_stat(Comparison *comparison, RowSink sink) {
    Stat stat = {.comparison = comparison};
    Buffer changed = {0};
    int status = count_ops(&stat);
    if (status == IRDB_OK)
        status = give_tallies(&stat.tallies, &changed, sink);
    buffer_free(&changed);
    for (int side = 0; side < SIDES; side++)
        buffer_free(&stat.contents[side]);
    idmap_free(&stat.moved);
    map_free(&stat.tallies);
    return status;
}

/* ---- Text ---- */

typedef struct StatText {
    Sheet sheet;
    bool has_rows;
    int64_t totals[CHANGE_COUNT];
} StatText;

static void add_count(Sheet *sheet, int kind, int64_t count) {
    static const Style STYLES[CHANGE_COUNT] = {[CREATED] = STYLE_ADDED, [ERASED] = STYLE_REMOVED};
    sheet_add_integer(sheet, count ? STYLES[kind] : STYLE_FAINT, count);
}

static int add_tally(void *context, int count, const char *const *names, const irdb_value *row) {
    (void)count;
    StatText *text = context;
    if (!text->has_rows)
        sheet_add_headings(&text->sheet, names);
    text->has_rows = true;
    sheet_add_value(&text->sheet, STYLE_PLAIN, &row[0]);
    for (int kind = 0; kind < CHANGE_COUNT; kind++) {
        add_count(&text->sheet, kind, row[1 + kind].integer);
        text->totals[kind] += row[1 + kind].integer;
    }
    return IRDB_OK;
}

int diff_print_stat(Comparison *comparison, TextOutput *out) {
    StatText text = {.sheet = {.width = COUNT_OF(COLUMNS), .numeric_columns = ~1U}};
    int status = diff_give_stat(comparison, (RowSink){add_tally, &text});
    if (text.has_rows) {
        sheet_add(&text.sheet, STYLE_PLAIN, "total");
        for (int kind = 0; kind < CHANGE_COUNT; kind++)
            add_count(&text.sheet, kind, text.totals[kind]);
    }
    return sheet_print(&text.sheet, out, "", status);
}
