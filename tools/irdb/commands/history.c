/* The commands that read the history: log, show, diff, blame and report. */
#include "../cli.h"

static unsigned flags_of(const Call *call) {
    return (wants_colour(call->output.file) ? IRDB_HISTORY_COLOR : 0U) |
           option_flag(call, "--all", IRDB_HISTORY_ALL) |
           option_flag(call, "--changed", IRDB_HISTORY_CHANGED) |
           option_flag(call, "--unit", IRDB_HISTORY_UNIT) |
           option_flag(call, "--stat", IRDB_HISTORY_STAT);
}

static int begin_listing(Call *call, irdb_formatter **rows) {
    int status = irdb_set_function(call->db, option_value(call, "--function"));
    return status == IRDB_OK ? open_formatter(call, rows) : status;
}

static int run_script(Call *call) {
    if (has_option(call, "--all"))
        return usage_error(call, "a script replays one session, so --script cannot go with --all");
    if (has_option(call, "--function") || has_option(call, "--changed"))
        return usage_error(call, "a script replays every step, so --script cannot be narrowed");
    if (has_option(call, "--format"))
        return usage_error(call, "a script is not a list, so --script cannot go with --format");
    int status = add_each(call, "--ops", irdb_add_ops);
    if (status != IRDB_OK)
        return status;
    return (has_option(call, "--verify") ? irdb_log_script_verified
                                         : irdb_log_script)(call->db, output_write, &call->output);
}

static int run_log(Call *call) {
    if (has_option(call, "--script"))
        return run_script(call);
    if (has_option(call, "--verify"))
        return usage_error(call, "--verify goes with --script");
    irdb_formatter *rows = NULL;
    int status = begin_listing(call, &rows);
    if (status == IRDB_OK)
        status = rows ? irdb_log_rows(call->db, flags_of(call), irdb_format_row, rows)
                      : irdb_log(call->db, flags_of(call), output_write, &call->output);
    return irdb_formatter_close(rows, status);
}

static int run_show(Call *call) {
    irdb_formatter *rows = NULL;
    int status = begin_listing(call, &rows);
    if (status == IRDB_OK)
        status = rows ? irdb_show_rows(call->db, call->arguments[0], flags_of(call),
                                       irdb_format_row, rows)
                      : irdb_show(call->db, call->arguments[0], flags_of(call), output_write,
                                  &call->output);
    return irdb_formatter_close(rows, status);
}

static int run_diff(Call *call) {
    irdb_formatter *rows = NULL;
    int status = begin_listing(call, &rows);
    if (status == IRDB_OK)
        status = rows ? irdb_diff_rows(call->db, call->arguments[0], call->arguments[1],
                                       flags_of(call), irdb_format_row, rows)
                      : irdb_diff(call->db, call->arguments[0], call->arguments[1], flags_of(call),
                                  output_write, &call->output);
    return irdb_formatter_close(rows, status);
}

static int run_blame(Call *call) {
    irdb_formatter *rows = NULL;
    int status = begin_listing(call, &rows);
    if (status == IRDB_OK)
        status = rows ? irdb_blame_rows(call->db, option_value(call, "--op"), irdb_format_row, rows)
                      : irdb_blame(call->db, option_value(call, "--op"), flags_of(call),
                                   output_write, &call->output);
    return irdb_formatter_close(rows, status);
}

#define FUNCTION_OPTION                                                                            \
    { "--function", "NAME", "only this function, by any name that it has had; it may be gone" }

const Command LOG_COMMAND = {
    .name = "log",
    .arguments = "DB",
    .summary = "list the steps of the session",
    .description = "Lists the steps that led to the current session's IR, oldest first, and its "
                   "failed attempts with their diagnostics. The last column counts the ops that a "
                   "step created (+), erased (-), modified (~) and moved (>).",
    .options =
        (const Option[]){
            {"--all", NULL, "list the steps of every session"},
            {"--changed", NULL, "only the steps that changed an op"},
            FUNCTION_OPTION,
            FORMAT_OPTION,
            {"--script", NULL,
             "print a transform script that replays the session on the unit as it was imported"},
            {"--verify", NULL,
             "run that script, in the opt tool if it can, and fail unless it gives the session's "
             "IR"},
            {"--ops", "DIR", "as for 'apply', if the session used ops of your own"},
            {0}},
    .flags = TAKES_UNIT | TAKES_AT | TAKES_OPT | TAKES_OUTPUT,
    .run = run_log,
};

static const Option DIFF_OPTIONS[] = {
    {"--stat", NULL, "count the changes by op name instead of printing them"},
    FUNCTION_OPTION,
    FORMAT_OPTION,
    {0},
};

const Command SHOW_COMMAND = {
    .name = "show",
    .arguments = "DB STEP",
    .fewest = 1,
    .most = 1,
    .summary = "print one step and its diff",
    .description = "Prints what a step ran, where, when and by whom, and then what it changed. "
                   "STEP is a step id, a session for its last step, or the name of a pass or op: "
                   "cse if there is one, or else cse#2 for the second. STEP^ is the step before.",
    .options = DIFF_OPTIONS,
    .flags = TAKES_UNIT | TAKES_OUTPUT,
    .run = run_show,
};

const Command DIFF_COMMAND = {
    .name = "diff",
    .arguments = "DB STEP [STEP]",
    .fewest = 1,
    .most = 2,
    .summary = "compare the IR of two steps or sessions",
    .description =
        "Prints a unified diff from the IR after the first STEP to that after the second, or else "
        "to the IR as it is now. A STEP is as for 'irdb show'.\n\n"
        "Each function that differs has its own header and line numbers. A value has the same name "
        "on both sides, so only real changes show.\n\n"
        "  irdb diff k.db 1\n"
        "  irdb diff k.db inline^ cse#2 --function main\n"
        "  irdb diff k.db main unrolled --stat",
    .options = DIFF_OPTIONS,
    .flags = TAKES_UNIT | TAKES_OUTPUT,
    .run = run_diff,
};

const Command BLAME_COMMAND = {
    .name = "blame",
    .arguments = "DB",
    .summary = "print the IR with the step that made each op",
    .description = "Prints the IR. Beside each op are its id, the step that created it, and the "
                   "last step that modified it.",
    .options = (const Option[]){{"--op", "ID|@SYMBOL|FILE:LINE",
                                 "tell this op's whole story, back through the ops that it came "
                                 "from; an ID or a line also picks ops since erased"},
                                FUNCTION_OPTION,
                                FORMAT_OPTION,
                                {0}},
    .flags = TAKES_UNIT | TAKES_AT | TAKES_OUTPUT,
    .run = run_blame,
};
