/* `irdb import`. */
#include "../cli.h"

static int run_import(Call *call) {
    unsigned flags = option_flag(call, "--split-input-file", IRDB_IMPORT_SPLIT) |
                     option_flag(call, "--keep-going", IRDB_IMPORT_KEEP_GOING) |
                     option_flag(call, "--strict", IRDB_IMPORT_STRICT);
    const char *log = option_value(call, "--pass-log");
    if (log && (flags || call->argument_count > 1))
        return usage_error(call,
                           "--pass-log takes at most one FILE, and no other way of importing");
    if (log)
        return irdb_import_pass_log(call->db, log, call->arguments[0]);
    if (call->argument_count == 0)
        return usage_error(call, "expected a FILE to import, or --pass-log");
    return irdb_import(call->db, call->arguments, (size_t)call->argument_count, flags);
}

static const Option OPTIONS[] = {
    {"--split-input-file", NULL, "make a unit of each '// -----' chunk: FILE#1, FILE#2, ..."},
    {"--keep-going", NULL, "store what can be read, and list what cannot"},
    {"--strict", NULL, "refuse IR that does not verify, and ops that would be held as written"},
    {"--pass-log", "LOG", "make a step of each pass in LOG, a file or a tree folder"},
    {0},
};

const Command IMPORT_COMMAND = {
    .name = "import",
    .arguments = "DB FILE...",
    .fewest = 0,
    .most = ANY_NUMBER,
    .summary = "store MLIR files in a database",
    .description =
        "Stores each FILE as a unit of DB, which is created if needed. '-' is standard input, and "
        "a folder stands for every .mlir and .mlirbc file below it that is not hidden. If one file "
        "cannot be read, nothing is stored.\n\n"
        "IR that parses but does not verify is stored with a warning; 'irdb check' lists what is "
        "wrong with it.\n\n"
        "With --pass-log, what a compiler printed under --mlir-print-ir-after-all or the like "
        "becomes the history of one unit. FILE is then optional: the compiler's input, for the "
        "first pass to start from.",
    .options = OPTIONS,
    .flags = TAKES_OPT | CREATES_DATABASE | CHANGES_DATABASE,
    .run = run_import,
};
