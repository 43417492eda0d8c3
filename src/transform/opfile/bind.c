/* What the {holes} and :parameters of an op file stand for. */
#include "transform/opfile/program.h"
#include "transform/opfile/sql_text.h"

#include "db/rows.h"
#include "ir/store/intern.h"
#include "sql/transform/opfile/program.sql.h"

int program_of(Run *run, PlannedOp *planned, Program **program) {
    const OpFile *definition = planned->definition;
    if (!planned->program) {
        Program fresh = {
            .run = run,
            .planned = planned,
            .access = definition->edits ? ACCESS_EDIT : ACCESS_SCRATCH,
            .tables = ARENA_ARRAY(&run->arena, HandleTable *, definition->slot_count + 1),
            .frames = ARENA_ARRAY(&run->arena, Variable *, definition->frame_count),
            .prepared = ARENA_ARRAY(&run->arena, Prepared, definition->instruction_count + 1)};
        if (fresh.tables && fresh.frames && fresh.prepared)
            planned->program = arena_copy(&run->arena, &fresh, sizeof fresh);
    }
    *program = planned->program;
    return *program ? IRDB_OK : IRDB_NOMEM;
}

void program_free(Program *program) {
    if (!program)
        return;
    for (int i = 0; i < program->planned->definition->instruction_count; i++)
        sqlite3_finalize(program->prepared[i].statement);
    for (int i = 0; i < program->planned->definition->frame_count; i++)
        for (Variable *variable = program->frames[i]; variable; variable = variable->next)
            buffer_free(&variable->text);
}

/* ---- Slots ---- */

Handle **slot_handles(const PlannedOp *planned, int slot) {
    const Slot *slots = planned->definition->slots;
    Handle **handles = slots[slot].is_result ? planned->results : planned->inputs;
    for (int i = 0; i < slot; i++)
        handles += slots[i].is_result == slots[slot].is_result ? planned->slot_sizes[i] : 0;
    return handles;
}

/* The kind that all its handles have; HANDLE_ANY if they differ. */
static HandleKind slot_kind(const PlannedOp *planned, int slot) {
    Handle **handles = slot_handles(planned, slot);
    for (int i = 1; i < planned->slot_sizes[slot]; i++)
        if (handles[i]->kind != handles[0]->kind)
            return HANDLE_ANY;
    return planned->slot_sizes[slot] ? handles[0]->kind : planned->definition->slots[slot].kind;
}

static bool has_own_table(const PlannedOp *planned, int slot) {
    return planned->definition->slots[slot].arity == ARITY_VARIADIC || !planned->slot_sizes[slot];
}

int program_take_tables(Program *program) {
    const PlannedOp *planned = program->planned;
    for (int i = 0; i < planned->definition->slot_count; i++) {
        unsigned shape = (slot_kind(planned, i) == HANDLE_PARAM ? SHAPE_PARAM : 0U) |
                         (planned->definition->slots[i].arity == ARITY_VARIADIC ? SHAPE_SLOTS : 0U);
        if (has_own_table(planned, i))
            TRY(table_take(program->run, shape, &program->tables[i]));
        else
            program->tables[i] = slot_handles(planned, i)[0]->table;
    }
    return IRDB_OK;
}

static int fill_slot(Run *run, HandleTable *table, int position, Handle *handle) {
    Buffer items = {0};
    Rows rows = {.width = 1};
    int status = handle_read(run, handle, &items);
    for (size_t i = 0; status == IRDB_OK && i < BUFFER_COUNT(&items, Item); i++)
        rows_add(&rows, ARGS(item_as_arg(handle, BUFFER_ITEMS(&items, Item)[i])));
    if (status == IRDB_OK)
        status = table_run(run, table, &SQL_FILL_SLOT, ARGS(position, &rows));
    buffer_free(&items);
    buffer_free(&rows.cells);
    return status;
}

int program_fill_slots(Program *program) {
    const PlannedOp *planned = program->planned;
    for (int i = 0; i < planned->definition->slot_count; i++) {
        if (!has_own_table(planned, i))
            continue;
        TRY(table_run(program->run, program->tables[i], &SQL_CLEAR_SLOTS, NO_ARGS));
        for (int j = 0; !planned->definition->slots[i].is_result && j < planned->slot_sizes[i]; j++)
            TRY(fill_slot(program->run, program->tables[i], j, slot_handles(planned, i)[j]));
    }
    return IRDB_OK;
}

