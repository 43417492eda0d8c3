/* The routines of transform.apply_cse, apply_dce and apply_licm. */
#include "transform/interpreter/run.h"

#include "rewrite/rewrites.h"
#include "sql/transform/interpreter/rewrite.sql.h"

static int rewrite_targets(RoutineCall *call, Rewrite *rewrite) {
    Buffer ops = {0};
    int status = call_read_operand(call, 0, &ops);
    if (status == IRDB_OK)
        status = rewrite(call->ir, BUFFER_ITEMS(&ops, int64_t), BUFFER_COUNT(&ops, int64_t));
    buffer_free(&ops);
    return status;
}

int run_cse(RoutineCall *call) {
    return rewrite_targets(call, eliminate_common_subexpressions);
}

int run_dce(RoutineCall *call) {
    return rewrite_targets(call, eliminate_dead_code);
}

int run_licm(RoutineCall *call) {
    return rewrite_targets(call, hoist_loop_invariants);
}

/* The first op of the call's operand that is `op` or holds it; 0 if there is none. */
static int find_target_around(RoutineCall *call, int64_t op, int64_t *target) {
    const Sql *sql = NULL;
    TRY(table_sql(call->run, call->planned->inputs[0]->table, &SQL_FIRST_TARGET_AROUND, &sql));
    return db_integer(&call->ir->db, sql, ARGS(op), target);
}

int refuse_own_script(RoutineCall *call) {
    Place place = call->op->location.place;
    int64_t stored;
    int64_t target = 0;
    TRY(db_integer(&call->ir->db, &SQL_OP_AT,
                   ARGS(call->op->name->text, place.file, place.line, place.column), &stored));
    if (stored)
        TRY(find_target_around(call, stored, &target));
    if (!target)
        return IRDB_OK;
    Place target_place;
    TRY(ir_op_place(call->ir, target, &target_place));
    diagnose(call->ir->diagnostics, IRDB_FAILURE, place,
             "cannot apply transform to itself (or one of its ancestors)");
    diagnose(call->ir->diagnostics, IRDB_NOTE, target_place, "target payload op");
    return IRDB_ERROR;
}
