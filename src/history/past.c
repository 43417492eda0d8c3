#include "history/past.h"

#include "db/storage/overlay.h"
#include "history/tracked.h"
#include "sql/history/past.sql.h"

static int open_copy(Ir *present, Diagnostics *diagnostics, Ir *past) {
    Overlay *overlay = NULL;
    int status = overlay_open(&present->db, diagnostics, OVERLAY_HOLDS_LOCK, &overlay);
    past->db.overlay = overlay;
    TRY(status);
    TRY(overlay_connect(overlay, &past->db, diagnostics, present->db.path));
    past->db.interrupted = present->db.interrupted;
    past->dialect_folders = present->dialect_folders;
    return ir_init(past);
}

int past_open(Ir *present, Diagnostics *diagnostics, Ir *past) {
    TRY(open_copy(present, diagnostics, past));
    Db *db = &past->db;
    TRY(db_set_triggers(db, false));
    TRY(db_script(db, SQL_BEGIN_COPY.text));
    int64_t next = 0;
    TRY(timeline_next_step(past, &next));
    return tracked_rewind(past, next, next - 1);
}

int past_go(Ir *past, int64_t state) {
    Moment head;
    Route route;
    TRY(timeline_head(past, &head));
    TRY(timeline_route(past, head.state, state, &route));
    return tracked_rewind(past, route.from, route.to);
}

static int forget_after(Ir *past, int64_t step) {
    TRY(tracked_forget_after(past, step));
    return db_run(&past->db, &SQL_FORGET_AFTER, ARGS(step));
}

int past_go_back(Ir *past, int64_t step) {
    int64_t next = 0;
    TRY(timeline_next_step(past, &next));
    TRY(tracked_rewind(past, next - 1, step));
    return forget_after(past, step);
}

int past_become(Ir *past, Moment moment) {
    TRY(past_go(past, moment.state));
    TRY(forget_after(past, moment.step));
    TRY(db_commit(&past->db));
    return db_set_triggers(&past->db, true);
}
