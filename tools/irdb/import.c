#include "cli.h"

static int run_import(Call *call) {
    unsigned flags = option_flag(call, "--split-input-file", IRDB_IMPORT_SPLIT) |
                     option_flag(call, "--keep-going", IRDB_IMPORT_KEEP_GOING) |
                     option_flag(call, "--strict", IRDB_IMPORT_STRICT);
    return irdb_import(call->db, call->arguments, (size_t)call->argument_count, flags);
}

static const Option OPTIONS[] = {
    {"--split-input-file", NULL, "make a unit of each '// -----' chunk: FILE#1, FILE#2, ..."},
    {"--keep-going", NULL, "store what can be read, and list what cannot"},
    {"--strict", NULL, "refuse IR that does not verify"},
    {0},
};

const Command IMPORT_COMMAND = {
    .name = "import",
    .arguments = "DB FILE...",
    .fewest = 1,
    .most = ANY_NUMBER,
    .summary = "store MLIR files in a database",
    .description =
        "Stores each FILE as a unit of DB, which is created if needed. '-' is standard input, and "
        "a folder stands for every .mlir and .mlirbc file below it that is not hidden. If one file "
        "cannot be read, nothing is stored.\n\n"
        "IR that parses but does not verify is stored with a warning; 'irdb check' lists what is "
        "wrong with it.",
    .options = OPTIONS,
    .flags = TAKES_OPT | CREATES_DATABASE | CHANGES_DATABASE,
    .run = run_import,
};
