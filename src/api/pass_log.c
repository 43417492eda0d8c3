/* Importing a compiler's pass log as history. */
#include "api/import.h"

#include "bridge/passlog/import.h"

static int import_input(irdb *db, Command *command, const char *path, LogImport *import) {
    Source source;
    Chunk whole = {0};
    int status = source_open(&source, &db->diagnostics, path);
    if (status == IRDB_OK && chunk_next(&source, false, &whole))
        status = import_chunk(db, command, &source, &whole,
                              (Leniency){.holding = HOLD_ANYTHING, .tally = import->tally},
                              &import->root);
    source_close(&source);
    return status;
}

int irdb_import_pass_log(irdb *db, const char *log, const char *input) {
    TRY(api_enter(db));
    Command command;
    Tally held = {0};
    LogImport import = {
        .path = log, .tally = &held, .progress = db->progress.report ? &db->progress : NULL};
    int status = command_begin(&command, &db->ir, COMMAND_UNLOGGED);
    if (status == IRDB_OK && input)
        status = import_input(db, &command, input, &import);
    if (status == IRDB_OK)
        status = pass_log_run(&db->tool, &command, &import);
    status = command_end(&command, status);
    if (status == IRDB_OK)
        status = tally_warn(&held, &db->diagnostics);
    tally_free(&held);
    return api_leave(db, status);
}
