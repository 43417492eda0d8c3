/* `irdb apply` and `irdb handles`. */
#include "../cli.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int add_each(Call *call, const char *option, int (*add)(irdb *db, const char *value)) {
    int cursor = 0;
    int status = IRDB_OK;
    for (const char *value; status == IRDB_OK && (value = option_next(call, option, &cursor));)
        status = add(call->db, value);
    return status;
}

int set_script_options(Call *call) {
    int status = irdb_set_entry_point(call->db, option_value(call, "--entry-point"));
    if (status == IRDB_OK)
        status = add_each(call, "--ops", irdb_add_ops);
    if (status == IRDB_OK)
        status = add_each(call, "--library", irdb_add_library);
    return status;
}

static int set_param(irdb *db, const char *given) {
    const char *equals = strchr(given, '=');
    if (!equals || equals == given)
        return fail(IRDB_MISUSE, "-p takes NAME=VALUE, not '%s'", given);
    char *name = strndup(given, (size_t)(equals - given));
    int status = name ? irdb_set_param(db, name, equals + 1) : fail(IRDB_NOMEM, "out of memory");
    free(name);
    return status;
}

/* Each -e is a line of one script. */
static int apply_lines(Call *call, unsigned flags) {
    char *text = NULL;
    size_t length = 0;
    int cursor = 0;
    FILE *lines = open_memstream(&text, &length);
    bool is_whole = lines != NULL;
    for (const char *line; is_whole && (line = option_next(call, "-e", &cursor));)
        is_whole = fprintf(lines, "%s\n", line) >= 0;
    is_whole = lines && fclose(lines) == 0 && is_whole && text;
    int status = is_whole ? irdb_apply_text(call->db, "<-e>", text, length, flags)
                          : fail(IRDB_NOMEM, "out of memory");
    free(text);
    return status;
}

static int run_apply(Call *call) {
    unsigned flags = option_flag(call, "--diff", IRDB_APPLY_DIFF) |
                     (wants_colour(call->output.file) ? IRDB_APPLY_COLOR : 0U) |
                     option_flag(call, "--dry-run", IRDB_APPLY_DRY_RUN) |
                     option_flag(call, "--keep", IRDB_APPLY_KEEP) |
                     (has_option(call, "--quiet") ? 0U : IRDB_APPLY_SUMMARY);
    if (has_option(call, "-e") && call->argument_count)
        return usage_error(call, "give either a SCRIPT or -e, not both");
    if (call->argument_count && strchr(call->arguments[0], '%') &&
        strchr(call->arguments[0], ' ') && access(call->arguments[0], F_OK) != 0)
        return usage_error(call, "SCRIPT is a file; transform ops go after -e");
    irdb_set_printer(call->db, output_write, &call->output);
    int status = set_script_options(call);
    if (status == IRDB_OK)
        status = set_timeout(call);
    if (status == IRDB_OK)
        status = add_each(call, "-p", set_param);
    if (status != IRDB_OK)
        return status;
    return has_option(call, "-e") ? apply_lines(call, flags)
                                  : irdb_apply(call->db, call->arguments[0], flags);
}

static const Option OPTIONS[] = {
    {"-e", "TEXT", "run these bare transform ops; may be repeated"},
    {"-p", "NAME=VALUE", "give the param %NAME a value; may be repeated"},
    SCRIPT_OPTIONS,
    {"--dry-run", NULL, "say what would happen, and change nothing"},
    {"--diff", NULL, "print what changed, or with --dry-run what would"},
    {"--keep", NULL, "on failure, keep what the ops before the failing one did"},
    TIMEOUT_OPTION,
    {"--quiet", NULL, "do not print a line for each step"},
    {0},
};

const Command APPLY_COMMAND = {
    .name = "apply",
    .arguments = "DB [SCRIPT]",
    .most = 1,
    .summary = "run a transform script",
    .description =
        "Runs a Transform-dialect script on the IR: the file SCRIPT, the ops given with -e, or "
        "else the script that is embedded in the unit. Each op of the entry point is a step, and "
        "its results are saved as handles under their names. If the script fails, the IR and the "
        "handles stay as they were, and the attempt is logged.\n\n"
        "With -e, %root and the session's handles are in scope, and the 'transform.' prefix and "
        "the type signature of a native op may be left out:\n\n"
        "  irdb apply k.db -e '%adds = structured.match ops{[\"arith.addi\"]} in %root'",
    .options = OPTIONS,
    .flags = TAKES_UNIT | TAKES_OPT | CHANGES_DATABASE,
    .run = run_apply,
};

static int run_handles(Call *call) {
    const char *name = call->arguments[0];
    irdb_formatter *rows = NULL;
    int status = open_formatter(call, &rows);
    if (status == IRDB_OK)
        status = rows ? irdb_handle_rows(call->db, name, irdb_format_row, rows)
                      : irdb_handles(call->db, name, output_write, &call->output);
    return irdb_formatter_close(rows, status);
}

const Command HANDLES_COMMAND = {
    .name = "handles",
    .arguments = "DB [NAME]",
    .most = 1,
    .summary = "list the session's handles, or what one holds",
    .description = "Lists each handle with its type and size, or with the step that invalidated it "
                   "and the op which that step consumed. With NAME, lists what that handle holds.",
    .options = (const Option[]){FORMAT_OPTION, {0}},
    .flags = TAKES_AT,
    .run = run_handles,
};
