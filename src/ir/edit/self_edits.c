/* Catching a query that meets its own edits.
 *
 * SQLite's scans see rows that are added while they run, so `SELECT ir_clone('after', id, id) FROM
 * ops` would go on to clone the clones. One call in a statement may be given what another call
 * made, as when they are nested. When it is given what it made itself, that came from the scan. */
#include "ir/edit/state.h"

#include "sql/ir/edit/create.sql.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct MadeOps {
    int64_t first, last;
    void *site;
} MadeOps;

static int refuse(Ir *ir, const char *function, int64_t op, const char *verb) {
    return FAIL(ir->diagnostics, NOWHERE,
                "%s() came upon op %" PRId64 ", which it has just %s; choose the ops before "
                "editing them: read them from a handle, or from "
                "WITH chosen AS MATERIALIZED (SELECT DISTINCT ...)",
                function, op, verb);
}

int self_edits_note_call(Ir *ir) {
    Edits *edits = ir->edits;
    int64_t count = idmap_get_id(&edits->calls, (intptr_t)edits->site) + 1;
    edits->most_calls = count > edits->most_calls ? count : edits->most_calls;
    return idmap_put_id(&edits->calls, (intptr_t)edits->site, count);
}

int64_t edits_most_calls(const Ir *ir) {
    return ir->edits->most_calls;
}

int self_edits_note_made(Ir *ir, int64_t first, int64_t count) {
    Edits *edits = ir->edits;
    if (edits->site && count)
        BUFFER_PUSH(&edits->made, MadeOps, first, first + count - 1, edits->site);
    return buffer_status(&edits->made);
}

static int compare_with_run(const void *op, const void *run) {
    int64_t id = *(const int64_t *)op;
    return (id > ((const MadeOps *)run)->last) - (id < ((const MadeOps *)run)->first);
}

int self_edits_check_op(Ir *ir, const char *function, int64_t op) {
    const Edits *edits = ir->edits;
    size_t count = BUFFER_COUNT(&edits->made, MadeOps);
    const MadeOps *run =
        count ? bsearch(&op, edits->made.data, count, sizeof *run, compare_with_run) : NULL;
    return run && run->site == edits->site ? refuse(ir, function, op, "made") : IRDB_OK;
}

int self_edits_check_position(Ir *ir, const char *function, Position position) {
    int64_t op = position.anchor;
    if (!ir->edits->made.length)
        return IRDB_OK;
    if (position.side == START_OF_BLOCK || position.side == END_OF_BLOCK)
        TRY(db_integer(&ir->db, &SQL_BLOCK_OWNER, ARGS(position.anchor), &op));
    return self_edits_check_op(ir, function, op);
}

int self_edits_check_move(Ir *ir, const char *function, int64_t op) {
    Edits *edits = ir->edits;
    if (op <= 0)
        return IRDB_OK;
    if (idmap_get(&edits->movers, op) == edits->site)
        return refuse(ir, function, op, "moved");
    return idmap_put(&edits->movers, op, edits->site);
}

void self_edits_forget(Edits *edits) {
    buffer_free(&edits->made);
    idmap_free(&edits->movers);
    idmap_free(&edits->calls);
    edits->most_calls = 0;
}
