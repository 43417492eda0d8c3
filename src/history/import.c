#include "history/import.h"

#include "sql/history/import.sql.h"

/* An import needs no old rows. Up to this many bytes, it costs less to let the triggers fire in
 * vain than to prepare every statement again. */
enum { LARGEST_SMALL_TEXT = 1 << 15 };

static int load_few_rows(Ir *ir, const Import *import, Imported *imported) {
    db_mute_triggers(&ir->db, true);
    int status = ir_import(ir, import->source, &import->parsing, import->progress, imported);
    db_mute_triggers(&ir->db, false);
    return status;
}

static int load_rows(Ir *ir, const Import *import, Imported *imported) {
    const ParseOptions *parsing = &import->parsing;
    if (size_to_parse(import->source, parsing) <= LARGEST_SMALL_TEXT)
        return load_few_rows(ir, import, imported);
    TRY(db_set_triggers(&ir->db, false));
    int status = ir_import(ir, import->source, parsing, import->progress, imported);
    TRY(db_set_triggers(&ir->db, true));
    return status;
}

static int choose_name(Ir *ir, const char *wanted, Buffer *name) {
    int64_t is_taken = true;
    for (int copy = 1; is_taken; copy++) {
        buffer_truncate(name, 0);
        buffer_printf(name, copy > 1 ? "%s~%d" : "%s", wanted, copy);
        TRY(buffer_status(name));
        TRY(db_integer(&ir->db, &SQL_IS_UNIT, ARGS(name->data), &is_taken));
    }
    if (strcmp(name->data, wanted) != 0)
        diagnose(ir->diagnostics, IRDB_WARNING, NOWHERE,
                 "there is a unit named '%s' already, so this one is '%s'", wanted, name->data);
    return IRDB_OK;
}

static int add_unit(Command *command, Import *import, Buffer *name) {
    Ir *ir = command->ir;
    Imported imported = {0};
    int status = load_rows(ir, import, &imported);
    import->needs_tool = imported.needs_tool;
    TRY(status);
    TRY(choose_name(ir, import->name, name));
    import->root = command->step.unit = imported.root;
    command->imported_ops = imported.last_op - imported.first_op + 1;
    command->checksum += imported.checksum;
    return db_run(&ir->db, &SQL_ADD_UNIT,
                  ARGS(name->data, imported.root, command->step_id, imported.first_op,
                       imported.last_op, imported.first_value, imported.last_value,
                       imported.first_block, imported.last_block));
}

int import_unit(Command *command, Import *import) {
    Step step = {.kind = "import",
                 .source = {import->name, 0, 0},
                 .engine = import->engine,
                 .flags = (import->is_strict ? 0U : STEP_TOLERANT) |
                          (import->is_inferred ? STEP_INFERRED : 0U)};
    TRY(step_begin(command, &step));
    Buffer name = {0};
    int status = step_end(command, add_unit(command, import, &name));
    buffer_free(&name);
    return status;
}
