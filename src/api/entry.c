/* What happens between calls, so that a connection can serve for as long as its process lives. */
#include "api/connection.h"

#include "catalog/catalog.h"
#include "catalog/kept.h"
#include "ir/store/intern.h"
#include "ir/verify/dominance.h"
#include "model/context.h"

#include <math.h>

/* The most that one call leaves to the next, in bytes. Both are only caches of what the file has.
 */
enum { MOST_CACHED_PAGES = 2 << 20, MOST_INTERNED = 1 << 20 };

/* A Context frees nothing that it has interned, so one that has grown is replaced. */
static int renew_context(irdb *db) {
    Ir *ir = &db->ir;
    Context *fresh = catalog_create_context(ir->diagnostics);
    int status = fresh ? catalog_use_database(fresh, &ir->db, ir->dialect_folders) : IRDB_NOMEM;
    if (status == IRDB_OK)
        status = transformer_move(&db->transformer, fresh);
    if (status != IRDB_OK) {
        context_destroy(fresh);
        return status;
    }
    intern_forget(ir);
    dominance_forget(ir);
    context_destroy(ir->context);
    ir->context = fresh;
    return IRDB_OK;
}

static bool has_grown(const Ir *ir) {
    return ir->context && arena_size(&ir->context->arena) > MOST_INTERNED;
}

static int enter(irdb *db) {
    TRY(db_settle(&db->ir.db));
    if (db->copy.is_in_place || db_in_transaction(&db->ir.db))
        return IRDB_OK;
    db->interrupted = false;
    db->time_limit.spent = 0;
    if (db->ir.db.overlay)
        TRY(api_lock_past(db));
    db_trim_cache(&db->ir.db, MOST_CACHED_PAGES);
    if (has_grown(&db->copy.waiting_ir))
        api_discard_copy(db);
    return has_grown(&db->ir) ? renew_context(db) : IRDB_OK;
}

int api_enter(irdb *db) {
    int status = enter(db);
    return status == IRDB_OK ? IRDB_OK : api_leave(db, status);
}

int irdb_set_timeout(irdb *db, double seconds) {
    if (isnan(seconds) || seconds < 0)
        return FAIL_WITH(IRDB_MISUSE, &db->diagnostics, NOWHERE,
                         "a time limit is a number of seconds, or 0 for none");
    db->time_limit.allowed = seconds;
    return IRDB_OK;
}