static int drain_row(Program *program, int slot, Query *row) {
    const PlannedOp *planned = program->planned;
    int64_t position = query_integer(row, 0);
    if (query_is_null(row, 0) || position < 0 || position >= planned->slot_sizes[slot])
        return FAIL(program->run->diagnostics, planned_place(planned),
                    "{%s} has a row whose slot is not one of the %d results given for it",
                    planned->definition->slots[slot].name, planned->slot_sizes[slot]);
    Handle *handle = slot_handles(planned, slot)[position];
    Item item = {0};
    TRY(item_from_column(program->run, handle, row, 1, &item));
    return handle_append(program->run, handle, &item, 1);
}

int program_drain_slots(Program *program) {
    const OpFile *definition = program->planned->definition;
    for (int i = 0; i < definition->slot_count; i++) {
        if (!definition->slots[i].is_result || definition->slots[i].arity != ARITY_VARIADIC)
            continue;
        Query query = table_query(program->run, program->tables[i], &SQL_READ_SLOTS, NO_ARGS);
        while (query_next(&query))
            query.status = drain_row(program, i, &query);
        TRY(query_end(&query));
    }
    return IRDB_OK;
}

/* ---- Parameters ---- */

static Arg scalar_of(const Attribute *attribute) {
    if (attribute->kind == ATTRIBUTE_SYMBOL)
        attribute = attribute->elements[attribute->count - 1];
    Arg value = attribute_as_arg(attribute);
    return value.kind == ARG_NULL ? arg_bytes(attribute->text, attribute->length) : value;
}

static int json_of(Run *run, const Attribute *attribute, Arg *value) {
    bool is_dictionary = attribute->kind == ATTRIBUTE_DICTIONARY;
    Rows rows = {.width = is_dictionary ? 2 : 1};
    for (int i = 0; i < attribute->count; i++) {
        if (is_dictionary)
            rows_add(&rows, ARGS(attribute->names[i], attribute->elements[i]->text));
        else if (attribute->kind == ATTRIBUTE_ARRAY)
            rows_add(&rows, ARGS(scalar_of(attribute->elements[i])));
        else
            rows_add(&rows, ARGS(attribute->integers[i]));
    }
    Buffer json = {0};
    int status =
        db_text(run->db, is_dictionary ? &SQL_JSON_DICTIONARY : &SQL_JSON_LIST, ARGS(&rows), &json);
    *value = arg_text(arena_string(&run->arena, buffer_text(&json)));
    buffer_free(&json);
    buffer_free(&rows.cells);
    return status == IRDB_OK && value->kind == ARG_NULL ? IRDB_NOMEM : status;
}

static int attribute_parameter(const Program *program, const DeclaredAttribute *declared,
                               Arg *value) {
    const Attribute *given = planned_attribute(program->planned, declared->name);
    given = given ? given : declared->fallback;
    if (declared->kind == DECLARED_FLAG)
        *value = arg_integer(given && (given->kind == ATTRIBUTE_UNIT || given->integer));
    else if (!given)
        *value = NULL_ARG;
    else if (declared->kind == DECLARED_LIST || declared->kind == DECLARED_DICTIONARY)
        return json_of(program->run, given, value);
    else
        *value = declared->kind == DECLARED_TEXT ? arg_text(given->text) : scalar_of(given);
    return IRDB_OK;
}

/* The value of :NAME_type and its like. Returns whether the name is one of those. */
static bool slot_value(const PlannedOp *planned, const char *name, Arg *value) {
    const char *suffix = strrchr(name, '_');
    int slot = suffix ? definition_slot(planned->definition, name, (size_t)(suffix - name)) : -1;
    if (slot < 0)
        return false;
    const Handle *first = planned->slot_sizes[slot] ? slot_handles(planned, slot)[0] : NULL;
    if (!strcmp(suffix, "_count"))
        *value = arg_integer(planned->slot_sizes[slot]);
    else if (!strcmp(suffix, "_kind"))
        *value = arg_text(HANDLE_KINDS[slot_kind(planned, slot)]);
    else if (!strcmp(suffix, "_type"))
        *value = arg_text(first ? first->type->text : NULL);
    else if (!strcmp(suffix, "_name"))
        *value = arg_text(first ? first->name : NULL);
    else
        return false;
    return true;
}

