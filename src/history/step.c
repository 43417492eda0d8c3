/* One step: savepoint, change, verify what was touched, record. */
#include "history/review.h"

#include "catalog/tables.h"
#include "db/rows.h"
#include "history/tracked.h"
#include "history/waiting.h"
#include "ir/edit/state.h"
#include "ir/edit/written.h"
#include "ir/verify/verify.h"
#include "sql/history/step.sql.h"

#include <time.h>

static int read_head(Command *command) {
    int64_t head[2];
    TRY(db_integers(&command->ir->db, &SQL_NEXT_STEP, NO_ARGS, head, COUNT_OF(head)));
    command->step_id = head[0];
    command->checksum = (uint64_t)head[1];
    return IRDB_OK;
}

int step_begin(Command *command, const Step *step) {
    Ir *ir = command->ir;
    if (ir->edits->is_in_step || !db_in_transaction(&ir->db))
        return FAIL_WITH(IRDB_MISUSE, ir->diagnostics, NOWHERE, "a step cannot begin here");
    command->step = *step;
    command->imported_ops = 0;
    command->is_accounted = command->has_summed_rows = false;
    TRY(db_check_interrupt(&ir->db));
    if (!(step->flags & STEP_LIGHT))
        TRY(steps_settle(command));
    TRY(read_head(command));
    TRY(edits_begin_step(ir));
    if (!(step->flags & STEP_LIGHT))
        TRY(db_savepoint(&ir->db));
    ir->edits->is_in_step = true;
    return IRDB_OK;
}

void step_account(Command *command, int64_t created, int64_t erased, int64_t modified,
                  int64_t moved) {
    const int64_t counts[CHANGE_COUNT] = {created, erased, modified, moved};
    memcpy(command->accounted, counts, sizeof counts);
    command->is_accounted = true;
}

void step_account_rows(Command *command, uint64_t checksum) {
    command->checksum += checksum;
    command->has_summed_rows = true;
}

/* One attribute that has to follow a row of `symbols`. */
typedef struct SymbolEdit {
    int64_t op;
    const char *name;
    Attribute *value;
} SymbolEdit;

static int follow_symbols(Ir *ir, int64_t step, Buffer *edits) {
    Query query = db_query(&ir->db, &SQL_EDITED_SYMBOLS, ARGS(step));
    while (query_next(&query)) {
        const char *name = query_text(&query, 1);
        const char *text = query_text(&query, 2);
        SymbolEdit edit = {query_integer(&query, 0),
                           context_string(ir->context, name, strlen(name)), NULL};
        query.status = edit.name ? IRDB_OK : IRDB_NOMEM;
        if (edit.name && !query_is_null(&query, 2))
            query.status =
                attribute_from_string(ir->context, text, query_length(&query, 2), &edit.value);
        buffer_append(edits, &edit, sizeof edit);
    }
    TRY(query_end(&query));
    TRY(buffer_status(edits));
    for (size_t i = 0; i < BUFFER_COUNT(edits, SymbolEdit); i++) {
        const SymbolEdit *edit = &BUFFER_ITEMS(edits, SymbolEdit)[i];
        TRY(ir_set_attribute(ir, edit->op, edit->name, edit->value));
    }
    return IRDB_OK;
}

/* Does what someone who writes the tables directly takes for granted. */
static int complete_raw_edits(Ir *ir, int64_t step) {
    unsigned tables;
    TRY(tracked_touched(ir, step, &tables));
    if (tables & TRACKED_OPS)
        TRY(ir_erase_remains(ir, step));
    Buffer edits = {0};
    int status = tables & TRACKED_SYMBOLS ? follow_symbols(ir, step, &edits) : IRDB_OK;
    buffer_free(&edits);
    return status;
}

static int follow_lists(Db *db, int64_t step, Buffer *lists) {
    TRY(db_ids(db, &SQL_LIVE_HANDLES, NO_ARGS, lists));
    for (size_t i = 0; i < BUFFER_COUNT(lists, int64_t); i++) {
        int64_t list = BUFFER_ITEMS(lists, int64_t)[i];
        TRY(db_run(db, &SQL_FOLLOW, ARGS(list, step)));
        if (db_changes(db))
            TRY(db_run(db, &SQL_RELIST, ARGS(list, db_last_id(db))));
    }
    return IRDB_OK;
}

/* Saved handles follow what was replaced, and lose what was erased. */
static int update_handles(Db *db, int64_t step) {
    Buffer lists = {0};
    int status = follow_lists(db, step, &lists);
    buffer_free(&lists);
    return status;
}

