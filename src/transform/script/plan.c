/* Planning: a PlannedOp for each op of a script, and a Handle for each value. */
#include "transform/interpreter/run.h"

#include "ir/ir.h"

static const char *const CONTROL_NAMES[] = {
    [CONTROL_NAMED_SEQUENCE] = "transform.named_sequence",
    [CONTROL_SEQUENCE] = "transform.sequence",
    [CONTROL_INCLUDE] = "transform.include",
    [CONTROL_FOREACH] = "transform.foreach",
    [CONTROL_ALTERNATIVES] = "transform.alternatives",
    [CONTROL_FOREACH_MATCH] = "transform.foreach_match",
    [CONTROL_COLLECT_MATCHING] = "transform.collect_matching",
};

static int plan_op(Run *run, Op *op, PlannedOp **result);

int plan_handle(Run *run, const Value *value, Handle **result) {
    Handle *handle = *result = ARENA_NEW(&run->arena, Handle);
    if (!handle)
        return IRDB_NOMEM;
    *handle = (Handle){.kind = handle_kind_of(value->type),
                       .type = value->type,
                       .value = value,
                       .name = value->name,
                       .place = value->op ? value->op->location.place : value->location.place};
    BUFFER_PUSH(&run->handles, Handle *, handle);
    TRY(buffer_status(&run->handles));
    return idmap_put(&run->handle_of, address_key(value), handle);
}

static int define_values(Run *run, Value *const *values, int count, Handle ***handles) {
    *handles = ARENA_ARRAY(&run->arena, Handle *, count + 1);
    if (!*handles)
        return IRDB_NOMEM;
    for (int i = 0; i < count; i++)
        TRY(plan_handle(run, values[i], &(*handles)[i]));
    return IRDB_OK;
}

static int find_operands(Run *run, const Op *op, Handle ***handles) {
    *handles = ARENA_ARRAY(&run->arena, Handle *, op->operand_count + 1);
    if (!*handles)
        return IRDB_NOMEM;
    for (int i = 0; i < op->operand_count; i++) {
        (*handles)[i] = idmap_get(&run->handle_of, address_key(op->operands[i]));
        if (!(*handles)[i])
            return FAIL(run->diagnostics, op->location.place,
                        "operand #%d is not defined by an earlier op of the script", i);
    }
    return IRDB_OK;
}

static int build_body(Run *run, Block *block, Body *body) {
    body->argument_count = block->argument_count;
    TRY(define_values(run, block->arguments, block->argument_count, &body->arguments));
    PlannedOp **link = &body->first;
    for (Op *op = block->first; op; op = op->next) {
        if (!op->next && op_is(op, "transform.yield")) {
            body->terminator = op;
            body->yield_count = op->operand_count;
            return find_operands(run, op, &body->yields);
        }
        TRY(plan_op(run, op, link));
        link = &(*link)->next;
    }
    return IRDB_OK;
}

static int build_bodies(Run *run, PlannedOp *planned) {
    const Op *op = planned->op;
    planned->bodies = ARENA_ARRAY(&run->arena, Body, op->region_count + 1);
    if (!planned->bodies)
        return IRDB_NOMEM;
    for (int i = 0; i < op->region_count; i++) {
        int blocks = op->regions[i].block_count;
        if (blocks > 1 || (!blocks && planned->control != CONTROL_NAMED_SEQUENCE))
            return fail_planned(run, planned, "expects region #%d to have one block", i);
        if (blocks)
            TRY(build_body(run, op->regions[i].first, &planned->bodies[planned->body_count++]));
    }
    return IRDB_OK;
}

static int plan_op(Run *run, Op *op, PlannedOp **result) {
    PlannedOp *planned = *result = ARENA_NEW(&run->arena, PlannedOp);
    if (!planned || !(planned->consumes = ARENA_ARRAY(&run->arena, bool, op->operand_count + 1)))
        return IRDB_NOMEM;
    planned->op = op;
    planned->input_count = op->operand_count;
    if (op_is_written(op))
        return fail_planned(run, planned,
                            "is held as written, and cannot be run; import --strict says why");
    if (op_is(op, "transform.yield"))
        return fail_planned(run, planned, "must be the last operation in the parent block");
    TRY(definition_find(run->transformer, op->name->text, &planned->definition));
    for (size_t i = 1; i < COUNT_OF(CONTROL_NAMES); i++)
        planned->control = op_is(op, CONTROL_NAMES[i]) ? (Control)i : planned->control;
    TRY(find_operands(run, op, &planned->inputs));
    if (planned->control)
        TRY(build_bodies(run, planned));
    if (op_is_transform(op) && (!planned->definition || planned->definition->may_delegate))
        TRY(foreign_plan(run, planned));
    TRY(define_values(run, op->results, op->result_count, &planned->results));
    BUFFER_PUSH(&run->planned_ops, PlannedOp *, planned);
    TRY(buffer_status(&run->planned_ops));
    TRY(idmap_put(&run->planned_of, address_key(op), planned));
    return planned->definition ? check_signature(run, planned) : IRDB_OK;
}

