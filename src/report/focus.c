#include "report/focus.h"

#include "sql/report/focus.sql.h"

int focus_add(Focus *focus, int64_t op) {
    focus->ops.width = 1;
    rows_add(&focus->ops, ARGS(op));
    TRY(buffer_status(&focus->ops.cells));
    return idmap_put_id(&focus->ids, op, 1);
}

static Arg name_in_path(const Attribute *path, int index) {
    return index < 0
               ? NULL_ARG
               : arg_bytes(path->elements[index]->string, path->elements[index]->string_length);
}

int focus_on_function(Ir *ir, const char *name, int64_t root, Focus *focus) {
    Arg inner = arg_text(name);
    Arg outer = NULL_ARG;
    if (*name == '@') {
        Attribute *path = NULL;
        TRY(attribute_from_text(ir->context, name, strlen(name), &path));
        inner = name_in_path(path, path->count - 1);
        outer = name_in_path(path, path->count - 2);
    }
    Query query = db_query(&ir->db, &SQL_FUNCTION_OPS, ARGS(inner, outer, root));
    while (query_next(&query))
        query.status = focus_add(focus, query_integer(&query, 0));
    TRY(query_end(&query));
    if (focus_is_narrow(focus))
        return IRDB_OK;
    return FAIL(ir->diagnostics, NOWHERE, "there has never been a function '%s'%s", name,
                root ? " in this unit" : "");
}

int focus_covers(Ir *ir, const Focus *focus, int64_t op, bool *is_covered) {
    *is_covered = !focus_is_narrow(focus);
    if (*is_covered)
        return IRDB_OK;
    Query query = db_query(&ir->db, &SQL_OP_AND_ANCESTORS, ARGS(op));
    while (!*is_covered && query_next(&query))
        *is_covered = focus_has(focus, query_integer(&query, 0));
    return query_end(&query);
}

void focus_free(Focus *focus) {
    buffer_free(&focus->ops.cells);
    idmap_free(&focus->ids);
}
