/* `irdb extract`. */
#include "../cli.h"

static int run_extract(Call *call) {
    const char *op = option_value(call, "--op");
    if (!op)
        return usage_error(call, "say what to extract with --op");
    unsigned flags = option_flag(call, "--declare", IRDB_EXTRACT_DECLARE) |
                     option_flag(call, "--reproducer", IRDB_EXTRACT_REPRODUCER) |
                     option_flag(call, "--generic", IRDB_EXPORT_GENERIC) |
                     option_flag(call, "--locations", IRDB_EXPORT_LOCATIONS);
    return irdb_extract(call->db, op, option_value(call, "--at"), flags, output_write,
                        &call->output);
}

static const Option OPTIONS[] = {
    {"--op", "OP", "an op id, @SYMBOL, FILE:LINE or %HANDLE"},
    {"--at", "STEP", "take it from the IR as this step or session left it"},
    {"--declare", NULL, "keep only the signatures of the functions that it refers to"},
    {"--reproducer", NULL, "embed the pass that ran next, for mlir-opt --run-reproducer"},
    {"--generic", NULL, "print generic form, except for ops that are held as written"},
    {"--locations", NULL, "print each op's location"},
    {0},
};

const Command EXTRACT_COMMAND = {
    .name = "extract",
    .arguments = "DB --op OP",
    .summary = "print some ops as a module that stands alone",
    .description =
        "A function or other symbol comes with the module's attributes, and with the globals, "
        "callees and resources that it needs. Other ops get a function around them, which takes "
        "what they use, has copies of their constants, and returns their results.",
    .options = OPTIONS,
    .flags = TAKES_UNIT | TAKES_OPT | TAKES_OUTPUT,
    .run = run_extract,
};
