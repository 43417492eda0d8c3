/* From a script's ops to the nodes that run. */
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

static int build_node(Run *run, Op *op, PlannedOp **result);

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
        TRY(build_node(run, op, link));
        link = &(*link)->next;
    }
    return IRDB_OK;
}

static int build_bodies(Run *run, PlannedOp *node) {
    const Op *op = node->op;
    node->bodies = ARENA_ARRAY(&run->arena, Body, op->region_count + 1);
    if (!node->bodies)
        return IRDB_NOMEM;
    for (int i = 0; i < op->region_count; i++) {
        int blocks = op->regions[i].block_count;
        if (blocks > 1 || (!blocks && node->control != CONTROL_NAMED_SEQUENCE))
            return fail_node(run, node, "expects region #%d to have one block", i);
        if (blocks)
            TRY(build_body(run, op->regions[i].first, &node->bodies[node->body_count++]));
    }
    return IRDB_OK;
}

static int build_node(Run *run, Op *op, PlannedOp **result) {
    PlannedOp *node = *result = ARENA_NEW(&run->arena, PlannedOp);
    if (!node || !(node->consumes = ARENA_ARRAY(&run->arena, bool, op->operand_count + 1)))
        return IRDB_NOMEM;
    node->op = op;
    node->input_count = op->operand_count;
    if (op_is(op, "transform.yield"))
        return fail_node(run, node, "must be the last operation in the parent block");
    TRY(definition_find(run->transformer, op->name->text, &node->definition));
    for (size_t i = 1; i < COUNT_OF(CONTROL_NAMES); i++)
        node->control = op_is(op, CONTROL_NAMES[i]) ? (Control)i : node->control;
    TRY(find_operands(run, op, &node->inputs));
    if (node->control)
        TRY(build_bodies(run, node));
    if (op_is_transform(op) && (!node->definition || node->definition->may_delegate))
        TRY(foreign_plan(run, node));
    TRY(define_values(run, op->results, op->result_count, &node->results));
    BUFFER_PUSH(&run->nodes, PlannedOp *, node);
    TRY(buffer_status(&run->nodes));
    TRY(idmap_put(&run->node_of, address_key(op), node));
    return node->definition ? check_signature(run, node) : IRDB_OK;
}

