#include "ir/edit/written.h"

#include "ir/store/intern.h"
#include "ir/store/load.h"
#include "sql/ir/edit/written.sql.h"
#include "syntax/written/template.h"

int ir_settle_type(Ir *ir, const Value *value) {
    Arg type;
    TRY(ir_store_value_type(ir, value->type, &type));
    return db_run(&ir->db, &SQL_SETTLE_TYPE, ARGS(value->id, type));
}

static int refuse(Ir *ir, const Op *op, const char *reason) {
    return FAIL(ir->diagnostics, op->location.place, "'%s' op %s", op->name->text, reason);
}

static int check_types(Loader *loader, int64_t step) {
    Ir *ir = loader->ir;
    Query query = db_query(&ir->db, &SQL_FIRST_MISTYPED, ARGS(step));
    if (query_next(&query)) {
        Op *op = NULL;
        query.status = load_op(loader, query_integer(&query, 0), &op);
        if (query.status == IRDB_OK)
            query.status = refuse(ir, op, query_text(&query, 1));
    }
    return query_end(&query);
}

static int check_shape(Loader *loader, int64_t id, Buffer *misfit) {
    Op *op;
    TRY(load_op(loader, id, &op));
    if (op->is_deferred)
        TRY(load_block_ends(loader, op));
    explain_misfit(op, misfit);
    TRY(buffer_status(misfit));
    if (!misfit->length)
        return IRDB_OK;
    return FAIL(loader->ir->diagnostics, op->location.place,
                "'%s' op is held as written, and its text %s", op->name->text, misfit->data);
}

static int check_shapes(Loader *loader, int64_t step, Buffer *ops, Buffer *misfit) {
    TRY(db_ids(&loader->ir->db, &SQL_RESHAPED, ARGS(step), ops));
    for (size_t i = 0; i < BUFFER_COUNT(ops, int64_t); i++) {
        TRY(check_shape(loader, BUFFER_ITEMS(ops, int64_t)[i], misfit));
        loader_reset(loader);
        arena_reset(loader->arena);
    }
    return check_types(loader, step);
}

int ir_review_written(Ir *ir, int64_t step) {
    int64_t has_written_ops = false;
    TRY(db_integer(&ir->db, &SQL_HAS_WRITTEN_OPS, NO_ARGS, &has_written_ops));
    if (!has_written_ops)
        return IRDB_OK;
    TRY(db_run(&ir->db, &SQL_SETTLE_REPLACEMENTS, ARGS(step)));
    Arena arena = {0};
    Loader loader = {.ir = ir, .arena = &arena};
    Buffer ops = {0};
    Buffer misfit = {0};
    int status = check_shapes(&loader, step, &ops, &misfit);
    buffer_free(&ops);
    buffer_free(&misfit);
    loader_free(&loader);
    arena_free(&arena);
    return status;
}
