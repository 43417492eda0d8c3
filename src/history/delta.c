#include "history/delta.h"

#include "db/checksum.h"
#include "db/scan.h"
#include "history/tracked.h"
#include "ir/verify/harmless.h"
#include "model/op_def.h"
#include "sql/history/delta.sql.h"

/* The columns of the three tables. */
enum { OP_ID, OP_NAME, OP_PARENT, OP_BLOCK, OP_PRE, OP_POST, OP_ATTRS, OP_WIDTH = 10 };
enum { VALUE_ID, VALUE_OP, VALUE_BLOCK, VALUE_IDX, VALUE_TYPE, VALUE_WIDTH = 9 };
enum { USE_OP, USE_IDX, USE_VALUE, USE_WIDTH };

/* A row as it was and as it is, during the scan of one table. One that is not there is all NULL. */
typedef struct RowPair RowPair;
struct RowPair {
    Delta *delta;
    size_t width;
    int (*compare)(const RowPair *pair);
    uint64_t seed;
    int64_t last_earlier_op;

    int64_t key; /* the first column */
    bool existed, exists;
    Arg old[OP_WIDTH], new[OP_WIDTH];
};

/* 0 for anything but an integer. Only raw SQL writes that, and the rules for rows refuse it. */
static int64_t id_in(Arg cell) {
    return cell.kind == ARG_INTEGER ? cell.as.integer : 0;
}

static bool differs(const RowPair *pair, int column) {
    Arg old = pair->old[column];
    Arg new = pair->new[column];
    if (old.kind != new.kind || old.length != new.length)
        return true;
    if (old.kind == ARG_TEXT)
        return memcmp(old.as.text, new.as.text, old.length) != 0;
    return id_in(old) != id_in(new);
}

static void add(const RowPair *pair, DeltaList list, int64_t id) {
    BUFFER_PUSH(&pair->delta->lists[list], int64_t, id);
}

static bool is_in(const Delta *delta, DeltaList list, int64_t op) {
    const int64_t *ids = BUFFER_ITEMS(&delta->lists[list], int64_t);
    size_t count = delta_count(delta, list);
    if (!count || op < ids[0])
        return false;
    for (; count > 1; count -= count / 2)
        ids += ids[count / 2] <= op ? count / 2 : 0;
    return *ids == op;
}

bool delta_is_new_or_gone(const Delta *delta, int64_t op) {
    return is_in(delta, CREATED_OPS, op) || is_in(delta, ERASED_OPS, op) ||
           is_in(delta, FLEETING_OPS, op);
}

/* ---- Ops ---- */

static void note_place(const RowPair *pair) {
    Buffer *list = &pair->delta->lists[LATE_PLACES];
    const int64_t place[2] = {id_in(pair->new[OP_BLOCK]), id_in(pair->new[OP_PRE])};
    int64_t *last = list->length ? (int64_t *)(void *)(list->data + list->length) - 2 : NULL;
    if (last && last[0] == place[0])
        last[1] = last[1] > place[1] ? last[1] : place[1];
    else if (place[0])
        buffer_append(list, place, sizeof place);
}

/* Of an op that was there before. Raw rows may name no set of attributes at all. */
static int is_in_doubt(const RowPair *pair, const OpName *name, bool *answer) {
    int64_t old_set = id_in(pair->old[OP_ATTRS]);
    int64_t new_set = id_in(pair->new[OP_ATTRS]);
    bool has_other_parent = differs(pair, OP_PARENT);
    *answer = differs(pair, OP_NAME) || differs(pair, OP_ATTRS) || has_other_parent;
    if (!*answer || pair->delta->is_raw || old_set < 0 || new_set < 0 || differs(pair, OP_NAME) ||
        (has_other_parent && !fits_any_parent(name)))
        return IRDB_OK;
    bool is_harmless = true;
    if (old_set != new_set)
        TRY(differ_in_annotations(pair->delta->ir, name, old_set, new_set, &is_harmless));
    *answer = !is_harmless;
    return IRDB_OK;
}

static int suspect_op(const RowPair *pair) {
    Arg text = pair->new[OP_NAME];
    OpName *name;
    bool is_doubted = false;
    TRY(op_name_intern(pair->delta->ir->context, text.kind == ARG_TEXT ? text.as.text : "",
                       text.length, &name));
    note_place(pair);
    if (may_have_trait(name, TRAIT_TERMINATOR))
        add(pair, ENDING_OPS, pair->key);
    if (!pair->existed)
        return IRDB_OK;
    if (differs(pair, OP_NAME))
        add(pair, RENAMED_OPS, pair->key);
    TRY(is_in_doubt(pair, name, &is_doubted));
    if (is_doubted)
        add(pair, DOUBTED_OPS, pair->key);
    return IRDB_OK;
}

