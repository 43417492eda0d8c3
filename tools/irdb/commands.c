/* The table of commands, the options that they share, and the running of one. */
#include "cli.h"

#include <string.h>

extern const Command IMPORT_COMMAND, EXPORT_COMMAND, SQL_COMMAND, QUERY_COMMAND, APPLY_COMMAND,
    PASS_COMMAND, SHELL_COMMAND, HANDLES_COMMAND, LOG_COMMAND, SHOW_COMMAND, DIFF_COMMAND,
    BLAME_COMMAND, UNDO_COMMAND, REDO_COMMAND, RESTORE_COMMAND, SESSION_COMMAND, BISECT_COMMAND,
    COMPARE_COMMAND, EXTRACT_COMMAND, REDUCE_COMMAND, REPORT_COMMAND, CHECK_COMMAND,
    DIALECT_COMMAND, TUNE_COMMAND, OPT_COMMAND, GREP_COMMAND, REWRITE_COMMAND;

/* In the order in which --help lists them. */
const Command *const COMMANDS[] = {
    &IMPORT_COMMAND,  &EXPORT_COMMAND,  &SQL_COMMAND,     &QUERY_COMMAND,
    &GREP_COMMAND,    &REWRITE_COMMAND, &APPLY_COMMAND,   &PASS_COMMAND,
    &TUNE_COMMAND,    &SHELL_COMMAND,   &HANDLES_COMMAND, &LOG_COMMAND,
    &SHOW_COMMAND,    &DIFF_COMMAND,    &BLAME_COMMAND,   &BISECT_COMMAND,
    &COMPARE_COMMAND, &EXTRACT_COMMAND, &REDUCE_COMMAND,  &UNDO_COMMAND,
    &REDO_COMMAND,    &RESTORE_COMMAND, &SESSION_COMMAND, &REPORT_COMMAND,
    &CHECK_COMMAND,   &DIALECT_COMMAND, &OPT_COMMAND,     NULL,
};

/* An option that several commands take. `set` passes its value to the connection. */
typedef struct CommonOption {
    unsigned flag;
    Option option;
    int (*set)(irdb *db, const char *value);
} CommonOption;

/* They are applied in this order. */
static const CommonOption COMMON_OPTIONS[] = {
    {CHANGES_DATABASE,
     {"--session", "NAME", "write to this session, and leave the current one as it is"},
     irdb_set_session},
    {CHANGES_DATABASE,
     {"--fork", "NAME", "the same for a new session, made along with the change"},
     NULL},
    {CHANGES_DATABASE, {"--at", "STEP", "with --fork: start it at this step or session"}, NULL},
    {TAKES_AT, {"--at", "STEP", "read the database as this step or session left it"}, NULL},
    {TAKES_UNIT, {"--unit", "NAME", "the unit to work on, if there are several"}, irdb_set_unit},
    {TAKES_OPT,
     {"--opt", "TOOL",
      "the *-opt program for what irdb doesn't know itself, or 'none'; by default "
      "$IRDB_OPT, or else mlir-opt or the newest mlir-opt-NN on PATH"},
     irdb_set_tool},
    {TAKES_OUTPUT, {"-o", "FILE", "write to FILE, which is replaced only if all goes well"}, NULL},
    {0},
};

const Command *find_command(const char *name) {
    Guess guess = {.typed = name};
    for (const Command *const *command = COMMANDS; *command; command++) {
        if (!strcmp((*command)->name, name))
            return *command;
        guess_offer(&guess, (*command)->name);
    }
    guess_report(&guess, "command");
    return NULL;
}

/* A command that also reads the past lists --at once. */
static bool takes(const Command *command, const CommonOption *common) {
    bool is_repeated = common->flag == CHANGES_DATABASE && (command->flags & TAKES_AT) &&
                       !strcmp(common->option.name, "--at");
    return (command->flags & common->flag) && !is_repeated;
}

const Option *command_option(const Command *command, int index) {
    static const Option HELP = {"--help", NULL, "show this help"};
    for (const Option *own = command->options; own && own->name; own++)
        if (index-- == 0)
            return own;
    for (const CommonOption *common = COMMON_OPTIONS; common->flag; common++)
        if (takes(command, common) && index-- == 0)
            return &common->option;
    return index == 0 ? &HELP : NULL;
}

/* Swaps the call's connection for one to the past. */
static int go_back(Call *call, const char *step) {
    irdb *past = NULL;
    int status = irdb_open_at(call->db, step, &past);
    watch_connection(past);
    irdb_close(call->db);
    call->db = past;
    return status;
}

static int check_session_options(const Call *call) {
    unsigned flags = call->command->flags;
    if (has_option(call, "--fork") && has_option(call, "--session"))
        return usage_error(call, "give either --session or --fork; --at says where a fork starts");
    if ((flags & CHANGES_DATABASE) && !(flags & TAKES_AT) && has_option(call, "--at") &&
        !has_option(call, "--fork"))
        return usage_error(call, "an earlier step cannot change; --at goes with --fork NAME");
    return IRDB_OK;
}

int open_database(Call *call, const char *path, unsigned flags) {
    call->database = path;
    if (check_session_options(call) != IRDB_OK)
        return IRDB_MISUSE;
    int status = irdb_open(path, flags, print_diagnostic, &call->output, &call->db);
    if (status != IRDB_OK)
        return status;
    watch_connection(call->db);
    if (has_option(call, "--fork"))
        status = irdb_set_fork(call->db, option_value(call, "--fork"), option_value(call, "--at"));
    else if ((call->command->flags & TAKES_AT) && has_option(call, "--at"))
        status = go_back(call, option_value(call, "--at"));
    if (status != IRDB_OK)
        return status;
    irdb_set_progress(call->db, show_progress, NULL);
    for (const CommonOption *common = COMMON_OPTIONS; common->flag && status == IRDB_OK; common++) {
        const char *value = option_value(call, common->option.name);
        if (value && common->set && (call->command->flags & common->flag))
            status = common->set(call->db, value);
    }
    return status;
}

static int run_call(Call *call) {
    const Command *command = call->command;
    if (!(command->flags & NEEDS_NO_DATABASE)) {
        unsigned flags = command->flags & CREATES_DATABASE ? IRDB_OPEN_CREATE : 0;
        int status = open_database(call, call->database, flags);
        const char *extension = strrchr(call->database, '.');
        if (status == IRDB_CORRUPT && extension && !strncmp(extension, ".mlir", strlen(".mlir")))
            print_diagnostic(
                NULL, &(irdb_diagnostic){
                          .severity = IRDB_NOTE,
                          .message = "the database comes first; 'irdb import DB FILE' makes one"});
        if (status != IRDB_OK)
            return status;
    }
    return command->run(call);
}

int run_command(const char *const *words) {
    Call call = {.command = find_command(words[0])};
    if (!call.command)
        return IRDB_MISUSE;
    irdb *outer = watch_connection(NULL);
    int status = parse_arguments(&call, words + 1);
    bool wants_help = status == IRDB_OK && has_option(&call, "--help");
    if (status == IRDB_OK)
        status =
            output_open(&call.output, wants_help ? NULL : option_value(&call, "-o"), call.database);
    call.output.outlives_reader = call.command->flags & CHANGES_DATABASE;
    if (wants_help)
        print_help(&call.output, call.command);
    else if (status == IRDB_OK)
        status = run_call(&call);
    clear_progress();
    watch_connection(outer);
    irdb_close(call.db);
    status = output_close(&call.output, call.database, status);
    free_arguments(&call);
    return status;
}
