/* `irdb dialect add`. */
#include "../cli.h"

#include <stdlib.h>

static int write_after_progress(void *output, const char *bytes, size_t length) {
    clear_progress();
    return output_write(output, bytes, length);
}

int run_dialect_add(Call *call) {
    const char **includes = option_values(call, "-I");
    if (!includes)
        return fail(IRDB_NOMEM, "out of memory");
    irdb_tablegen files = {.paths = call->arguments + 1,
                           .includes = includes,
                           .folder = option_value(call, "--to"),
                           .program = option_value(call, "--tblgen"),
                           .replaces_built_in = has_option(call, "--replace-built-in")};
    int status = open_database(call, NULL, 0);
    if (status == IRDB_OK) {
        irdb_set_progress(call->db, show_progress, NULL);
        status = irdb_add_dialects(call->db, &files, write_after_progress, &call->output);
        clear_progress();
    }
    free((void *)includes);
    return status;
}
