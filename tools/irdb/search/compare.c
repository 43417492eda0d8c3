/* `irdb compare`. */
#include "../cli.h"

#include <errno.h>

static int run_compare(Call *call) {
    unsigned flags = (wants_colour(call->output.file) ? IRDB_HISTORY_COLOR : 0U) |
                     option_flag(call, "--stat", IRDB_HISTORY_STAT) |
                     option_flag(call, "--by-line", IRDB_COMPARE_BY_LINE);
    bool differs = false;
    irdb_format format = IRDB_FORMAT_TABLE;
    if (has_option(call, "--format") && !(flags & (IRDB_HISTORY_STAT | IRDB_COMPARE_BY_LINE)))
        return usage_error(call, "--format goes with --stat or --by-line");
    int status = parse_format(option_value(call, "--format"), &format);
    if (status == IRDB_OK)
        status = open_database(call, NULL, 0);
    if (status == IRDB_OK)
        status = irdb_compare(call->db, call->arguments[0], call->arguments[1], flags, format,
                              output_write, &call->output, &differs);
    if (!has_option(call, "--exit-code"))
        return status;
    /* These two are the exit statuses 2 and 1. Output that nobody reads is no failure. */
    if (status != IRDB_OK && !(call->output.error == EPIPE && differs))
        return IRDB_MISUSE;
    return differs ? IRDB_ERROR : IRDB_OK;
}

const Command COMPARE_COMMAND = {
    .name = "compare",
    .arguments = "A B",
    .fewest = 2,
    .most = 2,
    .summary = "compare two IR files, pass logs or states",
    .description =
        "Prints a unified diff from A to B, in which the names of values, blocks and aliases, "
        "locations, and the order of symbols don't count. Each is an IR file, a pass log, DB, "
        "DB:STEP or LOG:STEP, and '-' is standard input. No database is needed or left behind.\n\n"
        "For two logs it says which passes ran in only one, and shows the IR after the first pass "
        "at which it differs.\n\n"
        "  irdb compare old.mlir new.mlir\n"
        "  irdb compare good.log bad.log\n"
        "  irdb compare k.db:3 expected.mlir --stat",
    .options =
        (const Option[]){{"--stat", NULL, "count the ops that differ by name instead"},
                         {"--by-line", NULL, "count them by source line"},
                         FORMAT_OPTION,
                         {"--exit-code", NULL, "exit with 1 if the IR differs, and 2 on an error"},
                         {0}},
    .flags = NEEDS_NO_DATABASE | TAKES_UNIT | TAKES_OPT,
    .run = run_compare,
};
