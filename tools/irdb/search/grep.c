/* `irdb grep`. */
#include "../cli.h"
#include "../sql_options.h"

#include <unistd.h>

static int note_row(void *has_row, int columns, const char *const *names,
                    const irdb_value *values) {
    (void)columns, (void)names;
    *(bool *)has_row |= values != NULL;
    return 0;
}

/* The files that can be read are searched, whatever becomes of the others. */
static int import_files(Call *call, size_t count, bool *has_all) {
    if (has_option(call, "--at"))
        return usage_error(call, "--at needs a database");
    for (size_t i = 0; i < count; i++)
        if (irdb_is_database(call->arguments[i]))
            return usage_error(call, "a database is searched by itself, and '%s' is one",
                               call->arguments[i]);
    int status = open_database(call, NULL, 0);
    if (status != IRDB_OK)
        return status;
    status = irdb_import(call->db, call->arguments, count,
                         IRDB_IMPORT_KEEP_GOING |
                             option_flag(call, "--split-input-file", IRDB_IMPORT_SPLIT));
    clear_progress();
    *has_all = status == IRDB_OK;
    if (status != IRDB_ERROR)
        return status;
    bool has_any = false;
    status = irdb_sql(call->db, "SELECT 1 FROM units LIMIT 1", NULL, 0, note_row, &has_any);
    return status == IRDB_OK && !has_any ? IRDB_ERROR : status;
}

static int search(Call *call, const irdb_pattern *pattern, irdb_format format) {
    size_t count = (size_t)call->argument_count - 1;
    bool has_all = true;
    int status = count == 1 && irdb_is_database(call->arguments[0])
                     ? open_database(call, call->arguments[0], 0)
                     : import_files(call, count, &has_all);
    if (status != IRDB_OK)
        return status;
    unsigned flags = option_flag(call, "--ids", IRDB_GREP_IDS);
    status = has_option(call, "--source")
                 ? irdb_grep_source(call->db, pattern, flags, output_write, &call->output)
                 : irdb_grep_print(call->db, pattern, flags, format,
                                   terminal_width(call->output.file), output_write, &call->output);
    return status == IRDB_OK && !has_all ? IRDB_ERROR : status;
}

static int run_grep(Call *call) {
    const char *text = call->arguments[call->argument_count - 1];
    if (strchr(call->arguments[0], '(') && !strchr(text, '(') && access(text, F_OK) == 0)
        return usage_error(call, "the PATTERN comes last");
    irdb_format format = IRDB_FORMAT_TABLE;
    irdb_parameter *parameters = NULL;
    int status = parse_format(option_value(call, "--format"), &format);
    if (status == IRDB_OK)
        status = parse_parameters(call, &parameters);
    if (status == IRDB_OK)
        status =
            search(call, &(irdb_pattern){text, option_value(call, "--where"), parameters}, format);
    free_parameters(parameters);
    return status;
}

const Command GREP_COMMAND = {
    .name = "grep",
    .arguments = "DB|FILE...|FOLDER PATTERN",
    .fewest = 2,
    .most = ANY_NUMBER,
    .summary = "find the ops that match a pattern",
    .description =
        "Prints a row for each matching op, with the columns op, place and text, and then one for "
        "each $name. Ops go by name and operands by position, those of a commutative op either "
        "way round. A repeated $name is the same value, _ is any value, and ... any more operands. "
        "A number is a constant of any type, a splat too.\n\n"
        "  irdb grep k.db 'arith.addf(arith.mulf($a, $b), $c)'\n"
        "  irdb grep tests/ 'func.call(...) {callee = @malloc}'\n"
        "  irdb grep k.db 'arith.divui(_, $n)' --where 'ir_constant($n) > 8'",
    .options = (const Option[]){WHERE_OPTION,
                                PARAMETER_OPTION,
                                FORMAT_OPTION,
                                {"--ids", NULL, "show each value as its id, instead of its name"},
                                {"--split-input-file", NULL,
                                 "read each '// -----' chunk of a file by itself"},
                                {"--source", NULL, "print the pattern's SQL instead of running it"},
                                {0}},
    .flags = NEEDS_NO_DATABASE | TAKES_UNIT | TAKES_AT | TAKES_OPT | TAKES_OUTPUT,
    .run = run_grep,
};
