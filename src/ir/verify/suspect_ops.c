#include "ir/verify/suspect_ops.h"

#include "ir/store/intern.h"
#include "ir/verify/harmless.h"
#include "sql/ir/verify/suspect_ops.sql.h"

#include <stdlib.h>

/* The columns of the view _op_outlines. */
enum { ID, NAME, ATTRIBUTES, PARENT, OPERAND_TYPES, RESULT_TYPES, REGION_COUNT, SUCCESSOR_COUNT };

typedef struct Outliner {
    Checker checker; /* first, so that it leads back here */
    Ir *ir;
    Arena of_op, of_parent;
    Block around; /* stands for the block of the last op; its region leads to that op's parent */
    Region region;
    IdMap real_types, real_sets; /* the ids that are known to have rows */
} Outliner;

/* Makes *id 0 if it names no row, as SQL may have left it; another rule reports that. */
static int drop_if_unreal(Outliner *outliner, const Sql *exists, IdMap *real, int64_t *id) {
    int64_t is_real;
    if (!*id || idmap_get_id(real, *id))
        return IRDB_OK;
    TRY(db_integer(&outliner->ir->db, exists, ARGS(*id), &is_real));
    *id = is_real ? *id : 0;
    return is_real ? idmap_put_id(real, *id, true) : IRDB_OK;
}

/* From a list of type ids such as "4,4,7". */
static int read_types(Outliner *outliner, Arena *arena, const char *ids, Value ***values,
                      int *count) {
    *count = ids && *ids;
    for (const char *at = ids; at && *at; at++)
        *count += *at == ',';
    if (!*count)
        return IRDB_OK;
    Value *items = ARENA_ARRAY(arena, Value, *count);
    *values = ARENA_ARRAY(arena, Value *, *count);
    if (!items || !*values)
        return IRDB_NOMEM;
    for (int i = 0; i < *count; i++) {
        char *end;
        int64_t id = strtoll(ids, &end, 10);
        ids = end + strcspn(end, ",");
        ids += *ids == ',';
        TRY(drop_if_unreal(outliner, &SQL_IS_TYPE, &outliner->real_types, &id));
        (*values)[i] = &items[i];
        items[i].index = i;
        if (id)
            TRY(ir_type(outliner->ir, id, &items[i].type));
    }
    return IRDB_OK;
}

static int read_name(Ir *ir, Query *query, int column, OpName **name) {
    const char *text = query_text(query, column);
    return op_name_intern(ir->context, text, strlen(text), name);
}

/* Its name, attributes, operands and results. */
static int read_op(Outliner *outliner, Arena *arena, Query *query, Op **read) {
    Op *op = *read = ARENA_NEW(arena, Op);
    if (!op)
        return IRDB_NOMEM;
    op->id = query_integer(query, ID);
    int64_t attributes = query_integer(query, ATTRIBUTES);
    TRY(read_name(outliner->ir, query, NAME, &op->name));
    TRY(drop_if_unreal(outliner, &SQL_IS_ATTRIBUTE_SET, &outliner->real_sets, &attributes));
    TRY(ir_attribute_set(outliner->ir, attributes, &op->attributes));
    TRY(read_types(outliner, arena, query_text(query, OPERAND_TYPES), &op->operands,
                   &op->operand_count));
    return read_types(outliner, arena, query_text(query, RESULT_TYPES), &op->results,
                      &op->result_count);
}

/* NULL if there is no such op. */
static int load_neighbour(Outliner *outliner, Arena *arena, int64_t id, Op **op) {
    Query query = db_query(&outliner->ir->db, &SQL_ONE_OP, ARGS(id));
    *op = NULL;
    if (query_next(&query))
        query.status = read_op(outliner, arena, &query, op);
    return query_end(&query);
}

/* From the columns: argument types, and the id of the last op or NULL. */
static int read_block(Outliner *outliner, Query *query, Block **read) {
    Arena *arena = &outliner->of_op;
    Block *block = *read = ARENA_NEW(arena, Block);
    if (!block)
        return IRDB_NOMEM;
    TRY(read_types(outliner, arena, query_text(query, 0), &block->arguments,
                   &block->argument_count));
    if (!query_is_null(query, 1))
        TRY(load_neighbour(outliner, arena, query_integer(query, 1), &block->last));
    if (block->last)
        block->last->block = block;
    block->first = block->last;
    return IRDB_OK;
}

