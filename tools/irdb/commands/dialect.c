/* `irdb dialect`. */
#include "../cli.h"

static int run_list(Call *call) {
    irdb_format format;
    int status = parse_format(option_value(call, "--format"), &format);
    if (status == IRDB_OK)
        status = open_database(call, call->arguments[1], 0);
    if (status != IRDB_OK)
        return status;
    return irdb_list_dialects(call->db, format, terminal_width(call->output.file), output_write,
                              &call->output);
}

static int run_show(Call *call) {
    int status = open_database(call, call->argument_count == 3 ? call->arguments[1] : NULL, 0);
    if (status != IRDB_OK)
        return status;
    return irdb_show_dialect(call->db, call->arguments[call->argument_count - 1], output_write,
                             &call->output);
}

static int run_reread(Call *call) {
    call->output.outlives_reader = true;
    int status = open_database(call, call->arguments[1], 0);
    return status == IRDB_OK ? irdb_reread_dialects(call->db, output_write, &call->output) : status;
}

typedef struct Action {
    const char *name, *arguments;
    int fewest, most;
    int (*run)(Call *call);
    const char *options[5]; /* those that go with it */
} Action;

static const Action ACTIONS[] = {
    {"add",
     "PATH...",
     1,
     ANY_NUMBER,
     run_dialect_add,
     {"-I", "--to", "--tblgen", "--replace-built-in"}},
    {"list", "[DB]", 0, 1, run_list, {"--format"}},
    {"show", "[DB] NAME", 1, 2, run_show, {NULL}},
    {"reread", "DB", 1, 1, run_reread, {NULL}},
    {NULL, NULL, 0, 0, NULL, {NULL}},
};

static int run_action(Call *call, const Action *action) {
    int count = call->argument_count - 1;
    if (count < action->fewest || count > action->most)
        return usage_error(call, "expected '%s %s'", action->name, action->arguments);
    for (int i = 0; i < call->given_count; i++) {
        const char *given = call->given[i].option->name;
        const char *const *option = action->options;
        while (*option && strcmp(*option, given) != 0)
            option++;
        if (!*option)
            return usage_error(call, "%s does not go with %s", given, action->name);
    }
    return action->run(call);
}

static int run_dialect(Call *call) {
    Guess guess = {.typed = call->arguments[0]};
    for (const Action *action = ACTIONS; action->name; action++) {
        if (!strcmp(action->name, guess.typed))
            return run_action(call, action);
        guess_offer(&guess, action->name);
    }
    return guess_report(&guess, "action");
}

const Command DIALECT_COMMAND = {
    .name = "dialect",
    .arguments = "add PATH... | list [DB] | show [DB] NAME | reread DB",
    .fewest = 1,
    .most = ANY_NUMBER,
    .summary = "add dialects, and show what irdb knows of them",
    .description =
        "Added dialects are found in the folders of $IRDB_DIALECTS, with colons between them; by "
        "default in irdb/dialects under $XDG_DATA_HOME or ~/.local/share. A database keeps the "
        "descriptions that its IR needs, and uses those in place of any that are installed.\n\n"
        "add makes a description of each dialect in some TableGen files, or in folders of them, by "
        "running llvm-tblgen. Each such folder is an include folder too. It ends with a table of "
        "how many ops are read exactly, and how many are held as written.\n\n"
        "list gives each dialect with its source, its number of ops, and how many of those have a "
        "custom syntax that is read exactly. It reports any fault in a description.\n\n"
        "show prints the ops of a dialect, or the fields, syntax, traits, roles and effects of one "
        "op.\n\n"
        "reread takes the installed descriptions into a database, and reads its ops again, as one "
        "step that keeps their ids.",
    .options =
        (const Option[]){
            {"-I", "DIR", "with add: look here for included files; may be repeated"},
            {"--to", "DIR", "with add: write here, and not to the first folder of dialects"},
            {"--tblgen", "PROGRAM", "with add: run this, and not the newest llvm-tblgen on PATH"},
            {"--replace-built-in", NULL, "with add: describe the dialects that are built in too"},
            FORMAT_OPTION,
            {0}},
    .flags = NEEDS_NO_DATABASE,
    .run = run_dialect,
};
