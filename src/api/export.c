/* Printing stored IR as MLIR text. */
#include "api/connection.h"

#include "ir/store/export.h"

static int export(irdb *db, const char *selector, unsigned flags, irdb_write_fn *write,
                  void *context) {
    Ir *ir = &db->ir;
    int64_t op = 0;
    if (!selector || db->unit)
        TRY(ir_find_unit(ir, db->unit, &op));
    if (selector)
        TRY(ir_find_op(ir, selector, op, &op));
    TRY(api_warn_of_external_edits(db));
    PrintOptions options = {.generic = flags & IRDB_EXPORT_GENERIC,
                            .locations = flags & IRDB_EXPORT_LOCATIONS};
    if (options.generic)
        TRY(ir_require_generic_form(ir, op));
    TRY(ir_export(ir, op, &options, write, context));
    /* mlir-opt ends a file with a blank line. */
    return selector ? IRDB_OK : write_output(ir->diagnostics, write, context, "\n", 1);
}

int irdb_export(irdb *db, const char *op, unsigned flags, irdb_write_fn *write, void *context) {
    TRY(api_begin_read(db));
    return api_end_read(db, export(db, op, flags, write, context));
}
