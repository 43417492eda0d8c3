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

/* A scan of one table, at one row. A row that is not there is all NULL. */
typedef struct Pass Pass;
struct Pass {
    Delta *delta;
    size_t width;
    int (*compare)(const Pass *pass);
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

static bool differs(const Pass *pass, int column) {
    Arg old = pass->old[column];
    Arg new = pass->new[column];
    if (old.kind != new.kind || old.length != new.length)
        return true;
    if (old.kind == ARG_TEXT)
        return memcmp(old.as.text, new.as.text, old.length) != 0;
    return id_in(old) != id_in(new);
}

static void add(const Pass *pass, DeltaList list, int64_t id) {
    BUFFER_PUSH(&pass->delta->lists[list], int64_t, id);
}

static int compare_ids(const void *left, const void *right) {
    return compare_integers(*(const int64_t *)left, *(const int64_t *)right);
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

void delta_sort(Delta *delta, DeltaList list) {
    int64_t *ids = BUFFER_ITEMS(&delta->lists[list], int64_t);
    size_t kept = 0;
    buffer_sort(&delta->lists[list], sizeof *ids, compare_ids);
    for (size_t i = 0; i < delta_count(delta, list); i++) {
        if (!kept || ids[i] != ids[kept - 1])
            ids[kept++] = ids[i];
    }
    buffer_truncate(&delta->lists[list], kept * sizeof *ids);
}

/* ---- Ops ---- */

static void note_place(const Pass *pass) {
    Buffer *list = &pass->delta->lists[LATE_PLACES];
    const int64_t place[2] = {id_in(pass->new[OP_BLOCK]), id_in(pass->new[OP_PRE])};
    int64_t *last = list->length ? (int64_t *)(void *)(list->data + list->length) - 2 : NULL;
    if (last && last[0] == place[0])
        last[1] = last[1] > place[1] ? last[1] : place[1];
    else if (place[0])
        buffer_append(list, place, sizeof place);
}

/* Of an op that was there before. Raw rows may name no set of attributes at all. */
static int is_in_doubt(const Pass *pass, const OpName *name, bool *answer) {
    int64_t old_set = id_in(pass->old[OP_ATTRS]);
    int64_t new_set = id_in(pass->new[OP_ATTRS]);
    bool has_other_parent = differs(pass, OP_PARENT);
    *answer = differs(pass, OP_NAME) || differs(pass, OP_ATTRS) || has_other_parent;
    if (!*answer || pass->delta->is_raw || old_set < 0 || new_set < 0 || differs(pass, OP_NAME) ||
        (has_other_parent && !fits_any_parent(name)))
        return IRDB_OK;
    bool is_harmless = true;
    if (old_set != new_set)
        TRY(differ_in_annotations(pass->delta->ir, name, old_set, new_set, &is_harmless));
    *answer = !is_harmless;
    return IRDB_OK;
}

static int suspect_op(const Pass *pass) {
    Arg text = pass->new[OP_NAME];
    OpName *name;
    bool is_doubted = false;
    TRY(op_name_intern(pass->delta->ir->context, text.kind == ARG_TEXT ? text.as.text : "",
                       text.length, &name));
    note_place(pass);
    if (may_have_trait(name, TRAIT_TERMINATOR))
        add(pass, ENDING_OPS, pass->key);
    if (!pass->existed)
        return IRDB_OK;
    if (differs(pass, OP_NAME))
        add(pass, RENAMED_OPS, pass->key);
    TRY(is_in_doubt(pass, name, &is_doubted));
    if (is_doubted)
        add(pass, DOUBTED_OPS, pass->key);
    return IRDB_OK;
}

static int compare_op(const Pass *pass) {
    if (!pass->exists) {
        add(pass, pass->existed ? ERASED_OPS : FLEETING_OPS, pass->key);
        return IRDB_OK;
    }
    bool has_left = differs(pass, OP_PARENT) || differs(pass, OP_BLOCK);
    pass->delta->has_placed |= has_left || differs(pass, OP_NAME) || differs(pass, OP_PRE);
    if (!pass->existed)
        add(pass, CREATED_OPS, pass->key);
    else if (has_left || differs(pass, OP_PRE))
        add(pass, has_left ? MOVED_OPS : RELABELLED_OPS, pass->key);
    if (pass->existed && (differs(pass, OP_NAME) || differs(pass, OP_ATTRS)))
        add(pass, MODIFIED_OPS, pass->key);
    return pass->delta->rewinds ? IRDB_OK : suspect_op(pass);
}

/* ---- Values and uses ---- */

/* Notes that an op has other results or operands. */
static void alter(const Pass *pass, int64_t op, bool is_doubted) {
    if (op <= pass->last_earlier_op)
        add(pass, MODIFIED_OPS, op);
    if (is_doubted && !pass->delta->rewinds)
        add(pass, DOUBTED_OPS, op);
}

static void alter_home(const Pass *pass, const Arg *value) {
    int64_t op = id_in(value[VALUE_OP]);
    if (id_in(value[VALUE_BLOCK]))
        add(pass, RETYPED_BLOCKS, id_in(value[VALUE_BLOCK]));
    if (op && !delta_is_new_or_gone(pass->delta, op))
        alter(pass, op, true);
}

static int compare_value(const Pass *pass) {
    if (pass->exists && !differs(pass, VALUE_OP) && !differs(pass, VALUE_BLOCK) &&
        !differs(pass, VALUE_IDX) && !differs(pass, VALUE_TYPE))
        return IRDB_OK;
    alter_home(pass, pass->old);
    alter_home(pass, pass->new);
    if (pass->delta->rewinds)
        return IRDB_OK;
    if (pass->existed || !pass->exists)
        add(pass, SHAKEN_VALUES, pass->key);
    if (pass->existed && pass->exists && differs(pass, VALUE_TYPE))
        add(pass, RETYPED_VALUES, pass->key);
    return IRDB_OK;
}

static int compare_use(const Pass *pass) {
    if (!differs(pass, USE_VALUE) || delta_is_new_or_gone(pass->delta, pass->key))
        return IRDB_OK;
    alter(pass, pass->key, pass->existed != pass->exists);
    const int64_t use[] = {pass->key, id_in(pass->new[USE_IDX]), id_in(pass->old[USE_VALUE])};
    if (pass->exists && !pass->delta->rewinds)
        buffer_append(&pass->delta->lists[REWIRED_USES], use, sizeof use);
    return IRDB_OK;
}

/* ---- The scans ---- */

/* Reads whether a row is there, and its cells. *sum is what it adds to the checksum. */
static int read_row(const Pass *pass, sqlite3_value **row, bool *is_there, Arg *cells,
                    uint64_t *sum) {
    *is_there = sqlite3_value_int(row[0]) != 0;
    for (size_t i = 0; i < pass->width; i++) {
        cells[i] = NULL_ARG;
        if (*is_there)
            TRY(checksum_cell(row[i + 1], &cells[i]));
    }
    *sum = *is_there ? checksum_row(pass->seed, cells, pass->width) : 0;
    return IRDB_OK;
}

static int visit_row(void *context, sqlite3_value **row) {
    Pass *pass = context;
    uint64_t lost, gained;
    pass->key = sqlite3_value_int64(row[1]);
    TRY(read_row(pass, row, &pass->existed, pass->old, &lost));
    TRY(read_row(pass, row + pass->width + 1, &pass->exists, pass->new, &gained));
    pass->delta->checksum += gained - lost;
    return pass->compare(pass);
}

int delta_read(Delta *delta, unsigned tables) {
    static const struct {
        unsigned bit;
        const char *name;
        const Sql *sql;
        size_t width;
        int (*compare)(const Pass *pass);
    } TABLES[] = {{TRACKED_OPS, "ops", &SQL_TOUCHED_OPS, OP_WIDTH, compare_op},
                  {TRACKED_VALUES, "values", &SQL_TOUCHED_VALUES, VALUE_WIDTH, compare_value},
                  {TRACKED_USES, "uses", &SQL_TOUCHED_USES, USE_WIDTH, compare_use}};
    Db *db = &delta->ir->db;
    Pass pass = {.delta = delta};
    if (tables & (TRACKED_VALUES | TRACKED_USES))
        TRY(db_integer(db, &SQL_LAST_EARLIER_OP, NO_ARGS, &pass.last_earlier_op));
    for (size_t i = 0; i < COUNT_OF(TABLES); i++) {
        if (!(tables & TABLES[i].bit))
            continue;
        pass.width = TABLES[i].width;
        pass.compare = TABLES[i].compare;
        pass.seed = checksum_seed(TABLES[i].name);
        TRY(db_scan(db, TABLES[i].sql, ARGS(delta->step), visit_row, &pass));
    }
    for (int list = 0; list < DELTA_LIST_COUNT; list++)
        TRY(buffer_status(&delta->lists[list]));
    delta_sort(delta, RETYPED_BLOCKS);
    return IRDB_OK;
}

void delta_free(Delta *delta) {
    for (int list = 0; list < DELTA_LIST_COUNT; list++)
        buffer_free(&delta->lists[list]);
}
