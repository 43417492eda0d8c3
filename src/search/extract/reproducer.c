/* Finding the pass that a reproducer is to run. */
#include "search/extract/extract.h"

#include "history/timeline.h"
#include "sql/search/extract/reproducer.sql.h"

enum { ID, KIND, NAME, DETAIL };

static const char ROOT_ANCHOR[] = "builtin.module(";

static int read_next_pass(Ir *ir, int64_t step, Buffer *pass) {
    Query query = db_query(&ir->db, &SQL_NEXT_STEP, ARGS(step));
    bool exists = query_next(&query);
    if (exists && strcmp(query_text(&query, KIND), "pass") != 0)
        query.status =
            FAIL(ir->diagnostics, NOWHERE,
                 "a reproducer needs a pass, but step %lld is followed by step %lld "
                 "(%s), which is not one",
                 (long long)step, (long long)query_integer(&query, ID), query_text(&query, NAME));
    else if (exists)
        buffer_puts(pass, query_text(&query, query_is_null(&query, DETAIL) ? NAME : DETAIL));
    TRY(query_end(&query));
    if (!exists)
        return FAIL(ir->diagnostics, NOWHERE,
                    "no pass ran after step %lld; give --at the step before the pass, as in "
                    "--at 'cse^'",
                    (long long)step);
    return buffer_status(pass);
}

/* Appends the op that the tool wants the pass nested in, if it refuses to run it on a module. */
static int ask_for_anchor(OptTool *tool, const char *flag, Buffer *anchor) {
    static const char EMPTY[] = "module {}\n";
    static const char MARK[] = "' restricted to '";
    ToolRun run = {
        .input = EMPTY, .input_length = strlen(EMPTY), .flags = (const char *const[]){flag, NULL}};
    Capture capture = {0};
    capture_begin(tool->db->diagnostics, &capture);
    int status = capture_end(tool->db->diagnostics, &capture, tool_run(tool, &run));
    const char *said = status == IRDB_OK && run.exit_status ? run.said.text : "";
    const char *mark = strstr(said, MARK);
    if (mark)
        buffer_append(anchor, mark + strlen(MARK), strcspn(mark + strlen(MARK), "'"));
    else if (strstr(said, "unable to schedule pass"))
        buffer_puts(anchor, "any");
    /* A pass that crashes has at least been run. */
    status = run.has_crashed ? IRDB_OK : status;
    capture_close(tool->db->diagnostics, &capture, status != IRDB_OK);
    tool_run_forget(&run);
    tool_run_free(&run);
    return status == IRDB_OK ? buffer_status(anchor) : status;
}

/* A log names a pass without its nesting. Its options are not shown to the tool, as they come from
 * a file and could make the pass write one. */
static int nest_pass(OptTool *tool, const char *pass, Buffer *pipeline) {
    bool exists;
    TRY(tool_exists(tool, &exists));
    Buffer flag = {0};
    Buffer anchor = {0};
    buffer_printf(&flag, "--pass-pipeline=%s%.*s)", ROOT_ANCHOR, (int)(skip_suffix(pass) - pass),
                  pass);
    int status = buffer_status(&flag);
    if (status == IRDB_OK && exists)
        status = ask_for_anchor(tool, flag.data, &anchor);
    if (anchor.length)
        buffer_printf(pipeline, "%s%s(%s))", ROOT_ANCHOR, anchor.data, pass);
    else
        buffer_printf(pipeline, "%s%s)", ROOT_ANCHOR, pass);
    buffer_free(&flag);
    buffer_free(&anchor);
    return status;
}

int find_next_pipeline(Ir *ir, OptTool *tool, const char *step, Buffer *pipeline) {
    Moment moment;
    TRY(step ? timeline_find(ir, step, &moment) : timeline_head(ir, &moment));
    Buffer pass = {0};
    int status = read_next_pass(ir, moment.ok_step, &pass);
    if (status == IRDB_OK && starts_with(buffer_text(&pass), ROOT_ANCHOR))
        buffer_puts(pipeline, buffer_text(&pass));
    else if (status == IRDB_OK)
        status = nest_pass(tool, buffer_text(&pass), pipeline);
    buffer_free(&pass);
    return status == IRDB_OK ? buffer_status(pipeline) : status;
}
