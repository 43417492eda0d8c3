/* The options of the commands that run a command of the user's. */
#include "../cli.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

int parse_count(const Call *call, const char *option, int *count) {
    const char *text = option_value(call, option);
    char *end = NULL;
    if (!text)
        return IRDB_OK;
    long number = strtol(text, &end, 10);
    if (*end || number < 1 || number > INT_MAX)
        return usage_error(call, "%s takes a whole number above 0, not '%s'", option, text);
    *count = (int)number;
    return IRDB_OK;
}

int parse_run_options(const Call *call, irdb_command *command) {
    const char *timeout = option_value(call, "--timeout");
    char *end = NULL;
    *command = (irdb_command){.text = option_value(call, "--run"), .jobs = 1};
    if (timeout) {
        command->timeout = strtod(timeout, &end);
        if (*end || !isfinite(command->timeout) || command->timeout <= 0)
            return usage_error(call, "--timeout takes a number of seconds above 0, not '%s'",
                               timeout);
    }
    return parse_count(call, "--jobs", &command->jobs);
}
