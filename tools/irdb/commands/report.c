/* irdb report */
#include "../cli.h"

#include <stdlib.h>
#include <unistd.h>

static int run_report(Call *call) {
    if (!has_option(call, "-o") && isatty(STDOUT_FILENO))
        return usage_error(call, "say where the report goes, with -o FILE.html");
    const char **sources = option_values(call, "--source");
    if (!sources)
        return fail(IRDB_NOMEM, "out of memory");
    int status = irdb_report_with_sources(call->db, sources, output_write, &call->output);
    free((void *)sources);
    return status;
}

const Command REPORT_COMMAND = {
    .name = "report",
    .arguments = "DB -o FILE.html",
    .summary = "write the whole history as one HTML file",
    .description =
        "Writes a page that needs no other file and no network: the tree of sessions "
        "and steps, a chart of op counts by dialect, each step's diff and IR, the story of "
        "each op and of each source line, and any measurements.",
    .options =
        (const Option[]){
            {"--source", "FILE", "put this source file's text in the page; may be repeated"}, {0}},
    .flags = TAKES_AT | TAKES_OUTPUT,
    .run = run_report,
};