/* The ops of a fragment are its entry, except for those that only define things. */
static int link_fragment(Run *run) {
    PlannedOp *first = NULL;
    PlannedOp **link = &first;
    const Block *block = op_body(run->script.root);
    for (Op *op = block ? block->first : NULL; op; op = op->next) {
        if (op_is(op, "builtin.module") || op_is(op, CONTROL_NAMES[CONTROL_NAMED_SEQUENCE]))
            continue;
        *link = idmap_get(&run->planned_of, address_key(op));
        if (!*link)
            return FAIL(run->diagnostics, op->location.place, "'%s' is not a transform op",
                        op->name->text);
        link = &(*link)->next;
    }
    if (!first && block && block->first)
        return IRDB_OK;
    run->entry = arena_copy(&run->arena, &(Body){.first = first}, sizeof(Body));
    return run->entry ? IRDB_OK : IRDB_NOMEM;
}

int plan_ops(Run *run, bool is_fragment) {
    PlannedOp *planned = NULL;
    run->fragment = is_fragment ? run->script.root : NULL;
    for (size_t i = 0; i < BUFFER_COUNT(&run->script.outermost, Op *); i++)
        TRY(plan_op(run, BUFFER_ITEMS(&run->script.outermost, Op *)[i], &planned));
    for (size_t i = 0; i < BUFFER_COUNT(&run->planned_ops, PlannedOp *); i++)
        TRY(check_control(run, BUFFER_ITEMS(&run->planned_ops, PlannedOp *)[i]));
    TRY(check_recursion(run));
    return is_fragment ? link_fragment(run) : IRDB_OK;
}

/* ---- The entry ---- */

static void mark_body(const Body *body);

static void mark_op(PlannedOp *planned) {
    if (planned->is_reachable)
        return;
    planned->is_reachable = true;
    for (int i = 0; i < planned->body_count; i++)
        mark_body(&planned->bodies[i]);
    for (int i = 0; i < planned->callee_count; i++)
        mark_op(planned->callees[i]);
}

static void mark_body(const Body *body) {
    for (PlannedOp *planned = body->first; planned; planned = planned->next)
        mark_op(planned);
}

/* A script with no entry point may have one top-level transform.sequence instead. */
static int find_unnamed_entry(Run *run, Op **entry) {
    for (size_t i = 0; i < BUFFER_COUNT(&run->script.outermost, Op *); i++) {
        Op *op = BUFFER_ITEMS(&run->script.outermost, Op *)[i];
        if (!op_is_top_sequence(op))
            continue;
        if (*entry) {
            diagnose(run->diagnostics, IRDB_FAILURE, op->location.place,
                     "more than one top-level transform op");
            return fail_noting(run, *entry, "previous top-level transform op");
        }
        *entry = op;
    }
    return IRDB_OK;
}

static int check_arguments(Run *run, const PlannedOp *entry) {
    const Body *body = &entry->bodies[0];
    int given = (int)run->script.given_arguments.count;
    if (body->argument_count <= given + 1)
        return IRDB_OK;
    Handle *const *missing = body->arguments + 1;
    while (idmap_get_id(&run->script.given_arguments, address_key((*missing)->value)))
        missing++;
    const char *name = (*missing)->kind == HANDLE_PARAM ? (*missing)->name : NULL;
    return FAIL(run->diagnostics, planned_place(entry),
                "operation expects %d extra value bindings, but %d were provided to the "
                "interpreter%s%s%s",
                body->argument_count - 1, given, name ? "; give one with -p " : "",
                name ? name : "", name ? "=VALUE" : "");
}

static int find_entry(Run *run, const char *name) {
    Op *op = script_find_sequence(&run->script, name ? name : DEFAULT_ENTRY);
    if (!op && !name)
        TRY(find_unnamed_entry(run, &op));
    if (!op)
        return FAIL(run->diagnostics, run->script.root->location.place,
                    "could not find a nested named sequence with name: %s",
                    name ? name : DEFAULT_ENTRY);
    PlannedOp *planned = idmap_get(&run->planned_of, address_key(op));
    Body *body = &planned->bodies[0];
    TRY(check_arguments(run, planned));
    if (!body->argument_count || body->arguments[0]->kind != HANDLE_OP)
        return FAIL(run->diagnostics, planned_place(planned),
                    "the entry point must take an op handle, for the payload's root");
    run->entry = body;
    run->root = body->arguments[0];
    run->suppresses = planned->control == CONTROL_SEQUENCE && planned_suppresses(planned);
    return IRDB_OK;
}

/* Bare named sequences, with no entry point among them, are there for later commands. */
static bool only_defines(const Run *run) {
    return run->fragment && op_is(op_body(run->fragment)->first, NAMED_SEQUENCE) &&
           !script_find_entry(&run->script, NULL, true);
}

