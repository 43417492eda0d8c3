/* `irdb opt`. */
#include "cli.h"

#include <stdlib.h>
#include <string.h>

/* An option of one of mlir-opt's passes, such as `--transform-interpreter=entry-point=NAME`. */
typedef struct PassOption {
    const char *pass, *key;
    int (*set)(irdb *db, const char *value); /* called for each of its values */
} PassOption;

static const PassOption PASS_OPTIONS[] = {
    {"--transform-interpreter", "entry-point=", irdb_set_entry_point},
    {"--transform-preload-library", "transform-library-paths=", irdb_add_library},
};

static int set_words(Call *call, const PassOption *option, char *words) {
    char *next_word = NULL;
    int status = IRDB_OK;
    for (char *word = strtok_r(words, " {}", &next_word); word && status == IRDB_OK;
         word = strtok_r(NULL, " {}", &next_word)) {
        if (!starts_with(word, option->key))
            return usage_error(call, "%s takes %s..., not '%s'", option->pass, option->key, word);
        char *next_value = NULL;
        for (char *value = strtok_r(word + strlen(option->key), ",", &next_value);
             value && status == IRDB_OK; value = strtok_r(NULL, ",", &next_value))
            status = option->set(call->db, value);
    }
    return status;
}

static int set_pass_option(Call *call, const PassOption *option) {
    int cursor = 0;
    int status = IRDB_OK;
    for (const char *given;
         status == IRDB_OK && (given = option_next(call, option->pass, &cursor));) {
        char *words = strdup(given);
        status = words ? set_words(call, option, words) : fail(IRDB_NOMEM, "out of memory");
        free(words);
    }
    return status;
}

/* transform.print goes to standard output even when the IR goes to a file. */
static int print_to_stdout(void *unused, const char *bytes, size_t length) {
    (void)unused;
    return fwrite(bytes, 1, length, stdout) != length;
}

static int run_opt(Call *call) {
    const char *level = option_value(call, "--verify-diagnostics");
    bool only_expected = level && !strcmp(level, "only-expected");
    if (level && *level && !only_expected && strcmp(level, "all") != 0)
        return usage_error(call, "--verify-diagnostics takes all or only-expected, not '%s'",
                           level);
    unsigned flags = option_flag(call, "--transform-interpreter", IRDB_OPT_INTERPRET) |
                     option_flag(call, "--split-input-file", IRDB_OPT_SPLIT) |
                     option_flag(call, "--verify-diagnostics", IRDB_OPT_VERIFY_DIAGNOSTICS) |
                     (only_expected ? IRDB_OPT_ONLY_EXPECTED : 0U) |
                     option_flag(call, "--mlir-print-op-generic", IRDB_EXPORT_GENERIC) |
                     option_flag(call, "--mlir-print-debuginfo", IRDB_EXPORT_LOCATIONS);
    int status = open_database(call, option_value(call, "--db"), IRDB_OPEN_CREATE);
    if (status == IRDB_OK)
        status = add_each(call, "--ops", irdb_add_ops);
    for (size_t i = 0; status == IRDB_OK && i < sizeof PASS_OPTIONS / sizeof *PASS_OPTIONS; i++)
        status = set_pass_option(call, &PASS_OPTIONS[i]);
    if (status != IRDB_OK)
        return status;
    irdb_set_printer(call->db, print_to_stdout, NULL);
    return irdb_opt(call->db, call->argument_count ? call->arguments[0] : "-", flags, output_write,
                    &call->output);
}

static const Option OPTIONS[] = {
    {"--transform-interpreter", "[=entry-point=NAME]", "run the script that is in the input"},
    {"--transform-preload-library", "[=transform-library-paths=FILES]",
     "files or folders of named sequences, with commas between them"},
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
    .description = "Reads FILE, or standard input, into a temporary database, runs its transform "
                   "script if asked to, and prints the result. The flags are mlir-opt's, with one "
                   "dash or two. IR or a script that does not verify is an error.",
    .options = OPTIONS,
    .flags = TAKES_OUTPUT | TAKES_OPT | NEEDS_NO_DATABASE,
    .run = run_opt,
};
