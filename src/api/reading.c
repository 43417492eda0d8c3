/* The calls that only read. They never write to the file, so if it is outdated (file/upgrade.h)
 * they run on a private copy that has been upgraded, and that costs only the pages which differ.
 *
 * The copy has a connection of its own, which is kept for the next call unless the file changes.
 * Callers don't know of it: for the length of a call it takes the place of the file's in the irdb,
 * and has the user's temp tables. The file's connection waits, and holds the read lock. */
#include "api/connection.h"

#include "db/storage/overlay.h"
#include "file/open.h"
#include "file/upgrade.h"
#include "history/past.h"
#include "ir/verify/dominance.h"
#include "ir/verify/verify.h"

/* An Ir and a Transformer work only at the address where they were opened. Both pairs are opened in
 * the same place, so each works whenever it is swapped in. */
static void swap_connections(irdb *db) {
    UpgradedCopy *copy = &db->copy;
    Ir ir = db->ir;
    Transformer transformer = db->transformer;
    db->ir = copy->waiting_ir;
    db->transformer = copy->waiting_transformer;
    copy->waiting_ir = ir;
    copy->waiting_transformer = transformer;
    copy->is_in_place = !copy->is_in_place;
}

void api_discard_copy(irdb *db) {
    if (!db->copy.is_in_place)
        swap_connections(db);
    transformer_free(&db->transformer);
    db->transformer = (Transformer){0};
    ir_close(&db->ir);
    swap_connections(db);
}

/* Leaves it in place. */
static int make_copy(irdb *db) {
    Overlay *overlay = NULL;
    int status = overlay_open(&db->ir.db, &db->diagnostics, OVERLAY_SHARES_LOCK, &overlay);
    if (status != IRDB_OK) {
        overlay_close(overlay);
        return status;
    }
    swap_connections(db);
    db->ir.dialect_folders = db->copy.waiting_ir.dialect_folders;
    TRY(database_open_upgraded(&db->ir, &db->diagnostics, db->copy.waiting_ir.db.path, overlay));
    api_link_parts(db);
    return IRDB_OK;
}

static int enter_copy(irdb *db, Purpose purpose) {
    UpgradedCopy *copy = &db->copy;
    unsigned version = db_data_version(&db->ir.db);
    TRY(db_has_temp_objects(&db->ir.db, &copy->had_temp_objects));
    if (copy->waiting_ir.db.connection && copy->data_version == version) {
        swap_connections(db);
    } else {
        api_discard_copy(db);
        TRY(make_copy(db));
        copy->data_version = version;
    }
    if (copy->had_temp_objects)
        TRY(db_copy_temp_objects(&db->ir.db, &copy->waiting_ir.db));
    if (purpose == FOR_WRITING)
        TRY(verify_prepare(&db->ir));
    dominance_forget(&db->ir);
    return db_savepoint(&db->ir.db);
}

/* Ends the outermost read on both connections. */
static int leave_copy(irdb *db, int status) {
    bool has_temp_objects = db->copy.had_temp_objects;
    if (status == IRDB_OK && !has_temp_objects)
        status = db_has_temp_objects(&db->ir.db, &has_temp_objects);
    status = db_savepoint_end(&db->ir.db, status);
    swap_connections(db);
    status = db_savepoint_end(&db->ir.db, status);
    if (status == IRDB_OK && has_temp_objects)
        status = db_copy_temp_objects(&db->ir.db, &db->copy.waiting_ir.db);
    if (status != IRDB_OK && status != IRDB_ERROR)
        api_discard_copy(db);
    return status;
}

/* Once the file's connection has its savepoint. */
static int choose_connection(irdb *db, Purpose purpose) {
    int status = upgrade_inspect(&db->ir, purpose);
    if (status == IRDB_OK && db->ir.is_outdated)
        status = enter_copy(db, purpose);
    if (status != IRDB_OK || !db->copy.is_in_place)
        api_discard_copy(db);
    return status == IRDB_OK ? IRDB_OK : db_savepoint_end(&db->ir.db, status);
}

static int begin_read(irdb *db, Purpose purpose) {
    bool is_inside_call = db->copy.is_in_place || db_in_transaction(&db->ir.db);
    if (purpose == FOR_WRITING)
        TRY(verify_prepare(&db->ir));
    dominance_forget(&db->ir);
    TRY(db_check_interrupt(&db->ir.db));
    TRY(db_savepoint(&db->ir.db));
    if (!is_inside_call)
        TRY(choose_connection(db, purpose));
    db->copy.reads += db->copy.is_in_place;
    return IRDB_OK;
}

int api_begin_read(irdb *db) {
    TRY(api_enter(db));
    return api_leave(db, begin_read(db, FOR_READING));
}

int api_begin_check(irdb *db) {
    TRY(api_enter(db));
    return api_leave(db, begin_read(db, FOR_WRITING));
}

int api_end_read(irdb *db, int status) {
    if (db->copy.is_in_place && --db->copy.reads == 0)
        return api_leave(db, leave_copy(db, status));
    return api_leave(db, db_savepoint_end(&db->ir.db, status));
}

/* ---- The past ---- */

/* Opens db->ir, which is zeroed, while the copy that it replaces is waiting. The history only
 * grows, so the same step gives the same state. */
static int copy_past(irdb *db, irdb *present) {
    const Ir *stale = &db->copy.waiting_ir;
    TRY(past_open(&present->ir, &db->diagnostics, &db->ir));
    db->ir.dialect_folders = stale->dialect_folders;
    api_link_parts(db);
    TRY(past_become(&db->ir, db->moment));
    return db_copy_temp_objects(&db->ir.db, &stale->db);
}

static int replace_past(irdb *db, irdb *present) {
    TRY(irdb_set_dialect_folders(present, db->ir.dialect_folders));
    TRY(api_begin_read(present));
    swap_connections(db);
    int status = copy_past(db, present);
    /* Whichever of the two is now taken for the copy is discarded. */
    if (status == IRDB_OK)
        db->copy.is_in_place = false;
    api_discard_copy(db);
    int ended = api_end_read(present, IRDB_OK);
    return status == IRDB_OK ? ended : status;
}

int api_lock_past(irdb *db) {
    const char *changed_file = NULL;
    TRY(overlay_lock(db->ir.db.overlay, &changed_file));
    if (!changed_file)
        return IRDB_OK;
    irdb *present = NULL;
    int status =
        irdb_open(changed_file, 0, db->diagnostics.handler, db->diagnostics.context, &present);
    if (status == IRDB_OK)
        status = replace_past(db, present);
    irdb_close(present);
    return status;
}
