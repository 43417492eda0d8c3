/* Which program the opt tool is. */
#include "bridge/tool/tool.h"

#include "base/system/child.h"

#include "sql/bridge/tool/tool.sql.h"

#include <stdlib.h>

enum { LONGEST_VERSION = 80 };

void tool_free(OptTool *tool) {
    buffer_free(&tool->program);
    buffer_free(&tool->engine);
    *tool = (OptTool){.db = tool->db, .answers = tool->answers};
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
        TRY(named && *named ? name_program(tool, named)
                            : find_newest_program("mlir-opt", false, &tool->program));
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

/* The length of the name in an engine, without the -NN that some installations add. */
static size_t stem_length(const char *engine) {
    size_t length = strcspn(engine, " ");
    while (length && strchr("-0123456789", engine[length - 1]))
        length--;
    return length;
}

static bool is_same_engine(const char *first, const char *second) {
    return stem_length(first) == stem_length(second) &&
           !strncmp(first, second, stem_length(first)) &&
           !strcmp(first + strcspn(first, " "), second + strcspn(second, " "));
}

int tool_warn_if_other(OptTool *tool, int64_t root) {
    if (tool->has_warned)
        return IRDB_OK;
    Query query = db_query(tool->db, &SQL_TOOL_THAT_READ, ARGS(root));
    tool->has_warned =
        query_next(&query) && !is_same_engine(query_text(&query, 0), tool->engine.data);
    if (tool->has_warned)
        diagnose(tool->db->diagnostics, IRDB_WARNING, NOWHERE,
                 "the opt tool is '%s', but this IR was read by '%s'; name that one with --opt if "
                 "this one lacks its dialects",
                 tool->engine.data, query_text(&query, 0));
    return query_end(&query);
}
