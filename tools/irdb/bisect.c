/* `irdb bisect`. */
#include "cli.h"

static int run_bisect(Call *call) {
    irdb_command command;
    irdb_format format = IRDB_FORMAT_TABLE;
    int status = parse_run_options(call, &command);
    if (status == IRDB_OK)
        status = parse_format(option_value(call, "--format"), &format);
    if (status != IRDB_OK)
        return status;
    irdb_question question = {.sql = option_value(call, "--sql"),
                              .command = command.text ? &command : NULL,
                              .tries_all = has_option(call, "--all")};
    if (!question.sql == !question.command)
        return usage_error(call, "give either --sql QUERY or --run COMMAND");
    if (question.sql && has_option(call, "--timeout"))
        return usage_error(call, "--timeout goes with --run");
    return irdb_bisect_print(call->db, &question, format, terminal_width(call->output.file),
                             output_write, &call->output);
}

const Command BISECT_COMMAND = {
    .name = "bisect",
    .arguments = "DB --sql QUERY|--run COMMAND",
    .summary = "find the steps at which something became true or false",
    .description =
        "Prints a row of (step, name, holds) for the session's first step, and for each at which "
        "the answer flips. 'holds' is empty where there is no telling.\n\n"
        "QUERY holds if it gives a row, other than a lone 0 or NULL. It is asked after each step "
        "that changed something, so every flip is found. With --unit it sees that unit alone.\n\n"
        "COMMAND goes to sh, with {} replaced by the path of the IR. It holds if it exits with 0, "
        "and 125 means that it can't tell. A binary search finds one flip.\n\n"
        "  irdb bisect k.db --sql \"SELECT 1 FROM ops WHERE name = 'memref.copy'\"\n"
        "  irdb bisect k.db --run './gives-right-answer {}' --timeout 60",
    .options = (const Option[]){{"--sql", "QUERY", "the query to ask"},
                                {"--run", "COMMAND", "the command to run"},
                                {"--all", NULL, "run it at each step, to find every flip"},
                                {"--timeout", "SECONDS",
                                 "stop a run that takes longer; it then doesn't hold"},
                                FORMAT_OPTION,
                                {0}},
    .flags = TAKES_UNIT | TAKES_AT | TAKES_OUTPUT,
    .run = run_bisect,
};
