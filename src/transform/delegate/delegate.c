/* Running one transform op in the opt tool. */
#include "bridge/tool/read.h"
#include "bridge/tool/tags.h"
#include "ir/store/export.h"
#include "ir/store/intern.h"
#include "model/text.h"
#include "transform/delegate/private.h"
#include "transform/script/script.h"

enum {
    FEWEST_SLOTS = 16,     /* for a result, before its size is known */
    MOST_TRACKED = 1 << 13 /* items of all the live handles that go to the tool */
};

int delegate_parse(Transformer *transformer, Arena *arena, const Source *source,
                   const ParseOptions *options, Parsed *parsed) {
    TRY(read_script(transformer->tool, transformer->ir->context, arena, source, options, parsed));
    return renumber_distinct(transformer, parsed->root);
}

int delegate_is_possible(Transformer *transformer, bool *is_possible) {
    *is_possible = false;
    return transformer->forgoes_tool ? IRDB_OK : tool_exists(transformer->tool, is_possible);
}

/* ---- Which handles come back ---- */

static size_t guess_capacity(const Delegation *delegation) {
    size_t capacity = FEWEST_SLOTS;
    for (int i = 0; i < delegation->foreign->input_count; i++)
        if (capacity < 2 * contents_count(&delegation->inputs[i]))
            capacity = 2 * contents_count(&delegation->inputs[i]);
    return capacity < WIDEST_SPLIT ? capacity : WIDEST_SPLIT;
}

/* A block argument is never replaced, so there is nothing for the tool to track. */
static bool is_worth_tracking(const Trip *trip, const Contents *contents) {
    size_t count = contents_count(contents);
    for (size_t i = 0; i < count; i++) {
        int64_t id = BUFFER_ITEMS(&contents->items, int64_t)[i];
        const Value *value = idmap_get(&trip->before.values, id);
        if (contents->kind == HANDLE_OP ? !idmap_get(&trip->before.ops, id) : !value || !value->op)
            return false;
    }
    return count > 0 && count <= WIDEST_SPLIT;
}

static int list_outputs(Trip *trip) {
    Delegation *delegation = trip->delegation;
    size_t result_count = (size_t)delegation->foreign->op->result_count;
    size_t count = result_count + delegation->live_count;
    if (!(trip->outputs = ARENA_ARRAY(&trip->arena, Output, count + 1)))
        return IRDB_NOMEM;
    trip->result_count = result_count;
    trip->output_count = count;
    for (size_t i = 0; i < result_count; i++)
        trip->outputs[i] = (Output){.contents = &delegation->results[i],
                                    .is_sent = true,
                                    .capacity = guess_capacity(delegation)};
    size_t tracked = 0;
    for (size_t i = 0; i < delegation->live_count; i++) {
        Output *output = &trip->outputs[result_count + i];
        output->contents = &delegation->live[i];
        output->capacity = contents_count(output->contents);
        output->is_sent = !delegation->is_matcher && tracked + output->capacity <= MOST_TRACKED &&
                          is_worth_tracking(trip, output->contents);
        tracked += output->is_sent ? output->capacity : 0;
    }
    return IRDB_OK;
}

/* Returns whether any live handle was being sent. */
static bool stop_tracking(Trip *trip) {
    bool was_tracking = false;
    for (size_t i = trip->result_count; i < trip->output_count; i++) {
        was_tracking |= trip->outputs[i].is_sent;
        trip->outputs[i].is_sent = false;
    }
    return was_tracking;
}

/* Returns whether any handle had more items than slots. */
static bool add_slots(Trip *trip) {
    bool has_grown = false;
    for (size_t i = 0; i < trip->output_count; i++) {
        Output *output = &trip->outputs[i];
        has_grown |= output->count > output->capacity;
        output->capacity = output->count > output->capacity ? output->count : output->capacity;
    }
    return has_grown;
}

/* ---- Runs ---- */

typedef struct Attempt {
    FailureMode mode;
    Buffer script;
    ToolRun run;
    Messages messages; /* for the user */
    bool has_replies;  /* the script got past the op */
} Attempt;

static void attempt_free(Attempt *attempt) {
    tool_run_free(&attempt->run);
    buffer_free(&attempt->script);
    *attempt = (Attempt){.mode = attempt->mode};
}