static int compare_op(const RowPair *pair) {
    if (!pair->exists) {
        add(pair, pair->existed ? ERASED_OPS : FLEETING_OPS, pair->key);
        return IRDB_OK;
    }
    bool has_left = differs(pair, OP_PARENT) || differs(pair, OP_BLOCK);
    pair->delta->has_placed |= has_left || differs(pair, OP_NAME) || differs(pair, OP_PRE);
    if (!pair->existed)
        add(pair, CREATED_OPS, pair->key);
    else if (has_left || differs(pair, OP_PRE))
        add(pair, has_left ? MOVED_OPS : RELABELLED_OPS, pair->key);
    if (pair->existed && (differs(pair, OP_NAME) || differs(pair, OP_ATTRS)))
        add(pair, MODIFIED_OPS, pair->key);
    return pair->delta->rewinds ? IRDB_OK : suspect_op(pair);
}

/* ---- Values and uses ---- */

/* Notes that an op has other results or operands. */
static void alter(const RowPair *pair, int64_t op, bool is_doubted) {
    if (op <= pair->last_earlier_op)
        add(pair, MODIFIED_OPS, op);
    if (is_doubted && !pair->delta->rewinds)
        add(pair, DOUBTED_OPS, op);
}

static void alter_home(const RowPair *pair, const Arg *value) {
    int64_t op = id_in(value[VALUE_OP]);
    if (id_in(value[VALUE_BLOCK]))
        add(pair, RETYPED_BLOCKS, id_in(value[VALUE_BLOCK]));
    if (op && !delta_is_new_or_gone(pair->delta, op))
        alter(pair, op, true);
}

static int compare_value(const RowPair *pair) {
    if (pair->exists && !differs(pair, VALUE_OP) && !differs(pair, VALUE_BLOCK) &&
        !differs(pair, VALUE_IDX) && !differs(pair, VALUE_TYPE))
        return IRDB_OK;
    alter_home(pair, pair->old);
    alter_home(pair, pair->new);
    if (pair->delta->rewinds)
        return IRDB_OK;
    if (pair->existed || !pair->exists)
        add(pair, SHAKEN_VALUES, pair->key);
    if (pair->existed && pair->exists && differs(pair, VALUE_TYPE))
        add(pair, RETYPED_VALUES, pair->key);
    return IRDB_OK;
}

static int compare_use(const RowPair *pair) {
    if (!differs(pair, USE_VALUE) || delta_is_new_or_gone(pair->delta, pair->key))
        return IRDB_OK;
    alter(pair, pair->key, pair->existed != pair->exists);
    const int64_t use[] = {pair->key, id_in(pair->new[USE_IDX]), id_in(pair->old[USE_VALUE])};
    if (pair->exists && !pair->delta->rewinds)
        buffer_append(&pair->delta->lists[REWIRED_USES], use, sizeof use);
    return IRDB_OK;
}

/* ---- The scans ---- */

/* Reads whether a row is there, and its cells. *sum is what it adds to the checksum. */
static int read_row(const RowPair *pair, sqlite3_value **row, bool *is_there, Arg *cells,
                    uint64_t *sum) {
    *is_there = sqlite3_value_int(row[0]) != 0;
    for (size_t i = 0; i < pair->width; i++) {
        cells[i] = NULL_ARG;
        if (*is_there)
            TRY(checksum_cell(row[i + 1], &cells[i]));
    }
    *sum = *is_there ? checksum_row(pair->seed, cells, pair->width) : 0;
    return IRDB_OK;
}

static int visit_row(void *context, sqlite3_value **row) {
    RowPair *pair = context;
    uint64_t lost, gained;
    pair->key = sqlite3_value_int64(row[1]);
    TRY(read_row(pair, row, &pair->existed, pair->old, &lost));
    TRY(read_row(pair, row + pair->width + 1, &pair->exists, pair->new, &gained));
    pair->delta->checksum += gained - lost;
    return pair->compare(pair);
}

int delta_read(Delta *delta, unsigned tables) {
    static const struct {
        unsigned bit;
        const char *name;
        const Sql *sql;
        size_t width;
        int (*compare)(const RowPair *pair);
    } TABLES[] = {{TRACKED_OPS, "ops", &SQL_TOUCHED_OPS, OP_WIDTH, compare_op},
                  {TRACKED_VALUES, "values", &SQL_TOUCHED_VALUES, VALUE_WIDTH, compare_value},
                  {TRACKED_USES, "uses", &SQL_TOUCHED_USES, USE_WIDTH, compare_use}};
    Db *db = &delta->ir->db;
    RowPair pair = {.delta = delta};
    if (tables & (TRACKED_VALUES | TRACKED_USES))
        TRY(db_integer(db, &SQL_LAST_EARLIER_OP, NO_ARGS, &pair.last_earlier_op));
    for (size_t i = 0; i < COUNT_OF(TABLES); i++) {
        if (!(tables & TABLES[i].bit))
            continue;
        pair.width = TABLES[i].width;
        pair.compare = TABLES[i].compare;
        pair.seed = checksum_seed(TABLES[i].name);
        TRY(db_scan(db, TABLES[i].sql, ARGS(delta->step, delta->only_erases), visit_row, &pair));
    }
    for (int list = 0; list < DELTA_LIST_COUNT; list++)
        TRY(buffer_status(&delta->lists[list]));
    buffer_sort_ids(&delta->lists[RETYPED_BLOCKS]);
    return IRDB_OK;
}

void delta_free(Delta *delta) {
    for (int list = 0; list < DELTA_LIST_COUNT; list++)
        buffer_free(&delta->lists[list]);
}
