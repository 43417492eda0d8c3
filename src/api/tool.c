/* Choosing the opt tool, and running passes in it. */
#include "api/connection.h"
#include "bridge/pass/pipeline.h"

int irdb_set_tool(irdb *db, const char *program) {
    if (program && !*program)
        return FAIL_WITH(IRDB_MISUSE, &db->diagnostics, NOWHERE,
                         "the name of the opt tool is empty; give a program, or 'none'");
    return api_leave(db, tool_choose(&db->tool, program));
}

int irdb_pass(irdb *db, const char *pipeline, irdb_write_fn *print, void *context) {
    return irdb_pass_with(db, pipeline, 0, print, context);
}

int irdb_pass_with(irdb *db, const char *pipeline, unsigned flags, irdb_write_fn *print,
                   void *context) {
    TRY(api_enter(db));
    if (flags & IRDB_PASS_BY_PATTERN && flags & IRDB_PASS_ONE_STEP)
        return FAIL_WITH(IRDB_MISUSE, &db->diagnostics, NOWHERE,
                         "a pipeline can be one step, or a step for each pattern, but not both");
    Command command;
    int64_t root = 0;
    int status = command_begin(&command, &db->ir, 0);
    if (status == IRDB_OK)
        status = ir_find_unit(&db->ir, db->unit, &root);
    if (status == IRDB_OK)
        status = pipeline_run(&db->tool, &command, root, pipeline, flags, print, context);
    return api_leave(db, command_end(&command, status));
}
