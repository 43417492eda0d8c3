/* `irdb bisect`. */
#include "../cli.h"
#include "../sql_options.h"

#include <stdlib.h>

static int write_to_stream(void *stream, const char *bytes, size_t length) {
    return fwrite(bytes, 1, length, stream) != length;
}

/* The query that holds while some op matches --grep. The caller frees it. */
static int compile_pattern(Call *call, char **sql) {
    irdb_pattern pattern = {option_value(call, "--grep"), option_value(call, "--where"), NULL};
    size_t length = 0;
    FILE *stream = open_memstream(sql, &length);
    if (!stream)
        return fail(IRDB_NOMEM, "out of memory");
    int status = irdb_grep_source(call->db, &pattern, IRDB_GREP_QUESTION, write_to_stream, stream);
    return fclose(stream) == 0 && *sql ? status : fail(IRDB_NOMEM, "out of memory");
}

static int run_bisect(Call *call) {
    irdb_command command;
    irdb_format format = IRDB_FORMAT_TABLE;
    int status = parse_run_options(call, &command);
    if (status == IRDB_OK)
        status = parse_format(option_value(call, "--format"), &format);
    if (status != IRDB_OK)
        return status;
    irdb_question question = {.sql = option_value(call, "--sql"),
                              .command = command.text ? &command : NULL,
                              .tries_all = has_option(call, "--all")};
    bool has_pattern = has_option(call, "--grep");
    if (!!question.sql + has_pattern + !!question.command != 1)
        return usage_error(call, "give one of --sql QUERY, --grep PATTERN and --run COMMAND");
    if (!question.command && has_option(call, "--timeout"))
        return usage_error(call, "--timeout goes with --run");
    if (!has_pattern && has_option(call, "--where"))
        return usage_error(call, "--where goes with --grep");
    char *compiled = NULL;
    if (has_pattern) {
        status = compile_pattern(call, &compiled);
        question.sql = compiled;
    }
    if (status == IRDB_OK)
        status = irdb_bisect_print(call->db, &question, format, terminal_width(call->output.file),
                                   output_write, &call->output);
    free(compiled);
    return status;
}

const Command BISECT_COMMAND = {
    .name = "bisect",
    .arguments = "DB --sql QUERY|--grep PATTERN|--run COMMAND",
    .summary = "find the steps at which something became true or false",
    .description =
        "Prints a row of (step, name, holds) for the session's first step, and for each at which "
        "the answer flips. 'holds' is empty where there is no telling.\n\n"
        "QUERY holds if it gives a row, other than a lone 0 or NULL. It is asked after each step "
        "that changed something, so every flip is found. With --unit it sees that unit alone. "
        "PATTERN is as for grep, and is asked likewise: it holds if any op matches.\n\n"
        "COMMAND goes to sh, with {} replaced by the path of the IR. It holds if it exits with 0, "
        "and 125 means that it can't tell. A binary search finds one flip.\n\n"
        "  irdb bisect k.db --sql \"SELECT 1 FROM ops WHERE name = 'memref.copy'\"\n"
        "  irdb bisect k.db --run './gives-right-answer {}' --timeout 60",
    .options = (const Option[]){{"--sql", "QUERY", "the query to ask"},
                                {"--grep", "PATTERN", "the pattern to look for"},
                                WHERE_OPTION,
                                {"--run", "COMMAND", "the command to run"},
                                {"--all", NULL, "run it at each step, to find every flip"},
                                {"--timeout", "SECONDS",
                                 "stop a run that takes longer; it then doesn't hold"},
                                FORMAT_OPTION,
                                {0}},
    .flags = TAKES_UNIT | TAKES_AT | TAKES_OUTPUT,
    .run = run_bisect,
};
