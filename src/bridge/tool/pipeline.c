#include "bridge/tool/pipeline.h"

#include "base/limits.h"
#include "bridge/tool/exchange.h"
#include "bridge/tool/tags.h"
#include "model/text.h"

static const char ROOT_ANCHOR[] = "builtin.module";

typedef struct Pass {
    const char *name;
    const char *call;    /* the name and its options */
    const char *anchors; /* the ops that it is nested in, each followed by `(` */
    int depth;           /* how many those are */
} Pass;

typedef struct Pipeline {
    OptTool *tool;
    Command *command;
    int64_t root;
    irdb_write_fn *print;
    void *print_context;

    Arena arena;
    Source source;
    const char *next; /* in the source */
    Buffer passes;    /* of Pass */
} Pipeline;

/* ---- Reading it ---- */

static int fail_here(const Pipeline *pipeline, const char *message) {
    const Source *source = &pipeline->source;
    Place place = place_within((Place){source->name, 1, 1}, source->text, pipeline->next);
    return FAIL(source->diagnostics, place, "%s", message);
}

static char peek(Pipeline *pipeline) {
    while (is_space(*pipeline->next))
        pipeline->next++;
    return *pipeline->next;
}

/* As in MLIR, only braces count. */
static int skip_options(Pipeline *pipeline) {
    int depth = 0;
    for (const char *next = pipeline->next; *next; next++) {
        depth += (*next == '{') - (*next == '}');
        if (depth == 0) {
            pipeline->next = next + 1;
            return IRDB_OK;
        }
    }
    return fail_here(pipeline, "this '{' is never closed");
}

static int read_list(Pipeline *pipeline, Pass around);

static int read_nested(Pipeline *pipeline, Pass around, const char *anchor) {
    if (around.depth >= LIMIT_NESTING)
        return fail_here(pipeline, "the pipeline is nested too deeply");
    around.anchors = arena_printf(&pipeline->arena, "%s%s(", around.anchors, anchor);
    around.depth++;
    if (!around.anchors)
        return IRDB_NOMEM;
    pipeline->next++;
    if (peek(pipeline) != ')')
        TRY(read_list(pipeline, around));
    if (peek(pipeline) != ')')
        return fail_here(pipeline, "expected ',' or ')'");
    pipeline->next++;
    return IRDB_OK;
}

static int read_element(Pipeline *pipeline, Pass pass) {
    if (peek(pipeline) == '-')
        return fail_here(pipeline, "name a pass without dashes, as in 'canonicalize,cse'");
    const char *name = pipeline->next;
    while (continues_suffix(*pipeline->next))
        pipeline->next++;
    if (pipeline->next == name)
        return fail_here(pipeline, "expected the name of a pass");
    if (!(pass.name = arena_text(&pipeline->arena, name, (size_t)(pipeline->next - name))))
        return IRDB_NOMEM;
    if (peek(pipeline) == '(')
        return read_nested(pipeline, pass, pass.name);
    if (peek(pipeline) == '=')
        return fail_here(pipeline, "a pass takes its options in braces, as in 'name{option=1}'");
    const char *options = pipeline->next;
    if (*options == '{')
        TRY(skip_options(pipeline));
    pass.call = arena_printf(&pipeline->arena, "%s%.*s", pass.name, (int)(pipeline->next - options),
                             options);
    buffer_append(&pipeline->passes, &pass, sizeof pass);
    return pass.call ? buffer_status(&pipeline->passes) : IRDB_NOMEM;
}

static int read_list(Pipeline *pipeline, Pass around) {
    TRY(read_element(pipeline, around));
    while (peek(pipeline) == ',') {
        pipeline->next++;
        TRY(read_element(pipeline, around));
    }
    return IRDB_OK;
}

/* A pipeline that starts with builtin.module( is anchored on the root, as mlir-opt has it. */
static int read_pipeline(Pipeline *pipeline) {
    pipeline->next = pipeline->source.text;
    peek(pipeline);
    bool is_anchored = starts_with(pipeline->next, ROOT_ANCHOR);
    TRY(read_list(pipeline, is_anchored ? (Pass){.anchors = ""}
                                        : (Pass){.anchors = "builtin.module(", .depth = 1}));
    if (peek(pipeline))
        return fail_here(pipeline, "expected ',' or the end of the pipeline");
    for (size_t i = 0; i < BUFFER_COUNT(&pipeline->passes, Pass); i++) {
        Pass *pass = &BUFFER_ITEMS(&pipeline->passes, Pass)[i];
        if (starts_with(pass->anchors, ROOT_ANCHOR))
            continue;
        pass->anchors = arena_printf(&pipeline->arena, "%s(%s", ROOT_ANCHOR, pass->anchors);
        pass->depth++;
        if (!pass->anchors)
            return IRDB_NOMEM;
    }
    return pipeline->passes.length ? IRDB_OK : fail_here(pipeline, "the pipeline has no pass");
}