int plan_entry(Run *run, const char *name) {
    if (run->entry && name)
        diagnose(run->diagnostics, IRDB_WARNING, NOWHERE,
                 "the entry point @%s is not used, as there are bare ops to run", name);
    if (!run->entry && !name && only_defines(run) && !(run->entry = ARENA_NEW(&run->arena, Body)))
        return IRDB_NOMEM;
    if (!run->entry)
        TRY(find_entry(run, name));
    mark_body(run->entry);
    return IRDB_OK;
}

/* ---- Effects and resources ---- */

static bool needs_tool(const PlannedOp *planned) {
    return planned->is_reachable && planned->foreign && !planned->definition;
}

static int ask_tool(Run *run, Buffer *foreign) {
    for (size_t i = 0; i < BUFFER_COUNT(&run->planned_ops, PlannedOp *); i++) {
        PlannedOp *planned = BUFFER_ITEMS(&run->planned_ops, PlannedOp *)[i];
        planned->has_unknown_effects = !planned->definition && !needs_tool(planned);
        if (!needs_tool(planned))
            continue;
        bool is_possible = foreign->length > 0;
        if (!is_possible)
            TRY(delegate_is_possible(run->transformer, &is_possible));
        if (!is_possible)
            return FAIL(run->diagnostics, planned_place(planned),
                        "'%s' is not a native op, and there is no opt tool to run it: name one "
                        "with --opt or IRDB_OPT",
                        planned->op->name->text);
        BUFFER_PUSH(foreign, ForeignOp *, planned->foreign);
        TRY(buffer_status(foreign));
    }
    if (!foreign->length)
        return IRDB_OK;
    return delegate_find_effects(run->transformer, BUFFER_ITEMS(foreign, ForeignOp *),
                                 BUFFER_COUNT(foreign, ForeignOp *));
}

int plan_effects(Run *run) {
    Buffer foreign = {0};
    int status = ask_tool(run, &foreign);
    buffer_free(&foreign);
    for (size_t i = 0; status == IRDB_OK && i < BUFFER_COUNT(&run->planned_ops, PlannedOp *); i++)
        status = check_consumption(run, BUFFER_ITEMS(&run->planned_ops, PlannedOp *)[i]);
    return status;
}

int plan_tables(Run *run, Handle *const *handles, int count) {
    for (int i = 0; i < count; i++) {
        Handle *handle = handles[i];
        if (handle->kind == HANDLE_ANY)
            return FAIL(run->diagnostics, handle->place,
                        "'%s' is not the type of a transform handle or parameter",
                        handle->type->text);
        if (!handle->table)
            TRY(table_take(run, handle->kind == HANDLE_PARAM ? SHAPE_PARAM : 0, &handle->table));
    }
    return IRDB_OK;
}

static int provide(Run *run, PlannedOp *planned) {
    TRY(plan_tables(run, planned->inputs, planned->input_count));
    TRY(plan_tables(run, planned->results, planned->op->result_count));
    for (int i = 0; i < planned->body_count; i++) {
        TRY(plan_tables(run, planned->bodies[i].arguments, planned->bodies[i].argument_count));
        TRY(plan_tables(run, planned->bodies[i].yields, planned->bodies[i].yield_count));
    }
    return planned->definition ? program_prepare(run, planned) : IRDB_OK;
}

int plan_resources(Run *run) {
    /* The step of a top-level edit updates the session's other handles by itself. */
    bool edits = false, has_control = false, affects_all = false;
    TRY(plan_tables(run, &run->root, 1));
    for (size_t i = 0; i < BUFFER_COUNT(&run->planned_ops, PlannedOp *); i++) {
        PlannedOp *planned = BUFFER_ITEMS(&run->planned_ops, PlannedOp *)[i];
        if (!planned->is_reachable)
            continue;
        TRY(provide(run, planned));
        edits |= planned_edits(planned);
        has_control |= planned->control != NOT_CONTROL;
        affects_all |= planned->foreign != NULL;
        for (int j = 0; j < planned->input_count; j++)
            affects_all |= planned->consumes[j];
    }
    affects_all |= edits && has_control;
    return edits || affects_all ? saved_take_tables(run, affects_all) : IRDB_OK;
}

void plan_free(Run *run) {
    for (size_t i = 0; i < BUFFER_COUNT(&run->planned_ops, PlannedOp *); i++)
        program_free(BUFFER_ITEMS(&run->planned_ops, PlannedOp *)[i]->program);
    for (size_t i = 0; i < BUFFER_COUNT(&run->handles, Handle *); i++)
        idmap_free(&BUFFER_ITEMS(&run->handles, Handle *)[i]->members);
    buffer_free(&run->planned_ops);
    buffer_free(&run->handles);
    idmap_free(&run->planned_of);
    idmap_free(&run->handle_of);
}
