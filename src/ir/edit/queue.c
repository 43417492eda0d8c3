/* The edits that wait for ir_flush(): replacing and erasing. */
#include "ir/edit/state.h"

#include "base/limits.h"
#include "db/bulk.h"
#include "sql/ir/edit/bulk.sql.h"
#include "sql/ir/edit/erase.sql.h"
#include "sql/ir/edit/replace.sql.h"
#include "sql/ir/edit/workspace.sql.h"

#include <inttypes.h>

/* Few enough rows that their pages stay in the processor's cache from one statement to the next. */
enum { ROWS_PER_PART = 256 };

int edits_init(Ir *ir) {
    ir->edits = ARENA_NEW(&ir->db.arena, Edits);
    if (!ir->edits)
        return IRDB_NOMEM;
    ir->edits->erasures.width = 1;
    return IRDB_OK;
}

void edits_free(Ir *ir) {
    if (!ir->edits)
        return;
    buffer_free(&ir->edits->erasures.cells);
    idmap_free(&ir->edits->replaced_values);
    idmap_free(&ir->edits->replaced_ops);
    self_edits_forget(ir->edits);
}

int edits_prepare(Ir *ir) {
    return db_script(&ir->db, SQL_PREPARE.text);
}

int edits_begin_step(Ir *ir) {
    Edits *edits = ir->edits;
    edits_free(ir);
    if (edits->has_replacements)
        TRY(db_run(&ir->db, &SQL_FORGET_REPLACEMENTS, NO_ARGS));
    edits->has_replacements = false;
    edits->respacings = 0;
    edits->is_crowded = false;
    edits->copied_ops = 0;
    edits->annotation.op = 0;
    edits->changes = edits->changes_by_erasing = db_total_changes(&ir->db);
    return IRDB_OK;
}

int edits_grow(Ir *ir, int64_t count) {
    ir->edits->copied_ops += count;
    if (ir->edits->copied_ops > LIMIT_OPS_ADDED_BY_STEP)
        return FAIL(ir->diagnostics, NOWHERE, "this step is past the limit of %d new ops",
                    LIMIT_OPS_ADDED_BY_STEP);
    return IRDB_OK;
}

int ir_replace_uses(Ir *ir, int64_t old_value, int64_t new_value) {
    if (old_value == new_value)
        return IRDB_OK;
    return idmap_put_id(&ir->edits->replaced_values, old_value, new_value);
}

static int replace_results(Ir *ir, int64_t old_op, int64_t new_op, Buffer *results) {
    TRY(db_ids(&ir->db, &SQL_RESULTS, ARGS(old_op), results));
    size_t count = BUFFER_COUNT(results, int64_t);
    TRY(db_ids(&ir->db, &SQL_RESULTS, ARGS(new_op), results));
    if (BUFFER_COUNT(results, int64_t) != 2 * count)
        return FAIL(ir->diagnostics, NOWHERE,
                    "op %" PRId64 " has %zu results, so op %" PRId64 " with %zu cannot replace it",
                    old_op, count, new_op, BUFFER_COUNT(results, int64_t) - count);
    const int64_t *ids = BUFFER_ITEMS(results, int64_t);
    for (size_t i = 0; i < count; i++)
        TRY(ir_replace_uses(ir, ids[i], ids[count + i]));
    return IRDB_OK;
}

int ir_replace_op(Ir *ir, int64_t old_op, int64_t new_op) {
    if (old_op == new_op)
        return IRDB_OK;
    Buffer results = {0};
    int status = replace_results(ir, old_op, new_op, &results);
    buffer_free(&results);
    TRY(status);
    return ir_succeed(ir, old_op, new_op);
}

int ir_succeed(Ir *ir, int64_t old_op, int64_t new_op) {
    TRY(idmap_put_id(&ir->edits->replaced_ops, old_op, new_op));
    return ir_erase(ir, old_op);
}

int ir_note_replaced(Ir *ir, const Buffer *pairs) {
    ir->edits->has_replacements = true;
    return db_run(&ir->db, &SQL_REPLACE_OPS, ARGS(INTEGER_ROWS(pairs, 2)));
}

int ir_erase(Ir *ir, int64_t op) {
    rows_add(&ir->edits->erasures, ARGS(op));
    return buffer_status(&ir->edits->erasures.cells);
}

/* Follows a chain of replacements to its end, and points the whole chain there. */
static int resolve(Ir *ir, IdMap *replacements, int64_t old, int64_t *last) {
    int64_t next = 0;
    *last = old;
    for (size_t length = 0; (next = idmap_get_id(replacements, *last)) != 0; *last = next) {
        if (++length > replacements->count)
            return FAIL(ir->diagnostics, NOWHERE, "the replacements of %" PRId64 " form a cycle",
                        old);
    }
    for (; old != *last && (next = idmap_get_id(replacements, old)) != *last; old = next)
        TRY(idmap_put_id(replacements, old, *last));
    return IRDB_OK;
}

/* Of rows, by their first cells. */
static int compare_rows(const void *left, const void *right) {
    return compare_integers(((const Arg *)left)->as.integer, ((const Arg *)right)->as.integer);
}

/* Empties the map into pairs of an id and the end of its chain. In order of id, the statements
 * touch each database page once. */
