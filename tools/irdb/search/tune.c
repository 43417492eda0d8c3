/* `irdb tune`. */
#include "../cli.h"

#include <stdlib.h>

static void show_run(void *unused, const char *params, int64_t runs, int64_t total) {
    (void)unused;
    show_status("tuning: run %lld of %lld, on %s", (long long)runs + 1, (long long)total, params);
}

/* `params` has room for each option, and `names` gets the copies that are to be freed. */
static int parse_params(const Call *call, irdb_tuning_param *params, char **names) {
    int cursor = 0;
    for (const char *given; (given = option_next(call, "-p", &cursor)); params++, names++) {
        const char *equals = strchr(given, '=');
        if (!equals || equals == given)
            return usage_error(call, "-p takes NAME=V1,V2,..., not '%s'", given);
        if (!(*names = strndup(given, (size_t)(equals - given))))
            return fail(IRDB_NOMEM, "out of memory");
        *params = (irdb_tuning_param){*names, equals + 1};
    }
    return IRDB_OK;
}

static int parse_and_tune(Call *call, irdb_tuning_param *params, char **names) {
    irdb_format format = IRDB_FORMAT_TABLE;
    irdb_tuning tuning = {.script = call->arguments[0],
                          .params = params,
                          .step = option_value(call, "--at"),
                          .starts_over = has_option(call, "--again"),
                          .progress = show_run};
    int status = parse_run_options(call, &tuning.command);
    if (status == IRDB_OK && !tuning.command.text)
        status = usage_error(call, "say how to measure a variant with --run");
    if (status == IRDB_OK)
        status = parse_count(call, "--repeat", &tuning.repeat);
    if (status == IRDB_OK)
        status = parse_count(call, "--budget", &tuning.budget);
    if (status == IRDB_OK)
        status = parse_format(option_value(call, "--format"), &format);
    if (status == IRDB_OK)
        status = parse_params(call, params, names);
    if (status == IRDB_OK)
        status = set_script_options(call);
    if (status != IRDB_OK)
        return status;
    return irdb_tune_print(call->db, &tuning, format, terminal_width(call->output.file),
                           output_write, &call->output);
}

static int run_tune(Call *call) {
    size_t room = (size_t)call->given_count + 1;
    irdb_tuning_param *params = calloc(room, sizeof *params);
    char **names = (char **)calloc(room, sizeof *names);
    int status =
        params && names ? parse_and_tune(call, params, names) : fail(IRDB_NOMEM, "out of memory");
    for (char **name = names; name && *name; name++)
        free(*name);
    free((void *)names);
    free(params);
    return status;
}

static const Option OPTIONS[] = {
    {"-p", "NAME=V1,V2,...", "the values to try for a param or a knob; may be repeated"},
    {"--run", "COMMAND", "measures a variant; {} is the path of its IR"},
    {"--repeat", "N", "run it this many times on each variant, instead of once"},
    {"--budget", "N", "search for the best, and try only this many variants"},
    {"--jobs", "N", "let this many runs overlap, which disturbs timings"},
    {"--timeout", "SECONDS", "stop a run that takes longer; its variant then fails"},
    {"--again", NULL, "use nothing that an earlier tuning of this IR built or measured"},
    {"--at", "STEP", "start from this step or session"},
    SCRIPT_OPTIONS,
    FORMAT_OPTION,
    {0},
};

const Command TUNE_COMMAND = {
    .name = "tune",
    .arguments = "DB SCRIPT --run COMMAND",
    .fewest = 1,
    .most = 1,
    .summary = "find the params with which a script gives the fastest code",
    .description =
        "Runs SCRIPT for each combination of the -p values and of the options of its "
        "transform.tune.knob ops, each on a fork named tune-N, and ranks them. The current session "
        "stays as it is.\n\n"
        "COMMAND goes to sh, with {} replaced by the path of the IR. The measure is the number on "
        "the last line of its output, or else its wall time, and less is better. The rest of its "
        "output should be the same for all. Each run is kept in 'measurements', so the same "
        "command goes on where Ctrl-C stopped it.\n\n"
        "  irdb tune k.db tile.mlir -p m=4,8,16 -p n=16,32 --run './bench {}' --repeat 5",
    .options = OPTIONS,
    .flags = TAKES_UNIT | TAKES_OPT | TAKES_OUTPUT,
    .run = run_tune,
};
