#include "bridge/tool/exchange.h"

#include "bridge/tool/excerpt.h"
#include "bridge/tool/read.h"
#include "bridge/tool/tags.h"
#include "ir/store/export.h"
#include "ir/store/store.h"
#include "model/text.h"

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
    const char *rest = buffer_text(text);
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

bool exchange_mentions(const Exchange *exchange, const char *text) {
    return strstr(buffer_text(&exchange->tagged), text) != NULL;
}

static int print_unit(Exchange *exchange) {
    PrintOptions options = {
        .generic = true, .locations = true, .no_aliases = true, .tag_locations = true};
    Ir *ir = exchange->ir;
    Buffer *text = &exchange->tagged;
    buffer_truncate(text, 0);
    buffer_truncate(&exchange->plain, 0);
    int status = exchange->is_excerpt ? print_op(ir->context, exchange->revision.before, &options,
                                                 buffer_write, text)
                                      : ir_export(ir, exchange->root, &options, buffer_write, text);
    TRY(buffer_status(text));
    TRY(status);
    return exchange->tool->withholds_scripts ? withhold_scripts(text) : IRDB_OK;
}

/* Distinct attributes are numbered, and resources are named, across the whole unit. */
static bool depends_on_unit(const char *text) {
    return strstr(text, "distinct[") || strstr(text, "dense_resource<");
}

int exchange_begin(Exchange *exchange) {
    Op **before = &exchange->revision.before;
    TRY(excerpt_load(exchange->ir, &exchange->arena, exchange->root, &exchange->focus, before));
    exchange->is_excerpt = *before != NULL;
    if (exchange->is_excerpt) {
        TRY(print_unit(exchange));
        if (!depends_on_unit(exchange->tagged.data))
            return IRDB_OK;
    }
    exchange->is_excerpt = false;
    TRY(ir_load(exchange->ir, &exchange->arena, exchange->root, before));
    return print_unit(exchange);
}

static int print_plain(Exchange *exchange) {
    if (!exchange->plain.length)
        tags_strip(exchange->tagged.data, exchange->tagged.length, &exchange->plain);
    return buffer_status(&exchange->plain);
}

/* Forgets the results, and keeps what was asked. */
static void reset_run(ToolRun *run) {
    const ToolRun request = {.library = run->library, .flags = run->flags, .place = run->place};
    tool_run_free(run);
    *run = request;
}

static int start_on(const Exchange *exchange, const Buffer *text, ToolRun *run) {
    run->input = text->data;
    run->input_length = text->length;
    return tool_start(exchange->tool, run);
}

int exchange_start(Exchange *exchange, ToolRun *run, const char *const *twin_flags) {
    tool_run_free(&exchange->twin);
    if (!exchange->reads_locations)
        return start_on(exchange, &exchange->tagged, run);
    exchange->twin = *run;
    exchange->twin.flags = twin_flags;
    TRY(start_on(exchange, &exchange->tagged, &exchange->twin));
    TRY(print_plain(exchange));
    return start_on(exchange, &exchange->plain, run);
}

int exchange_finish(Exchange *exchange, ToolRun *run, Messages *messages) {
    TRY(tool_finish(run));
    TRY(messages_parse(run, messages));
    if (run->exit_status == 0 || exchange->tool->withholds_scripts || !refuses_script(*messages))
        return IRDB_OK;
    exchange->tool->withholds_scripts = true;
    reset_run(run);
    buffer_truncate(&exchange->plain, 0);
    TRY(withhold_scripts(&exchange->tagged));
    TRY(exchange_start(exchange, run, exchange->twin.flags));
    return exchange_finish(exchange, run, messages);
}

static int take_turn_on(const Exchange *exchange, const Buffer *text, ToolRun *run, bool *is_done) {
    run->input = text->data;
    run->input_length = text->length;
    return resident_run(exchange->resident, exchange->tool, run, is_done);
}

