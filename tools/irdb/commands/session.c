/* The commands that move about in the history: undo, redo, restore and session. */
#include "../cli.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static int run_undo(Call *call) {
    char *end = NULL;
    long count = strtol(call->argument_count ? call->arguments[0] : "1", &end, 10);
    if (*end || count < 1 || count > INT_MAX)
        return usage_error(call, "N is a number of commands, not '%s'", call->arguments[0]);
    return irdb_undo_several(call->db, (int)count, output_write, &call->output);
}

static int run_redo(Call *call) {
    return irdb_redo(call->db, output_write, &call->output);
}

static int run_restore(Call *call) {
    return irdb_restore(call->db, call->arguments[0], output_write, &call->output);
}

static int list_sessions(Call *call) {
    unsigned flags = wants_colour(call->output.file) ? IRDB_HISTORY_COLOR : 0;
    irdb_formatter *rows = NULL;
    int status = open_formatter(call, &rows);
    if (status == IRDB_OK)
        status = rows ? irdb_session_rows(call->db, irdb_format_row, rows)
                      : irdb_sessions(call->db, flags, output_write, &call->output);
    return irdb_formatter_close(rows, status);
}

static int run_session(Call *call) {
    const char *action = call->arguments[0] ? call->arguments[0] : "list";
    const char *name = call->arguments[0] ? call->arguments[1] : NULL;
    const char *step = option_value(call, "--at");
    Output *output = &call->output;
    output->outlives_reader = true;
    if (step && strcmp(action, "fork") != 0)
        return usage_error(call, "--at goes only with fork");
    if (!strcmp(action, "list") && !name)
        return list_sessions(call);
    if (has_option(call, "--format"))
        return usage_error(call, "--format goes only with list");
    if (!strcmp(action, "fork") && name)
        return irdb_session_fork(call->db, name, step, output_write, output);
    if (!strcmp(action, "switch") && name)
        return irdb_session_switch(call->db, name, output_write, output);
    if (!strcmp(action, "drop") && name)
        return irdb_session_drop(call->db, name, output_write, output);
    return usage_error(call, "expected 'fork NAME', 'switch NAME' or 'drop NAME'");
}

const Command UNDO_COMMAND = {
    .name = "undo",
    .arguments = "DB [N]",
    .most = 1,
    .summary = "take back the session's last command, or its last N",
    .description = "Brings back the IR and the handles as they were before the last command that "
                   "has not been undone, or before another SQLite client's edit. The undo is a new "
                   "step: nothing leaves the history.",
    .flags = CHANGES_DATABASE,
    .run = run_undo,
};

const Command REDO_COMMAND = {
    .name = "redo",
    .arguments = "DB",
    .summary = "take back the last undo",
    .description = "Brings back what the last undo took away, as a new step. Any other change "
                   "since that undo leaves nothing to redo; restore reaches every step.",
    .flags = CHANGES_DATABASE,
    .run = run_redo,
};

const Command RESTORE_COMMAND = {
    .name = "restore",
    .arguments = "DB STEP",
    .fewest = 1,
    .most = 1,
    .summary = "bring back the IR and handles of any step",
    .description = "Gives the current session the IR and the handles that STEP left, as a new step "
                   "that undo can take back. STEP is a step id or the name of a session.",
    .flags = CHANGES_DATABASE,
    .run = run_restore,
};

const Command SESSION_COMMAND = {
    .name = "session",
    .arguments = "DB [fork NAME | switch NAME | drop NAME]",
    .most = 2,
    .summary = "list, fork, switch or drop sessions",
    .description =
        "A session is a named line of steps, with its own IR and handles. The first is 'main', and "
        "the tables show the current one. With no action, or list, this lists them.\n\n"
        "fork starts a session and switches to it, and copies no IR. drop forgets a name; the "
        "steps stay in the history.\n\n"
        "  irdb session k.db fork unrolled --at 1\n"
        "  irdb session k.db switch main",
    .options =
        (const Option[]){{"--at", "STEP", "fork from this step or session"}, FORMAT_OPTION, {0}},
    .run = run_session,
};
