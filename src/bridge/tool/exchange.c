#include "bridge/tool/exchange.h"

#include "bridge/tool/read.h"
#include "bridge/tool/tags.h"
#include "ir/store/export.h"
#include "ir/store/store.h"
#include "model/text.h"

int exchange_begin(Exchange *exchange) {
    return ir_load(exchange->ir, &exchange->arena, exchange->root, &exchange->revision.before);
}

/* ---- Scripts in the payload ----
 *
 * A script that is embedded in the unit goes along with it. If it has ops that only irdb knows, the
 * tool refuses it; all its ops then travel under names of no dialect, which the tool lets pass. */

static bool refuses_script(Messages messages) {
    return messages.count > 0 &&
           starts_with(messages.items[0].text, "unregistered operation 'transform.");
}

static int withhold_scripts(Buffer *text) {
    Buffer renamed = {0};
    const char *rest = text->data;
    for (const char *name = rest; (name = strstr(name, "\"transform.")); name++) {
        if (!starts_with(skip_suffix(name + 1), "\"("))
            continue;
        buffer_append(&renamed, rest, (size_t)(name + 1 - rest));
        buffer_puts(&renamed, WITHHELD_PREFIX);
        rest = name + 1;
    }
    buffer_puts(&renamed, rest);
    buffer_free(text);
    *text = renamed;
    return buffer_status(text);
}

static int restore_scripts(Context *context, Op *root) {
    size_t skipped = strlen(WITHHELD_PREFIX);
    for (Op *op = root; op; op = op_following(op, root)) {
        if (starts_with(op->name->text, WITHHELD_PREFIX))
            TRY(op_name_intern(context, op->name->text + skipped, op->name->length - skipped,
                               &op->name));
    }
    return IRDB_OK;
}

/* ---- Sending and receiving ---- */

static int print_unit(Exchange *exchange) {
    PrintOptions options = {
        .generic = true, .locations = true, .no_aliases = true, .tag_locations = true};
    int status = ir_export(exchange->ir, exchange->root, &options, buffer_write, &exchange->text);
    TRY(buffer_status(&exchange->text));
    TRY(status);
    return exchange->tool->withholds_scripts ? withhold_scripts(&exchange->text) : IRDB_OK;
}

int exchange_run(Exchange *exchange, ToolRun *run, Messages *messages) {
    if (!exchange->text.length)
        TRY(print_unit(exchange));
    run->input = exchange->text.data;
    run->input_length = exchange->text.length;
    const ToolRun request = *run;
    TRY(tool_run(exchange->tool, run));
    TRY(messages_parse(run, messages));
    if (run->exit_status == 0 || exchange->tool->withholds_scripts || !refuses_script(*messages))
        return IRDB_OK;
    exchange->tool->withholds_scripts = true;
    buffer_truncate(&exchange->text, 0);
    tool_run_free(run);
    *run = request;
    return exchange_run(exchange, run, messages);
}

int exchange_receive(Exchange *exchange, const ToolRun *run) {
    Context *context = exchange->ir->context;
    Parsed parsed = {0};
    TRY(read_output(exchange->tool, context, &exchange->arena, &run->output, &parsed));
    exchange->revision.after = parsed.root;
    exchange->resources = parsed.resources;
    TRY(restore_scripts(context, parsed.root));
    return tags_collect(context, &exchange->revision);
}

int exchange_merge(Exchange *exchange) {
    TRY(revision_match(&exchange->revision));
    TRY(ir_merge(exchange->ir, &exchange->revision));
    return ir_store_resources(exchange->ir, exchange->root, exchange->resources);
}

void exchange_free(Exchange *exchange) {
    revision_free(&exchange->revision);
    buffer_free(&exchange->text);
    arena_free(&exchange->arena);
}
