#include "history/tracked.h"

#include "base/embedded.h"
#include "catalog/tables.h"
#include "db/bulk.h"
#include "db/text/schema_text.h"
#include "ir/edit/state.h"
#include "sql/history/tracked.sql.h"

/* In the order of the TRACKED_ bits. Symbols come after ops, whose triggers write them. */
static const char *const TABLES[TRACKED_TABLE_COUNT] = {
    "ops",     "values", "uses",       "regions",   "blocks",  "successors",
    "symbols", "units",  "_tolerated", "_modified", "_handles"};

/* What the schema says of one of them. The lists are as SQL has them: "a, b". */
typedef struct TrackedTable {
    const char *key, *columns;
    bool has_rowid;
} TrackedTable;

typedef enum Template {
    CREATE_TRIGGERS,
    REMOVE_NEWER,
    PUT_BACK_ALL,
    PUT_BACK_CHANGED,
    PUT_BACK_ATTRIBUTES,
    BEFORE_REWINDING,
    SURVEY,
    CHECKSUM,
    CHECKSUM_CHANGE,
    CHECKSUM_OF_REWINDING,
    FORGET_AFTER,
    TEMPLATE_COUNT
} Template;

static const Sql *const TEMPLATES[TEMPLATE_COUNT] = {
    [CREATE_TRIGGERS] = &SQL_CREATE_TRIGGERS,
    [REMOVE_NEWER] = &SQL_REMOVE_NEWER,
    [PUT_BACK_ALL] = &SQL_PUT_BACK_ALL,
    [PUT_BACK_CHANGED] = &SQL_PUT_BACK_CHANGED,
    [PUT_BACK_ATTRIBUTES] = &SQL_PUT_BACK_ATTRIBUTES,
    [BEFORE_REWINDING] = &SQL_BEFORE_REWINDING,
    [SURVEY] = &SQL_SURVEY,
    [CHECKSUM] = &SQL_CHECKSUM,
    [CHECKSUM_CHANGE] = &SQL_CHECKSUM_CHANGE,
    [CHECKSUM_OF_REWINDING] = &SQL_CHECKSUM_OF_REWINDING,
    [FORGET_AFTER] = &SQL_FORGET_AFTER,
};

struct Tracking {
    TrackedTable tables[COUNT_OF(TABLES)];
    const Sql *filled[COUNT_OF(TABLES)][TEMPLATE_COUNT][2]; /* the second for a range of one step */
    const Sql *touched;
};

/* The NAME in _old_NAME. */
static const char *short_name(size_t table) {
    return TABLES[table] + (TABLES[table][0] == '_');
}

static bool is_named(const SchemaObject *object, const char *prefix, const char *name) {
    return object->name.length == strlen(prefix) + strlen(name) &&
           starts_with(object->name.text, prefix) &&
           starts_with(object->name.text + strlen(prefix), name);
}

/* An _old_ table is (step, existed, COLUMNS..., PRIMARY KEY (step, KEY...)). */
static int read_old_table(Arena *arena, const SchemaObject *old, TrackedTable *table) {
    static const char KEY[] = "PRIMARY KEY (step, ";
    const char *cursor = old->body.text;
    Buffer columns = {0};
    SqlSpan item;
    for (int position = 0; schema_text_next_item(&cursor, &item); position++) {
        SqlSpan name = schema_text_column_name(item);
        if (starts_with(item.text, KEY))
            table->key =
                arena_text(arena, item.text + strlen(KEY), strcspn(item.text + strlen(KEY), ")"));
        else if (position >= 2)
            buffer_printf(&columns, "%s%.*s", columns.length ? ", " : "", (int)name.length,
                          name.text);
    }
    table->columns = columns.failed ? NULL : arena_string(arena, buffer_text(&columns));
    buffer_free(&columns);
    return table->key && table->columns ? IRDB_OK : IRDB_NOMEM;
}

