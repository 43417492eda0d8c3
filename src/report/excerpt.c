#include "report/excerpt.h"

#include "sql/report/excerpt.sql.h"

/* An excerpt must save something: it has a few dozen ops for each that was touched. */
enum { FEWEST_OPS = 1000, OPS_FOR_EACH_TOUCHED = 64 };

/* Adds what the query makes of `ops` on either side. */
static int widen(Comparison *comparison, int64_t piece, const Sql *sql, Rows *ops) {
    Route route = comparison->route;
    Buffer more = {0};
    int status = IRDB_OK;
    for (int side = 0; side < SIDES && status == IRDB_OK; side++)
        status = db_ids(&comparison->sides[side]->db, sql, ARGS(piece, ops, route.from, route.to),
                        &more);
    for (size_t i = 0; i < BUFFER_COUNT(&more, int64_t); i++)
        rows_add(ops, ARGS(BUFFER_ITEMS(&more, int64_t)[i]));
    buffer_free(&more);
    return status == IRDB_OK ? buffer_status(&ops->cells) : status;
}

int excerpt_choose(Comparison *comparison, const Piece *piece, Rows *ops) {
    const PlacedOp *before = piece->versions[BEFORE];
    const PlacedOp *after = piece->versions[AFTER];
    if (!before || !after || before->op != after->op || before->is_module || after->is_module)
        return IRDB_OK;
    size_t touched = BUFFER_COUNT(&comparison->touched, int64_t);
    int64_t is_large;
    TRY(db_integer(&comparison->sides[AFTER]->db, &SQL_HAS_MORE_OPS,
                   ARGS(after->op, FEWEST_OPS + OPS_FOR_EACH_TOUCHED * (int64_t)touched),
                   &is_large));
    if (!is_large)
        return IRDB_OK;
    for (size_t i = 0; i < touched; i++)
        rows_add(ops, ARGS(BUFFER_ITEMS(&comparison->touched, int64_t)[i]));
    TRY(widen(comparison, after->op, &SQL_ALSO_CHANGED, ops));
    TRY(widen(comparison, after->op, &SQL_NEIGHBOURS, ops));
    return widen(comparison, after->op, &SQL_NEEDED_TO_PRINT, ops);
}