static int initialize(const Program *program, int frame, Variable *variable) {
    const OpFile *definition = program->planned->definition;
    variable->is_defined = true;
    for (int i = 0; !frame && i < definition->attribute_count; i++)
        if (!strcmp(definition->attributes[i].name, variable->name))
            return attribute_parameter(program, &definition->attributes[i], &variable->initial);
    if (!strcmp(variable->name, "self"))
        variable->initial = arg_id(program->planned->op->id);
    else if (!strcmp(variable->name, "unit"))
        variable->initial = arg_id(program->run->unit);
    else
        variable->is_defined = slot_value(program->planned, variable->name, &variable->initial);
    return IRDB_OK;
}

static int find_variable(Program *program, int frame, const char *name, Variable **found) {
    if (!name)
        return IRDB_NOMEM;
    for (*found = program->frames[frame]; *found; *found = (*found)->next)
        if (!strcmp((*found)->name, name))
            return IRDB_OK;
    Variable *variable = *found = ARENA_NEW(&program->run->arena, Variable);
    if (!variable || !(variable->name = arena_string(&program->run->arena, name)))
        return IRDB_NOMEM;
    TRY(initialize(program, frame, variable));
    variable->value = variable->initial;
    variable->next = program->frames[frame];
    program->frames[frame] = variable;
    return IRDB_OK;
}

int variable_set(Variable *variable, Arg value) {
    variable->value = value;
    if (value.kind != ARG_TEXT)
        return IRDB_OK;
    buffer_truncate(&variable->text, 0);
    buffer_append(&variable->text, value.as.text, value.length);
    variable->value = arg_bytes(buffer_text(&variable->text), variable->text.length);
    return buffer_status(&variable->text);
}

void program_reset_frame(Program *program, int frame) {
    for (Variable *variable = program->frames[frame]; variable; variable = variable->next)
        variable->value = variable->initial;
}

/* ---- The inputs and outputs of procedures ---- */

static int link_assignments(Program *program, const Instruction *instruction, Prepared *prepared) {
    int count = instruction->assignment_count;
    if (prepared->parameters)
        return IRDB_OK;
    Variable **sources = ARENA_ARRAY(&program->run->arena, Variable *, 2 * count + 1);
    if (!sources)
        return IRDB_NOMEM;
    for (int i = 0; i < count; i++) {
        const Assignment *assignment = &instruction->assignments[i];
        if (assignment->source)
            TRY(find_variable(program, instruction->source_frame, assignment->source, &sources[i]));
        TRY(find_variable(program, instruction->frame, assignment->name, &sources[count + i]));
    }
    *prepared = (Prepared){.parameters = sources, .columns = sources + count};
    return IRDB_OK;
}

int program_assign(Program *program, int index) {
    const Instruction *instruction = &program->planned->definition->instructions[index];
    Prepared *prepared = &program->prepared[index];
    TRY(link_assignments(program, instruction, prepared));
    if (instruction->directive == DO_ENTER)
        program_reset_frame(program, instruction->frame);
    for (int i = 0; i < instruction->assignment_count; i++) {
        const Variable *source = prepared->parameters[i];
        Variable *target = prepared->columns[i];
        target->is_defined |= !source || source->is_defined;
        if (source != target)
            TRY(variable_set(target,
                             source ? source->value : instruction->assignments[i].constant));
    }
    return IRDB_OK;
}

int program_check_assignments(Program *program, int index) {
    const Instruction *instruction = &program->planned->definition->instructions[index];
    Diagnostics *diagnostics = program->run->diagnostics;
    TRY(program_assign(program, index));
    for (int i = 0; i < instruction->assignment_count; i++) {
        const Assignment *assignment = &instruction->assignments[i];
        if (!assignment->source || program->prepared[index].parameters[i]->is_defined)
            continue;
        if (instruction->directive == DO_RETURN)
            return FAIL(diagnostics, assignment->place, UNSET_OUTPUT, assignment->name);
        return FAIL(diagnostics, assignment->place, UNSET_INPUT, assignment->name,
                    assignment->source);
    }
    return IRDB_OK;
}

/* ---- Statements ---- */

