/* Cutting a module down to some of its symbols, and what they need. */
#include "search/trees/tree.h"

typedef enum Need {
    NEED_NOTHING,
    NEED_SHELL, /* a table, for the sake of something in it */
    NEED_WHOLE
} Need;

typedef struct Search {
    Tree *tree;
    bool declares;
} Search;

static Need need_of(const Tree *tree, const Op *op) {
    return (Need)idmap_get_id(&tree->needs, address_key(op));
}

static void raise_need(Tree *tree, Op *op, Need need) {
    if (need_of(tree, op) >= need)
        return;
    require(tree->context, idmap_put_id(&tree->needs, address_key(op), need));
    PUSH(tree->context, &tree->pending, Op *, op);
    if (op_parent(op))
        raise_need(tree, op_parent(op), NEED_SHELL);
}

void keep_op(Tree *tree, Op *op) {
    raise_need(tree, op, NEED_WHOLE);
}

/* What only a definition may say goes back to its default. */
static void forget_linkage(Tree *tree, Op *function) {
    static const char *const NAMES[] = {"linkage", "comdat", "personality"};
    const OpDef *def = function->name->def;
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        int index = find_variable(def, NAMES[i], strlen(NAMES[i]));
        if (index >= 0)
            set_attribute(tree, function, NAMES[i], def->variables[index].default_value);
    }
}

bool declare_function(Tree *tree, Op *function) {
    if (!has_trait(function->name, TRAIT_FUNCTION) || op_is_written(function) ||
        function->region_count != 1)
        return false;
    if (!function->is_deferred && !op_body(function))
        return true;
    Op before = *function;
    Region body = *function->regions;
    *function->regions = (Region){.op = function};
    function->is_deferred = false;
    if (op_name_has_property(function->name, "linkage"))
        forget_linkage(tree, function);
    else
        set_attribute(tree, function, "sym_visibility",
                      make_string(tree->context, "private", strlen("private"), NULL));
    if (is_faultless(tree, function))
        return true;
    *function = before;
    *function->regions = body;
    return false;
}

static void need_symbol(void *context, Op *symbol) {
    const Search *search = context;
    Op *op = outermost_around(symbol);
    if (search->declares && op == symbol && need_of(search->tree, op) == NEED_NOTHING)
        declare_function(search->tree, op);
    keep_op(search->tree, op);
}

static void follow_op(Search *search, const Op *op) {
    visit_references(search->tree, op, need_symbol, search);
    for (int i = 0; i < op->operand_count; i++) {
        Op *producer = op->operands[i]->op;
        if (producer && op_parent(producer) && holds_symbols(op_parent(producer)))
            keep_op(search->tree, producer);
    }
}

static void follow_needs(Search *search, Op *top) {
    if (need_of(search->tree, top) == NEED_WHOLE) {
        FOR_EACH_OP (op, top) {
            load_regions(search->tree, op);
            follow_op(search, op);
        }
        return;
    }
    follow_op(search, top);
    FOR_EACH_BLOCK (block, top) {
        if (block->last && ends_block(block->last))
            keep_op(search->tree, block->last);
    }
}

static bool is_unneeded(const void *tree, const Op *op) {
    for (const Op *around = op; around; around = op_parent(around))
        if (need_of(tree, around) == NEED_WHOLE)
            return false;
    return need_of(tree, op) == NEED_NOTHING;
}

void drop_unneeded(Tree *tree, bool declares) {
    Search search = {tree, declares};
    raise_need(tree, tree->root, NEED_SHELL);
    for (size_t i = 0; i < BUFFER_COUNT(&tree->pending, Op *); i++)
        follow_needs(&search, BUFFER_ITEMS(&tree->pending, Op *)[i]);
    drop_ops(tree->root, is_unneeded, tree);
}
