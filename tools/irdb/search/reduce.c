/* `irdb reduce`. */
#include "../cli.h"

#include <stdlib.h>
#include <sys/stat.h>

/* Where the best module so far is kept. */
typedef struct Keeper {
    const char *path; /* of the file that is replaced each time, or NULL */
    char *text;       /* otherwise, what is to be written at the end */
    size_t length;
} Keeper;

static int keep_best(Keeper *keeper, const irdb_reduce_state *state) {
    if (keeper->path) {
        Output output;
        int status = output_open(&output, keeper->path, NULL);
        if (status == IRDB_OK)
            output_write(&output, state->text, state->length);
        return output_close(&output, NULL, status);
    }
    char *text = realloc(keeper->text, state->length);
    if (!text)
        return fail(IRDB_NOMEM, "out of memory");
    keeper->text = memcpy(text, state->text, state->length);
    keeper->length = state->length;
    return IRDB_OK;
}

static int on_progress(void *keeper, const irdb_reduce_state *state) {
    show_status("reducing: %lld of %lld ops after %lld runs; %s", (long long)state->ops,
                (long long)state->input_ops, (long long)state->runs, state->stage);
    return state->is_new ? keep_best(keeper, state) : IRDB_OK;
}

static bool is_same_file(const char *first, const char *second) {
    struct stat a;
    struct stat b;
    return !stat(first, &a) && !stat(second, &b) && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

static int run_reduce(Call *call) {
    const char *input = call->arguments[0];
    irdb_command command;
    int status = parse_run_options(call, &command);
    if (status != IRDB_OK)
        return status;
    if (!command.text)
        return usage_error(call, "say what makes IR interesting with --run");
    Keeper keeper = {.path = call->output.temporary ? call->output.name : NULL};
    if (keeper.path && is_same_file(keeper.path, input))
        return fail(IRDB_ERROR, "cannot write '%s': it is the input", keeper.path);
    if (keeper.path) { /* it is written as the work goes on, and not once at the end */
        output_close(&call->output, NULL, IRDB_ERROR);
        output_open(&call->output, NULL, NULL);
    }
    bool has_database = irdb_is_database(input);
    if (!has_database && (has_option(call, "--at") || has_option(call, "--unit")))
        return usage_error(call, "--at and --unit need a database, and '%s' is not one", input);
    status = open_database(call, has_database ? input : NULL, has_database ? 0 : IRDB_OPEN_CREATE);
    if (status == IRDB_OK)
        status = irdb_reduce(call->db, has_database ? NULL : input, &command, on_progress, &keeper);
    clear_progress();
    if (keeper.text)
        output_write(&call->output, keeper.text, keeper.length);
    free(keeper.text);
    return status;
}

static const Option OPTIONS[] = {
    {"--run", "COMMAND", "exits with 0 on IR that is interesting; {} is the path of the IR"},
    {"--jobs", "N", "run this many candidates at a time; the result is the same"},
    {"--timeout", "SECONDS",
     "stop a run after this long; by default ten times the first run, and at least 10"},
    {"-o", "FILE", "keep the smallest IR so far in FILE, and print nothing"},
    {0},
};

const Command REDUCE_COMMAND = {
    .name = "reduce",
    .arguments = "FILE|DB --run COMMAND",
    .fewest = 1,
    .most = 1,
    .summary = "shrink IR while a command still finds it interesting",
    .description =
        "Takes away symbols, ops, regions, blocks, values and attributes for as long as COMMAND "
        "exits with 0, prints what is left, and names its source lines. FILE or DB is not changed. "
        "Ctrl-C stops it with the best so far.\n\n"
        "  irdb reduce big.mlir -o small.mlir --run 'mlir-opt --cse {} 2>&1 | grep -q Assertion'",
    .options = OPTIONS,
    .flags = TAKES_UNIT | TAKES_AT | TAKES_OPT | NEEDS_NO_DATABASE,
    .run = run_reduce,
};
