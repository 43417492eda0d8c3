/* The text of a pipeline: reading it as a list of passes, and writing them for the tool. */
#include "model/text.h"
#include "base/limits.h"
#include "bridge/pass/private.h"

static const char PIPELINE_FLAG[] = "--pass-pipeline=";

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

/* The length of `builtin.module(` or `any(`, if the anchors begin with that; or else 0. */
static size_t root_anchor_length(const char *anchors) {
    bool is_root = starts_with(anchors, "builtin.module(") || starts_with(anchors, "any(");
    return is_root ? strcspn(anchors, "(") + 1 : 0;
}

int pipeline_read(Pipeline *pipeline) {
    pipeline->next = pipeline->source.text;
    TRY(read_list(pipeline, (Pass){.anchors = ""}));
    if (peek(pipeline))
        return fail_here(pipeline, "expected ',' or the end of the pipeline");
    Passes all = pipeline_passes(pipeline);
    if (!all.count)
        return fail_here(pipeline, "the pipeline has no pass");
    /* As in mlir-opt, the anchor that a pipeline starts with stands for the root. */
    bool is_anchored = root_anchor_length(all.items->anchors) > 0;
    for (Pass *pass = all.items; is_anchored && pass < all.items + all.count; pass++) {
        pass->depth -= root_anchor_length(pass->anchors) > 0;
        pass->anchors += root_anchor_length(pass->anchors);
    }
    return IRDB_OK;
}

/* ---- Writing ---- */

static void put_pass(Buffer *out, const Pass *pass) {
    buffer_printf(out, "%s%s", pass->anchors, pass->call);
    for (int i = 0; i < pass->depth; i++)
        buffer_putc(out, ')');
}

const char *pipeline_flag(Pipeline *pipeline, Passes passes, const char *const *between) {
    Buffer text = {0};
    buffer_printf(&text, "%sbuiltin.module(", PIPELINE_FLAG);
    /* What this pass loads is kept in the tool, not in the IR. */
    for (const Pass *pass = pipeline_passes(pipeline).items; pass < passes.items; pass++) {
        if (strcmp(pass->name, "transform-preload-library") != 0)
            continue;
        put_pass(&text, pass);
        buffer_putc(&text, ',');
    }
    for (size_t i = 0; i < passes.count; i++) {
        if (i > 0 && between)
            buffer_printf(&text, ",%s", between[i - 1]);
        buffer_puts(&text, i > 0 ? "," : "");
        put_pass(&text, &passes.items[i]);
    }
    buffer_putc(&text, ')');
    const char *flag = text.failed ? NULL : arena_string(&pipeline->arena, text.data);
    buffer_free(&text);
    return flag;
}

int pipeline_describe(Pipeline *pipeline, Passes passes, const char **text) {
    const char *flag = pipeline_flag(pipeline, passes, NULL);
    *text = flag ? flag + strlen(PIPELINE_FLAG) : *text;
    return flag ? IRDB_OK : IRDB_NOMEM;
}

/* ---- Nesting that was left out ---- */

static const char *text_after(const char *text, const char *mark) {
    const char *found = text ? strstr(text, mark) : NULL;
    return found ? found + strlen(mark) : NULL;
}

int pipeline_nest(Pipeline *pipeline, Passes passes, const ToolRun *run, bool *has_nested) {
    const char *complaint = run->exit_status ? text_after(run->said.text, "Can't add pass") : NULL;
    const char *anchor = text_after(complaint, "' restricted to '");
    const char *name = text_after(anchor, "failed to add `");
    *has_nested = false;
    for (Pass *pass = passes.items; anchor && pass < passes.items + passes.count; pass++) {
        bool is_meant =
            passes.count == 1 || (name && text_is(name, strcspn(name, "`"), pass->name));
        if (pass->depth > 0 || !is_meant)
            continue;
        pass->anchors = arena_printf(&pipeline->arena, "%.*s(", (int)strcspn(anchor, "'"), anchor);
        pass->depth = 1;
        *has_nested = true;
        if (!pass->anchors)
            return IRDB_NOMEM;
    }
    return IRDB_OK;
}