static int read_definition(Ir *ir, const SchemaObject *object, Tracking *tracking) {
    static const char NO_ROWID[] = "WITHOUT ROWID;";
    const char *end = object->body.text + object->body.length + 1;
    for (size_t i = 0; i < COUNT_OF(TABLES); i++) {
        if (is_named(object, "", TABLES[i]))
            tracking->tables[i].has_rowid = !starts_with(end - strlen(NO_ROWID), NO_ROWID);
        else if (is_named(object, "_old_", short_name(i)))
            TRY(read_old_table(&ir->db.arena, object, &tracking->tables[i]));
    }
    return IRDB_OK;
}

/* The query whose answer has a bit for each table with old rows in a range of steps. */
static int spell_touched(Ir *ir, const Sql **sql) {
    Buffer bits = {0};
    int status = IRDB_OK;
    for (size_t i = 0; status == IRDB_OK && i < COUNT_OF(TABLES); i++) {
        const char *holes[] = {"name", short_name(i), NULL};
        status = db_instantiate(&ir->db, &SQL_IS_TOUCHED, holes, sql);
        if (status == IRDB_OK)
            buffer_printf(&bits, "%s(%s << %zu)", i ? " | " : "", (*sql)->text, i);
    }
    if (status == IRDB_OK)
        status = buffer_status(&bits);
    if (status == IRDB_OK)
        status =
            db_instantiate(&ir->db, &SQL_TOUCHED, (const char *[]){"bits", bits.data, NULL}, sql);
    buffer_free(&bits);
    return status;
}

/* Sets ir->tracking, once. */
static int read_schema(Ir *ir) {
    if (ir->tracking)
        return IRDB_OK;
    Tracking *tracking = ARENA_NEW(&ir->db.arena, Tracking);
    if (!tracking)
        return IRDB_NOMEM;
    for (const EmbeddedFile *file = NULL; (file = embedded_next("schema/tables/", file)) != NULL;) {
        const char *cursor = file->text;
        for (SchemaObject object; schema_text_next(&cursor, &object);)
            TRY(read_definition(ir, &object, tracking));
    }
    TRY(spell_touched(ir, &tracking->touched));
    ir->tracking = tracking;
    return IRDB_OK;
}

/* "a, b" as "OLD.a, OLD.b"; NULL when memory runs out. */
static const char *qualify(Arena *arena, const char *qualifier, const char *list) {
    const char *done = "";
    while (done && *list) {
        int length = (int)strcspn(list, ",");
        done = arena_printf(arena, "%s%s%s.%.*s", done, *done ? ", " : "", qualifier, length, list);
        list += length;
        list += strspn(list, ", ");
    }
    return done;
}

static int fill_template(Ir *ir, Arena *arena, size_t index, Template which, bool is_one_step,
                         const Sql **sql) {
    const TrackedTable *table = &ir->tracking->tables[index];
    const char *columns = table->columns;
    const char *new_key = qualify(arena, "NEW", table->key);
    const char *new_columns = qualify(arena, "NEW", columns);
    // clang-format off
    const char *holes[] = {
        "earliest", "",
        "name", short_name(index),
        "table", strcmp(TABLES[index], "values") ? TABLES[index] : "\"values\"",
        "key", table->key,
        "rowid", table->has_rowid ? ", rowid, oid, _rowid_" : "",
        "columns", columns,
        "OLD.key", qualify(arena, "OLD", table->key),
        "NEW.key", new_key,
        "OLD.columns", qualify(arena, "OLD", columns),
        "NEW.columns", new_columns,
        "NEW.others", new_key && new_columns ? new_columns + strlen(new_key) : NULL,
        NULL};
    // clang-format on
    for (size_t i = 0; i + 1 < COUNT_OF(holes); i++) {
        if (!holes[i])
            return IRDB_NOMEM;
    }
    if (strstr(TEMPLATES[which]->text, "{earliest}")) {
        TRY(db_instantiate(&ir->db, is_one_step ? &SQL_EARLIEST_OF_ONE : &SQL_EARLIEST, holes,
                           sql));
        holes[1] = (*sql)->text;
    }
    return db_instantiate(&ir->db, TEMPLATES[which], holes, sql);
}

