#include "ir/merge/module_screen.h"

#include "catalog/checks/check.h"
#include "ir/verify/dominators.h"
#include "sql/ir/verify/screen.sql.h"

/* A region around the op that is being looked at. */
typedef struct Scope Scope;
struct Scope {
    const Block *block;    /* the one that leads to that op */
    const Dominator *tree; /* by block index; NULL if the region has one block */
    const Scope *outer;    /* NULL where an op is isolated from above */
};

typedef struct ModuleScreen {
    Checker checker; /* first, so that it leads back here */
    Doubted *doubted;
    const Op *module;
    IdMap symbols; /* the ops of the module, by the address of their sym_name */
    IdMap passed;  /* the ops whose results are defined by now, by address */
    Buffer edges;
    Arena trees;
} ModuleScreen;

static int resolve(Checker *checker, const Op *op, const char *attribute,
                   const Attribute *reference, Symbol *symbol) {
    (void)attribute;
    ModuleScreen *screen = (ModuleScreen *)checker;
    const Op *around = op_parent(op);
    while (around && around->name->def && !has_trait(around->name, TRAIT_SYMBOL_TABLE))
        around = op_parent(around);
    const Op *found = around == screen->module && reference->count == 1
                          ? idmap_get(&screen->symbols, address_key(reference->elements[0]))
                          : NULL;
    if (found)
        *symbol = (Symbol){.name = found->name, .attributes = found->attributes};
    else
        rows_add(&screen->doubted->ops, ARGS(op->id));
    return IRDB_OK;
}

static int doubt_op(void *screen, const Op *op, OpRule rule, const char *message) {
    (void)rule, (void)message;
    rows_add(&((ModuleScreen *)screen)->doubted->ops, ARGS(op->id));
    return IRDB_OK;
}

static bool is_visible(const ModuleScreen *screen, const Value *value, const Scope *scope) {
    const Block *home = value->op ? value->op->block : value->block;
    while (home && scope && scope->block->region != home->region)
        scope = scope->outer;
    if (!home || !scope)
        return false;
    if (scope->block == home || !scope->tree)
        return !value->op || idmap_get_id(&screen->passed, address_key(value->op));
    Dominator above = scope->tree[home->index];
    Dominator below = scope->tree[scope->block->index];
    return below.size && above.enter <= below.enter && below.enter < above.enter + above.size;
}

static bool is_well_placed(const Op *op) {
    for (int i = 0; i < op->successor_count; i++)
        if (op->successors[i]->region != op->block->region || op->successors[i]->index == 0)
            return false;
    return !op->next || !(op->successor_count || is_terminator(op));
}

static int find_tree(ModuleScreen *screen, const Region *region, const Dominator **tree) {
    Buffer *edges = &screen->edges;
    int block_count = 0;
    buffer_truncate(edges, 0);
    for (const Block *block = region->first; block; block = block->next, block_count++)
        for (int i = 0; block->last && i < block->last->successor_count; i++)
            if (block->last->successors[i]->region == region)
                BUFFER_PUSH(edges, Edge, block->index, block->last->successors[i]->index);
    TRY(buffer_status(edges));
    *tree = find_dominators(&screen->trees, block_count, BUFFER_ITEMS(edges, Edge),
                            (int)BUFFER_COUNT(edges, Edge));
    return *tree ? IRDB_OK : IRDB_NOMEM;
}

static int screen_one(ModuleScreen *screen, const Op *op, const Scope *scope);

static int screen_region(ModuleScreen *screen, const Region *region, const Scope *outer) {
    Scope scope = {.outer = has_trait(region->op->name, TRAIT_ISOLATED) ? NULL : outer};
    if (region->first && region->first->next)
        TRY(find_tree(screen, region, &scope.tree));
    for (scope.block = region->first; scope.block; scope.block = scope.block->next)
        for (const Op *op = scope.block->first; op; op = op->next)
            TRY(screen_one(screen, op, &scope));
    return IRDB_OK;
}

static int screen_one(ModuleScreen *screen, const Op *op, const Scope *scope) {
    bool is_top = op_parent(op) == screen->module;
    for (int i = 0; i < op->operand_count; i++)
        if (!is_visible(screen, op->operands[i], scope))
            rows_add(&screen->doubted->uses, ARGS(op->id, i));
    if (!is_well_placed(op) || (is_top && is_terminator(op)))
        rows_add(&screen->doubted->places, ARGS(op->id));
    TRY(check_op(&screen->checker, op, doubt_op, screen));
    for (int i = 0; i < op->region_count; i++)
        TRY(screen_region(screen, &op->regions[i], scope));
    /* To forget is safe, and keeps the map as small as a function. */
    if (is_top && op->region_count && !op->result_count)
        idmap_clear(&screen->passed);
    return op->result_count ? idmap_put_id(&screen->passed, address_key(op), true) : IRDB_OK;
}

static int screen_all(ModuleScreen *screen) {
    const Op *module = screen->module;
    for (Op *op = op_body(module) ? op_body(module)->first : NULL; op; op = op->next)
        TRY(idmap_put(&screen->symbols, address_key(attribute_set_get(op->attributes, "sym_name")),
                      op));
    if (module->id)
        TRY(check_op(&screen->checker, module, doubt_op, screen));
    for (int i = 0; i < module->region_count; i++)
        TRY(screen_region(screen, &module->regions[i], NULL));
    return IRDB_OK;
}

int screen_module(Context *context, const Op *module, Doubted *doubted) {
    ModuleScreen screen = {
        .checker = {.context = context, .resolve = resolve}, .doubted = doubted, .module = module};
    doubted->uses.width = 2;
    doubted->places.width = doubted->ops.width = 1;
    int status = screen_all(&screen);
    checker_free(&screen.checker);
    idmap_free(&screen.symbols);
    idmap_free(&screen.passed);
    buffer_free(&screen.edges);
    arena_free(&screen.trees);
    return status;
}

int doubted_nominate(Ir *ir, const Doubted *doubted) {
    if (!doubted->uses.width)
        return IRDB_OK;
    return db_run(&ir->db, &SQL_NOMINATE, ARGS(&doubted->uses, &doubted->places, &doubted->ops));
}

void doubted_free(Doubted *doubted) {
    buffer_free(&doubted->uses.cells);
    buffer_free(&doubted->places.cells);
    buffer_free(&doubted->ops.cells);
}
