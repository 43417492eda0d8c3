#include "history/waiting.h"

#include "catalog/tables.h"
#include "db/checksum.h"
#include "ir/edit/state.h"
#include "sql/history/waiting.sql.h"

#include <time.h>

enum { MOST_WAITING_STEPS = 2048 };

typedef struct WaitingStep {
    int64_t id, time;
    Step step;
    Annotation annotation;
} WaitingStep;

/* The rows that the waiting steps add. */
typedef struct Settlement {
    Rows steps;
    Buffer changes;    /* of int64_t: a step, its op, and the op's modification before, or 0 */
    IdMap modified_at; /* by op, for those met so far */
    uint64_t checksum;
} Settlement;

int waiting_add(Command *command) {
    Ir *ir = command->ir;
    command->changed_ir = true;
    command->erased_something = false;
    if (!command->waiting.length)
        TRY(db_integer(&ir->db, &SQL_LAST_OP, NO_ARGS, &command->waiting_last_op));
    BUFFER_PUSH(&command->waiting, WaitingStep, command->step_id, (int64_t)time(NULL),
                command->step, ir->edits->annotation);
    TRY(buffer_status(&command->waiting));
    TRY(db_run(&ir->db, &SQL_TAKE_ID, NO_ARGS));
    bool is_full = BUFFER_COUNT(&command->waiting, WaitingStep) == MOST_WAITING_STEPS;
    return is_full ? steps_settle(command) : IRDB_OK;
}

static uint64_t checksum_of_modification(int64_t op, int64_t step) {
    const Arg row[] = {arg_integer(op), arg_integer(step)};
    return step ? checksum_row(checksum_seed("modified"), row, COUNT_OF(row)) : 0;
}

static int add_rows(Db *db, const WaitingStep *waiting, Settlement *settlement) {
    const Step *step = &waiting->step;
    int64_t op = waiting->annotation.op;
    int64_t before = idmap_get_id(&settlement->modified_at, op);
    if (!before)
        TRY(db_integer(db, &SQL_MODIFIED_AT, ARGS(op), &before));
    TRY(idmap_put_id(&settlement->modified_at, op, waiting->id));
    settlement->checksum += waiting->annotation.checksum +
                            checksum_of_modification(op, waiting->id) -
                            checksum_of_modification(op, before);
    const int64_t change[] = {waiting->id, op, before};
    buffer_append(&settlement->changes, change, sizeof change);
    rows_add(&settlement->steps,
             ARGS(waiting->id, step->kind, step->name, step->source.file, step->source.line,
                  step->source.column, waiting->time, arg_id(step->unit), step->text,
                  (int64_t)settlement->checksum));
    return IRDB_OK;
}

static int settle(Command *command, Settlement *settlement) {
    Db *db = &command->ir->db;
    const WaitingStep *waiting = BUFFER_ITEMS(&command->waiting, WaitingStep);
    size_t count = BUFFER_COUNT(&command->waiting, WaitingStep);
    for (size_t i = 0; i < count; i++)
        TRY(add_rows(db, &waiting[i], settlement));
    TRY(catalog_store_added_dialects(db, command->ir->context));
    TRY(db_run(db, &SQL_RECORD_ALL,
               ARGS(&settlement->steps, command->user, command->first_step,
                    command->waiting_last_op, waiting[count - 1].id,
                    (int64_t)settlement->checksum)));
    command->checksum = settlement->checksum;
    db_mute_triggers(db, true);
    int status = db_run(db, &SQL_RECORD_CHANGES, ARGS(INTEGER_ROWS(&settlement->changes, 3)));
    db_mute_triggers(db, false);
    return status;
}

int steps_settle(Command *command) {
    if (!command->waiting.length)
        return IRDB_OK;
    Settlement settlement = {.steps.width = 10, .checksum = command->checksum};
    int status = settle(command, &settlement);
    buffer_truncate(&command->waiting, 0);
    buffer_free(&settlement.steps.cells);
    buffer_free(&settlement.changes);
    idmap_free(&settlement.modified_at);
    return status;
}