static int find_variant(Ir *ir, size_t table, Template which, bool is_one_step, const Sql **sql) {
    TRY(read_schema(ir));
    const Sql **filled = &ir->tracking->filled[table][which][is_one_step];
    Arena arena = {0};
    *sql = *filled;
    int status = *filled ? IRDB_OK : fill_template(ir, &arena, table, which, is_one_step, sql);
    arena_free(&arena);
    TRY(status);
    *filled = *sql;
    return IRDB_OK;
}

static int find_sql(Ir *ir, size_t table, Template which, const Sql **sql) {
    return find_variant(ir, table, which, false, sql);
}

/* `range` is the arguments :from and :to. */
static int find_sql_for(Ir *ir, size_t table, Template which, Args range, const Sql **sql) {
    return find_variant(ir, table, which,
                        range.items[0].as.integer == range.items[1].as.integer + 1, sql);
}

int tracked_triggers(Ir *ir, size_t table, const char **script) {
    const Sql *sql;
    TRY(find_sql(ir, table, CREATE_TRIGGERS, &sql));
    *script = sql->text;
    return IRDB_OK;
}

static int touched_between(Ir *ir, int64_t from, int64_t to, unsigned *tables) {
    int64_t bits;
    TRY(read_schema(ir));
    TRY(db_integer(&ir->db, ir->tracking->touched, ARGS(from, to), &bits));
    *tables = (unsigned)bits;
    return IRDB_OK;
}

int tracked_touched(Ir *ir, int64_t step, unsigned *tables) {
    return touched_between(ir, step, step - 1, tables);
}

static int remove_imports(Ir *ir, int64_t from, int64_t to, Buffer *ranges) {
    enum { WIDTH = 6 };
    TRY(db_ids(&ir->db, &SQL_IMPORTS, ARGS(from, to), ranges));
    for (size_t i = 0; i < BUFFER_COUNT(ranges, int64_t); i += WIDTH) {
        const int64_t *row = BUFFER_ITEMS(ranges, int64_t) + i;
        TRY(db_run(&ir->db, &SQL_REMOVE_IMPORT,
                   ARGS(row[0], row[1], row[2], row[3], row[4], row[5])));
    }
    return IRDB_OK;
}

static int run_template(Ir *ir, size_t table, Template which, Args range) {
    const Sql *sql;
    TRY(find_sql_for(ir, table, which, range, &sql));
    return db_run(&ir->db, sql, range);
}

/* Ops that were only modified mostly differ in their attributes alone. */
static int put_back(Ir *ir, size_t table, bool is_bulk, Args range) {
    int64_t are_attributes = false;
    if (is_bulk && 1U << table == TRACKED_OPS)
        TRY(db_integer(&ir->db, &SQL_ONLY_MODIFIED, range, &are_attributes));
    if (are_attributes)
        TRY(run_template(ir, table, PUT_BACK_ATTRIBUTES, range));
    return run_template(ir, table, is_bulk && !are_attributes ? PUT_BACK_ALL : PUT_BACK_CHANGED,
                        range);
}

/* What a rewind has added to the checksum, through the tables that it has summed. */
typedef struct RewindSum {
    unsigned tables;
    uint64_t checksum;
} RewindSum;

static int sum_rewound(Ir *ir, size_t table, Args range, RewindSum *sum) {
    const Sql *sql;
    int64_t sums[2];
    TRY(find_sql_for(ir, table, CHECKSUM_OF_REWINDING, range, &sql));
    TRY(db_integers(&ir->db, sql, range, sums, COUNT_OF(sums)));
    sum->checksum += (uint64_t)sums[0] - (uint64_t)sums[1];
    sum->tables |= 1U << table;
    return IRDB_OK;
}