/* ---- Running it ---- */

static const char PIPELINE_FLAG[] = "--pass-pipeline=";

/* The flag that runs this pass alone; NULL when memory runs out. */
static const char *flag_for(Arena *arena, const Pass *pass) {
    Buffer text = {0};
    buffer_printf(&text, "%s%s%s", PIPELINE_FLAG, pass->anchors, pass->call);
    for (int i = 0; i < pass->depth; i++)
        buffer_putc(&text, ')');
    const char *flag = text.failed ? NULL : arena_string(arena, text.data);
    buffer_free(&text);
    return flag;
}

/* The op to which the tool says that a pass is restricted, or NULL. */
static const char *required_anchor(Messages messages) {
    static const char MARK[] = "' restricted to '";
    const char *text = messages.count ? messages.items[0].text : "";
    const char *mark = starts_with(text, "Can't add pass") ? strstr(text, MARK) : NULL;
    return mark ? mark + strlen(MARK) : NULL;
}

/* A pass that is not nested gets the nesting that it needs, as a flag of mlir-opt does. */
static int run_tool(Pipeline *pipeline, Pass pass, Exchange *exchange, ToolRun *run) {
    const char *flag = flag_for(&pipeline->arena, &pass);
    if (!flag)
        return IRDB_NOMEM;
    pipeline->command->step.text = flag + strlen(PIPELINE_FLAG);
    Messages messages;
    *run = (ToolRun){.flags = (const char *const[]){flag, NULL}};
    TRY(exchange_run(exchange, run, &messages));
    const char *anchor = run->exit_status && pass.depth == 1 ? required_anchor(messages) : NULL;
    if (!anchor)
        return messages_conclude(pipeline->tool, run, messages);
    pass.anchors =
        arena_printf(&pipeline->arena, "%s%.*s(", pass.anchors, (int)strcspn(anchor, "'"), anchor);
    pass.depth++;
    tool_run_free(run);
    return pass.anchors ? run_tool(pipeline, pass, exchange, run) : IRDB_NOMEM;
}

static int exchange_unit(Pipeline *pipeline, const Pass *pass, Exchange *exchange, ToolRun *run) {
    pipeline->command->step.engine = tool_name(pipeline->tool);
    TRY(tool_engine(pipeline->tool, &pipeline->command->step.engine));
    TRY(exchange_begin(exchange));
    TRY(run_tool(pipeline, *pass, exchange, run));
    TRY(tags_pass_on(&run->printed, pipeline->source.diagnostics, pipeline->print,
                     pipeline->print_context));
    TRY(exchange_receive(exchange, run));
    return exchange_merge(exchange);
}

static int run_pass(Pipeline *pipeline, const Pass *pass) {
    Command *command = pipeline->command;
    TRY(step_begin(command, &(Step){.kind = "pass",
                                    .name = pass->name,
                                    .text = pass->call,
                                    .unit = pipeline->root,
                                    .flags = STEP_TOLERANT}));
    Exchange exchange = {.tool = pipeline->tool, .ir = command->ir, .root = pipeline->root};
    ToolRun run = {0};
    int status = exchange_unit(pipeline, pass, &exchange, &run);
    tool_run_free(&run);
    exchange_free(&exchange);
    return step_end(command, status);
}

static int run_pipeline(Pipeline *pipeline, const char *text) {
    Diagnostics *diagnostics = pipeline->command->ir->diagnostics;
    bool exists = false;
    TRY(source_from_text(&pipeline->source, diagnostics, "<pipeline>", text, strlen(text)));
    TRY(read_pipeline(pipeline));
    TRY(tool_exists(pipeline->tool, &exists));
    if (!exists)
        return FAIL(
            diagnostics, NOWHERE,
            "passes run in an opt tool, and there is none; name one with --opt or IRDB_OPT");
    for (size_t i = 0; i < BUFFER_COUNT(&pipeline->passes, Pass); i++)
        TRY(run_pass(pipeline, &BUFFER_ITEMS(&pipeline->passes, Pass)[i]));
    return IRDB_OK;
}

int pipeline_run(OptTool *tool, Command *command, int64_t root, const char *text,
                 irdb_write_fn *print, void *print_context) {
    Pipeline pipeline = {.tool = tool,
                         .command = command,
                         .root = root,
                         .print = print,
                         .print_context = print_context};
    int status = run_pipeline(&pipeline, text);
    source_close(&pipeline.source);
    buffer_free(&pipeline.passes);
    arena_free(&pipeline.arena);
    return status;
}
