#include "catalog/tables.h"

#include "catalog/kept.h"
#include "catalog/private.h"
#include "catalog_checksum.h"
#include "db/rows.h"
#include "sql/catalog/tables.sql.h"

static const int64_t CHECKSUM = CATALOG_CHECKSUM;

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

static int write_rows(Db *db, Context *context, const DialectDef *dialect, DialectRows *rows) {
    TRY(catalog_list_ops(context, dialect, &rows->names));
    for (size_t i = 0; i < BUFFER_COUNT(&rows->names, OpName *); i++)
        add_op_rows(rows, BUFFER_ITEMS(&rows->names, OpName *)[i]->def);
    return db_run(db, &SQL_ADD_DIALECT,
                  ARGS(dialect->name, dialect->source, CHECKSUM, &rows->ops, &rows->traits,
                       &rows->operands, &rows->loops, &rows->bounds));
}

int catalog_store_dialect(Db *db, Context *context, DialectDef *dialect) {
    int64_t is_stored;
    TRY(db_integer(db, &SQL_IS_STORED, ARGS(dialect->name), &is_stored));
    if (is_stored)
        return IRDB_OK;
    TRY(catalog_compile_added(context, dialect));
    TRY(keep_descriptions(db, dialect));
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

static int store_named(Db *db, Context *context, const char *name) {
    DialectDef *dialect;
    TRY(catalog_find_dialect(context, name, &dialect));
    return dialect ? catalog_store_dialect(db, context, dialect) : IRDB_OK;
}

static int store_each(Db *db, Context *context, const Buffer *names, bool is_again) {
    for (size_t i = 0; i < BUFFER_COUNT(names, const char *); i++) {
        const char *name = BUFFER_ITEMS(names, const char *)[i];
        if (is_again)
            TRY(db_run(db, &SQL_REMOVE_DIALECT, ARGS(name)));
        TRY(store_named(db, context, name));
    }
    return IRDB_OK;
}

/* Storing one may meet more, which go to the front of the list. */
int catalog_store_added_dialects(Db *db, Context *context) {
    for (Dialect *done = NULL, *first; (first = context->catalog->first) != done; done = first) {
        for (Dialect *dialect = first; dialect != done; dialect = dialect->next) {
            if (dialect->is_needed && dialect->added.length && dialect->def.source)
                TRY(catalog_store_dialect(db, context, &dialect->def));
        }
    }
    return IRDB_OK;
}

int catalog_store_used_dialects(Db *db, Context *context) {
    Buffer names = {0};
    int status = list_dialect_names(db, context, &SQL_UNSTORED_DIALECTS, NO_ARGS, &names);
    if (status == IRDB_OK)
        status = store_each(db, context, &names, false);
    buffer_free(&names);
    return status == IRDB_OK ? catalog_store_added_dialects(db, context) : status;
}

/* Keeps those of the names, from the one at `first`, for which something is installed. */
static int keep_installed(Context *context, Buffer *names, size_t first) {
    const char **items = BUFFER_ITEMS(names, const char *);
    size_t kept = first;
    for (size_t i = first; i < BUFFER_COUNT(names, const char *); i++) {
        Buffer installed = {0};
        int status = catalog_list_installed(context, items[i], &installed);
        if (installed.length)
            items[kept++] = items[i];
        buffer_free(&installed);
        TRY(status);
    }
    buffer_truncate(names, kept * sizeof *items);
    return IRDB_OK;
}

/* The dialects whose rows another build made, and those in use for which the database keeps no
 * description though one is installed. */
static int list_outdated(Db *db, Context *context, Buffer *names) {
    bool has_files;
    TRY(list_dialect_names(db, context, &SQL_MADE_BY_OTHER_BUILD, ARGS(CHECKSUM), names));
    TRY(catalog_has_file(context, NULL, &has_files));
    if (!has_files)
        return IRDB_OK;
    size_t first = BUFFER_COUNT(names, const char *);
    TRY(list_dialect_names(db, context, &SQL_ONLY_BUILT_IN, NO_ARGS, names));
    TRY(list_dialect_names(db, context, &SQL_UNSTORED_DIALECTS, NO_ARGS, names));
    return keep_installed(context, names, first);
}

int catalog_has_outdated_tables(Db *db, Context *context, bool *is_outdated) {
    Buffer names = {0};
    int status = list_outdated(db, context, &names);
    *is_outdated = names.length;
    buffer_free(&names);
    return status;
}

int catalog_refresh_tables(Db *db, Context *context) {
    Buffer names = {0};
    int status = list_outdated(db, context, &names);
    if (status == IRDB_OK)
        status = store_each(db, context, &names, true);
    buffer_free(&names);
    return status == IRDB_OK ? catalog_store_used_dialects(db, context) : status;
}

/* Each is met before it is dropped, as one that is not installed comes from the database. */
static int renew_each(Db *db, Context *context, const Buffer *names) {
    for (size_t i = 0; i < BUFFER_COUNT(names, const char *); i++) {
        const char *name = BUFFER_ITEMS(names, const char *)[i];
        DialectDef *dialect;
        TRY(catalog_find_dialect(context, name, &dialect));
        TRY(drop_descriptions(db, name));
    }
    return store_each(db, context, names, true);
}

int catalog_renew_added(Db *db, Context *context) {
    Buffer names = {0};
    int status = catalog_list_kept(db, context, &names);
    if (status == IRDB_OK)
        status = renew_each(db, context, &names);
    buffer_free(&names);
    return status == IRDB_OK ? catalog_store_added_dialects(db, context) : status;
}
