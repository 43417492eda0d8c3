/* Consuming a handle invalidates every handle to its ops, to what is nested in them, and to their
 * values. As in MLIR, this does not reach out of a named sequence or an alternative.
 *
 * A large handle keeps its ids in a hash table, so that when little is consumed, as in the body of
 * a foreach, the cost follows what is consumed and not what the other handles hold. */
#include "transform/interpreter/run.h"

#include "sql/transform/interpreter/consume.sql.h"

#include <stdlib.h>

enum { SMALL_HANDLE = 32 };

static const char INVALIDATED[] =
    "op uses a handle invalidated by a previously executed transform op";

/* A consumed op. */
typedef struct Extent {
    int64_t op, pre, post, through_value;
} Extent;

/* What consuming one operand gives up. */
typedef struct Consumption {
    Run *run;
    const PlannedOp *planned;
    int operand;
    Buffer items;
    IdMap values;     /* the items, if they are values */
    int64_t repeated; /* an item that comes twice, or 0 */
    Buffer extents;   /* sorted, and none inside another */
} Consumption;

/* ---- Reporting ---- */

static int note_op(Run *run, int64_t op, const char *text) {
    int status = fail_at_payload(run, op, text);
    return status == IRDB_ERROR ? IRDB_OK : status;
}

static int report_earlier(Run *run, const PlannedOp *user, const Handle *handle) {
    const Invalidation *why = &handle->invalidation;
    Query query = db_query(run->db, &SQL_DESCRIBE_STEP, ARGS(why->step));
    const char *step = query_next(&query) ? query_text(&query, 0) : "?";
    diagnose(run->diagnostics, IRDB_FAILURE, planned_place(user),
             "%s: %%%s was invalidated by step %lld (%s)", INVALIDATED, handle->name,
             (long long)why->step, step);
    TRY(query_end(&query));
    return why->ancestor ? fail_at_payload(run, why->ancestor, "ancestor payload op") : IRDB_ERROR;
}

static int note_value_inside(Run *run, const Invalidation *why) {
    Place place = NOWHERE;
    TRY(note_op(run, why->ancestor, "ancestor op associated with the consumed handle"));
    TRY(ir_op_place(run->ir, why->op, &place));
    if (why->block < 0)
        diagnose(run->diagnostics, IRDB_NOTE, place, "op defining the value as result #%d",
                 why->index);
    else
        diagnose(run->diagnostics, IRDB_NOTE, place,
                 "op defining the value as block argument #%d of block #%d in region #%d",
                 why->index, why->block, why->region);
    return IRDB_OK;
}

static int report_invalidated(Run *run, const PlannedOp *user, const Handle *handle) {
    static const char *const REACH[] = {
        [INSIDE_CONSUMED] = " and invalidates all handles to payload IR entities associated with "
                            "this operand and entities nested in them",
        [SAME_VALUE] = " and invalidates handles to the same values as associated with it",
        [CONSUMED_EMPTY] = ""};
    const Invalidation *why = &handle->invalidation;
    Diagnostics *diagnostics = run->diagnostics;
    if (why->cause == EARLIER_COMMAND)
        return report_earlier(run, user, handle);
    bool is_empty = why->cause == CONSUMED_EMPTY;
    diagnose(diagnostics, IRDB_FAILURE, planned_place(user), "%s",
             is_empty ? "op uses a handle associated with empty payload and invalidated by a "
                        "previously executed transform op"
                      : INVALIDATED);
    if (!is_empty && handle->place.file)
        diagnose(diagnostics, IRDB_NOTE, handle->place, "%s",
                 handle->kind == HANDLE_OP ? "handle to invalidated ops" : "invalidated handle");
    diagnose(diagnostics, IRDB_NOTE, why->consumer->location.place,
             "invalidated by this transform op that consumes its operand #%d%s", why->operand,
             REACH[why->cause]);
    if (is_empty)
        return IRDB_ERROR;
    if (handle->kind == HANDLE_VALUE) {
        TRY(why->cause == INSIDE_CONSUMED ? note_value_inside(run, why) : IRDB_OK);
        diagnose(diagnostics, IRDB_NOTE, why->value_place, "payload value");
        return IRDB_ERROR;
    }
    TRY(note_op(run, why->ancestor, "ancestor payload op"));
    TRY(note_op(run, why->op, "nested payload op"));
    if (why->is_through_value)
        diagnose(diagnostics, IRDB_NOTE, why->through_place,
                 "consumed handle points to this payload value");
    return IRDB_ERROR;
}

static int report_repeated(const Consumption *consumption) {
    Run *run = consumption->run;
    HandleKind kind = consumption->planned->inputs[consumption->operand]->kind;
    Place place = NOWHERE;
    TRY((kind == HANDLE_OP ? ir_op_place : ir_value_place)(run->ir, consumption->repeated, &place));
    TRY(hold(run, &run->held, IRDB_FAILURE, planned_place(consumption->planned),
             "a handle passed as operand #%d and consumed by this operation points to a payload "
             "entity more than once",
             consumption->operand));
    TRY(hold(run, &run->held, IRDB_NOTE, place, "repeated target %s", HANDLE_KINDS[kind]));
    return SILENCEABLE;
}

