/* What the log keeps of an op, so that it can be read and replayed. */
#include "transform/interpreter/run.h"

#include "sql/transform/interpreter/record.sql.h"

int record_text(Run *run, PlannedOp *planned) {
    if (planned->text)
        return IRDB_OK;
    Buffer text = {0};
    int status = script_print_op(run->ir->context, planned->op, run->root->value, &text);
    if (status == IRDB_OK && !(planned->text = arena_string(&run->arena, buffer_text(&text))))
        status = IRDB_NOMEM;
    buffer_free(&text);
    return status;
}

/* The result that holds the unit's root alone, or NULL. */
static int find_new_root(Run *run, const PlannedOp *planned, Arg *index) {
    *index = NULL_ARG;
    for (int i = 0; run->consumed_unit && i < planned->op->result_count; i++) {
        const Sql *sql = NULL;
        int64_t holds_root = 0;
        TRY(table_sql(run, planned->results[i]->table, &SQL_HOLDS_ONLY, &sql));
        TRY(db_integer(run->db, sql, ARGS(run->unit), &holds_root));
        if (holds_root && planned->results[i]->kind == HANDLE_OP)
            *index = arg_integer(i);
    }
    return IRDB_OK;
}

static int record_typed(Run *run, const PlannedOp *planned) {
    const Op *op = planned->op;
    while (op && !op->typed)
        op = op_following(op, planned->op);
    if (!op)
        return IRDB_OK;
    Buffer text = {0};
    int status = typed_store(run->ir->context, planned->op, run->root->value, &text);
    if (status == IRDB_OK)
        status = db_run(run->db, &SQL_RECORD_TYPED, ARGS(run->command.step_id, buffer_text(&text)));
    buffer_free(&text);
    return status;
}

int record_for_replay(Run *run, const PlannedOp *planned, bool was_silenced) {
    Arg new_root;
    TRY(find_new_root(run, planned, &new_root));
    Buffer symbols = {0};
    Buffer text = {0};
    int status = script_collect_symbols(&run->script, planned->op, &symbols);
    for (size_t i = 0; status == IRDB_OK && i < BUFFER_COUNT(&symbols, Op *); i++) {
        status = typed_store(run->ir->context, BUFFER_ITEMS(&symbols, Op *)[i], NULL, &text);
        buffer_putc(&text, '\n');
    }
    if (status == IRDB_OK)
        status = text.failed ? IRDB_NOMEM : record_typed(run, planned);
    if (status == IRDB_OK)
        status = db_run(run->db, &SQL_RECORD_REPLAY,
                        ARGS(run->command.step_id, run->root->type->text, run->consumed_unit,
                             new_root, was_silenced, buffer_text(&text)));
    buffer_free(&symbols);
    buffer_free(&text);
    return status;
}
