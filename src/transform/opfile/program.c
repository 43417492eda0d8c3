/* Running the statements and directives of an op file. */
#include "transform/opfile/program.h"

#include "ir/edit/edit.h"

/* What @skip returns, on its way to the @for each around it. */
enum { SKIPPED = -3 };

static int run_range(Program *program, int begin, int end, bool is_in_loop);

static const Instruction *instruction_at(const Program *program, int index) {
    return &program->planned->definition->instructions[index];
}

/* An SQL function that fails knows nothing of the op file, so a user's gets its line added. */
static int next_row(const Program *program, int index, bool *has_row) {
    Run *run = program->run;
    Place place = instruction_at(program, index)->place;
    sqlite3_stmt *statement = program->prepared[index].statement;
    if (program->planned->definition->is_built_in)
        return db_step(run->db, program->access, place, statement, has_row);
    return db_step_located(run->db, program->access, place, statement, has_row);
}

/* Ends a statement, wherever it is, and carries out the edits that it queued. */
static int finish(const Program *program, int index, int status) {
    sqlite3_reset(program->prepared[index].statement); /* its result repeats that of a step */
    return status == IRDB_OK && program->access == ACCESS_EDIT ? ir_flush(program->run->ir)
                                                               : status;
}

static int run_statement(Program *program, int index) {
    Prepared *prepared = NULL;
    TRY(program_bind(program, index, &prepared));
    for (bool has_row = true; has_row;)
        TRY(next_row(program, index, &has_row));
    return IRDB_OK;
}

/* ---- Rows as diagnostics ---- */

static bool is_text_column(const char *name) {
    return !strcmp(name, "message") || !strcmp(name, "note");
}

/* Moves `place` to what a column points at. */
static int locate(const Program *program, int index, int column, Place *place) {
    sqlite3_stmt *row = program->prepared[index].statement;
    const PlannedOp *planned = program->planned;
    const char *name = sqlite3_column_name(row, column);
    if (sqlite3_column_type(row, column) == SQLITE_NULL)
        return IRDB_OK;
    if (!strcmp(name, "op"))
        return ir_op_place(program->run->ir, sqlite3_column_int64(row, column), place);
    if (!strcmp(name, "value"))
        return ir_value_place(program->run->ir, sqlite3_column_int64(row, column), place);
    const char *text = (const char *)sqlite3_column_text(row, column);
    int slot = text ? definition_slot(planned->definition, text, strlen(text)) : -1;
    if (slot >= 0 && planned->slot_sizes[slot])
        *place = slot_handles(planned, slot)[0]->place;
    return text ? IRDB_OK : IRDB_NOMEM;
}

static int check_columns(const Program *program, int index) {
    sqlite3_stmt *row = program->prepared[index].statement;
    for (int i = 0; i < sqlite3_column_count(row); i++) {
        const char *name = sqlite3_column_name(row, i);
        if (!name)
            return IRDB_NOMEM;
        bool fits = i == 0 ? !strcmp(name, "message")
                           : !strcmp(name, "note") || !strcmp(name, "op") ||
                                 !strcmp(name, "value") || !strcmp(name, "handle");
        if (!fits)
            return FAIL(program->run->diagnostics, instruction_at(program, index)->place,
                        "the columns of a diagnostic are message, and then any of note, op, value "
                        "and handle; saw '%s'",
                        name);
    }
    return IRDB_OK;
}

static int report(const Program *program, Directive directive, bool is_note, Place place,
                  const char *text) {
    Run *run = program->run;
    irdb_severity severity = is_note                   ? IRDB_NOTE
                             : directive == DO_REMARK  ? IRDB_REMARK
                             : directive == DO_WARNING ? IRDB_WARNING
                                                       : IRDB_FAILURE;
    if (directive == DO_FAIL || directive == DO_SKIP)
        return hold(run, &run->held, severity, place, "%s", text);
    if (directive == DO_VERIFY && !is_note)
        fail_planned(run, program->planned, "%s", text);
    else
        diagnose(run->diagnostics, severity, place, "%s", text);
    return IRDB_OK;
}

static int report_row(const Program *program, int index) {
    sqlite3_stmt *row = program->prepared[index].statement;
    int count = sqlite3_column_count(row);
    Place message_place = planned_place(program->planned);
    TRY(check_columns(program, index));
    for (int column = 0, next = 1; column < count; column = next++) {
        Place place = message_place;
        for (; next < count && !is_text_column(sqlite3_column_name(row, next)); next++)
            TRY(locate(program, index, next, &place));
        message_place = column == 0 ? place : message_place;
        bool is_null = sqlite3_column_type(row, column) == SQLITE_NULL;
        const char *text = is_null ? "NULL" : (const char *)sqlite3_column_text(row, column);
        if (!text)
            return IRDB_NOMEM;
        if (column == 0 || !is_null)
            TRY(report(program, instruction_at(program, index)->directive, column > 0, place,
                       text));
    }
    return IRDB_OK;
}

