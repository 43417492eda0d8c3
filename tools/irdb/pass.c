/* `irdb pass`. */
#include "cli.h"

static int run_pass(Call *call) {
    return irdb_pass(call->db, call->arguments[0], output_write, &call->output);
}

const Command PASS_COMMAND = {
    .name = "pass",
    .arguments = "DB PIPELINE",
    .fewest = 1,
    .most = 1,
    .summary = "run a pass pipeline in the opt tool, a step for each pass",
    .description =
        "Runs each pass in the opt tool, and records what it changed as a step. Ops that survive a "
        "pass keep their ids, and stay in the handles that hold them. If any pass fails, nothing "
        "changes.\n\n"
        "PIPELINE is written as for mlir-opt's --pass-pipeline. The outer builtin.module(...) may "
        "be left out, and so may the nesting of a pass that runs on only one kind of op:\n\n"
        "  irdb pass k.db 'canonicalize,cse'\n"
        "  irdb pass k.db 'affine-loop-tile{tile-size=8}'\n"
        "  irdb pass k.db 'builtin.module(func.func(cse),symbol-dce)'",
    .flags = TAKES_UNIT | TAKES_OPT | CHANGES_DATABASE,
    .run = run_pass,
};
