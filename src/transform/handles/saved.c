/* The session's handles during a run. They are live like the script's own, and what happens to them
 * is saved in the step of each top-level op. */
#include "transform/interpreter/run.h"

#include "sql/transform/handles/saved.sql.h"

#include <ctype.h>

static int add_binding(Run *run, const char *name, int size, Buffer *bindings) {
    Binding binding = {.name = arena_string(&run->arena, name),
                       .group = ARENA_ARRAY(&run->arena, Value *, size),
                       .group_size = size};
    buffer_append(bindings, &binding, sizeof binding);
    return binding.name && binding.group ? buffer_status(bindings) : IRDB_NOMEM;
}

/* Makes a handle, as a member of the last binding. */
static int add_member(Run *run, const char *name, const char *type, int index, Buffer *bindings,
                      Handle **handle) {
    Value *value = ARENA_NEW(&run->arena, Value);
    if (!value || !(value->name = arena_string(&run->arena, name)))
        return IRDB_NOMEM;
    Binding *group = BUFFER_ITEMS(bindings, Binding) + BUFFER_COUNT(bindings, Binding) - 1;
    if (index < group->group_size)
        group->group[index] = value;
    TRY(type_from_text(run->ir->context, type, strlen(type), &value->type));
    return plan_handle(run, value, handle);
}

static int remember(Run *run, Handle *handle) {
    handle->is_saved = true;
    return map_put(&run->saved, handle->name, strlen(handle->name), handle);
}

static int load_row(Run *run, Query *row, Buffer *bindings) {
    Handle *handle = NULL;
    int index = query_int(row, 6);
    const char *name = query_text(row, 0);
    if (map_get(&run->saved, name, strlen(name)))
        return row->status;
    if (index == 0 || !bindings->length)
        TRY(add_binding(run, query_text(row, 5), query_int(row, 7), bindings));
    TRY(add_member(run, name, query_text(row, 1), index, bindings, &handle));
    handle->saved_list = query_integer(row, 2);
    if (!query_is_null(row, 3))
        handle->invalidation = (Invalidation){.cause = EARLIER_COMMAND,
                                              .step = query_integer(row, 3),
                                              .ancestor = query_integer(row, 4)};
    TRY(remember(run, handle));
    return row->status;
}

static int load_range(Run *run, Arg first, Arg last, Buffer *bindings) {
    Query query = db_query(run->db, &SQL_SESSION_HANDLES, ARGS(first, last));
    while (query_next(&query))
        query.status = load_row(run, &query, bindings);
    return query_end(&query);
}

static int load_all(Run *run, Buffer *bindings) {
    run->has_all_handles = true;
    return load_range(run, arg_text(""), arg_text("\xFF"), bindings);
}

/* %name and each %name#N sort before %name$. */
static int load_named(Run *run, const char *text, const char *end, Buffer *bindings) {
    for (const char *name = text; (name = memchr(name, '%', (size_t)(end - name))) != NULL;) {
        const char *after = ++name;
        while (after < end && *after && (isalnum((unsigned char)*after) || strchr("$._-", *after)))
            after++;
        const char *last = arena_printf(&run->arena, "%.*s$", (int)(after - name), name);
        if (!last)
            return IRDB_NOMEM;
        TRY(load_range(run, arg_bytes(name, (size_t)(after - name)), arg_text(last), bindings));
    }
    return IRDB_OK;
}

int saved_load(Run *run, const char *text, size_t length, Buffer *bindings) {
    TRY(add_binding(run, ROOT_NAME, 1, bindings));
    TRY(add_member(run, ROOT_NAME, ANY_OP, 0, bindings, &run->root));
    if (run->has_all_handles)
        return load_all(run, bindings);
    return text ? load_named(run, text, text + length, bindings) : IRDB_OK;
}

int saved_adopt_results(Run *run, const PlannedOp *planned) {
    for (int i = 0; i < planned->op->result_count; i++) {
        Handle *result = planned->results[i];
        int64_t row[3] = {0};
        if (!result->name || names_root(result->name))
            continue;
        TRY(db_integers(run->db, &SQL_SAVED_HANDLE, ARGS(result->name), row, COUNT_OF(row)));
        result->saved_list = row[0];
        if (row[1])
            result->invalidation =
                (Invalidation){.cause = EARLIER_COMMAND, .step = row[1], .ancestor = row[2]};
        TRY(remember(run, result));
    }
    return IRDB_OK;
}