static int add_block(Outliner *outliner, Query *query, Op *op) {
    int64_t index = query_integer(query, 2);
    if (index < 0 || index >= op->region_count)
        return IRDB_OK;
    Region *region = &op->regions[index];
    Block *block;
    TRY(read_block(outliner, query, &block));
    block->region = region;
    block->index = region->block_count++;
    *(region->last ? &region->last->next : &region->first) = block;
    region->last = block;
    return IRDB_OK;
}

static int load_regions(Outliner *outliner, Op *op, int count) {
    op->regions = ARENA_ARRAY(&outliner->of_op, Region, count);
    if (!op->regions)
        return IRDB_NOMEM;
    for (; op->region_count < count; op->region_count++)
        op->regions[op->region_count] = (Region){.op = op, .index = op->region_count};
    Query query = db_query(&outliner->ir->db, &SQL_BLOCKS, ARGS(op->id));
    while (query_next(&query))
        query.status = add_block(outliner, &query, op);
    return query_end(&query);
}

static int load_successors(Outliner *outliner, Op *op, int count) {
    op->successors = ARENA_ARRAY(&outliner->of_op, Block *, count);
    if (!op->successors)
        return IRDB_NOMEM;
    Query query = db_query(&outliner->ir->db, &SQL_SUCCESSORS, ARGS(op->id));
    while (op->successor_count < count && query_next(&query))
        query.status = read_block(outliner, &query, &op->successors[op->successor_count++]);
    return query_end(&query);
}

static int outline_op(Outliner *outliner, Query *query, Op **op) {
    int64_t parent = query_integer(query, PARENT);
    int region_count = query_int(query, REGION_COUNT);
    int successor_count = query_int(query, SUCCESSOR_COUNT);
    arena_reset(&outliner->of_op);
    TRY(read_op(outliner, &outliner->of_op, query, op));
    /* Most ops can make do with the parent of an earlier one. */
    if (!outliner->region.op ||
        (outliner->region.op->id != parent && !fits_any_parent((*op)->name))) {
        arena_reset(&outliner->of_parent);
        TRY(load_neighbour(outliner, &outliner->of_parent, parent, &outliner->region.op));
    }
    (*op)->block = &outliner->around;
    if (region_count)
        TRY(load_regions(outliner, *op, region_count));
    return successor_count ? load_successors(outliner, *op, successor_count) : IRDB_OK;
}

static int read_symbol(Ir *ir, Query *query, Symbol *symbol) {
    OpName *name;
    AttributeSet *attributes;
    symbol->is_missing = query_is_null(query, 0);
    if (symbol->is_missing)
        return IRDB_OK;
    TRY(read_name(ir, query, 0, &name));
    TRY(ir_attribute_set(ir, query_integer(query, 1), &attributes));
    *symbol = (Symbol){.name = name, .attributes = attributes};
    return IRDB_OK;
}

static int resolve(Checker *checker, const Op *op, const char *attribute,
                   const Attribute *reference, Symbol *symbol) {
    (void)reference;
    Ir *ir = ((Outliner *)checker)->ir;
    Query query = db_query(&ir->db, &SQL_SYMBOL, ARGS(op->id, attribute));
    if (query_next(&query))
        query.status = read_symbol(ir, &query, symbol);
    return query_end(&query);
}

int check_suspect_ops(Ir *ir, FaultHandler *handle, void *context) {
    Outliner outliner = {.checker = {.context = ir->context, .resolve = resolve}, .ir = ir};
    outliner.around.region = &outliner.region;
    Query query = db_query(&ir->db, &SQL_SUSPECTS, NO_ARGS);
    while (query_next(&query)) {
        Op *op;
        query.status = outline_op(&outliner, &query, &op);
        if (query.status == IRDB_OK)
            query.status = check_op(&outliner.checker, op, handle, context);
    }
    checker_free(&outliner.checker);
    idmap_free(&outliner.real_types);
    idmap_free(&outliner.real_sets);
    arena_free(&outliner.of_op);
    arena_free(&outliner.of_parent);
    return query_end(&query);
}
