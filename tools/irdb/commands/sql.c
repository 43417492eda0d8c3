/* `irdb sql` and `irdb query`. */
#include "../cli.h"
#include "../sql_options.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int parse_format(const char *name, irdb_format *format) {
    static const char *const NAMES[] = {
        [IRDB_FORMAT_TABLE] = "table", [IRDB_FORMAT_CSV] = "csv",     [IRDB_FORMAT_TSV] = "tsv",
        [IRDB_FORMAT_JSON] = "json",   [IRDB_FORMAT_EXCEL] = "excel", [IRDB_FORMAT_DOT] = "dot"};
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++) {
        if (!strcmp(name ? name : "table", NAMES[i])) {
            *format = (irdb_format)i;
            return IRDB_OK;
        }
    }
    return fail(IRDB_MISUSE, "unknown format '%s'; use table, csv, tsv, json, excel or dot", name);
}

int set_timeout(Call *call) {
    irdb_command limits;
    int status = parse_run_options(call, &limits);
    return status == IRDB_OK ? irdb_set_timeout(call->db, limits.timeout) : status;
}

int open_formatter(Call *call, irdb_formatter **formatter) {
    irdb_format format = IRDB_FORMAT_TABLE;
    *formatter = NULL;
    int status = parse_format(option_value(call, "--format"), &format);
    if (status != IRDB_OK || format == IRDB_FORMAT_TABLE)
        return status;
    return irdb_formatter_open(call->db, format, 0, output_write, &call->output, formatter);
}

/* A number only if it is plainly one, so that 007, +1 and 0x10 stay as they were typed. */
static irdb_value parse_value(const char *text) {
    const char *digits = text + (*text == '-');
    if (isdigit((unsigned char)digits[0]) && (digits[0] != '0' || strchr(".", digits[1]))) {
        char *end = NULL;
        errno = 0;
        irdb_value number = {IRDB_INTEGER, .integer = strtoll(text, &end, 10)};
        if (*end && !errno)
            number = (irdb_value){IRDB_REAL, .real = strtod(text, &end)};
        if (!*end && !errno)
            return number;
    }
    return (irdb_value){IRDB_TEXT, .bytes = text, .length = strlen(text)};
}

int parse_parameters(const Call *call, irdb_parameter **parsed) {
    irdb_parameter *parameters = *parsed =
        calloc((size_t)call->given_count + 1, sizeof *parameters);
    if (!parameters)
        return fail(IRDB_NOMEM, "out of memory");
    int cursor = 0;
    for (const char *given = NULL; (given = option_next(call, "-p", &cursor)) != NULL;) {
        const char *equals = strchr(given, '=');
        if (!equals || equals == given)
            return usage_error(call, "-p takes NAME=VALUE, not '%s'", given);
        parameters->value = parse_value(equals + 1);
        if (!(parameters++->name = strndup(given, (size_t)(equals - given))))
            return fail(IRDB_NOMEM, "out of memory");
    }
    return IRDB_OK;
}

void free_parameters(irdb_parameter *parameters) {
    for (const irdb_parameter *parameter = parameters; parameter && parameter->name; parameter++)
        free((char *)parameter->name);
    free(parameters);
}

static int print_rows(Call *call, const char *sql, unsigned flags) {
    irdb_parameter *parameters = NULL;
    irdb_format format = IRDB_FORMAT_TABLE;
    int status = parse_format(option_value(call, "--format"), &format);
    if (status == IRDB_OK)
        status = parse_parameters(call, &parameters);
    if (status == IRDB_OK)
        status = set_timeout(call);
    if (status == IRDB_OK)
        status = irdb_sql_print(call->db, sql, parameters, flags, format,
                                terminal_width(call->output.file), output_write, &call->output);
    free_parameters(parameters);
    return status;
}

static int run_sql(Call *call) {
    const char *file = option_value(call, "-f");
    const char *query = call->arguments[0];
    if (!file == !query)
        return usage_error(call, "give either a QUERY or -f FILE");
    const char *extension = query ? strrchr(query, '.') : NULL;
    if (extension && !strcasecmp(extension, ".sql") && !access(query, F_OK))
        return usage_error(call, "QUERY is SQL; a file goes after -f");
    unsigned flags = option_flag(call, "--write", IRDB_SQL_WRITE);
    if (!flags && (has_option(call, "--session") || has_option(call, "--fork")))
        return usage_error(call, "--session and --fork go with --write; --at NAME reads a session");
    if (flags && has_option(call, "--at") && !has_option(call, "--fork"))
        return usage_error(call, "--write cannot change an earlier step; fork a session there");
    call->output.outlives_reader = flags != 0;
    if (file || !strcmp(query, "-"))
        return print_rows(call, file ? file : query, flags | IRDB_SQL_FILE);
    return print_rows(call, query, flags);
}

static int run_query(Call *call) {
    const char *name = call->arguments[0];
    if (!has_option(call, "--source"))
        return print_rows(call, name, IRDB_SQL_NAMED);
    if (!name)
        return usage_error(call, "--source needs the NAME of a query");
    return irdb_query_text(call->db, name, output_write, &call->output);
}

const Command SQL_COMMAND = {
    .name = "sql",
    .arguments = "DB QUERY|-f FILE",
    .most = 1,
    .summary = "run SQL on the IR",
    .description =
        "Runs one or more SQL statements and prints their rows. '-' reads them from standard "
        "input. The handle %loops is the temp table h_loops(pos, id).\n\n"
        "Without --write nothing can change. With it, the statements are one step of the history, "
        "which is taken back if it breaks the IR.\n\n"
        "A table fits the terminal, and is never shortened in a pipe or a file. csv and tsv have a "
        "header row and exact values. excel is CSV in which no text can be taken for a formula. "
        "dot draws the first two columns as edges, with any column named 'label' on them.\n\n"
        "  irdb sql k.db 'SELECT name, count(*) FROM ops GROUP BY name'\n"
        "  irdb sql k.db 'SELECT op FROM loops WHERE trip_count < :n' -p n=8",
    .options = (const Option[]){{"-f", "FILE", "read the statements from FILE"},
                                FORMAT_OPTION,
                                PARAMETER_OPTION,
                                TIMEOUT_OPTION,
                                {"--write", NULL, "let the statements change the IR"},
                                {0}},
    .flags = TAKES_AT | CHANGES_DATABASE | TAKES_OUTPUT,
    .run = run_sql,
};

const Command QUERY_COMMAND = {
    .name = "query",
    .arguments = "DB [NAME]",
    .most = 1,
    .summary = "run a ready-made analysis",
    .description =
        "Runs the ready-made analysis NAME, or lists them with their parameters. The "
        "parameter 'op' takes an id, @SYMBOL, FILE:LINE or FILE:LINE:COLUMN. A line stands "
        "for all its ops, those inlined at it too.\n\n"
        "  irdb query k.db backward-slice -p op=kernel.mlir:17\n"
        "  irdb query k.db line-history -p line=kernel.py:14\n"
        "  irdb query k.db call-graph --format dot",
    .options = (const Option[]){FORMAT_OPTION,
                                PARAMETER_OPTION,
                                TIMEOUT_OPTION,
                                {"--source", NULL, "print the query's SQL instead of running it"},
                                {0}},
    .flags = TAKES_UNIT | TAKES_AT | TAKES_OUTPUT,
    .run = run_query,
};