static int fill_holes(const Program *program, const Instruction *instruction, Buffer *sql) {
    for (const char *next = instruction->sql; *next;) {
        const char *after = sql_skip_opaque(next);
        if (*next == '{') {
            after = strchr(next, '}') + 1;
            const HandleTable *table = program->tables[definition_slot(
                program->planned->definition, next + 1, (size_t)(after - next) - 2)];
            if (!table)
                return FAIL(program->run->diagnostics, instruction->place,
                            "@verify runs before any handle has contents");
            buffer_puts(sql, table->name);
        } else {
            after += after == next;
            buffer_append(sql, next, (size_t)(after - next));
        }
        next = after;
    }
    return buffer_status(sql);
}

static int link_variables(Program *program, const Instruction *instruction, Prepared *prepared) {
    Run *run = program->run;
    bool defines = sets_parameters(instruction->directive);
    prepared->parameter_count = sqlite3_bind_parameter_count(prepared->statement);
    prepared->column_count = defines ? sqlite3_column_count(prepared->statement) : 0;
    prepared->parameters = ARENA_ARRAY(&run->arena, Variable *,
                                       prepared->parameter_count + prepared->column_count + 1);
    if (!prepared->parameters)
        return IRDB_NOMEM;
    prepared->columns = prepared->parameters + prepared->parameter_count;
    for (int i = 0; i < prepared->parameter_count; i++) {
        const char *name = sqlite3_bind_parameter_name(prepared->statement, i + 1);
        TRY(find_variable(program, instruction->frame, name ? name + 1 : "",
                          &prepared->parameters[i]));
        /* A built-in op's statements are prepared as they are reached, so not all in order. */
        if (!prepared->parameters[i]->is_defined && !program->planned->definition->is_built_in)
            return FAIL(run->diagnostics, instruction->place,
                        "%s is neither an @%s nor a column of an earlier directive",
                        name ? name : "?", instruction->frame ? "input" : "attribute");
    }
    for (int i = 0; i < prepared->column_count; i++) {
        TRY(find_variable(program, instruction->frame, sqlite3_column_name(prepared->statement, i),
                          &prepared->columns[i]));
        prepared->columns[i]->is_defined = true;
    }
    return IRDB_OK;
}

/* The tables of the handles that live on after the op. */
static int list_kept_operands(const Program *program, Buffer *names) {
    const OpFile *definition = program->planned->definition;
    for (int i = 0; i < definition->slot_count; i++) {
        const Slot *slot = &definition->slots[i];
        if (program->tables[i] && !slot->is_result && !slot->is_consumed &&
            !has_own_table(program->planned, i))
            buffer_puts(names, program->tables[i]->name);
    }
    return buffer_status(names);
}

static int prepare(Program *program, const Instruction *instruction, Prepared *prepared) {
    Db *db = program->run->db;
    Buffer sql = {0};
    Buffer operands = {0};
    int status = fill_holes(program, instruction, &sql);
    const char *cursor = buffer_text(&sql);
    Access access = instruction->directive == DO_SETUP    ? ACCESS_SCRATCH
                    : instruction->directive == DO_VERIFY ? ACCESS_READ
                                                          : program->access;
    if (status == IRDB_OK)
        status = list_kept_operands(program, &operands);
    db->operands = operands.data;
    if (status == IRDB_OK)
        status = db_prepare(db, access, instruction->place, cursor, &cursor, &prepared->statement);
    db->operands = NULL;
    buffer_free(&operands);
    buffer_free(&sql);
    TRY(status);
    bool needs_rows = instruction->directive != DO_STATEMENT && instruction->directive != DO_SETUP;
    if (!prepared->statement || (needs_rows && !sqlite3_column_count(prepared->statement)))
        return FAIL(program->run->diagnostics, instruction->place,
                    "expected a statement that gives rows");
    return link_variables(program, instruction, prepared);
}

int program_bind(Program *program, int index, Prepared **result) {
    const Instruction *instruction = &program->planned->definition->instructions[index];
    Prepared *prepared = *result = &program->prepared[index];
    if (!prepared->statement)
        TRY(prepare(program, instruction, prepared));
    for (int i = 0; i < prepared->parameter_count; i++) {
        int code = arg_bind(prepared->statement, i + 1, prepared->parameters[i]->value);
        if (code != SQLITE_OK)
            return db_fail(program->run->db, code, instruction->place);
    }
    return IRDB_OK;
}
