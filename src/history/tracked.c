#include "history/tracked.h"

#include "ir/edit/state.h"
#include "sql/history/tracked.sql.h"

typedef struct TrackedTable {
    const char *name; /* as in _old_NAME */
    const char *table;
    const char *key, *others;
    bool key_is_rowid;
} TrackedTable;

/* In the order of the TRACKED_ bits. Symbols come after ops, whose triggers write them. */
static const TrackedTable TABLES[TRACKED_TABLE_COUNT] = {
    {"ops", "ops", "id", "name, parent, block, pre, post, _attrs, _location, _line, _col", true},
    {"values", "\"values\"", "id", "op, block, idx, type, _name, _location, _line, _col", true},
    {"uses", "uses", "op, idx", "value", false},
    {"regions", "regions", "id", "op, idx", true},
    {"blocks", "blocks", "id", "region, idx", true},
    {"successors", "successors", "op, idx", "block", false},
    {"symbols", "symbols", "op", "scope, name, visibility", true},
    {"units", "units", "root", "name", true},
    {"tolerated", "_tolerated", "op, rule", "", false},
    {"modified", "_modified", "op", "at", true},
    {"handles", "_handles", "name", "kind, type, list, invalidated_by, invalidated_through", false},
};

typedef enum Template {
    CREATE_TRIGGERS,
    REWIND,
    CHECKSUM,
    CHECKSUM_CHANGE,
    TEMPLATE_COUNT
} Template;

static const Sql *const TEMPLATES[TEMPLATE_COUNT] = {&SQL_CREATE_TRIGGERS, &SQL_REWIND,
                                                     &SQL_CHECKSUM, &SQL_CHECKSUM_CHANGE};

struct Tracking {
    const Sql *filled[COUNT_OF(TABLES)][TEMPLATE_COUNT];
};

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

static int fill_template(Ir *ir, Arena *arena, const TrackedTable *table, Template which,
                         const Sql **sql) {
    const char *columns =
        arena_printf(arena, "%s%s%s", table->key, *table->others ? ", " : "", table->others);
    if (!columns)
        return IRDB_NOMEM;
    // clang-format off
    const char *holes[] = {
        "name", table->name,
        "table", table->table,
        "key", table->key,
        "rowid", table->key_is_rowid ? ", rowid, oid, _rowid_" : "",
        "columns", columns,
        "OLD.key", qualify(arena, "OLD", table->key),
        "NEW.key", qualify(arena, "NEW", table->key),
        "OLD.columns", qualify(arena, "OLD", columns),
        "NEW.columns", qualify(arena, "NEW", columns),
        NULL};
    // clang-format on
    for (size_t i = 0; i + 1 < COUNT_OF(holes); i++) {
        if (!holes[i])
            return IRDB_NOMEM;
    }
    return db_instantiate(&ir->db, TEMPLATES[which], holes, sql);
}

static int find_sql(Ir *ir, size_t table, Template which, const Sql **sql) {
    if (!ir->tracking && !(ir->tracking = ARENA_NEW(&ir->db.arena, Tracking)))
        return IRDB_NOMEM;
    const Sql **filled = &ir->tracking->filled[table][which];
    Arena arena = {0};
    int status = *filled ? IRDB_OK : fill_template(ir, &arena, &TABLES[table], which, filled);
    arena_free(&arena);
    *sql = *filled;
    return status;
}

int tracked_triggers(Ir *ir, size_t table, const char **script) {
    const Sql *sql;
    TRY(find_sql(ir, table, CREATE_TRIGGERS, &sql));
    *script = sql->text;
    return IRDB_OK;
}

static int touched_between(Ir *ir, int64_t from, int64_t to, unsigned *tables) {
    int64_t bits;
    TRY(db_integer(&ir->db, &SQL_TOUCHED, ARGS(from, to), &bits));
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

int tracked_rewind(Ir *ir, int64_t from, int64_t to) {
    unsigned tables;
    TRY(touched_between(ir, from, to, &tables));
    for (size_t i = 0; i < COUNT_OF(TABLES); i++) {
        const Sql *sql;
        if (tables & (1U << i)) {
            TRY(find_sql(ir, i, REWIND, &sql));
            TRY(db_run(&ir->db, sql, ARGS(from, to)));
        }
    }
    if (ir->edits->is_in_step)
        TRY(db_run(&ir->db, &SQL_NOTE_MOVES, ARGS(from, to)));
    Buffer ranges = {0};
    int status = remove_imports(ir, from, to, &ranges);
    buffer_free(&ranges);
    return status;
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