static bool gives_diagnostics(Directive directive) {
    return (directive >= DO_FAIL && directive <= DO_WARNING) || directive == DO_VERIFY;
}

static int report_rows(Program *program, int index, bool *has_any) {
    Prepared *prepared = NULL;
    bool has_row = false;
    TRY(program_bind(program, index, &prepared));
    for (;; *has_any = true) {
        TRY(next_row(program, index, &has_row));
        if (!has_row)
            return IRDB_OK;
        TRY(report_row(program, index));
    }
}

static int run_report(Program *program, int index, bool is_in_loop) {
    bool has_any = false;
    TRY(finish(program, index, report_rows(program, index, &has_any)));
    switch (has_any ? instruction_at(program, index)->directive : DO_REMARK) {
    case DO_FAIL:
        return SILENCEABLE;
    case DO_SKIP:
        program->has_skipped = true;
        return is_in_loop ? SKIPPED : IRDB_OK;
    case DO_FAIL_DEFINITELY:
    case DO_VERIFY:
        return IRDB_ERROR;
    default:
        return IRDB_OK;
    }
}

/* ---- Rows as parameters ---- */

/* Rows that have been read, so that the statements run for them may change what they came from. */
typedef struct Fetched {
    Buffer cells; /* of Arg */
    Arena text;
    size_t count;
} Fetched;

static int fetch_cell(sqlite3_stmt *row, int column, Fetched *fetched) {
    Arg cell = NULL_ARG;
    int type = sqlite3_column_type(row, column);
    if (type == SQLITE_INTEGER) {
        cell = arg_integer(sqlite3_column_int64(row, column));
    } else if (type == SQLITE_FLOAT) {
        cell = arg_real(sqlite3_column_double(row, column));
    } else if (type != SQLITE_NULL) {
        const char *text = (const char *)sqlite3_column_text(row, column);
        size_t length = (size_t)sqlite3_column_bytes(row, column);
        cell = arg_bytes(text ? arena_text(&fetched->text, text, length) : NULL, length);
        if (cell.kind == ARG_NULL)
            return IRDB_NOMEM;
    }
    buffer_append(&fetched->cells, &cell, sizeof cell);
    return buffer_status(&fetched->cells);
}

static int fetch(Program *program, int index, Fetched *fetched) {
    Prepared *prepared = NULL;
    bool has_row = false;
    TRY(program_bind(program, index, &prepared));
    do {
        TRY(next_row(program, index, &has_row));
        for (int i = 0; has_row && i < prepared->column_count; i++)
            TRY(fetch_cell(prepared->statement, i, fetched));
        fetched->count += has_row;
    } while (has_row && instruction_at(program, index)->directive == DO_FOR_EACH);
    return IRDB_OK;
}

/* Makes parameters of a row; they are NULL if there is no such row. */
static int define(const Prepared *prepared, const Fetched *fetched, size_t row) {
    size_t width = (size_t)prepared->column_count;
    for (size_t i = 0; i < width; i++)
        TRY(variable_set(prepared->columns[i],
                         row < fetched->count ? BUFFER_ITEMS(&fetched->cells, Arg)[row * width + i]
                                              : NULL_ARG));
    return IRDB_OK;
}

static int run_for_rows(Program *program, int index, const Fetched *fetched, bool is_in_loop) {
    const Instruction *instruction = instruction_at(program, index);
    bool is_loop = instruction->directive == DO_FOR_EACH;
    if (instruction->directive == DO_LET)
        return define(&program->prepared[index], fetched, 0);
    if (!fetched->count)
        return run_range(program, instruction->otherwise, instruction->end, is_in_loop);
    if (instruction->directive == DO_DELEGATE) {
        bool is_possible = false;
        TRY(delegate_is_possible(program->run->transformer, &is_possible));
        return is_possible ? DELEGATED : IRDB_OK;
    }
    for (size_t row = 0; row < fetched->count; row++) {
        TRY(db_check_interrupt(program->run->db));
        TRY(define(&program->prepared[index], fetched, row));
        int status = run_range(program, index + 1, instruction->otherwise, is_in_loop || is_loop);
        TRY(is_loop && status == SKIPPED ? IRDB_OK : status);
    }
    return IRDB_OK;
}

static int run_query(Program *program, int index, bool is_in_loop) {
    for (;;) {
        Fetched fetched = {0};
        int status = finish(program, index, fetch(program, index, &fetched));
        if (status == IRDB_OK)
            status = run_for_rows(program, index, &fetched, is_in_loop);
        buffer_free(&fetched.cells);
        arena_free(&fetched.text);
        if (status != IRDB_OK || !fetched.count ||
            instruction_at(program, index)->directive != DO_WHILE)
            return status;
    }
}

