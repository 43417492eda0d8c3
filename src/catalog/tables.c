#include "catalog/tables.h"

#include "catalog/private.h"
#include "db/rows.h"
#include "sql/catalog/tables.sql.h"

typedef struct DialectRows {
    Rows ops, traits, operands, role_parts;
    Buffer names; /* of OpName * */
} DialectRows;

static void add_op_rows(DialectRows *rows, const OpDef *def) {
    static const char *const ARITIES[] = {
        [SINGLE] = "one", [OPTIONAL] = "optional", [VARIADIC] = "any"};
    rows_add(&rows->ops, ARGS(def->name, def->summary, def->effects, def->speculation));
    for (Trait trait = 0; trait < TRAIT_COUNT; trait++) {
        if (def->traits >> trait & 1)
            rows_add(&rows->traits, ARGS(def->name, trait_name(trait)));
    }
    FOR_EACH_VARIABLE (i, def->categories[OPERAND]) {
        const Variable *operand = &def->variables[i];
        rows_add(&rows->operands,
                 ARGS(def->name, operand->name, operand->position, ARITIES[operand->arity]));
    }
    for (int i = 0; i < def->role_part_count; i++) {
        const RolePart *part = &def->role_parts[i];
        rows_add(&rows->role_parts,
                 ARGS(def->name, trait_name(part->role), part->part,
                      part->variable ? part->variable->name : part->attribute,
                      part->position < 0 ? NULL_ARG : arg_integer(part->position)));
    }
}

/* Of all that the rows are made from. */
static int64_t hash_of(const DialectDef *dialect) {
    const char *sql = SQL_ADD_DIALECT.text;
    return (int64_t)hash_combine(dialect->hash, hash_bytes(sql, strlen(sql)));
}

static int write_rows(Db *db, Context *context, const DialectDef *dialect, DialectRows *rows) {
    TRY(catalog_list_ops(context, dialect, &rows->names));
    for (size_t i = 0; i < BUFFER_COUNT(&rows->names, OpName *); i++)
        add_op_rows(rows, BUFFER_ITEMS(&rows->names, OpName *)[i]->def);
    return db_run(db, &SQL_ADD_DIALECT,
                  ARGS(dialect->name, dialect->source, hash_of(dialect), &rows->ops, &rows->traits,
                       &rows->operands, &rows->role_parts));
}

int catalog_store_dialect(Db *db, Context *context, const DialectDef *dialect) {
    int64_t is_stored;
    TRY(db_integer(db, &SQL_IS_STORED, ARGS(dialect->name), &is_stored));
    if (is_stored)
        return IRDB_OK;
    DialectRows rows = {
        .ops.width = 4, .traits.width = 2, .operands.width = 4, .role_parts.width = 5};
    int status = write_rows(db, context, dialect, &rows);
    buffer_free(&rows.ops.cells);
    buffer_free(&rows.traits.cells);
    buffer_free(&rows.operands.cells);
    buffer_free(&rows.role_parts.cells);
    buffer_free(&rows.names);
    return status;
}

/* Appends the DialectDef of each name that the query gives, unless that has the hash beside it. */
static int find_outdated(Db *db, Context *context, const Sql *sql, Buffer *dialects) {
    Query query = db_query(db, sql, NO_ARGS);
    while (query_next(&query)) {
        DialectDef *dialect;
        int status = catalog_find_dialect(context, query_text(&query, 0), &dialect);
        if (status != IRDB_OK)
            query.status = status;
        else if (dialect &&
                 (query_is_null(&query, 1) || query_integer(&query, 1) != hash_of(dialect)))
            BUFFER_PUSH(dialects, DialectDef *, dialect);
    }
    TRY(query_end(&query));
    return buffer_status(dialects);
}

static int store_again(Db *db, Context *context, const Sql *candidates) {
    Buffer dialects = {0};
    int status = find_outdated(db, context, candidates, &dialects);
    for (size_t i = 0; status == IRDB_OK && i < BUFFER_COUNT(&dialects, DialectDef *); i++) {
        const DialectDef *dialect = BUFFER_ITEMS(&dialects, DialectDef *)[i];
        if (candidates == &SQL_STORED_DIALECTS)
            status = db_run(db, &SQL_REMOVE_DIALECT, ARGS(dialect->name));
        if (status == IRDB_OK)
            status = catalog_store_dialect(db, context, dialect);
    }
    buffer_free(&dialects);
    return status;
}

int catalog_store_used_dialects(Db *db, Context *context) {
    return store_again(db, context, &SQL_UNSTORED_DIALECTS);
}

int catalog_refresh_tables(Db *db, Context *context) {
    TRY(store_again(db, context, &SQL_STORED_DIALECTS));
    return catalog_store_used_dialects(db, context);
}