static int run_once(Trip *trip, Attempt *attempt) {
    static const char *const FLAGS[] = {"--transform-interpreter=entry-point=" ENTRY_POINT, NULL};
    attempt_free(attempt);
    TRY(write_trip_script(trip, attempt->mode, &attempt->script));
    attempt->run = (ToolRun){.library = &attempt->script,
                             .flags = FLAGS,
                             .place = trip->delegation->foreign->op->location.place};
    TRY(exchange_run(&trip->exchange, &attempt->run, &attempt->messages));
    return take_replies(trip, &attempt->messages, &attempt->has_replies);
}

/* Reading a live handle back can be what goes wrong: the op may have consumed its ops by way of
 * another handle, or freed them without telling. The run is then made again without them. */
static int run_tracking(Trip *trip, Attempt *attempt) {
    Diagnostics *diagnostics = trip->transformer->ir->diagnostics;
    Capture capture = {0};
    capture_begin(diagnostics, &capture);
    int status = capture_end(diagnostics, &capture, run_once(trip, attempt));
    bool is_suspect = status == IRDB_OK ? attempt->run.exit_status && attempt->has_replies
                                        : status == IRDB_ERROR && attempt->run.has_crashed;
    bool runs_again = (status == IRDB_OK && add_slots(trip)) || (is_suspect && stop_tracking(trip));
    if (runs_again)
        tool_run_forget(&attempt->run);
    capture_close(diagnostics, &capture, !runs_again);
    return runs_again ? run_tracking(trip, attempt) : status;
}

static int pass_on(const Trip *trip, const Attempt *attempt) {
    const Transformer *transformer = trip->transformer;
    return tags_pass_on(&attempt->run.printed, transformer->ir->diagnostics, transformer->print,
                        transformer->print_context);
}

static int accept(Trip *trip, const Attempt *attempt) {
    TRY(exchange_receive(&trip->exchange, &attempt->run));
    TRY(take_slots(trip));
    TRY(exchange_check_fit(&trip->exchange, &attempt->run));
    if (trip->exchange.needs_whole)
        return IRDB_OK;
    messages_report(trip->transformer->tool, attempt->messages);
    TRY(pass_on(trip, attempt));
    if (!attempt->has_replies && attempt->mode == FAILURE_IS_FATAL)
        return FAIL(trip->transformer->ir->diagnostics, attempt->run.place,
                    "the opt tool '%s' did not run this op", tool_name(trip->transformer->tool));
    TRY(exchange_merge(&trip->exchange));
    return fill_outputs(trip);
}

static int decline(const Trip *trip, const Attempt *attempt) {
    const char *reason = attempt->messages.count ? attempt->messages.items->text : "it failed";
    if (tool_lacks_flag(&attempt->run, "--transform-"))
        reason = "it has no Transform interpreter";
    diagnose(trip->transformer->ir->diagnostics, IRDB_WARNING, attempt->run.place,
             "irdb runs this op itself, as the opt tool '%s' cannot: %.*s",
             tool_name(trip->transformer->tool), (int)strcspn(reason, "\n"), reason);
    *trip->delegation->is_declined = true;
    return IRDB_OK;
}

/* An excerpt may have failed for want of the rest. */
static int fail_definitely(Trip *trip, const Attempt *attempt) {
    trip->exchange.needs_whole = trip->exchange.is_excerpt;
    if (trip->exchange.needs_whole)
        return IRDB_OK;
    if (trip->delegation->is_declined)
        return decline(trip, attempt);
    TRY(pass_on(trip, attempt));
    return messages_fail(trip->transformer->tool, &attempt->run, attempt->messages);
}

static int fail_silenceably(const Trip *trip, Messages messages) {
    Diagnostics *diagnostics = trip->transformer->ir->diagnostics;
    capture_begin(diagnostics, trip->delegation->held);
    messages_report(trip->transformer->tool, messages);
    return capture_end(diagnostics, trip->delegation->held, SILENCEABLE);
}

static int fail_to_match(const Trip *trip, const char *text) {
    Message message = {IRDB_FAILURE, trip->delegation->foreign->op->location.place, text};
    return fail_silenceably(trip, (Messages){&message, 1});
}