/* ---- What is consumed ---- */

static int compare_extents(const void *a, const void *b) {
    return compare_integers(((const Extent *)a)->pre, ((const Extent *)b)->pre);
}

/* Sorts the extents, and drops those inside others. */
static void simplify_extents(Consumption *consumption) {
    Extent *extents = BUFFER_ITEMS(&consumption->extents, Extent);
    size_t count = BUFFER_COUNT(&consumption->extents, Extent);
    size_t kept = 0;
    buffer_sort(&consumption->extents, sizeof(Extent), compare_extents);
    for (size_t i = 0; i < count; i++)
        if (!kept || extents[i].pre > extents[kept - 1].post)
            extents[kept++] = extents[i];
    buffer_truncate(&consumption->extents, kept * sizeof(Extent));
}

static int gather(Consumption *consumption) {
    Run *run = consumption->run;
    Handle *handle = consumption->planned->inputs[consumption->operand];
    TRY(handle_read(run, handle, &consumption->items));
    for (size_t i = 0; i < BUFFER_COUNT(&consumption->items, Item); i++) {
        int64_t id = BUFFER_ITEMS(&consumption->items, Item)[i].id;
        if (!consumption->repeated && idmap_get_id(&consumption->values, id))
            consumption->repeated = id;
        TRY(idmap_put_id(&consumption->values, id, 1));
    }
    if (handle->kind == HANDLE_OP)
        idmap_free(&consumption->values);
    const Sql *sql = NULL;
    TRY(table_sql(run, handle->table,
                  handle->kind == HANDLE_OP ? &SQL_CONSUMED_BY_OP_HANDLE
                                            : &SQL_CONSUMED_BY_VALUE_HANDLE,
                  &sql));
    TRY(db_ids(run->db, sql, NO_ARGS, &consumption->extents));
    simplify_extents(consumption);
    return IRDB_OK;
}

static void release(Consumption *consumption) {
    buffer_free(&consumption->items);
    buffer_free(&consumption->extents);
    idmap_free(&consumption->values);
}

static int compare_with_extent(const void *pre, const void *extent) {
    int64_t at = *(const int64_t *)pre;
    return (at > ((const Extent *)extent)->post) - (at < ((const Extent *)extent)->pre);
}

static const Extent *extent_around(const Consumption *consumption, int64_t pre) {
    size_t count = BUFFER_COUNT(&consumption->extents, Extent);
    return count ? bsearch(&pre, consumption->extents.data, count, sizeof(Extent),
                           compare_with_extent)
                 : NULL;
}

/* ---- Which handles that affects ---- */

static int learn_members(Run *run, Handle *handle) {
    Buffer items = {0};
    int status = handle_read(run, handle, &items);
    size_t count = BUFFER_COUNT(&items, Item);
    for (size_t i = 0; status == IRDB_OK && count > SMALL_HANDLE && i < count; i++)
        status = idmap_put_id(&handle->members, BUFFER_ITEMS(&items, Item)[i].id, 1);
    run->has_members |= handle->members.count > 0;
    buffer_free(&items);
    return status;
}

/* Looks for the handle's members among what is consumed, and gives up once that has cost as much as
 * going through the handle would. */
static int may_affect(const Consumption *consumption, Handle *handle, bool *may) {
    Run *run = consumption->run;
    if (!handle->members.count)
        TRY(learn_members(run, handle));
    size_t budget = handle->members.count;
    *may = budget <= BUFFER_COUNT(&consumption->items, Item);
    for (size_t i = 0; !*may && i < BUFFER_COUNT(&consumption->items, Item); i++)
        *may = consumption->values.count && handle->kind == HANDLE_VALUE &&
               idmap_get_id(&handle->members, BUFFER_ITEMS(&consumption->items, Item)[i].id);
    for (size_t i = 0; !*may && i < BUFFER_COUNT(&consumption->extents, Extent); i++) {
        const Extent *extent = BUFFER_ITEMS(&consumption->extents, Extent) + i;
        Query query =
            db_query(run->db, handle->kind == HANDLE_OP ? &SQL_OPS_INSIDE : &SQL_VALUES_INSIDE,
                     ARGS(extent->pre, extent->post));
        while (!*may && query_next(&query))
            *may = --budget == 0 || (!query_is_null(&query, 0) &&
                                     idmap_get_id(&handle->members, query_integer(&query, 0)));
        TRY(query_end(&query));
    }
    return IRDB_OK;
}

static int look_up_values(Run *run, const Handle *handle, int64_t item, int64_t through_value,
                          Invalidation *why) {
    why->is_through_value = through_value != 0;
    if (through_value)
        TRY(ir_value_place(run->ir, through_value, &why->through_place));
    if (handle->kind != HANDLE_VALUE)
        return IRDB_OK;
    int64_t position[3] = {0};
    TRY(db_integers(run->db, &SQL_VALUE_POSITION, ARGS(item), position, COUNT_OF(position)));
    why->index = (int)position[0];
    why->block = (int)position[1];
    why->region = (int)position[2];
    return ir_value_place(run->ir, item, &why->value_place);
}

