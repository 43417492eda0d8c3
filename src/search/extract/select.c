/* From what the user typed to ops. */
#include "search/extract/extract.h"

#include "sql/search/extract/select.sql.h"

#include <stdlib.h>

static int check_handle(Ir *ir, const char *selector) {
    Query query = db_query(&ir->db, &SQL_HANDLE, ARGS(selector + 1));
    bool exists = query_next(&query);
    if (exists && strcmp(query_text(&query, 0), "op") != 0)
        query.status = FAIL(ir->diagnostics, NOWHERE, "%s holds %ss, and not ops", selector,
                            query_text(&query, 0));
    else if (exists && !query_is_null(&query, 1))
        query.status = FAIL(ir->diagnostics, NOWHERE, "%s was invalidated by step %lld", selector,
                            (long long)query_integer(&query, 1));
    TRY(query_end(&query));
    return exists ? IRDB_OK : FAIL(ir->diagnostics, NOWHERE, "there is no handle %s", selector);
}

static int select_handle(Ir *ir, const char *selector, int64_t root, Buffer *ids) {
    TRY(check_handle(ir, selector));
    TRY(db_ids(&ir->db, &SQL_OPS_OF_HANDLE, ARGS(selector + 1, root), ids));
    return ids->length ? IRDB_OK : FAIL(ir->diagnostics, NOWHERE, "%s holds no op", selector);
}

static bool is_number(const char *text) {
    return *text && !text[strspn(text, "0123456789")];
}

static int select_line(Ir *ir, const char *selector, const char *colon, int64_t root, Buffer *ids) {
    int64_t line = strtoll(colon + 1, NULL, 10);
    TRY(db_ids(&ir->db, &SQL_OPS_AT_LINE,
               ARGS(arg_bytes(selector, (size_t)(colon - selector)), line, root), ids));
    return ids->length ? IRDB_OK
                       : FAIL(ir->diagnostics, NOWHERE, "no op has its location at %s", selector);
}

int select_ops(Ir *ir, const char *selector, int64_t root, Buffer *ids) {
    const char *colon = strrchr(selector, ':');
    if (*selector == '%')
        return select_handle(ir, selector, root, ids);
    if (colon && is_number(colon + 1))
        return select_line(ir, selector, colon, root, ids);
    if (*selector != '@' && !is_number(selector))
        return FAIL_WITH(IRDB_MISUSE, ir->diagnostics, NOWHERE,
                         "expected an op id, a @symbol, FILE:LINE or a %%handle, saw '%s'",
                         selector);
    int64_t op;
    TRY(ir_find_op(ir, selector, root, &op));
    BUFFER_PUSH(ids, int64_t, op);
    return buffer_status(ids);
}
