/* The script that has the tool run one op. */
#include "model/text.h"
#include "syntax/print/print.h"
#include "transform/delegate/private.h"

#include <stdio.h>

/* ---- The user's op ---- */

static void name_value(void *context, const Value *value, Buffer *out) {
    const ForeignOp *foreign = context;
    int input = 0;
    while (input < foreign->input_count && foreign->inputs[input] != value)
        input++;
    if (input < foreign->input_count)
        buffer_printf(out, "in%d", input);
    else if (value->op == foreign->op)
        buffer_printf(out, "out%d", value->index);
    else
        buffer_printf(out, "v%llx", (unsigned long long)address_key(value));
}

/* The tool is given handles that nobody may use again, so it must not fail for losing their ops. */
static int silence_tracking(Context *context, Op *op) {
    static const char NAME[] = "transform.silence_tracking_failures";
    if (!starts_with(op->name->text, "transform.") || attribute_set_get(op->attributes, NAME))
        return IRDB_OK;
    NamedAttribute silence = {.name = NAME};
    TRY(attribute_from_text(context, "unit", strlen("unit"), &silence.value));
    return attribute_set_put(context, silence, &op->attributes);
}

/* The script's own tree is borrowed for printing, and left as it was. */
static int write_op(Context *context, const ForeignOp *foreign, Op *root, Buffer *out) {
    Buffer saved = {0};
    for (Op *op = root; op; op = op_following(op, root))
        BUFFER_PUSH(&saved, AttributeSet *, op->attributes);
    int status = buffer_status(&saved);
    for (Op *op = root; op && status == IRDB_OK; op = op_following(op, root))
        status = silence_tracking(context, op);
    PrintOptions options = {.generic = true,
                            .locations = true,
                            .no_aliases = true,
                            .name_value = name_value,
                            .hook_context = (void *)foreign};
    if (status == IRDB_OK)
        status = print_op(context, root, &options, buffer_write, out);
    size_t next = 0;
    for (Op *op = root; op && !saved.failed; op = op_following(op, root))
        op->attributes = BUFFER_ITEMS(&saved, AttributeSet *)[next++];
    buffer_free(&saved);
    return out->failed ? IRDB_NOMEM : status;
}

int write_foreign_op(Context *context, const ForeignOp *foreign, Buffer *out) {
    return write_op(context, foreign, foreign->op, out);
}

int write_foreign_symbols(Context *context, const ForeignOp *foreign, Buffer *out) {
    for (int i = 0; i < foreign->symbol_count; i++)
        TRY(write_op(context, &(ForeignOp){0}, foreign->symbols[i], out));
    return IRDB_OK;
}

/* ---- Reporting the handles ---- */

/* A param is printed, and so is the position of each value in its op or block. */
static void write_reply(const Output *output, size_t number, const char *type, Buffer *out) {
    if (output->contents->kind == HANDLE_OP)
        buffer_printf(out,
                      "%%count%zu = transform.num_associations %%out%zu : (%s) -> !count\n"
                      "transform.debug.emit_param_as_remark %%count%zu, \"" REPLY_MARK
                      "%zu\" : !count\n",
                      number, number, type, number, number);
    else
        buffer_printf(out, "transform.debug.%s %%out%zu, \"" REPLY_MARK "%zu\" : %s\n",
                      output->contents->kind == HANDLE_PARAM ? "emit_param_as_remark"
                                                             : "emit_remark_at",
                      number, number, type);
}

static void write_slot(HandleKind kind, size_t number, size_t slot, const char *type, Buffer *out) {
    if (kind == HANDLE_VALUE)
        buffer_printf(out,
                      "%%definer%zu_%zu = transform.include @__irdb_definer failures(suppress) "
                      "(%%slot%zu_%zu) : (!value) -> !op\n",
                      number, slot, number, slot);
    buffer_printf(out, "transform.annotate %%%s%zu_%zu \"" SLOT_MARK "%zu.%zu\" : %s\n",
                  kind == HANDLE_VALUE ? "definer" : "slot", number, slot, number, slot,
                  kind == HANDLE_VALUE ? "!op" : type);
}

