/* Handing an op, and the handles around it, to the opt tool. */
#include "transform/interpreter/run.h"

#include "sql/transform/delegate/run_op.sql.h"

#include <stdlib.h>

/* The inputs of an op, being gathered. */
typedef struct Inputs {
    Run *run;
    const Op *op;
    Buffer values, handles;
    IdMap seen;
} Inputs;

/* Only values from outside have handles. */
static int add_inputs(Inputs *inputs, const Op *op) {
    for (int i = 0; i < op->operand_count; i++) {
        int64_t key = address_key(op->operands[i]);
        Handle *handle = idmap_get(&inputs->run->handle_of, key);
        if (!handle || (op != inputs->op && idmap_get(&inputs->seen, key)))
            continue;
        BUFFER_PUSH(&inputs->values, Value *, op->operands[i]);
        BUFFER_PUSH(&inputs->handles, Handle *, handle);
        TRY(idmap_put(&inputs->seen, key, handle));
    }
    return inputs->values.failed ? IRDB_NOMEM : buffer_status(&inputs->handles);
}

static void *keep(Run *run, const Buffer *buffer) {
    return arena_copy(&run->arena, buffer_text(buffer), buffer->length + 1);
}

static int describe(Run *run, PlannedOp *planned, Inputs *inputs, Buffer *symbols) {
    for (const Op *op = planned->op; op; op = op_following(op, planned->op))
        TRY(add_inputs(inputs, op));
    TRY(script_collect_symbols(&run->script, planned->op, symbols));
    planned->inputs = keep(run, &inputs->handles);
    planned->input_count = (int)BUFFER_COUNT(&inputs->handles, Handle *);
    planned->consumes = ARENA_ARRAY(&run->arena, bool, planned->input_count + 1);
    ForeignOp foreign = {.op = planned->op,
                         .symbols = keep(run, symbols),
                         .symbol_count = (int)BUFFER_COUNT(symbols, Op *),
                         .inputs = keep(run, &inputs->values),
                         .input_count = planned->input_count,
                         .consumes = planned->consumes};
    planned->foreign = arena_copy(&run->arena, &foreign, sizeof foreign);
    return planned->foreign && planned->inputs && planned->consumes && foreign.symbols &&
                   foreign.inputs
               ? IRDB_OK
               : IRDB_NOMEM;
}

int foreign_plan(Run *run, PlannedOp *planned) {
    Inputs inputs = {.run = run, .op = planned->op};
    Buffer symbols = {0};
    int status = describe(run, planned, &inputs, &symbols);
    buffer_free(&inputs.values);
    buffer_free(&inputs.handles);
    idmap_free(&inputs.seen);
    buffer_free(&symbols);
    return status;
}

/* ---- Running ---- */

static int is_outside_unit(Run *run, Handle *handle, bool *is_outside) {
    TRY(handle_refresh(run, handle));
    Query query = table_query(run, handle->table, &SQL_REACHES_OUTSIDE_UNIT,
                              ARGS(run->unit, handle->kind == HANDLE_VALUE));
    *is_outside = handle->kind != HANDLE_PARAM && query_next(&query);
    return query_end(&query);
}

/* A caller's handle into what the op consumes stays valid, but the tool could not read it back. It
 * keeps whatever survives. */
static int find_tracked(Run *run, PlannedOp *planned, Buffer *tracked) {
    for (size_t i = 0; i < BUFFER_COUNT(&run->live, Handle *); i++) {
        Handle *handle = BUFFER_ITEMS(&run->live, Handle *)[i];
        bool is_left_out = handle->kind == HANDLE_PARAM || handle->invalidation.cause;
        if (!is_left_out)
            TRY(is_outside_unit(run, handle, &is_left_out));
        if (!is_left_out && i < run->scope)
            TRY(consume_affects(run, planned, handle, &is_left_out));
        if (!is_left_out)
            BUFFER_PUSH(tracked, Handle *, handle);
    }
    return buffer_status(tracked);
}

