/* Importing a compiler's pass log as history. */
#include "api/import.h"

#include "bridge/passlog/import.h"

static int import_input(irdb *db, Command *command, const char *path, int64_t *root) {
    Source source;
    Chunk whole = {0};
    int status = source_open(&source, &db->diagnostics, path);
    if (status == IRDB_OK && chunk_next(&source, false, &whole))
        status =
            import_chunk(db, command, &source, &whole, (Leniency){.holding = HOLD_ANYTHING}, root);
    source_close(&source);
    return status;
}

int irdb_import_pass_log(irdb *db, const char *log, const char *input) {
    Command command;
    int64_t root = 0;
    int status = command_begin(&command, &db->ir, COMMAND_UNLOGGED);
    if (status == IRDB_OK && input)
        status = import_input(db, &command, input, &root);
    if (status == IRDB_OK)
        status = pass_log_import(&db->tool, &command, log, root);
    return api_leave(db, command_end(&command, status));
}