static int take_pairs(Ir *ir, IdMap *replacements, Rows *pairs) {
    for (size_t i = 0; replacements->count && i < replacements->capacity; i++) {
        if (replacements->entries[i].key)
            rows_add(pairs, ARGS(replacements->entries[i].key, 0));
    }
    int status = buffer_status(&pairs->cells);
    buffer_sort(&pairs->cells, 2 * sizeof(Arg), compare_rows);
    for (size_t i = 0; status == IRDB_OK && i < rows_count(pairs); i++) {
        Arg *pair = rows_at(pairs, i);
        status = resolve(ir, replacements, pair[0].as.integer, &pair[1].as.integer);
    }
    ir->edits->has_replacements |= replacements->count > 0;
    idmap_clear(replacements);
    return status;
}

/* One of `count` runs of about equal length, which borrows the rows. */
static Rows part_of(const Rows *rows, size_t index, size_t count) {
    size_t first = (size_t)((uint64_t)rows_count(rows) * index / count);
    size_t end = (size_t)((uint64_t)rows_count(rows) * (index + 1) / count);
    Rows part = {.width = rows->width};
    if (first < end)
        part.cells = (Buffer){.data = (char *)rows_at(rows, first),
                              .length = (end - first) * rows->width * sizeof(Arg)};
    return part;
}

/* With `is_bulk`, the triggers are off already. */
static int write_rows(Db *db, bool is_bulk, size_t count, const Sql *as_triggers, const Sql *write,
                      Args args) {
    if (!is_bulk)
        return bulk_run(db, count, as_triggers, write, args);
    TRY(db_run(db, as_triggers, args));
    return db_run(db, write, args);
}

static int erase_marked(Db *db, bool is_bulk, size_t count, bool has_regions) {
    TRY(db_run(db, &SQL_MARK_PARTS, ARGS(has_regions)));
    return write_rows(db, is_bulk, count, &SQL_BEFORE_ERASING, &SQL_ERASE_MARKED,
                      ARGS(has_regions));
}

/* Most lists are of ops without regions, and skip the work for those. */
static int erase(Db *db, bool is_bulk, const Rows *ops) {
    int64_t has_regions;
    size_t count = rows_count(ops);
    TRY(db_run(db, &SQL_MARK_FOR_ERASURE, ARGS(ops)));
    TRY(db_integer(db, &SQL_HAS_REGIONS, NO_ARGS, &has_regions));
    if (has_regions) {
        TRY(db_run(db, &SQL_MARK_INSIDES, ARGS(ops)));
        count += (size_t)db_changes(db);
    }
    return erase_marked(db, is_bulk, count, has_regions);
}

/* Erasing first gives the same result, and spares updating the uses that are about to go. */
static int erase_and_replace(Db *db, bool is_bulk, Rows ops, Rows pairs) {
    if (rows_count(&ops))
        TRY(erase(db, is_bulk, &ops));
    if (!rows_count(&pairs))
        return IRDB_OK;
    return write_rows(db, is_bulk, rows_count(&pairs), &SQL_BEFORE_REPLACING_VALUES,
                      &SQL_REPLACE_VALUES, ARGS(&pairs));
}

/* Long lists go side by side in parts, as what is erased and what is replaced tend to share pages.
 */
static int carry_out(Db *db, Rows *ops, const Rows *pairs) {
    size_t most = rows_count(ops) > rows_count(pairs) ? rows_count(ops) : rows_count(pairs);
    bool is_bulk;
    int status = bulk_begin_parts(db, most, &is_bulk);
    size_t parts = is_bulk ? most / ROWS_PER_PART : 1;
    if (is_bulk)
        buffer_sort(&ops->cells, sizeof(Arg), compare_rows);
    for (size_t i = 0; status == IRDB_OK && i < parts; i++)
        status = erase_and_replace(db, is_bulk, part_of(ops, i, parts), part_of(pairs, i, parts));
    return bulk_end(db, is_bulk, status);
}

bool edits_only_erase(const Ir *ir) {
    return ir->edits->changes_by_erasing == db_total_changes(&ir->db);
}

static int flush(Ir *ir, Rows *erasures, IdMap *replaced_values) {
    Rows pairs = {.width = 2};
    bool only_erases = edits_only_erase(ir) && !replaced_values->count;
    int status = take_pairs(ir, replaced_values, &pairs);
    if (status == IRDB_OK)
        status = carry_out(&ir->db, erasures, &pairs);
    if (only_erases)
        ir->edits->changes_by_erasing = db_total_changes(&ir->db);
    buffer_truncate(&erasures->cells, 0);
    buffer_free(&pairs.cells);
    return status;
}

int edits_replace_values(Ir *ir, IdMap *replacements) {
    return flush(ir, &(Rows){.width = 1}, replacements);
}

int ir_flush(Ir *ir) {
    Edits *edits = ir->edits;
    self_edits_forget(edits);
    if (edits->erasures.cells.length || edits->replaced_values.count)
        TRY(flush(ir, &edits->erasures, &edits->replaced_values));
    Rows pairs = {.width = 2};
    int status = take_pairs(ir, &edits->replaced_ops, &pairs);
    if (status == IRDB_OK && pairs.cells.length)
        status = db_run(&ir->db, &SQL_REPLACE_OPS, ARGS(&pairs));
    buffer_free(&pairs.cells);
    return status;
}

int ir_flush_early(Ir *ir) {
    bool is_long = rows_count(&ir->edits->erasures) >= FEWEST_BULK_ROWS;
    return is_long && db_can_hold_changes(&ir->db) ? ir_flush(ir) : IRDB_OK;
}

int ir_erase_remains(Ir *ir, int64_t step) {
    TRY(db_run(&ir->db, &SQL_MARK_REMAINS, ARGS(step)));
    return erase_marked(&ir->db, false, (size_t)db_changes(&ir->db), true);
}