/* The ops of a fragment are its entry, except for those that only define things. */
static int link_fragment(Run *run) {
    PlannedOp *first = NULL;
    PlannedOp **link = &first;
    const Block *block = op_body(run->script.root);
    for (Op *op = block ? block->first : NULL; op; op = op->next) {
        if (op_is(op, "builtin.module") || op_is(op, CONTROL_NAMES[CONTROL_NAMED_SEQUENCE]))
            continue;
        *link = idmap_get(&run->node_of, address_key(op));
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

int plan_nodes(Run *run, bool is_fragment) {
    PlannedOp *node = NULL;
    run->fragment = is_fragment ? run->script.root : NULL;
    for (size_t i = 0; i < BUFFER_COUNT(&run->script.outermost, Op *); i++)
        TRY(build_node(run, BUFFER_ITEMS(&run->script.outermost, Op *)[i], &node));
    for (size_t i = 0; i < BUFFER_COUNT(&run->nodes, PlannedOp *); i++)
        TRY(check_control(run, BUFFER_ITEMS(&run->nodes, PlannedOp *)[i]));
    TRY(check_recursion(run));
    return is_fragment ? link_fragment(run) : IRDB_OK;
}

/* ---- The entry ---- */

static void mark_body(const Body *body);

static void mark_node(PlannedOp *node) {
    if (node->is_reachable)
        return;
    node->is_reachable = true;
    for (int i = 0; i < node->body_count; i++)
        mark_body(&node->bodies[i]);
    for (int i = 0; i < node->callee_count; i++)
        mark_node(node->callees[i]);
}

static void mark_body(const Body *body) {
    for (PlannedOp *node = body->first; node; node = node->next)
        mark_node(node);
}

/* A script with no entry point may have one top-level transform.sequence instead. */
static int find_unnamed_entry(Run *run, Op **entry) {
    for (size_t i = 0; i < BUFFER_COUNT(&run->script.outermost, Op *); i++) {
        Op *op = BUFFER_ITEMS(&run->script.outermost, Op *)[i];
        if (!op_is(op, CONTROL_NAMES[CONTROL_SEQUENCE]) || op->operand_count)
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

static int find_entry(Run *run, const char *name) {
    Op *op = script_find_sequence(&run->script, name ? name : DEFAULT_ENTRY);
    if (!op && !name)
        TRY(find_unnamed_entry(run, &op));
    if (!op)
        return FAIL(run->diagnostics, run->script.root->location.place,
                    "could not find a nested named sequence with name: %s",
                    name ? name : DEFAULT_ENTRY);
    PlannedOp *node = idmap_get(&run->node_of, address_key(op));
    Body *body = &node->bodies[0];
    if (body->argument_count > 1)
        return FAIL(run->diagnostics, node_place(node),
                    "operation expects %d extra value bindings, but 0 were provided to the "
                    "interpreter",
                    body->argument_count - 1);
    if (!body->argument_count || body->arguments[0]->kind != HANDLE_OP)
        return FAIL(run->diagnostics, node_place(node),
                    "the entry point must take an op handle, for the payload's root");
    run->entry = body;
    run->root = body->arguments[0];
    run->suppresses = node->control == CONTROL_SEQUENCE && node_suppresses(node);
    return IRDB_OK;
}

int plan_entry(Run *run, const char *name) {
    if (run->entry && name)
        diagnose(run->diagnostics, IRDB_WARNING, NOWHERE,
                 "the entry point @%s is not used, as there are bare ops to run", name);
    if (!run->entry)
        TRY(find_entry(run, name));
    mark_body(run->entry);
    return IRDB_OK;
}

/* ---- Effects and resources ---- */

static bool needs_tool(const PlannedOp *node) {
    return node->is_reachable && node->foreign && !node->definition;
}

static int ask_tool(Run *run, Buffer *foreign) {
    for (size_t i = 0; i < BUFFER_COUNT(&run->nodes, PlannedOp *); i++) {
        PlannedOp *node = BUFFER_ITEMS(&run->nodes, PlannedOp *)[i];
        node->has_unknown_effects = !node->definition && !needs_tool(node);
        if (!needs_tool(node))
            continue;
        bool is_possible = foreign->length > 0;
        if (!is_possible)
            TRY(delegate_is_possible(run->transformer, &is_possible));
        if (!is_possible)
            return FAIL(run->diagnostics, node_place(node),
                        "'%s' is not a native op, and there is no opt tool to run it: name one "
                        "with --opt or IRDB_OPT",
                        node->op->name->text);
        BUFFER_PUSH(foreign, ForeignOp *, node->foreign);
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
    for (size_t i = 0; status == IRDB_OK && i < BUFFER_COUNT(&run->nodes, PlannedOp *); i++)
        status = check_consumption(run, BUFFER_ITEMS(&run->nodes, PlannedOp *)[i]);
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

static int provide(Run *run, PlannedOp *node) {
    TRY(plan_tables(run, node->inputs, node->input_count));
    TRY(plan_tables(run, node->results, node->op->result_count));
    for (int i = 0; i < node->body_count; i++) {
        TRY(plan_tables(run, node->bodies[i].arguments, node->bodies[i].argument_count));
        TRY(plan_tables(run, node->bodies[i].yields, node->bodies[i].yield_count));
    }
    return node->definition ? program_prepare(run, node) : IRDB_OK;
}

int plan_resources(Run *run) {
    bool affects_handles = false;
    TRY(plan_tables(run, &run->root, 1));
    for (size_t i = 0; i < BUFFER_COUNT(&run->nodes, PlannedOp *); i++) {
        PlannedOp *node = BUFFER_ITEMS(&run->nodes, PlannedOp *)[i];
        if (!node->is_reachable)
            continue;
        TRY(provide(run, node));
        affects_handles |= node_edits(node);
        for (int j = 0; j < node->input_count; j++)
            affects_handles |= node->consumes[j];
    }
    return affects_handles ? saved_take_tables(run) : IRDB_OK;
}

void plan_free(Run *run) {
    for (size_t i = 0; i < BUFFER_COUNT(&run->nodes, PlannedOp *); i++)
        program_free(BUFFER_ITEMS(&run->nodes, PlannedOp *)[i]->program);
    for (size_t i = 0; i < BUFFER_COUNT(&run->handles, Handle *); i++)
        idmap_free(&BUFFER_ITEMS(&run->handles, Handle *)[i]->members);
    buffer_free(&run->nodes);
    buffer_free(&run->handles);
    idmap_free(&run->node_of);
    idmap_free(&run->handle_of);
}
