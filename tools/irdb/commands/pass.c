/* `irdb pass`. */
#include "../cli.h"

static const Option OPTIONS[] = {
    {"--by-pattern", NULL,
     "also make a step for each rewrite pattern that applied, at a few runs of the tool for each"},
    {"--one-step", NULL, "make one step of the whole pipeline, which is faster"},
    {0},
};

static int run_pass(Call *call) {
    unsigned flags = option_flag(call, "--by-pattern", IRDB_PASS_BY_PATTERN) |
                     option_flag(call, "--one-step", IRDB_PASS_ONE_STEP);
    return irdb_pass_with(call->db, call->arguments[0], flags, output_write, &call->output);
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
    .options = OPTIONS,
    .flags = TAKES_UNIT | TAKES_OPT | CHANGES_DATABASE,
    .run = run_pass,
};