/* What the first run said beyond the second is the failure that the second one ignored. */
static int run_op(Trip *trip, Attempt *first, Attempt *second) {
    TRY(exchange_begin(&trip->exchange));
    TRY(tree_index(trip->exchange.revision.before, &trip->before));
    TRY(list_outputs(trip));
    TRY(run_tracking(trip, first));
    if (first->mode == FAILURE_SKIPS_REPLIES && !first->run.exit_status && !first->has_replies) {
        messages_report(trip->transformer->tool, first->messages);
        TRY(pass_on(trip, first));
        return fail_to_match(trip, "the op does not match");
    }
    if (!first->run.exit_status)
        return accept(trip, first);
    if (first->mode == FAILURE_SKIPS_REPLIES || first->has_replies)
        return fail_definitely(trip, first);
    TRY(run_tracking(trip, second));
    size_t shared = second->messages.count;
    if (second->run.exit_status || shared >= first->messages.count)
        return fail_definitely(trip, first);
    TRY(accept(trip, second));
    if (trip->exchange.needs_whole)
        return IRDB_OK;
    return fail_silenceably(
        trip, (Messages){first->messages.items + shared, first->messages.count - shared});
}

/* transform.match.structured is tried on every op of a walk, and most are plainly not Linalg's. */
static int is_plain_mismatch(Trip *trip, bool *is_mismatch) {
    const Delegation *delegation = trip->delegation;
    const Op *matcher = delegation->foreign->op;
    const Attribute *mode = attribute_set_get(matcher->attributes, "failure_propagation_mode");
    if (!op_is(matcher, "transform.match.structured") ||
        (mode && mode->integer != FAILURES_PROPAGATE) || contents_count(delegation->inputs) != 1)
        return IRDB_OK;
    Op *op = NULL;
    Ir *ir = trip->transformer->ir;
    TRY(ir_load_shallow(ir, &trip->arena, *BUFFER_ITEMS(&delegation->inputs->items, int64_t), &op));
    *is_mismatch = op->region_count != 1 || starts_with(op->name->text, "transform.") ||
                   (op->name->def && !starts_with(op->name->text, "linalg."));
    return IRDB_OK;
}

static int delegate(Trip *trip, bool may_focus, Attempt *first, Attempt *second) {
    Step *step = &trip->delegation->command->step;
    bool is_mismatch = false;
    TRY(is_plain_mismatch(trip, &is_mismatch));
    if (is_mismatch)
        return fail_to_match(trip, "expected a Linalg op");
    step->engine = tool_name(trip->transformer->tool);
    TRY(tool_engine(trip->transformer->tool, &step->engine));
    TRY(tool_warn_if_other(trip->transformer->tool, trip->delegation->root));
    trip->exchange.reads_locations = may_read_locations(trip->delegation->foreign);
    if (may_focus)
        TRY(choose_focus(trip));
    return run_op(trip, first, second);
}

static int make_trip(Transformer *transformer, Delegation *delegation, bool may_focus) {
    Trip trip = {.transformer = transformer,
                 .delegation = delegation,
                 .exchange = {.tool = transformer->tool,
                              .ir = transformer->ir,
                              .root = delegation->root,
                              .resident = delegation->resident}};
    Attempt first = {.mode = delegation->is_matcher ? FAILURE_SKIPS_REPLIES : FAILURE_IS_FATAL};
    Attempt second = {.mode = FAILURE_IS_IGNORED};
    int status = delegate(&trip, may_focus, &first, &second);
    bool needs_whole = status == IRDB_OK && trip.exchange.needs_whole;
    attempt_free(&first);
    attempt_free(&second);
    for (size_t i = 0; i < trip.output_count; i++)
        buffer_free(&trip.outputs[i].replies);
    tree_index_free(&trip.before);
    exchange_free(&trip.exchange);
    arena_free(&trip.arena);
    return needs_whole ? make_trip(transformer, delegation, false) : status;
}

int delegate_run(Transformer *transformer, Delegation *delegation) {
    const char *engine = delegation->command->step.engine;
    int outcome = make_trip(transformer, delegation, true);
    if (delegation->is_declined && *delegation->is_declined)
        delegation->command->step.engine = engine;
    return outcome;
}
