#include "history/audit.h"

#include "history/command.h"
#include "history/past.h"
#include "history/tracked.h"
#include "sql/history/audit.sql.h"

#include <inttypes.h>

enum { MOST_GAPS_REPORTED = 20 };

static int check_gaps(Ir *ir) {
    int status = IRDB_OK;
    Query query = db_query(&ir->db, &SQL_GAPS, NO_ARGS);
    for (int count = 0; count < MOST_GAPS_REPORTED && query_next(&query); count++)
        status = FAIL(ir->diagnostics, NOWHERE, "%s", query_text(&query, 0));
    TRY(query_end(&query));
    return status;
}

static int change_of(Ir *copy, int64_t step, uint64_t *change) {
    unsigned tables = 0;
    TRY(tracked_touched(copy, step, &tables));
    return tracked_checksum_change(copy, step, tables, change);
}

/* Rewinds one step, and keeps the checksum up with the tables. An import has no old rows to work
 * that out from, so its removal is recorded like a step, under an id that no step has. */
static int take_back(Ir *copy, int64_t step, bool is_import, uint64_t *checksum) {
    uint64_t change = 0;
    if (!is_import) {
        TRY(change_of(copy, step, &change));
        *checksum -= change;
        return tracked_rewind(copy, step, step - 1);
    }
    TRY(db_run(&copy->db, &SQL_RECORD_UNDER, ARGS(-step)));
    TRY(db_set_triggers(&copy->db, true));
    TRY(tracked_rewind(copy, step, step - 1));
    TRY(db_set_triggers(&copy->db, false));
    TRY(change_of(copy, -step, &change));
    *checksum += change;
    return IRDB_OK;
}

static int check_each_step(Ir *ir, Ir *copy) {
    uint64_t checksum = 0;
    int64_t expected = 0;
    TRY(past_open(ir, ir->diagnostics, copy));
    TRY(tracked_checksum(copy, &checksum));
    TRY(db_integer(&ir->db, &SQL_HEAD_CHECKSUM, NO_ARGS, &expected));
    if (checksum != (uint64_t)expected)
        return FAIL(ir->diagnostics, NOWHERE,
                    "the history doesn't lead to the present tables: they were changed in a way "
                    "that left no record, as with the triggers off");
    Query query = db_query(&ir->db, &SQL_CHECKSUMS, NO_ARGS);
    while (query_next(&query)) {
        int64_t step = query_integer(&query, 0);
        if (checksum != (uint64_t)query_integer(&query, 1))
            query.status = FAIL(ir->diagnostics, NOWHERE,
                                "the history doesn't lead from step %" PRId64
                                " to the present tables: the record of it, or of step %" PRId64
                                ", has been changed",
                                step, step + 1);
        else if (step > 1)
            query.status = take_back(copy, step, query_int(&query, 2), &checksum);
    }
    return query_end(&query);
}

int audit_history(Ir *ir) {
    bool has_edits = false;
    TRY(command_has_external_edits(ir, &has_edits));
    if (has_edits)
        diagnose(ir->diagnostics, IRDB_WARNING, NOWHERE,
                 "another SQLite client has edited '%s' since its last step; the next command that "
                 "writes will record that, and `irdb undo` takes it back",
                 ir->db.path);
    TRY(check_gaps(ir));
    Ir copy = {0};
    int status = check_each_step(ir, &copy);
    ir_close(&copy);
    return status;
}
