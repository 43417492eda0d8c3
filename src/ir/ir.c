#include "ir/ir.h"

#include "catalog/catalog.h"
#include "catalog/kept.h"
#include "ir/edit/edit.h"
#include "ir/functions.h"
#include "ir/store/intern.h"
#include "ir/verify/dominance.h"
#include "ir/verify/verify.h"

static void forget_rows(void *context) {
    intern_forget(context);
    dominance_forget(context);
}

int ir_init(Ir *ir) {
    ir->diagnostics = ir->db.diagnostics;
    ir->context = catalog_create_context(ir->diagnostics);
    if (!ir->context)
        return IRDB_NOMEM;
    TRY(catalog_use_database(ir->context, &ir->db, ir->db.is_borrowed ? "" : ir->dialect_folders));
    TRY(intern_init(ir));
    TRY(dominance_init(ir));
    TRY(edits_init(ir));
    ir->db.on_rollback = forget_rows;
    ir->db.rollback_context = ir;
    TRY(register_read_functions(ir));
    return ir->db.is_borrowed ? IRDB_OK : register_edit_functions(ir);
}

void ir_close(Ir *ir) {
    edits_free(ir);
    dominance_free(ir);
    intern_free(ir);
    if (ir->context)
        context_destroy(ir->context);
    db_close(&ir->db);
    *ir = (Ir){0};
}