/* A run and its twin are two turns. */
static int run_in_resident(Exchange *exchange, ToolRun *run, bool *is_done) {
    tool_run_free(&exchange->twin);
    if (!exchange->reads_locations)
        return take_turn_on(exchange, &exchange->tagged, run, is_done);
    exchange->twin = *run;
    TRY(print_plain(exchange));
    TRY(take_turn_on(exchange, &exchange->plain, run, is_done));
    return *is_done ? take_turn_on(exchange, &exchange->tagged, &exchange->twin, is_done) : IRDB_OK;
}

int exchange_run(Exchange *exchange, ToolRun *run, Messages *messages) {
    Resident *resident = exchange->resident;
    bool is_offered = resident && resident_suits(resident, &exchange->tagged, run->library);
    if (is_offered) {
        bool is_done = false;
        TRY(run_in_resident(exchange, run, &is_done));
        if (is_done)
            return messages_parse(run, messages);
        reset_run(run);
    }
    TRY(exchange_start(exchange, run, run->flags));
    TRY(exchange_finish(exchange, run, messages));
    if (is_offered && run->exit_status == 0)
        resident_give_up(resident);
    return IRDB_OK;
}

int exchange_read(Exchange *exchange, const Source *output, Revision *revision,
                  const Resource **resources) {
    Context *context = exchange->ir->context;
    Parsed parsed = {0};
    TRY(read_output(exchange->tool, context, &exchange->arena, output, &parsed));
    revision->after = parsed.root;
    if (resources)
        *resources = parsed.resources;
    TRY(restore_scripts(context, parsed.root));
    return tags_collect(context, revision);
}

/* Should the tags alone make the tool fail, there are no hints, and structure decides. */
static int take_hints_of_twin(Exchange *exchange) {
    Revision twin = {0};
    int status = exchange->twin.job ? tool_finish(&exchange->twin) : IRDB_OK;
    if (status == IRDB_OK && exchange->twin.exit_status == 0)
        status = exchange_read(exchange, &exchange->twin.output, &twin, NULL);
    if (status == IRDB_OK && twin.after)
        status = tags_transfer(&twin, &exchange->revision);
    revision_free(&twin);
    tool_run_free(&exchange->twin);
    return status;
}

int exchange_receive(Exchange *exchange, const ToolRun *run) {
    TRY(exchange_read(exchange, &run->output, &exchange->revision, &exchange->resources));
    bool has_twin = exchange->twin.job || exchange->twin.output.text;
    return has_twin ? take_hints_of_twin(exchange) : IRDB_OK;
}

int exchange_check_fit(Exchange *exchange, const ToolRun *run) {
    if (!exchange->is_excerpt)
        return IRDB_OK;
    bool fits = false;
    TRY(excerpt_fits(&exchange->revision, &fits));
    exchange->needs_whole = !fits || depends_on_unit(run->output.text);
    return IRDB_OK;
}

int exchange_merge(Exchange *exchange) {
    TRY(revision_match(&exchange->revision));
    TRY((exchange->is_excerpt ? excerpt_merge : ir_merge)(exchange->ir, &exchange->revision));
    return ir_store_resources(exchange->ir, exchange->root, exchange->resources);
}

int exchange_advance(Exchange *exchange) {
    revision_free(&exchange->revision);
    exchange->revision = (Revision){0};
    exchange->resources = NULL;
    arena_reset(&exchange->arena);
    return ir_load(exchange->ir, &exchange->arena, exchange->root, &exchange->revision.before);
}

void exchange_keep_merged(Exchange *exchange) {
    Op *merged = exchange->revision.after;
    revision_free(&exchange->revision);
    exchange->revision = (Revision){.before = merged};
    exchange->resources = NULL;
    arena_free(&exchange->kept);
    exchange->kept = exchange->arena;
    exchange->arena = (Arena){0};
}

void exchange_free(Exchange *exchange) {
    tool_run_free(&exchange->twin);
    revision_free(&exchange->revision);
    buffer_free(&exchange->focus);
    buffer_free(&exchange->tagged);
    buffer_free(&exchange->plain);
    arena_free(&exchange->arena);
    arena_free(&exchange->kept);
}
