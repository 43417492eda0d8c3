/* Finding the op in the tables that a dumped op is a new version of. */
#include "bridge/passlog/log.h"

#include "db/rows.h"
#include "ir/store/export.h"
#include "sql/bridge/passlog/target.sql.h"

int target_find(Log *log, const char *name, const char *symbol, const Op *op, int64_t *stored) {
    Rows children = {.width = 1};
    const Block *body = op ? op_body(op) : NULL;
    for (const Op *child = body ? body->first : NULL; child; child = child->next) {
        if (op_symbol_name(child))
            rows_add(&children, ARGS(op_symbol_name(child)));
    }
    Query query = db_query(&log->ir->db, &SQL_CANDIDATES, ARGS(log->root, name, symbol, &children));
    *stored = query_next(&query) ? query_integer(&query, 0) : 0;
    int64_t score = *stored ? query_integer(&query, 1) : 0;
    if (*stored && query_next(&query) && query_integer(&query, 1) == score)
        *stored = -1;
    int status = query_end(&query);
    buffer_free(&children.cells);
    return status;
}

/* The percentage of ops in the larger of the two that the other has as many of, by name. */
static int measure_likeness(const Op *old, const Op *op, IdMap *counts, int64_t *likeness) {
    int64_t old_size = 0;
    int64_t size = 0;
    int64_t shared = 0;
    idmap_clear(counts);
    for (const Op *next = old; next; next = op_following(next, old), old_size++) {
        int64_t key = address_key(next->name);
        TRY(idmap_put_id(counts, key, idmap_get_id(counts, key) + 1));
    }
    for (const Op *next = op; next; next = op_following(next, op), size++) {
        int64_t left = idmap_get_id(counts, address_key(next->name));
        shared += left > 0;
        TRY(idmap_put_id(counts, address_key(next->name), left - 1));
    }
    *likeness = 100 * shared / (size > old_size ? size : old_size);
    return IRDB_OK;
}

static int choose_likest(Log *log, const Buffer *ids, const Op *op, int64_t *stored) {
    int64_t best = 50;
    IdMap counts = {0};
    Arena arena = {0};
    int status = IRDB_OK;
    for (size_t i = 0; status == IRDB_OK && best < 100 && i < BUFFER_COUNT(ids, int64_t); i++) {
        Op *old;
        int64_t likeness = 0;
        arena_reset(&arena);
        status = ir_load(log->ir, &arena, BUFFER_ITEMS(ids, int64_t)[i], &old);
        if (status == IRDB_OK)
            status = measure_likeness(old, op, &counts, &likeness);
        if (likeness > best) {
            best = likeness;
            *stored = old->id;
        }
    }
    idmap_free(&counts);
    arena_free(&arena);
    return status;
}

/* A pass runs on every op of its kind, so the one that it renamed has no dump under its old name.
 */
int target_find_renamed(Log *log, const Snapshot *step, const Op *op, int64_t *stored) {
    Rows dumped = {.width = 1};
    Buffer ids = {0};
    for (; step; step = step->next)
        rows_add(&dumped, ARGS(step->subject->anchor.symbol));
    *stored = 0;
    int status =
        db_ids(&log->ir->db, &SQL_UNDUMPED, ARGS(log->root, op->name->text, &dumped), &ids);
    if (status == IRDB_OK)
        status = choose_likest(log, &ids, op, stored);
    buffer_free(&dumped.cells);
    buffer_free(&ids);
    return status;
}