static int read_contents(Run *run, Handle *handle, Contents *contents) {
    *contents = (Contents){.kind = handle->kind, .type = handle->type};
    return handle_read(run, handle, &contents->items);
}

/* Leaves alone a handle that already holds this, so that it is not saved again. */
static int write_contents(Run *run, Handle *handle, const Contents *contents) {
    const Buffer *items = &contents->items;
    Buffer before = {0};
    int status = handle_read(run, handle, &before);
    if (status == IRDB_OK && (before.length != items->length ||
                              memcmp(buffer_text(&before), buffer_text(items), items->length) != 0))
        status = handle_write(run, handle, BUFFER_ITEMS(items, Item), BUFFER_COUNT(items, Item));
    buffer_free(&before);
    return status;
}

static int run_without_tool(Run *run, PlannedOp *planned) {
    run->transformer->forgoes_tool = true;
    int outcome = program_run(run, planned);
    run->transformer->forgoes_tool = false;
    return outcome;
}

/* Whether the op runs once, and the script has no other that may need the tool. */
static bool is_only_trip(const Run *run, const PlannedOp *planned) {
    for (size_t i = 0; i < BUFFER_COUNT(&run->planned_ops, PlannedOp *); i++) {
        const PlannedOp *other = BUFFER_ITEMS(&run->planned_ops, PlannedOp *)[i];
        if (other != planned && other->is_reachable && other->foreign)
            return false;
    }
    return planned->op->block == run->entry->first->op->block;
}

/* `contents` has room for the inputs, the results and the tracked handles, in that order. */
static int exchange(Run *run, PlannedOp *planned, const Buffer *tracked, Contents *contents) {
    bool is_declined = false;
    Delegation delegation = {.foreign = planned->foreign,
                             .command = &run->command,
                             .root = run->unit,
                             .inputs = contents,
                             .results = contents + planned->input_count,
                             .live = contents + planned->input_count + planned->op->result_count,
                             .live_count = BUFFER_COUNT(tracked, Handle *),
                             .is_matcher = run->is_matching,
                             .is_declined = planned->definition ? &is_declined : NULL,
                             .held = &run->held,
                             .resident = is_only_trip(run, planned) ? NULL : &run->resident};
    for (int i = 0; i < planned->input_count; i++) {
        bool is_outside = false;
        TRY(is_outside_unit(run, planned->inputs[i], &is_outside));
        if (is_outside)
            return fail_planned(run, planned, "is given a handle into another unit, as operand #%d",
                                i);
        TRY(read_contents(run, planned->inputs[i], &contents[i]));
    }
    for (int i = 0; i < planned->op->result_count; i++)
        TRY(read_contents(run, planned->results[i], &delegation.results[i]));
    for (size_t i = 0; i < BUFFER_COUNT(tracked, Handle *); i++)
        TRY(read_contents(run, BUFFER_ITEMS(tracked, Handle *)[i], &delegation.live[i]));
    int outcome = delegate_run(run->transformer, &delegation);
    TRY(outcome == SILENCEABLE ? IRDB_OK : outcome);
    if (is_declined)
        return run_without_tool(run, planned);
    for (int i = 0; i < planned->op->result_count; i++)
        TRY(write_contents(run, planned->results[i], &delegation.results[i]));
    for (size_t i = 0; i < BUFFER_COUNT(tracked, Handle *); i++)
        TRY(write_contents(run, BUFFER_ITEMS(tracked, Handle *)[i], &delegation.live[i]));
    return outcome;
}

int foreign_run(Run *run, PlannedOp *planned) {
    Buffer tracked = {0};
    int status = find_tracked(run, planned, &tracked);
    size_t count = (size_t)(planned->input_count + planned->op->result_count) +
                   BUFFER_COUNT(&tracked, Handle *);
    Contents *contents = calloc(count + 1, sizeof(Contents));
    if (status == IRDB_OK)
        status = contents ? exchange(run, planned, &tracked, contents) : IRDB_NOMEM;
    for (size_t i = 0; contents && i < count; i++)
        buffer_free(&contents[i].items);
    free(contents);
    buffer_free(&tracked);
    return status;
}
