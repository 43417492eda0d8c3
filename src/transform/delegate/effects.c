/* Asking the tool which handles its ops consume. Each op is put in a named sequence of its own, and
 * --transform-infer-effects marks the arguments. The same run has the tool verify the ops. */
#include "bridge/tool/read.h"
#include "transform/delegate/private.h"
#include "transform/script/script.h"

static int write_probe(Context *context, const ForeignOp *foreign, Buffer *out) {
    buffer_puts(out, LIBRARY_OPENING);
    TRY(write_foreign_symbols(context, foreign, out));
    buffer_puts(out, "transform.named_sequence @" ENTRY_POINT "(");
    for (int i = 0; i < foreign->input_count; i++)
        buffer_printf(out, "%s%%in%d: %s", i ? ", " : "", i, foreign->inputs[i]->type->text);
    buffer_puts(out, ") {\n");
    TRY(write_foreign_op(context, foreign, out));
    buffer_puts(out, "transform.yield\n}\n}\n");
    return IRDB_OK;
}

/* A value that is several of the inputs goes by the name of the first. */
static void read_probe(const Op *sequence, ForeignOp *foreign) {
    for (int i = 0; i < foreign->input_count; i++) {
        int first = 0;
        while (foreign->inputs[first] != foreign->inputs[i])
            first++;
        foreign->consumes[i] = argument_is(sequence, first, "transform.consumed");
    }
}

typedef struct Inquiry {
    Transformer *transformer;
    ForeignOp *const *ops;
    size_t count;
    Buffer text;
    ToolRun run;
    Arena arena;
} Inquiry;

static int read_probes(const Inquiry *inquiry, const Op *root) {
    const Op *module = op_body(root) ? op_body(root)->first : NULL;
    for (size_t i = 0; i < inquiry->count; i++, module = module->next) {
        if (!module || !op_body(module) || !op_body(module)->last)
            return FAIL(inquiry->transformer->ir->diagnostics, inquiry->ops[i]->op->location.place,
                        "the opt tool '%s' did not say what this op does to its handles",
                        tool_name(inquiry->transformer->tool));
        read_probe(op_body(module)->last, inquiry->ops[i]);
    }
    return IRDB_OK;
}

static int inquire(Inquiry *inquiry) {
    OptTool *tool = inquiry->transformer->tool;
    Context *context = inquiry->transformer->ir->context;
    buffer_puts(&inquiry->text, "module {\n");
    for (size_t i = 0; i < inquiry->count; i++)
        TRY(write_probe(context, inquiry->ops[i], &inquiry->text));
    buffer_puts(&inquiry->text, "}\n");
    TRY(buffer_status(&inquiry->text));
    inquiry->run = (ToolRun){.input = inquiry->text.data,
                             .input_length = inquiry->text.length,
                             .flags = (const char *const[]){"--transform-infer-effects", NULL},
                             .place = inquiry->ops[0]->op->location.place};
    Messages messages;
    Parsed parsed = {0};
    TRY(tool_ask(tool, &inquiry->run));
    if (tool_lacks_flag(&inquiry->run, "--transform-"))
        return FAIL(tool->db->diagnostics, inquiry->run.place,
                    "'%s' is not a native op, and the opt tool '%s' has no Transform interpreter",
                    inquiry->ops[0]->op->name->text, tool_name(tool));
    TRY(messages_parse(&inquiry->run, &messages));
    if (inquiry->run.exit_status != 0)
        return messages_conclude(tool, &inquiry->run, messages);
    TRY(read_output(tool, context, &inquiry->arena, &inquiry->run.output, &parsed));
    return read_probes(inquiry, parsed.root);
}

int delegate_find_effects(Transformer *transformer, ForeignOp *const *ops, size_t count) {
    Inquiry inquiry = {.transformer = transformer, .ops = ops, .count = count};
    int status = count ? inquire(&inquiry) : IRDB_OK;
    tool_run_free(&inquiry.run);
    buffer_free(&inquiry.text);
    arena_free(&inquiry.arena);
    return status;
}