static int record(Command *command, const Step *step, const char *errors,
                  const int64_t counts[CHANGE_COUNT]) {
    char now[sizeof "2000-01-01T00:00:00Z"] = "";
    struct tm parts;
    if (gmtime_r(&(time_t){time(NULL)}, &parts))
        strftime(now, sizeof now, "%Y-%m-%dT%H:%M:%SZ", &parts);
    Buffer source = {0};
    if (step->source.file)
        buffer_puts(&source, step->source.file);
    if (step->source.file && step->source.line)
        buffer_printf(&source, ":%d:%d", step->source.line, step->source.column);
    const Arg row[] = {
        arg_text(step->kind),
        arg_text(step->name ? step->name : step->kind),
        arg_text(source.data),
        arg_text(step->engine ? step->engine : "sql"),
        arg_text(errors ? "failed" : "ok"),
        arg_text(now),
        arg_text(command->user),
        arg_integer(command->first_step),
        arg_id(step->unit),
        arg_text(step->text),
        arg_text(errors ? errors : step->notes),
        arg_integer((step->flags & STEP_INFERRED) != 0),
        arg_integer(counts[CREATED]),
        arg_integer(counts[ERASED]),
        arg_integer(counts[MODIFIED]),
        arg_integer(counts[MOVED]),
        arg_id(step->same_as),
        arg_id(step->redo),
        arg_integer((int64_t)command->checksum),
    };
    int status = buffer_status(&source);
    if (status == IRDB_OK)
        status = db_run(&command->ir->db, &SQL_RECORD, (Args){row, COUNT_OF(row)});
    buffer_free(&source);
    return status;
}

/* Verifies the step, and tidies up after it. Adds to `tables` those that this may touch. */
static int review(Command *command, const Delta *delta, unsigned *tables) {
    Ir *ir = command->ir;
    unsigned flags = command->step.flags;
    const Buffer *fleeting = &delta->lists[FLEETING_OPS];
    StepOnTrial step = {.id = command->step_id, .rewind = tracked_rewind};
    if (command->is_accounted)
        TRY(suspects_complete(delta, *tables));
    else
        TRY(suspects_nominate(delta, *tables));
    TRY(verify_suspects(ir, flags & STEP_TOLERANT ? VERDICT_TOLERATE : VERDICT_REFUSE, &step));
    if (fleeting->length)
        TRY(db_run(&ir->db, &SQL_FORGET_LINEAGE, ARGS(delta->step, INTEGER_ROWS(fleeting, 1))));
    if (command->erased_something && !(flags & STEP_OWNS_HANDLES)) {
        TRY(update_handles(&ir->db, delta->step));
        *tables |= TRACKED_HANDLES;
    }
    *tables |= step.has_tolerated ? TRACKED_TOLERATED : 0;
    return IRDB_OK;
}

static int review_and_record(Command *command, Delta *delta, unsigned tables) {
    Ir *ir = command->ir;
    int64_t counts[CHANGE_COUNT] = {0};
    unsigned summed = 0; /* the tables that the delta has the checksum of */
    uint64_t change;
    if (command->is_accounted) {
        memcpy(counts, command->accounted, sizeof counts);
        delta->has_placed = counts[CREATED] || counts[MOVED];
        summed = command->has_summed_rows ? TRACKED_IN_DELTA : 0;
    } else if (command->changed_ir && !(command->step.flags & STEP_SILENT)) {
        TRY(delta_read(delta, tables));
        TRY(changes_record(delta, tables, counts));
        summed = TRACKED_IN_DELTA;
    }
    delta->has_moved = counts[MOVED] > 0;
    if (delta->has_placed)
        TRY(catalog_store_used_dialects(&ir->db, ir->context));
    else
        TRY(catalog_store_added_dialects(&ir->db, ir->context));
    counts[CREATED] += command->imported_ops;
    command->erased_something = counts[ERASED] || (counts[MODIFIED] && (tables & TRACKED_VALUES));
    tables |= counts[MODIFIED] ? TRACKED_MODIFIED : 0;
    if (command->changed_ir && !delta->rewinds)
        TRY(review(command, delta, &tables));
    TRY(tracked_checksum_change(ir, command->step_id, tables & ~summed, &change));
    command->checksum += delta->checksum + change;
    return record(command, &command->step, NULL, counts);
}

static int finish(Command *command) {
    Ir *ir = command->ir;
    unsigned flags = command->step.flags;
    unsigned tables;
    TRY(ir_flush(ir));
    if ((flags & STEP_LIGHT) && edits_are_one_annotation(ir))
        return waiting_add(command);
    if (flags & STEP_RAW)
        TRY(complete_raw_edits(ir, command->step_id));
    if (!(flags & (STEP_TOLERANT | STEP_REWINDS)))
        TRY(ir_review_written(ir, command->step_id));
    TRY(tracked_touched(ir, command->step_id, &tables));
    command->changed_ir = tables & TRACKED_IR;
    command->erased_something = false;
    if (!tables && (flags & STEP_IF_CHANGED))
        return IRDB_OK;
    bool only_erases = !(flags & STEP_RAW) && edits_only_erase(ir);
    TRY(steps_settle(command));
    Delta delta = {.ir = ir,
                   .step = command->step_id,
                   .is_raw = flags & (STEP_RAW | STEP_REWINDS),
                   .rewinds = flags & STEP_REWINDS,
                   .only_erases = only_erases};
    int status = review_and_record(command, &delta, tables);
    delta_free(&delta);
    return status;
}

int step_end(Command *command, int status) {
    Ir *ir = command->ir;
    if (status == IRDB_OK)
        status = finish(command);
    ir->edits->is_in_step = false;
    if (!(command->step.flags & STEP_LIGHT))
        status = db_savepoint_end(&ir->db, status);
    if (status != IRDB_OK)
        TRY(command_blame(command, &command->step));
    return status;
}

int step_log_failure(Command *command, const Step *attempt, const char *errors) {
    const int64_t none[CHANGE_COUNT] = {0};
    TRY(read_head(command));
    if (command->first_step > command->step_id)
        command->first_step = command->step_id;
    return record(command, attempt, errors, none);
}
