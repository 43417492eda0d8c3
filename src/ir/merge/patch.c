#include "ir/merge/patch.h"

#include "db/bulk.h"

#include "sql/ir/merge/patch.sql.h"
#include "sql/ir/store/old_rows.sql.h"
#include "sql/ir/store/store.sql.h"

typedef struct Write {
    PatchList list;
    const Sql *sql;
} Write;

/* What the triggers would keep: see db/bulk.h. */
static const Write JOURNAL[] = {
    {OLD_OPS, &SQL_KEEP_OPS},
    {NEW_OPS, &SQL_KEEP_NEW_OPS},
    {GONE_VALUES, &SQL_KEEP_VALUES},
    {NEW_VALUES, &SQL_KEEP_NEW_VALUES},
    {GONE_USERS, &SQL_KEEP_ALL_USES},
    {RETARGETED_USES, &SQL_KEEP_USES},
    {NEW_USES, &SQL_KEEP_NEW_USES},
    {GONE_REGIONS, &SQL_KEEP_REGIONS},
    {NEW_REGIONS, &SQL_KEEP_NEW_REGIONS},
    {OLD_BLOCKS, &SQL_KEEP_BLOCKS},
    {NEW_BLOCKS, &SQL_KEEP_NEW_BLOCKS},
    {GONE_BRANCHES, &SQL_KEEP_SUCCESSORS},
    {NEW_SUCCESSORS, &SQL_KEEP_NEW_SUCCESSORS},
    {MODIFIED_OPS, &SQL_KEEP_MODIFIED},
};

/* What was inside an op that is gone may survive, so each row is named and nothing cascades. */
static const Write WRITES[] = {
    {GONE_USERS, &SQL_DELETE_USES},
    {GONE_BRANCHES, &SQL_DELETE_SUCCESSORS},
    {GONE_VALUES, &SQL_DELETE_VALUES},
    {GONE_BLOCKS, &SQL_DELETE_BLOCKS},
    {GONE_REGIONS, &SQL_DELETE_REGIONS},
    {GONE_OPS, &SQL_DELETE_OPS},
    {RELABELLED_OPS, &SQL_RELABEL_OPS},
    {REHOUSED_OPS, &SQL_REHOUSE_OPS},
    {REPARENTED_OPS, &SQL_REPARENT_OPS},
    {REORDERED_OPS, &SQL_NOTE_REORDERED},
    {MOVED_BLOCKS, &SQL_MOVE_BLOCKS},
    {RETARGETED_USES, &SQL_RETARGET_USES},
    {NEW_OPS, &SQL_ADD_OPS},
    {NEW_VALUES, &SQL_ADD_VALUES},
    {NEW_REGIONS, &SQL_ADD_REGIONS},
    {NEW_BLOCKS, &SQL_ADD_BLOCKS},
    {NEW_USES, &SQL_ADD_USES},
    {NEW_SUCCESSORS, &SQL_ADD_SUCCESSORS},
    {LINEAGE, &SQL_ADD_LINEAGE},
    {CHANGES, &SQL_ADD_CHANGES},
    {MODIFIED_OPS, &SQL_NOTE_MODIFIED_OPS},
};

/* These go into tables that are keyed by their first column, which is quickest in order. */
static const PatchList SORTED[] = {OLD_OPS,         GONE_VALUES, GONE_USERS,
                                   RETARGETED_USES, CHANGES,     MODIFIED_OPS};

_Static_assert(COUNT_OF(JOURNAL) + COUNT_OF(WRITES) <= MOST_BACKGROUND_WRITES, "too many writes");

int patch_read_last_ids(Patch *patch) {
    if (!patch->has_last_ids)
        TRY(db_integers(&patch->ir->db, &SQL_LAST_IDS, NO_ARGS, patch->last_ids,
                        COUNT_OF(patch->last_ids)));
    patch->has_last_ids = true;
    return IRDB_OK;
}

