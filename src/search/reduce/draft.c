/* Mending a module that has lost ops and values. A stand-in is looked for where the lost value was
 * defined, so it dominates every use that the value had. */
#include "search/reduce/draft.h"

/* In one draft. Each makes a new function type, which stays in memory. */
enum { MOST_NEW_ARGUMENTS = 100 };

void draft_init(Draft *draft, Context *context) {
    *draft = (Draft){0};
    tree_init(&draft->tree, context);
}

void draft_free(Draft *draft) {
    tree_free(&draft->tree);
    buffer_free(&draft->sites);
    idmap_free(&draft->doomed);
    idmap_free(&draft->lost);
    idmap_free(&draft->replacements);
    idmap_free(&draft->referenced);
}

void doom_op(Draft *draft, Op *op) {
    require(draft->tree.context, idmap_put_id(&draft->doomed, address_key(op), true));
}

bool is_doomed(const Draft *draft, const Op *op) {
    return idmap_get_id(&draft->doomed, address_key(op));
}

void lose_value(Draft *draft, const Value *value) {
    require(draft->tree.context, idmap_put_id(&draft->lost, address_key(value), true));
}

static Value *latest(const Draft *draft, Value *value) {
    for (Value *next; (next = idmap_get(&draft->replacements, address_key(value)));)
        value = next;
    return value;
}

/* In a graph region a value may lead back to itself. */
void replace_value(Draft *draft, const Value *value, Value *replacement) {
    lose_value(draft, value);
    if (latest(draft, replacement) != value)
        require(draft->tree.context,
                idmap_put(&draft->replacements, address_key(value), replacement));
}

static bool is_gone(const Draft *draft, const Value *value) {
    return idmap_get_id(&draft->lost, address_key(value)) ||
           (value->op && is_doomed(draft, value->op));
}

/* ---- Stand-ins ---- */

static Value *find_among(const Draft *draft, const Type *type, Value *const *values, int count) {
    for (int i = 0; i < count; i++) {
        Value *value = latest(draft, values[i]);
        if (value->type == type && !is_gone(draft, value))
            return value;
    }
    return NULL;
}

static Value *find_in_block(const Draft *draft, const Type *type, const Block *block,
                            const Op *end) {
    Value *found = find_among(draft, type, block->arguments, block->argument_count);
    for (const Op *op = block->first; !found && op && op != end; op = op->next)
        found = find_among(draft, type, op->results, op->result_count);
    return found;
}

static bool may_be_isolated(const Op *op) {
    return has_trait(op->name, TRAIT_ISOLATED) || op_symbol_name(op) || !op_parent(op);
}

/* The outermost one is taken, since that lets the most else go. */
static Value *find_neighbour(const Draft *draft, const Type *type, const Block *block,
                             const Op *point) {
    const Op *parent = block->region->op;
    const Block *entry = block->region->first;
    Value *found =
        may_be_isolated(parent) ? NULL : find_neighbour(draft, type, parent->block, parent);
    if (!found && block != entry)
        found = find_in_block(draft, type, entry, NULL);
    return found ? found : find_in_block(draft, type, block, point ? point : block->first);
}

static Value *add_function_argument(Draft *draft, Type *type, const Block *block) {
    Op *function = block->region->op;
    while (!may_be_isolated(function))
        function = op_parent(function);
    if (draft->new_arguments == MOST_NEW_ARGUMENTS || !has_free_signature(draft, function))
        return NULL;
    draft->new_arguments++;
    add_input(draft, function, type);
    return add_argument(&draft->tree, op_body(function), type, function->location);
}

Value *find_stand_in(Draft *draft, Type *type, Block *block, const Op *point) {
    if (!type_is_known(type))
        return NULL;
    Value *found =
        draft->mending == MEND_BY_ARGUMENT ? NULL : find_neighbour(draft, type, block, point);
    if (!found)
        found = add_function_argument(draft, type, block);
    return found ? found : find_neighbour(draft, type, block, point);
}

/* An op's own operand keeps the most of what flowed through it. */
static Value *stand_in_for(Draft *draft, const Value *value) {
    const Op *op = value->op;
    Value *found = NULL;
    if (op && draft->mending != MEND_BY_ARGUMENT && type_is_known(value->type))
        found = find_among(draft, value->type, op->operands, op->operand_count);
    return found ? found : find_stand_in(draft, value->type, op ? op->block : value->block, op);
}

/* ---- Mending ---- */

/* False if the op can't do without a value that is gone. */
static bool mend_operands(Draft *draft, Op *op) {
    for (int i = 0; i < op->operand_count; i++) {
        Value *value = op->operands[i] = latest(draft, op->operands[i]);
        if (!is_gone(draft, value))
            continue;
        if (draft->mending == MEND_BY_ERASING && !ends_block(op))
            return false;
        Value *stand_in = stand_in_for(draft, value);
        if (!stand_in)
            return false;
        replace_value(draft, value, stand_in);
        op->operands[i] = stand_in;
    }
    return true;
}

/* Says whether it doomed anything. A terminator takes the op around it along. */
static bool mend_inside(Draft *draft, Op *parent) {
    bool has_doomed = false;
    FOR_EACH_BLOCK (block, parent) {
        for (Op *op = block->first; op && !is_doomed(draft, parent); op = op->next) {
            if (is_doomed(draft, op))
                continue;
            if (mend_operands(draft, op)) {
                has_doomed |= mend_inside(draft, op);
                continue;
            }
            Op *victim = ends_block(op) ? parent : op;
            draft->is_void |= !op_parent(victim) || is_member(victim);
            doom_op(draft, victim);
            has_doomed = true;
        }
    }
    return has_doomed;
}

static bool is_dropped(const void *draft, const Op *op) {
    return is_doomed(draft, op);
}

void draft_mend(Draft *draft) {
    while (!draft->is_void && mend_inside(draft, draft->tree.root))
        continue;
    drop_ops(draft->tree.root, is_dropped, draft);
}
