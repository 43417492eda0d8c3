/* One step: savepoint, change, verify what was touched, record. */
#include "history/review.h"

#include "catalog/tables.h"
#include "history/tracked.h"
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
    TRY(db_check_interrupt(&ir->db));
    TRY(read_head(command));
    TRY(edits_begin_step(ir));
    TRY(db_savepoint(&ir->db));
    ir->edits->is_in_step = true;
    return IRDB_OK;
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

static int follow_lists(Db *db, Buffer *lists) {
    TRY(db_ids(db, &SQL_LIVE_HANDLES, NO_ARGS, lists));
    for (size_t i = 0; i < BUFFER_COUNT(lists, int64_t); i++) {
        int64_t list = BUFFER_ITEMS(lists, int64_t)[i];
        TRY(db_run(db, &SQL_FOLLOW, ARGS(list)));
        if (db_changes(db))
            TRY(db_run(db, &SQL_RELIST, ARGS(list, db_last_id(db))));
    }
    return IRDB_OK;
}

/* Saved handles follow what was replaced, and lose what was erased. */
static int update_handles(Db *db) {
    Buffer lists = {0};
    int status = follow_lists(db, &lists);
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
static int review(Command *command, unsigned *tables, const int64_t counts[CHANGE_COUNT]) {
    Ir *ir = command->ir;
    unsigned flags = command->step.flags;
    StepOnTrial step = {.id = command->step_id, .rewind = tracked_rewind};
    TRY(suspects_nominate(command, *tables));
    TRY(verify_suspects(ir, flags & STEP_TOLERANT ? VERDICT_TOLERATE : VERDICT_REFUSE, &step));
    if (ir->edits->copied_ops)
        TRY(db_run(&ir->db, &SQL_FORGET_SHORT_LIVED_OPS, ARGS(command->step_id)));
    if (command->erased_something && !(flags & STEP_OWNS_HANDLES)) {
        TRY(update_handles(&ir->db));
        *tables |= TRACKED_HANDLES;
    }
    *tables |=
        (step.has_tolerated ? TRACKED_TOLERATED : 0) | (counts[MODIFIED] ? TRACKED_MODIFIED : 0);
    return IRDB_OK;
}

static int finish(Command *command) {
    Ir *ir = command->ir;
    unsigned flags = command->step.flags;
    unsigned tables;
    int64_t counts[CHANGE_COUNT] = {0};
    uint64_t change;
    TRY(ir_flush(ir));
    if (flags & STEP_RAW)
        TRY(complete_raw_edits(ir, command->step_id));
    if (!(flags & (STEP_TOLERANT | STEP_REWINDS)))
        TRY(ir_review_written(ir, command->step_id));
    TRY(tracked_touched(ir, command->step_id, &tables));
    command->changed_ir = tables & TRACKED_IR;
    command->erased_something = false;
    if (!tables && (flags & STEP_IF_CHANGED))
        return IRDB_OK;
    if (command->changed_ir && !(flags & STEP_SILENT)) {
        TRY(changes_classify(command, &tables));
        TRY(changes_record(command, tables, counts));
    }
    if (tables & SOME_PLACED)
        TRY(catalog_store_used_dialects(&ir->db, ir->context));
    else
        TRY(catalog_store_added_dialects(&ir->db, ir->context));
    counts[CREATED] += command->imported_ops;
    command->erased_something = counts[ERASED] || (counts[MODIFIED] && (tables & TRACKED_VALUES));
    if (command->changed_ir && !(flags & STEP_REWINDS))
        TRY(review(command, &tables, counts));
    TRY(tracked_checksum_change(ir, command->step_id, tables, &change));
    command->checksum += change;
    return record(command, &command->step, NULL, counts);
}

int step_end(Command *command, int status) {
    Ir *ir = command->ir;
    if (status == IRDB_OK)
        status = finish(command);
    ir->edits->is_in_step = false;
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