/* Fills in `why` for the first thing in the handle that is consumed, if there is any. */
static int find_cause(const Consumption *consumption, Handle *handle, Invalidation *why) {
    Run *run = consumption->run;
    bool may = false;
    TRY(may_affect(consumption, handle, &may));
    if (!may)
        return IRDB_OK;
    TRY(handle_refresh(run, handle));
    bool holds_values = handle->kind == HANDLE_VALUE;
    Query query =
        table_query(run, handle->table, holds_values ? &SQL_HELD_VALUES : &SQL_HELD_OPS, NO_ARGS);
    while (query_next(&query)) {
        int64_t item = query_integer(&query, 0);
        bool is_same = holds_values && idmap_get_id(&consumption->values, item);
        const Extent *extent = extent_around(consumption, query_integer(&query, 2));
        if (!is_same && !extent)
            continue;
        *why = (Invalidation){.cause = is_same ? SAME_VALUE : INSIDE_CONSUMED,
                              .consumer = consumption->planned->op,
                              .operand = consumption->operand,
                              .ancestor = extent ? extent->op : 0,
                              .op = query_integer(&query, 1)};
        query.status = look_up_values(run, handle, item, extent ? extent->through_value : 0, why);
        break;
    }
    return query_end(&query);
}

static bool is_trackable(const Handle *handle) {
    return handle->kind != HANDLE_PARAM && handle->invalidation.cause == STILL_VALID;
}

static int invalidate(Consumption *consumption) {
    Run *run = consumption->run;
    Handle *consumed = consumption->planned->inputs[consumption->operand];
    if (!consumption->items.length && consumed->kind == HANDLE_OP)
        consumed->invalidation = (Invalidation){.cause = CONSUMED_EMPTY,
                                                .consumer = consumption->planned->op,
                                                .operand = consumption->operand};
    if (!consumption->items.length)
        return IRDB_OK;
    run->consumed_unit |= !run->scope && consumption->extents.length &&
                          BUFFER_ITEMS(&consumption->extents, Extent)->op == run->unit;
    for (size_t i = run->scope; i < BUFFER_COUNT(&run->live, Handle *); i++) {
        Handle *handle = BUFFER_ITEMS(&run->live, Handle *)[i];
        if (is_trackable(handle))
            TRY(find_cause(consumption, handle, &handle->invalidation));
    }
    return IRDB_OK;
}

/* What irdb can't tell of an op that is not native, the opt tool checks for itself. */
static bool allows_repeats(const PlannedOp *planned) {
    return !planned->definition || planned->control == CONTROL_FOREACH_MATCH ||
           planned_attribute(planned, "allow_repeated_handles");
}

static int consume(Run *run, const PlannedOp *planned, int operand, int *outcome) {
    Consumption consumption = {.run = run, .planned = planned, .operand = operand};
    int status = gather(&consumption);
    if (status == IRDB_OK)
        status = invalidate(&consumption);
    if (status == IRDB_OK && consumption.repeated && !*outcome && !allows_repeats(planned)) {
        *outcome = report_repeated(&consumption);
        status = *outcome == SILENCEABLE ? IRDB_OK : *outcome;
    }
    release(&consumption);
    return status;
}

static int check_valid(Run *run, const PlannedOp *planned, const Handle *handle) {
    return handle->invalidation.cause ? report_invalidated(run, planned, handle) : IRDB_OK;
}

int consume_inputs(Run *run, PlannedOp *planned) {
    int outcome = IRDB_OK;
    for (int i = 0; i < planned->input_count; i++) {
        TRY(check_valid(run, planned, planned->inputs[i]));
        TRY(handle_refresh(run, planned->inputs[i]));
    }
    for (int i = 0; i < planned->input_count; i++) {
        if (planned->inputs[i]->invalidation.cause && !allows_repeats(planned))
            return report_invalidated(run, planned, planned->inputs[i]);
        if (planned->consumes[i] && planned->inputs[i]->kind != HANDLE_PARAM)
            TRY(consume(run, planned, i, &outcome));
    }
    return outcome;
}

int consume_affects(Run *run, PlannedOp *planned, Handle *handle, bool *affects) {
    Invalidation why = {0};
    for (int i = 0; !why.cause && i < planned->input_count; i++) {
        if (!planned->consumes[i] || planned->inputs[i]->kind == HANDLE_PARAM)
            continue;
        Consumption consumption = {.run = run, .planned = planned, .operand = i};
        int status = gather(&consumption);
        if (status == IRDB_OK)
            status = find_cause(&consumption, handle, &why);
        release(&consumption);
        TRY(status);
    }
    *affects = why.cause != STILL_VALID;
    return IRDB_OK;
}