int saved_take_tables(Run *run, bool for_all) {
    Buffer unused = {0};
    int status = for_all && !run->has_all_handles ? load_all(run, &unused) : IRDB_OK;
    buffer_free(&unused);
    TRY(status);
    for (size_t i = 0; i < BUFFER_COUNT(&run->handles, Handle *); i++) {
        Handle *handle = BUFFER_ITEMS(&run->handles, Handle *)[i];
        if (!handle->is_saved || handle->invalidation.cause || handle->kind == HANDLE_PARAM)
            continue;
        TRY(plan_tables(run, &handle, 1));
        BUFFER_PUSH(&run->live, Handle *, handle);
    }
    return buffer_status(&run->live);
}

int saved_check_unchanged(Run *run) {
    int64_t count = 0, is_same = true;
    if (run->has_all_handles)
        TRY(db_integer(run->db, &SQL_COUNT_HANDLES, NO_ARGS, &count));
    for (size_t i = 0; is_same && i < BUFFER_COUNT(&run->handles, Handle *); i++) {
        const Handle *handle = BUFFER_ITEMS(&run->handles, Handle *)[i];
        if (handle->is_saved)
            TRY(db_integer(
                run->db, &SQL_IS_UNCHANGED,
                ARGS(handle->name, handle->saved_list, arg_id(handle->invalidation.step)),
                &is_same));
    }
    run->is_outdated = !is_same || (size_t)count > run->saved.count;
    return IRDB_OK;
}

static int store(Run *run, Handle *handle) {
    handle->is_unsaved = false;
    return table_run(run, handle->table, &SQL_SAVE_HANDLE,
                     ARGS(handle->name, HANDLE_KINDS[handle->kind], handle->type->text));
}

static int update(Run *run, Handle *handle, bool tracks) {
    Invalidation *why = &handle->invalidation;
    if (why->cause && !why->step) {
        why->step = run->command.step_id;
        return db_run(run->db, &SQL_SAVE_INVALIDATION,
                      ARGS(handle->name, why->step, arg_id(why->ancestor)));
    }
    if (why->cause || (!tracks && !handle->is_unsaved))
        return IRDB_OK;
    TRY(handle_refresh(run, handle));
    return handle->is_unsaved ? store(run, handle) : IRDB_OK;
}

/* A new %name, or %name:N, replaces all that went by that name. */
static int forget(Run *run, const char *name) {
    Query query = db_query(run->db, &SQL_FORGET_HANDLES, ARGS(arg_bytes(name, strcspn(name, "#"))));
    while (query_next(&query)) {
        const char *old_name = query_text(&query, 0);
        Handle *old = map_get(&run->saved, old_name, strlen(old_name));
        if (old)
            old->is_saved = false;
    }
    return query_end(&query);
}

/* An op file doesn't say what its params hold, so those of integers get their type once it has run.
 * A later use may still take them as any param. */
static int narrow_type(Run *run, const PlannedOp *planned, Handle *result) {
    static const char INTEGERS[] = "!transform.param<i64>";
    if (!planned->definition || planned->definition->is_built_in ||
        strcmp(result->type->text, ANY_PARAM) != 0)
        return IRDB_OK;
    Buffer items = {0};
    int status = handle_read(run, result, &items);
    bool has_integers = items.length > 0;
    for (size_t i = 0; i < BUFFER_COUNT(&items, Item); i++) {
        const Attribute *param = BUFFER_ITEMS(&items, Item)[i].attribute;
        has_integers &= param->kind == ATTRIBUTE_INTEGER && !strcmp(param->type->text, "i64");
    }
    buffer_free(&items);
    if (status != IRDB_OK || !has_integers)
        return status;
    return type_from_text(run->ir->context, INTEGERS, strlen(INTEGERS), &result->type);
}

static int save_result(Run *run, const PlannedOp *planned, Handle *result) {
    if (!result->name || names_root(result->name))
        return IRDB_OK;
    const char *number = strchr(result->name, '#');
    if (!number || !strcmp(number, "#0"))
        TRY(forget(run, result->name));
    TRY(remember(run, result));
    TRY(handle_refresh(run, result));
    TRY(narrow_type(run, planned, result));
    return store(run, result);
}

int saved_update(Run *run, const PlannedOp *planned, bool tracks) {
    for (size_t i = 0; i < BUFFER_COUNT(&run->live, Handle *); i++)
        if (BUFFER_ITEMS(&run->live, Handle *)[i]->is_saved)
            TRY(update(run, BUFFER_ITEMS(&run->live, Handle *)[i], tracks));
    for (int i = 0; i < planned->op->result_count; i++)
        TRY(save_result(run, planned, planned->results[i]));
    return IRDB_OK;
}
