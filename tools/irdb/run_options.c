/* The options of the commands that run a command of the user's. */
#include "cli.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

int parse_run_options(const Call *call, irdb_command *command) {
    const char *timeout = option_value(call, "--timeout");
    const char *jobs = option_value(call, "--jobs");
    char *end = NULL;
    *command = (irdb_command){.text = option_value(call, "--run"), .jobs = 1};
    if (timeout) {
        command->timeout = strtod(timeout, &end);
        if (*end || !isfinite(command->timeout) || command->timeout <= 0)
            return usage_error(call, "--timeout takes a number of seconds above 0, not '%s'",
                               timeout);
    }
    if (jobs) {
        long count = strtol(jobs, &end, 10);
        if (*end || count < 1 || count > INT_MAX)
            return usage_error(call, "--jobs takes a whole number above 0, not '%s'", jobs);
        command->jobs = (int)count;
    }
    return IRDB_OK;
}
