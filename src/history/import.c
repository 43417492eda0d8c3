#include "history/import.h"

#include "base/embedded.h"
#include "base/limits.h"
#include "sql/history/import.sql.h"

static int build_indexes(Db *db) {
    TRY(db_script(db, SQL_BEGIN_SORTING.text));
    int status = db_script(db, embedded_next("schema/tables/ir_indexes.sql", NULL)->text);
    TRY(db_reset_caches(db));
    TRY(status);
    return db_script(db, embedded_next("schema/tables/statistics.sql", NULL)->text);
}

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
    size_t size = parsing->end ? parsing->end - parsing->begin : import->source->length;
    if (size <= LARGEST_SMALL_TEXT)
        return load_few_rows(ir, import, imported);
    int64_t rebuilds_indexes = false;
    if (size > MEGABYTES(1))
        TRY(db_integer(&ir->db, &SQL_IS_EMPTY, NO_ARGS, &rebuilds_indexes));
    if (rebuilds_indexes)
        TRY(db_script(&ir->db, SQL_DROP_INDEXES.text));
    TRY(db_set_triggers(&ir->db, false));
    int status = ir_import(ir, import->source, parsing, import->progress, imported);
    TRY(db_set_triggers(&ir->db, true));
    TRY(status);
    return rebuilds_indexes ? build_indexes(&ir->db) : IRDB_OK;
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
