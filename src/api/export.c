/* Printing stored IR as MLIR text. */
#include "api/connection.h"

#include "ir/source_line.h"
#include "ir/store/export.h"
#include "search/extract/extract.h"
#include "sql/api/export.sql.h"

/* Drops the ops that are inside an earlier one, and so are printed with it. */
static int keep_outermost(Ir *ir, Buffer *list) {
    int64_t *ops = BUFFER_ITEMS(list, int64_t);
    size_t kept = 1;
    for (size_t i = 1; i < BUFFER_COUNT(list, int64_t); i++) {
        int64_t is_inside = 0;
        TRY(db_integer(&ir->db, &SQL_IS_INSIDE, ARGS(ops[i], ops[kept - 1]), &is_inside));
        if (!is_inside)
            ops[kept++] = ops[i];
    }
    buffer_truncate(list, kept * sizeof *ops);
    return IRDB_OK;
}

static int find_exported(irdb *db, const char *selector, Buffer *ops) {
    int64_t root = 0;
    if (!selector || db->unit)
        TRY(ir_find_unit(&db->ir, db->unit, &root));
    if (!selector) {
        BUFFER_PUSH(ops, int64_t, root);
        return buffer_status(ops);
    }
    TRY((*selector == '%' ? select_ops : ir_find_ops)(&db->ir, selector, root, ops));
    return keep_outermost(&db->ir, ops);
}

static int export(irdb *db, const Buffer *list, unsigned flags, irdb_write_fn *write,
                  void *context) {
    const int64_t *ops = BUFFER_ITEMS(list, int64_t);
    size_t count = BUFFER_COUNT(list, int64_t);
    TRY(api_warn_of_external_edits(db));
    /* Each of several ops would number its values, and its aliases, from 0. */
    PrintOptions options = {.generic = flags & IRDB_EXPORT_GENERIC,
                            .locations = flags & IRDB_EXPORT_LOCATIONS,
                            .no_aliases = count > 1,
                            .name_value = count > 1 ? name_as_in_source : NULL};
    for (size_t i = 0; options.generic && i < count; i++)
        TRY(ir_require_generic_form(&db->ir, ops[i]));
    for (size_t i = 0; i < count; i++)
        TRY(ir_export(&db->ir, ops[i], &options, write, context));
    return IRDB_OK;
}

int irdb_export(irdb *db, const char *op, unsigned flags, irdb_write_fn *write, void *context) {
    TRY(api_begin_read(db));
    Buffer ops = {0};
    int status = find_exported(db, op, &ops);
    if (status == IRDB_OK)
        status = export(db, &ops, flags, write, context);
    /* mlir-opt ends a file with a blank line. */
    if (status == IRDB_OK && !op)
        status = write_output(&db->diagnostics, write, context, "\n", 1);
    buffer_free(&ops);
    return api_end_read(db, status);
}
