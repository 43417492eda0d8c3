/* Finding the units and ops that users name, and where ops are in their files. */
#include "ir/store/intern.h"

#include "sql/ir/find.sql.h"

#include <stdlib.h>

/* The first column of the first two rows, with 0 for those that are missing. */
static int first_two(Ir *ir, const Sql *sql, Args args, int64_t found[2]) {
    Query query = db_query(&ir->db, sql, args);
    found[0] = found[1] = 0;
    for (int i = 0; i < 2 && query_next(&query); i++)
        found[i] = query_integer(&query, 0);
    return query_end(&query);
}

static int fail_to_find_unit(Ir *ir, const char *name, bool is_ambiguous, Buffer *names) {
    TRY(db_text(&ir->db, &SQL_UNIT_NAMES, NO_ARGS, names));
    if (names->length == 0)
        return FAIL(ir->diagnostics, NOWHERE, "'%s' holds no IR; import some first", ir->db.path);
    if (!name)
        return FAIL(ir->diagnostics, NOWHERE, "there are several units; pick one with --unit: %s",
                    names->data);
    return FAIL(ir->diagnostics, NOWHERE, "%s unit is named '%s'; the units are: %s",
                is_ambiguous ? "more than one" : "no", name, names->data);
}

int ir_find_unit(Ir *ir, const char *name, int64_t *root) {
    int64_t found[2];
    TRY(first_two(ir, &SQL_UNITS_NAMED, ARGS(name), found));
    *root = found[0];
    if (found[0] && !found[1])
        return IRDB_OK;
    Buffer names = {0};
    int status = fail_to_find_unit(ir, name, found[1] != 0, &names);
    buffer_free(&names);
    return status;
}

static int find_symbol(Ir *ir, const char *selector, int64_t root, int64_t *op) {
    Attribute *path;
    TRY(attribute_from_text(ir->context, selector, strlen(selector), &path));
    *op = 0;
    for (int i = 0; i < path->count; i++) {
        const Attribute *name = path->elements[i];
        int64_t found[2];
        TRY(first_two(ir, &SQL_SYMBOLS_NAMED,
                      ARGS(arg_bytes(name->string, name->string_length), root, *op), found));
        if (!found[0])
            return FAIL(ir->diagnostics, NOWHERE, "there is no symbol %s", selector);
        if (found[1])
            return FAIL(ir->diagnostics, NOWHERE,
                        "there is more than one symbol %s; give its op id, its path as in "
                        "@outer::@inner, or --unit",
                        selector);
        *op = found[0];
    }
    return IRDB_OK;
}

int ir_find_op(Ir *ir, const char *selector, int64_t root, int64_t *op) {
    if (selector[0] == '@')
        return find_symbol(ir, selector, root, op);
    if (!*selector || selector[strspn(selector, "0123456789")])
        return FAIL_WITH(IRDB_MISUSE, ir->diagnostics, NOWHERE,
                         "expected an op id, a @symbol or FILE:LINE, saw '%s'", selector);
    TRY(db_integer(&ir->db, &SQL_OP_WITH_ID, ARGS(strtoll(selector, NULL, 10)), op));
    return *op ? IRDB_OK : FAIL(ir->diagnostics, NOWHERE, "there is no op %s in the IR", selector);
}

static int find_place(Ir *ir, const Sql *sql, int64_t id, Place *place) {
    int64_t row[3];
    Location location;
    TRY(db_integers(&ir->db, sql, ARGS(id), row, COUNT_OF(row)));
    TRY(ir_location(ir, row[0], (int)row[1], (int)row[2], &location));
    *place = location.place;
    return IRDB_OK;
}

int ir_op_place(Ir *ir, int64_t op, Place *place) {
    return find_place(ir, &SQL_OP_LOCATION, op, place);
}

int ir_value_place(Ir *ir, int64_t value, Place *place) {
    return find_place(ir, &SQL_VALUE_LOCATION, value, place);
}
