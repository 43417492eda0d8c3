#include "catalog/tables.h"

#include "catalog/private.h"
#include "db/rows.h"
#include "sql/catalog/tables.sql.h"

typedef struct DialectRows {
    Rows ops, traits, operands, loops, bounds;
    Buffer names; /* of OpName * */
} DialectRows;

/* Which of an op's operands and attributes play a part. */
typedef struct Players {
    Arg operand; /* the first, if it is always the same */
    Arg segment; /* or else the field */
    Arg attribute;
    bool is_any, is_one_operand;
} Players;

static int lists_before(const OpDef *def, const Variable *operand) {
    int count = 0;
    for (const Variable *earlier = def->variables; earlier < operand; earlier++)
        count += earlier->category == OPERAND && earlier->arity != SINGLE;
    return count;
}

static Players players_of(const OpDef *def, Trait role, const char *name) {
    Players players = {.operand = NULL_ARG, .segment = NULL_ARG, .attribute = NULL_ARG};
    for (int i = 0; i < def->role_part_count; i++) {
        const RolePart *part = &def->role_parts[i];
        if (part->role != role || strcmp(part->part, name) != 0)
            continue;
        players.is_any = true;
        players.is_one_operand |= !part->attribute && part->arity == SINGLE;
        if (part->attribute)
            players.attribute = arg_text(part->attribute);
        else if (part->variable && lists_before(def, part->variable))
            players.segment = arg_text(part->variable->name);
        else
            players.operand = arg_integer(part->position);
    }
    return players;
}

static void add_loop_rows(DialectRows *rows, const OpDef *def) {
    static const char *const BOUNDS[] = {"lower", "upper", "step"};
    bool has_bounds = false;
    bool has_one_dimension = false;
    for (size_t i = 0; i < COUNT_OF(BOUNDS); i++) {
        Players bound = players_of(def, TRAIT_LOOP, BOUNDS[i]);
        has_bounds |= bound.is_any;
        has_one_dimension |= bound.is_one_operand;
        if (bound.is_any)
            rows_add(&rows->bounds,
                     ARGS(def->name, BOUNDS[i], bound.operand, bound.segment, bound.attribute,
                          players_of(def, TRAIT_LOOP, "unsigned").attribute));
    }
    Players inits = players_of(def, TRAIT_LOOP, "inits");
    const RolePart *yield = find_role_part(def, TRAIT_LOOP, "yield");
    rows_add(&rows->loops,
             ARGS(def->name, has_bounds && !has_one_dimension ? NULL_ARG : arg_integer(has_bounds),
                  inits.operand, inits.segment, yield ? arg_integer(yield->position) : NULL_ARG,
                  find_role_part(def, TRAIT_LOOP, "results") != NULL,
                  find_role_part(def, TRAIT_LOOP, "inclusive") != NULL));
}

static void add_operand_rows(DialectRows *rows, const OpDef *def) {
    static const char *const ARITIES[] = {
        [SINGLE] = "one", [OPTIONAL] = "optional", [VARIADIC] = "any"};
    int lists = def->list_counts[OPERAND];
    FOR_EACH_VARIABLE (i, def->categories[OPERAND]) {
        const Variable *operand = &def->variables[i];
        rows_add(&rows->operands,
                 ARGS(def->name, operand->name, operand->position, ARITIES[operand->arity],
                      lists_before(def, operand), def->segments < 0 ? arg_integer(lists) : NULL_ARG,
                      lists + def->fixed_counts[OPERAND]));
    }
}

static void add_op_rows(DialectRows *rows, const OpDef *def) {
    rows_add(&rows->ops, ARGS(def->name, def->summary, def->effects, def->speculation,
                              def->is_partial, players_of(def, TRAIT_FUNCTION, "type").attribute,
                              players_of(def, TRAIT_CALL, "callee").attribute,
                              players_of(def, TRAIT_CONSTANT, "value").attribute));
    for (Trait trait = 0; trait < TRAIT_COUNT; trait++) {
        if (def->traits >> trait & 1)
            rows_add(&rows->traits, ARGS(def->name, trait_name(trait)));
    }
    add_operand_rows(rows, def);
    if (def->traits >> TRAIT_LOOP & 1)
        add_loop_rows(rows, def);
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
                       &rows->operands, &rows->loops, &rows->bounds));
}

int catalog_store_dialect(Db *db, Context *context, const DialectDef *dialect) {
    int64_t is_stored;
    TRY(db_integer(db, &SQL_IS_STORED, ARGS(dialect->name), &is_stored));
    if (is_stored)
        return IRDB_OK;
    DialectRows rows = {.ops.width = 8,
                        .traits.width = 2,
                        .operands.width = 7,
                        .loops.width = 7,
                        .bounds.width = 6};
    int status = write_rows(db, context, dialect, &rows);
    buffer_free(&rows.ops.cells);
    buffer_free(&rows.traits.cells);
    buffer_free(&rows.operands.cells);
    buffer_free(&rows.loops.cells);
    buffer_free(&rows.bounds.cells);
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
