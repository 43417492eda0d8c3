/* Which program the opt tool is. */
#include "bridge/tool/tool.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

static const char DEFAULT_TOOL[] = "mlir-opt";

enum { UNNUMBERED = 1 << 20, LONGEST_VERSION = 80 };

/* How good a default the file is: NN for mlir-opt-NN, more for mlir-opt, and 0 for any other. */
static long default_rank(const char *file) {
    if (!starts_with(file, DEFAULT_TOOL))
        return 0;
    const char *suffix = file + strlen(DEFAULT_TOOL);
    if (!*suffix)
        return UNNUMBERED;
    char *end = NULL;
    long number = *suffix == '-' ? strtol(suffix + 1, &end, 10) : 0;
    return number > 0 && number < UNNUMBERED && !*end ? number : 0;
}

/* Makes `program` the best default in the folder, if that is better than *best. */
static int search_folder(const char *folder, long *best, Buffer *program) {
    DIR *listing = opendir(folder);
    if (!listing)
        return errno == ENOMEM ? IRDB_NOMEM : IRDB_OK;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        long rank = default_rank(entry->d_name);
        if (rank > *best && !faccessat(dirfd(listing), entry->d_name, X_OK, 0)) {
            *best = rank;
            buffer_truncate(program, 0);
            buffer_printf(program, "%s/%s", folder, entry->d_name);
        }
    }
    closedir(listing);
    return buffer_status(program);
}

static int find_default(Buffer *program) {
    const char *path = getenv("PATH");
    Buffer folders = {0};
    buffer_puts(&folders, path ? path : "");
    int status = buffer_status(&folders);
    long best = 0;
    char *rest = folders.data;
    while (status == IRDB_OK && rest)
        status = search_folder(strsep(&rest, ":"), &best, program);
    buffer_free(&folders);
    return status;
}

void tool_free(OptTool *tool) {
    buffer_free(&tool->program);
    buffer_free(&tool->engine);
    *tool = (OptTool){.db = tool->db};
}

static int name_program(OptTool *tool, const char *program) {
    if (strcmp(program, "none") != 0)
        buffer_puts(&tool->program, program);
    return buffer_status(&tool->program);
}

int tool_choose(OptTool *tool, const char *program) {
    tool_free(tool);
    if (!program)
        return IRDB_OK;
    tool->is_chosen = true;
    return name_program(tool, program);
}

int tool_exists(OptTool *tool, bool *exists) {
    if (!tool->is_chosen) {
        const char *named = getenv("IRDB_OPT");
        tool_free(tool);
        TRY(named && *named ? name_program(tool, named) : find_default(&tool->program));
        tool->is_chosen = true;
    }
    *exists = tool->program.length > 0;
    return IRDB_OK;
}

const char *tool_name(const OptTool *tool) {
    const char *slash = strrchr(buffer_text(&tool->program), '/');
    return slash ? slash + 1 : buffer_text(&tool->program);
}

/* LLVM's tools, and those built on them, print "NAME version NUMBER" on one of their lines. */
static int describe_engine(OptTool *tool, const char *printed) {
    static const char MARK[] = "version ";
    const char *version = strstr(printed, MARK);
    version = version ? version + strlen(MARK) : "";
    size_t length = strcspn(version, " \r\n");
    buffer_puts(&tool->engine, tool_name(tool));
    if (length > 0 && length <= LONGEST_VERSION)
        buffer_printf(&tool->engine, " %.*s", (int)length, version);
    return buffer_status(&tool->engine);
}

int tool_engine(OptTool *tool, const char **engine) {
    if (!tool->engine.length || tool->engine.failed) {
        buffer_free(&tool->engine);
        ToolRun run = {.flags = (const char *const[]){"--version", NULL}};
        int status = tool_run(tool, &run);
        if (status == IRDB_OK)
            status = describe_engine(tool, run.printed.text);
        tool_run_free(&run);
        TRY(status);
    }
    *engine = tool->engine.data;
    return IRDB_OK;
}
