#include "history/review.h"

#include "base/limits.h"
#include "history/tracked.h"
#include "sql/history/suspects.sql.h"

#include <inttypes.h>

int suspects_prepare(Ir *ir) {
    return db_script(&ir->db, SQL_PREPARE.text);
}

static int nominate_raw_rows(Ir *ir, int64_t step) {
    int64_t reused;
    TRY(db_integer(&ir->db, &SQL_REUSED_ID, ARGS(step), &reused));
    if (reused)
        return FAIL(ir->diagnostics, NOWHERE,
                    "a new op has the id %" PRId64 ", but an id is never used twice [rule new_id]",
                    reused);
    return db_run(&ir->db, &SQL_OF_RAW_ROWS, ARGS(step));
}

/* IR that is nested past the limit could not be read again. */
static int check_depth(Ir *ir, int64_t step) {
    int64_t is_too_deep = false;
    TRY(db_integer(&ir->db, &SQL_TOO_DEEP, ARGS(step, LIMIT_NESTING), &is_too_deep));
    if (is_too_deep)
        return FAIL(ir->diagnostics, NOWHERE,
                    "ops would be nested deeper than the limit of %d levels", LIMIT_NESTING);
    return IRDB_OK;
}

int suspects_nominate(Command *command, unsigned tables) {
    static const struct {
        unsigned tables;
        const Sql *sql;
    } SECTIONS[] = {
        {TRACKED_USES, &SQL_OF_USES},
        {TRACKED_USES, &SQL_OF_OPERAND_TYPES},
        {TRACKED_VALUES, &SQL_OF_VALUES},
        {TRACKED_OPS | TRACKED_PARTS, &SQL_OF_OPS},
        {REARRANGED, &SQL_OF_DEPARTURES},
        {SOME_PLACED, &SQL_OF_ARRIVALS},
        {SOME_PLACED, &SQL_OF_MOVES},
        {TRACKED_BLOCKS, &SQL_OF_BLOCKS},
        {SOME_PLACED | TRACKED_BLOCKS | TRACKED_SUCCESSORS, &SQL_OF_CONTROL_FLOW},
        {TRACKED_REGIONS | TRACKED_BLOCKS | TRACKED_SUCCESSORS, &SQL_OF_PARTS},
        {TRACKED_IR, &SQL_OF_BLOCK_ENDS},
        {TRACKED_SYMBOLS, &SQL_OF_SYMBOLS},
    };
    Db *db = &command->ir->db;
    if (!(tables & ((TRACKED_IR & ~TRACKED_OPS) | REARRANGED | RELINKED)))
        return IRDB_OK;
    if (tables & SOME_PLACED)
        TRY(check_depth(command->ir, command->step_id));
    bool with_insides = tables & (TRACKED_VALUES | REARRANGED);
    for (size_t i = 0; i < COUNT_OF(SECTIONS); i++) {
        if (tables & SECTIONS[i].tables)
            TRY(db_run(db, SECTIONS[i].sql, ARGS(command->step_id, with_insides)));
    }
    return command->step.flags & STEP_RAW ? nominate_raw_rows(command->ir, command->step_id)
                                          : IRDB_OK;
}