/* `sum` may be NULL. */
static int rewind_table(Ir *ir, size_t table, int64_t from, int64_t to, RewindSum *sum) {
    enum { FROM, TO, ROWS, HAS_NEWER, COLUMNS };
    const Sql *survey, *as_triggers;
    int64_t found[COLUMNS];
    TRY(find_sql(ir, table, SURVEY, &survey));
    TRY(db_integers(&ir->db, survey, ARGS(from, to, FEWEST_BULK_ROWS), found, COLUMNS));
    Args range = ARGS(found[FROM], found[TO]);
    TRY(find_sql_for(ir, table, BEFORE_REWINDING, range, &as_triggers));
    bool is_bulk = false;
    int status = ir->edits->is_in_step
                     ? bulk_begin(&ir->db, (size_t)found[ROWS], as_triggers, range, &is_bulk)
                     : IRDB_OK;
    if (status == IRDB_OK && is_bulk)
        status = db_widen_cache(&ir->db);
    if (status == IRDB_OK && found[HAS_NEWER])
        status = run_template(ir, table, REMOVE_NEWER, range);
    if (status == IRDB_OK)
        status = put_back(ir, table, is_bulk, range);
    if (status == IRDB_OK && is_bulk && sum && (TRACKED_IN_DELTA & 1U << table))
        status = sum_rewound(ir, table, range, sum);
    return bulk_end(&ir->db, is_bulk, status);
}

static int rewind_tables(Ir *ir, unsigned tables, int64_t from, int64_t to, RewindSum *sum) {
    for (size_t i = 0; i < COUNT_OF(TABLES); i++) {
        if (tables & (1U << i))
            TRY(rewind_table(ir, i, from, to, sum));
    }
    if (ir->edits->is_in_step)
        TRY(db_run(&ir->db, &SQL_NOTE_MOVES, ARGS(from, to)));
    Buffer ranges = {0};
    int status = remove_imports(ir, from, to, &ranges);
    buffer_free(&ranges);
    /* A file of format 1 has no rows for the dialects that only its past uses. */
    return status == IRDB_OK ? catalog_store_used_dialects(&ir->db, ir->context) : status;
}

int tracked_rewind(Ir *ir, int64_t from, int64_t to) {
    unsigned tables;
    TRY(touched_between(ir, from, to, &tables));
    return rewind_tables(ir, tables, from, to, NULL);
}

int tracked_rewind_and_sum(Ir *ir, int64_t from, int64_t to, bool *is_summed, uint64_t *checksum) {
    RewindSum sum = {0};
    unsigned tables;
    TRY(touched_between(ir, from, to, &tables));
    TRY(rewind_tables(ir, tables, from, to, &sum));
    *is_summed = sum.tables == (tables & TRACKED_IN_DELTA);
    *checksum = sum.checksum;
    return IRDB_OK;
}

int tracked_forget_after(Ir *ir, int64_t step) {
    for (size_t i = 0; i < COUNT_OF(TABLES); i++) {
        const Sql *sql;
        TRY(find_sql(ir, i, FORGET_AFTER, &sql));
        TRY(db_run(&ir->db, sql, ARGS(step)));
    }
    return IRDB_OK;
}

int tracked_checksum(Ir *ir, uint64_t *checksum) {
    *checksum = 0;
    for (size_t i = 0; i < COUNT_OF(TABLES); i++) {
        const Sql *sql;
        int64_t sum;
        TRY(find_sql(ir, i, CHECKSUM, &sql));
        TRY(db_integer(&ir->db, sql, NO_ARGS, &sum));
        *checksum += (uint64_t)sum;
    }
    return IRDB_OK;
}

int tracked_checksum_change(Ir *ir, int64_t step, unsigned tables, uint64_t *change) {
    *change = 0;
    for (size_t i = 0; i < COUNT_OF(TABLES); i++) {
        const Sql *sql;
        int64_t sums[2];
        if (tables & (1U << i)) {
            TRY(find_sql(ir, i, CHECKSUM_CHANGE, &sql));
            TRY(db_integers(&ir->db, sql, ARGS(step), sums, COUNT_OF(sums)));
            *change += (uint64_t)sums[0] - (uint64_t)sums[1];
        }
    }
    return IRDB_OK;
}
