/* `irdb export`. */
#include "../cli.h"

static int run_export(Call *call) {
    unsigned flags = option_flag(call, "--generic", IRDB_EXPORT_GENERIC) |
                     option_flag(call, "--locations", IRDB_EXPORT_LOCATIONS);
    return irdb_export(call->db, option_value(call, "--op"), flags, output_write, &call->output);
}

static const Option OPTIONS[] = {
    {"--generic", NULL, "print every op in generic form"},
    {"--locations", NULL, "print each op's location"},
    {"--op", "ID|@SYMBOL|FILE:LINE|%HANDLE",
     "print only this op, or the ops of this line or handle, and what is in them"},
    {0},
};

const Command EXPORT_COMMAND = {
    .name = "export",
    .arguments = "DB",
    .summary = "print the IR as MLIR text",
    .description = "Prints a unit as mlir-opt would. An op that is unknown or malformed is printed "
                   "in generic form.",
    .options = OPTIONS,
    .flags = TAKES_UNIT | TAKES_AT | TAKES_OUTPUT,
    .run = run_export,
};