/* ---- Instructions ---- */

static int run_routine(Run *run, PlannedOp *planned, Routine *routine) {
    int status =
        routine(&(RoutineCall){.ir = run->ir, .op = planned->op, .run = run, .planned = planned});
    if (planned->definition->edits && (status == IRDB_OK || status == SILENCEABLE))
        TRY(ir_flush(run->ir));
    return status;
}

static int run_range(Program *program, int begin, int end, bool is_in_loop) {
    for (int index = begin; index < end; index = instruction_at(program, index)->end) {
        const Instruction *instruction = instruction_at(program, index);
        if (instruction->directive == DO_SETUP || instruction->directive == DO_VERIFY)
            continue;
        if (instruction->directive == DO_STATEMENT)
            TRY(finish(program, index, run_statement(program, index)));
        else if (instruction->directive == DO_RUN)
            TRY(run_routine(program->run, program->planned, instruction->routine));
        else if (instruction->assignments)
            TRY(program_assign(program, index));
        else if (gives_diagnostics(instruction->directive))
            TRY(run_report(program, index, is_in_loop));
        else
            TRY(run_query(program, index, is_in_loop));
    }
    return IRDB_OK;
}

/* An op that is one routine reads its handles itself, so it needs no tables for its slots. */
static bool is_only_routine(const OpFile *definition) {
    for (int i = 0; i < definition->instruction_count; i++)
        if (definition->instructions[i].directive != DO_RUN &&
            definition->instructions[i].directive != DO_VERIFY)
            return false;
    return true;
}

/* @verify and @setup run ahead of the other instructions. For the one at `index`, this hands the
 * op's attributes down to the procedures that begin from *next on. */
static int enter_procedures(Program *program, int *next, int index) {
    for (; *next < index; ++*next)
        if (instruction_at(program, *next)->directive == DO_ENTER)
            TRY(program_assign(program, *next));
    return IRDB_OK;
}

int program_verify(Run *run, PlannedOp *planned) {
    Program *program = NULL;
    for (int i = 0, entered = 0; i < planned->definition->instruction_count; i++) {
        if (planned->definition->instructions[i].directive != DO_VERIFY)
            continue;
        bool has_any = false;
        TRY(program_of(run, planned, &program));
        TRY(enter_procedures(program, &entered, i));
        TRY(report_rows(program, i, &has_any));
        if (has_any)
            return IRDB_ERROR;
    }
    return IRDB_OK;
}

int program_prepare(Run *run, PlannedOp *planned) {
    const OpFile *definition = planned->definition;
    Program *program = NULL;
    TRY(program_of(run, planned, &program));
    if (!is_only_routine(definition))
        TRY(program_take_tables(program));
    for (int i = 0, entered = 0; i < definition->instruction_count; i++) {
        if (definition->instructions[i].directive != DO_SETUP)
            continue;
        TRY(enter_procedures(program, &entered, i));
        TRY(run_statement(program, i));
    }
    for (int i = 0; !definition->is_built_in && i < definition->instruction_count; i++) {
        Prepared *prepared = NULL;
        if (definition->instructions[i].sql)
            TRY(program_bind(program, i, &prepared));
        if (definition->instructions[i].assignments)
            TRY(program_check_assignments(program, i));
        if (gives_diagnostics(definition->instructions[i].directive))
            TRY(check_columns(program, i));
    }
    return IRDB_OK;
}

int program_run(Run *run, PlannedOp *planned) {
    Program *program = planned->program;
    bool has_tables = planned->definition->slot_count && program->tables[0];
    program_reset_frame(program, 0);
    program->has_skipped = false;
    if (has_tables)
        TRY(program_fill_slots(program));
    int status = run_range(program, 0, planned->definition->instruction_count, false);
    if (status != IRDB_OK && status != SILENCEABLE)
        return status;
    if (has_tables)
        TRY(program_drain_slots(program));
    for (int i = 0; !planned->definition->is_built_in && i < planned->op->result_count; i++)
        TRY(handle_check_rows(run, planned->results[i], planned_place(planned)));
    return program->has_skipped ? SILENCEABLE : status;
}

/* ---- For routines ---- */

int call_read_operand(RoutineCall *call, int index, Buffer *ids) {
    return handle_read(call->run, call->planned->inputs[index], ids);
}

int call_fail_silenceably(RoutineCall *call, const char *format, ...) {
    Run *run = call->run;
    va_list arguments;
    va_start(arguments, format);
    capture_begin(run->diagnostics, &run->held);
    vdiagnose(run->diagnostics, IRDB_FAILURE, planned_place(call->planned), format, arguments);
    va_end(arguments);
    return capture_end(run->diagnostics, &run->held, SILENCEABLE);
}
