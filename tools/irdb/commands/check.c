/* `irdb check`. */
#include "../cli.h"

static int run_check(Call *call) {
    int status = irdb_check(call->db);
    if (status == IRDB_OK)
        output_printf(&call->output, "ok\n");
    return status;
}

const Command CHECK_COMMAND = {
    .name = "check",
    .arguments = "DB",
    .summary = "verify the file, the IR and the history",
    .description = "Prints 'ok', or reports each broken invariant of the file, the IR and the "
                   "history and exits with 1.",
    .flags = TAKES_AT,
    .run = run_check,
};
