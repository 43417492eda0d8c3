/* `irdb opt`. */
#include "../cli.h"

#include <stdlib.h>
#include <string.h>

/* What the flags ask for, in their order. */
typedef struct Stages {
    irdb_opt_stage *items;
    size_t count;
    char **texts; /* that the items point into, by the index of the option */
} Stages;

/* Takes the options of one of mlir-opt's passes, all of which must be `key` and some values. */
static int take_values(Call *call, const char *pass, const char *key, char *words,
                       int (*take)(void *context, const char *value), void *context) {
    char *next_word = NULL;
    int status = IRDB_OK;
    for (char *word = strtok_r(words, " {}", &next_word); word && status == IRDB_OK;
         word = strtok_r(NULL, " {}", &next_word)) {
        if (!starts_with(word, key))
            return usage_error(call, "%s takes %s..., not '%s'", pass, key, word);
        char *next_value = NULL;
        for (char *value = strtok_r(word + strlen(key), ",", &next_value);
             value && status == IRDB_OK; value = strtok_r(NULL, ",", &next_value))
            status = take(context, value);
    }
    return status;
}

static int take_entry_point(void *stage, const char *name) {
    ((irdb_opt_stage *)stage)->entry_point = name;
    return IRDB_OK;
}

static int take_library(void *db, const char *path) {
    return irdb_add_library(db, path);
}

/* `--name=options` becomes `name{options}`, after the `earlier` passes if there are any. */
static char *spell_pass(const char *earlier, const char *flag) {
    const char *name = flag + strspn(flag, "-");
    int length = (int)strcspn(name, "=");
    const char *options = name + length + (name[length] == '=');
    bool needs_braces = *options && *options != '{';
    char *text = NULL;
    int written = asprintf(&text, "%s%s%.*s%s%s%s", earlier ? earlier : "", earlier ? "," : "",
                           length, name, needs_braces ? "{" : "", options, needs_braces ? "}" : "");
    return written < 0 ? NULL : text;
}

/* A run of pass flags is one stage, so that the tool is started once for it. */
static int read_stage(Call *call, int index, Stages *stages) {
    const Given *given = &call->given[index];
    const char *name = given->option->name;
    bool is_flag = !strcmp(name, PASS_FLAG);
    bool joins = is_flag && index > 0 && call->given[index - 1].option == given->option;
    char *text = stages->texts[index] =
        is_flag ? spell_pass(joins ? stages->texts[index - 1] : NULL, given->value)
                : strdup(given->value);
    if (!text)
        return fail(IRDB_NOMEM, "out of memory");
    if (joins)
        stages->count--;
    if (is_flag || !strcmp(name, "--pass-pipeline"))
        stages->items[stages->count++].pipeline = text;
    else if (!strcmp(name, "--transform-interpreter"))
        return take_values(call, name, "entry-point=", text, take_entry_point,
                           &stages->items[stages->count++]);
    else if (!strcmp(name, "--transform-preload-library"))
        return take_values(call, name, "transform-library-paths=", text, take_library, call->db);
    return IRDB_OK;
}

/* transform.print goes to standard output even when the IR goes to a file. */
static int print_to_stdout(void *unused, const char *bytes, size_t length) {
    (void)unused;
    return fwrite(bytes, 1, length, stdout) != length;
}

static int run_stages(Call *call, unsigned flags) {
    size_t most = (size_t)call->given_count + 1;
    Stages stages = {calloc(most, sizeof *stages.items), 0, calloc(most, sizeof *stages.texts)};
    int status = stages.items && stages.texts ? IRDB_OK : IRDB_NOMEM;
    if (status != IRDB_OK)
        fail(status, "out of memory");
    for (int i = 0; status == IRDB_OK && i < call->given_count; i++)
        status = read_stage(call, i, &stages);
    if (status == IRDB_OK)
        status = irdb_opt_with(call->db, call->argument_count ? call->arguments[0] : "-",
                               stages.items, stages.count, flags, output_write, &call->output);
    for (size_t i = 0; stages.texts && i < most; i++)
        free(stages.texts[i]);
    free(stages.texts);
    free(stages.items);
    return status;
}

static int run_opt(Call *call) {
    const char *level = option_value(call, "--verify-diagnostics");
    bool only_expected = level && !strcmp(level, "only-expected");
    if (level && *level && !only_expected && strcmp(level, "all") != 0)
        return usage_error(call, "--verify-diagnostics takes all or only-expected, not '%s'",
                           level);
    unsigned flags = option_flag(call, "--split-input-file", IRDB_OPT_SPLIT) |
                     option_flag(call, "--verify-diagnostics", IRDB_OPT_VERIFY_DIAGNOSTICS) |
                     (only_expected ? IRDB_OPT_ONLY_EXPECTED : 0U) |
                     option_flag(call, "--mlir-print-op-generic", IRDB_EXPORT_GENERIC) |
                     option_flag(call, "--mlir-print-debuginfo", IRDB_EXPORT_LOCATIONS);
    int status = open_database(call, option_value(call, "--db"), IRDB_OPEN_CREATE);
    if (status == IRDB_OK)
        status = add_each(call, "--ops", irdb_add_ops);
    if (status != IRDB_OK)
        return status;
    irdb_set_printer(call->db, print_to_stdout, NULL);
    return run_stages(call, flags);
}

static const Option OPTIONS[] = {
    {"--transform-interpreter", "[=entry-point=NAME]", "run the script that is in the input"},
    {"--transform-preload-library", "[=transform-library-paths=FILES]",
     "files or folders of named sequences, with commas between them"},
    {"--pass-pipeline", "PIPELINE", "run these passes in the opt tool"},
    {PASS_FLAG, "[=OPTIONS]", "run one pass in the opt tool, as with --cse or --canonicalize"},
    {"--ops", "DIR", "a folder of your own op files; may be repeated"},
    {"--split-input-file", NULL, "treat each '// -----' chunk by itself"},
    {"--verify-diagnostics", "[=only-expected]",
     "succeed if the diagnostics are those that expected-* comments name"},
    {"--allow-unregistered-dialect", NULL, "has no effect: any op is allowed in generic form"},
    {"--mlir-print-op-generic", NULL, "print generic form"},
    {"--mlir-print-debuginfo", NULL, "print locations"},
    {"--db", "FILE", "keep the database, with its history and handles"},
    {0},
};

const Command OPT_COMMAND = {
    .name = "opt",
    .arguments = "[FILE]",
    .most = 1,
    .summary = "read, transform and print a file in one go, as mlir-opt does",
    .description =
        "Reads FILE, or standard input, into a temporary database, runs the passes and the "
        "transform script that the flags ask for, in their order, and prints the result. The flags "
        "are mlir-opt's, with one "
        "dash or two. IR or a script that does not verify is an error.",
    .options = OPTIONS,
    .flags = TAKES_OUTPUT | TAKES_OPT | NEEDS_NO_DATABASE,
    .run = run_opt,
};