void patch_note(Patch *patch, int64_t op, OpChange change) {
    static const char *const NAMES[] = {"created", "erased", "modified", "moved"};
    patch->counts[change]++;
    if (!patch->is_whole_step)
        return;
    patch->lists[CHANGES].width = 2;
    rows_add(&patch->lists[CHANGES], ARGS(op, NAMES[change]));
    patch->lists[MODIFIED_OPS].width = 1;
    if (change == OP_MODIFIED)
        rows_add(&patch->lists[MODIFIED_OPS], ARGS(op));
}

static int compare_rows(const void *left, const void *right) {
    return compare_integers(((const Arg *)left)->as.integer, ((const Arg *)right)->as.integer);
}

static int add_writes(Patch *patch, const Write *writes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const Rows *rows = &patch->lists[writes[i].list];
        if (rows_count(rows))
            TRY(background_add(&patch->ir->db, &patch->writes, writes[i].sql, ARGS(rows)));
    }
    return IRDB_OK;
}

static int prepare_writes(Patch *patch) {
    Rows *lists = patch->lists;
    for (PatchList list = NEW_OPS; list < PATCH_LIST_COUNT; list++) {
        TRY(buffer_status(&lists[list].cells));
        lists[list].width += !lists[list].width;
    }
    for (size_t i = 0; i < COUNT_OF(SORTED); i++)
        buffer_sort(&lists[SORTED[i]].cells, lists[SORTED[i]].width * sizeof(Arg), compare_rows);
    size_t count = rows_count(&lists[NEW_OPS]) + rows_count(&lists[OLD_OPS]) +
                   rows_count(&lists[RETARGETED_USES]);
    TRY(bulk_begin(&patch->ir->db, count, &SQL_FOLLOW_SYMBOLS,
                   ARGS(&lists[GONE_SYMBOLS], &lists[MOVED_SYMBOLS], &lists[NEW_SYMBOLS]),
                   &patch->is_bulk));
    if (patch->is_bulk)
        TRY(add_writes(patch, JOURNAL, COUNT_OF(JOURNAL)));
    return add_writes(patch, WRITES, COUNT_OF(WRITES));
}

static int end_writes(Patch *patch, int status) {
    Db *db = &patch->ir->db;
    int awaited = patch->is_started ? background_await(db) : IRDB_OK;
    status = status == IRDB_OK ? awaited : status;
    /* Whoever waited first was given the failure, and may have taken it for one of their own. */
    if (status == IRDB_OK && patch->is_started && patch->writes.code != SQLITE_DONE)
        status = FAIL_WITH(IRDB_IO, db->diagnostics, NOWHERE, "cannot write to '%s': %s", db->path,
                           sqlite3_errstr(patch->writes.code));
    status = bulk_end(db, patch->is_bulk, status);
    patch->is_started = patch->is_bulk = false;
    for (PatchList list = NEW_OPS; list < PATCH_LIST_COUNT; list++)
        buffer_free(&patch->lists[list].cells);
    return status;
}

int patch_write(Patch *patch) {
    TRY(prepare_writes(patch));
    return end_writes(patch, background_run_now(&patch->ir->db, &patch->writes));
}

int patch_start(Patch *patch, const Op *module) {
    TRY(prepare_writes(patch));
    patch->is_started = true;
    TRY((patch->is_bulk ? background_start : background_run_now)(&patch->ir->db, &patch->writes));
    bool has_changed = false;
    for (OpChange change = OP_CREATED; change < OP_CHANGE_COUNT; change++)
        has_changed |= patch->counts[change] > 0;
    return has_changed ? screen_module(patch->ir->context, module, &patch->doubted) : IRDB_OK;
}

int patch_end(Patch *patch, int status) {
    status = end_writes(patch, status);
    if (status == IRDB_OK)
        status = doubted_nominate(patch->ir, &patch->doubted);
    doubted_free(&patch->doubted);
    return status;
}