/* Marks the op in each position. A capacity past one split is always the exact count. */
static void write_slots(const Output *output, size_t number, const char *type, Buffer *out) {
    char handle[sizeof "rest18446744073709551615_18446744073709551615"];
    snprintf(handle, sizeof handle, "out%zu", number);
    for (size_t start = 0; start < output->capacity; start += WIDEST_SPLIT) {
        bool has_rest = start + WIDEST_SPLIT < output->capacity;
        size_t end = has_rest ? start + WIDEST_SPLIT : output->capacity;
        for (size_t i = start; i < end; i++)
            buffer_printf(out, "%s%%slot%zu_%zu", i > start ? ", " : "", number, i);
        if (has_rest)
            buffer_printf(out, ", %%rest%zu_%zu", number, end);
        write_split(out, handle, type, end - start + has_rest, has_rest);
        snprintf(handle, sizeof handle, "rest%zu_%zu", number, end);
        for (size_t i = start; i < end; i++)
            write_slot(output->contents->kind, number, i, type, out);
    }
}

static const char *output_type(const Trip *trip, size_t number) {
    if (number < trip->result_count)
        return trip->delegation->foreign->op->results[number]->type->text;
    return trip->outputs[number].contents->kind == HANDLE_OP ? "!op" : "!value";
}

/* All the counts come first, as a handle with more items than slots fails the script. */
static void write_outputs(const Trip *trip, Buffer *out) {
    buffer_puts(out,
                "%done = transform.param.constant 0 : i64 -> !count\n"
                "transform.debug.emit_param_as_remark %done, \"" REPLY_MARK "done\" : !count\n");
    for (size_t i = 0; i < trip->output_count; i++)
        if (trip->outputs[i].is_sent)
            write_reply(&trip->outputs[i], i, output_type(trip, i), out);
    for (size_t i = 0; i < trip->output_count; i++)
        if (trip->outputs[i].is_sent && trip->outputs[i].contents->kind != HANDLE_PARAM)
            write_slots(&trip->outputs[i], i, output_type(trip, i), out);
}

/* ---- The whole ---- */

static const char PROLOGUE[] =
    "!op = !transform.any_op\n"
    "!value = !transform.any_value\n"
    "!count = !transform.param<i64>\n" LIBRARY_OPENING
    "transform.named_sequence @__irdb_definer(%value: !value {transform.readonly}) -> !op {\n"
    "%op = transform.get_defining_op %value : (!value) -> !op\n"
    "transform.yield %op : !op\n"
    "}\n";

typedef struct Wrapper {
    const char *opening, *closing;
} Wrapper;

static const Wrapper WRAPPERS[] = {
    [FAILURE_IS_FATAL] = {"(%top: !op {transform.readonly}) {\n", ""},
    [FAILURE_IS_IGNORED] = {"(%root: !op {transform.readonly}) {\n"
                            "transform.sequence %root : !op failures(suppress) {\n"
                            "^bb0(%top: !op):\n",
                            "}\n"},
    [FAILURE_SKIPS_REPLIES] = {"(%root: !op {transform.readonly}) {\n"
                               "transform.sequence %root : !op failures(suppress) {\n"
                               "^bb0(%outer: !op):\n"
                               "transform.sequence %outer : !op failures(propagate) {\n"
                               "^bb0(%top: !op):\n",
                               "}\n}\n"},
};

int write_trip_script(Trip *trip, FailureMode mode, Buffer *out) {
    Context *context = trip->transformer->ir->context;
    const ForeignOp *foreign = trip->delegation->foreign;
    buffer_puts(out, PROLOGUE);
    TRY(write_foreign_symbols(context, foreign, out));
    buffer_printf(out, "transform.named_sequence @" ENTRY_POINT "%s", WRAPPERS[mode].opening);
    TRY(write_bindings(trip, out));
    TRY(write_foreign_op(context, foreign, out));
    write_outputs(trip, out);
    buffer_printf(out, "%stransform.yield\n}\n}\n", WRAPPERS[mode].closing);
    return buffer_status(out);
}
