/* transform.print. */
#include "transform/interpreter/run.h"

#include "ir/store/export.h"

static int put(const Transformer *transformer, const char *text) {
    return write_output(transformer->ir->diagnostics, transformer->print,
                        transformer->print_context, text, strlen(text));
}

static int print_ops(RoutineCall *call, Buffer *ops) {
    const Transformer *transformer = call->run->transformer;
    const Attribute *name = planned_attribute(call->planned, "name");
    PrintOptions options = {.skip_regions = planned_attribute(call->planned, "skip_regions")};
    if (call->planned->input_count)
        TRY(call_read_operand(call, 0, ops));
    else
        BUFFER_PUSH(ops, int64_t, call->run->unit);
    TRY(buffer_status(ops));
    TRY(put(transformer, "[[[ IR printer: "));
    if (name) {
        TRY(put(transformer, name->string));
        TRY(put(transformer, " "));
    }
    TRY(put(transformer, call->planned->input_count ? "]]]\n" : "top-level ]]]\n"));
    for (size_t i = 0; i < BUFFER_COUNT(ops, int64_t); i++) {
        int64_t op = BUFFER_ITEMS(ops, int64_t)[i];
        options.no_aliases =
            op != call->run->unit || planned_attribute(call->planned, "use_local_scope");
        TRY(ir_export(call->ir, op, &options, transformer->print, transformer->print_context));
    }
    return IRDB_OK;
}

int run_print(RoutineCall *call) {
    Buffer ops = {0};
    int status = call->run->transformer->print ? print_ops(call, &ops) : IRDB_OK;
    buffer_free(&ops);
    return status;
}
