/* The cuts that simplify control flow. */
#include "search/reduce/draft.h"

#include "catalog/checks/lines.h"
#include "syntax/format/format.h"

/* Where the operands that a branch passes to this successor begin, or -1 if that is not known. */
static int first_passed(Context *context, const Op *branch, int successor) {
    const OpDef *def = branch->name->def;
    OpView view;
    if (!def || !def->has_fields || op_is_written(branch) ||
        !bind_fields(context, branch, &view, NULL))
        return -1;
    for (const Edge *edge = def->checks->edges; edge; edge = edge->next) {
        const Part *target = &view.parts[edge->successor];
        const Part *passed = &view.parts[edge->operands];
        if (target->count == 1 && target->successors == branch->successors + successor &&
            passed->count == branch->successors[successor]->argument_count)
            return passed->count ? (int)(passed->values - branch->operands) : 0;
    }
    return -1;
}

static int successor_count(const Block *block) {
    return block->last ? block->last->successor_count : 0;
}

/* ---- Branches ---- */

/* The op of this short name in the dialect of `model`. */
static OpName *sibling_name(Tree *tree, const Op *model, const char *short_name) {
    const char *name = model->name->text;
    buffer_truncate(&tree->text, 0);
    buffer_printf(&tree->text, "%.*s.%s", (int)strcspn(name, "."), name, short_name);
    require(tree->context, buffer_status(&tree->text));
    return intern_op_name(tree->context, tree->text.data, tree->text.length);
}

static OpName *jump_name(Tree *tree, const Op *branch) {
    OpName *own = sibling_name(tree, branch, "br");
    return has_trait(own, TRAIT_BRANCH) ? own
                                        : intern_op_name(tree->context, "cf.br", strlen("cf.br"));
}

static void make_jump(Draft *draft, Op *branch, int successor) {
    Tree *tree = &draft->tree;
    Block *target = branch->successors[successor];
    int first = first_passed(tree->context, branch, successor);
    Op *jump = make_bare_op(tree, jump_name(tree, branch), branch->location);
    for (int i = 0; i < target->argument_count; i++) {
        Value *value =
            first >= 0 ? branch->operands[first + i]
                       : find_stand_in(draft, target->arguments[i]->type, branch->block, branch);
        if (!value)
            return;
        add_operand(tree, jump, value);
    }
    jump->block = branch->block;
    jump->successors = branch->successors + successor;
    jump->successor_count = 1;
    *branch = *jump;
}

static void keep_blocks(Draft *draft, Region *region) {
    Block *next = region->first;
    *region = (Region){.op = region->op, .index = region->index};
    for (Block *block; (block = next);) {
        next = block->next;
        if (idmap_get_id(&draft->doomed, address_key(block)))
            continue;
        block->index = region->block_count++;
        block->next = NULL;
        *(region->last ? &region->last->next : &region->first) = block;
        region->last = block;
    }
}

static void doom_block(Draft *draft, const Block *block, bool is_doomed) {
    require(draft->tree.context, idmap_put_id(&draft->doomed, address_key(block), is_doomed));
}

static void drop_unreachable(Draft *draft, Region *region) {
    Context *context = draft->tree.context;
    Block **reached = NEW(context, &draft->tree.arena, Block *, region->block_count);
    int count = 0;
    for (const Block *block = region->first->next; block; block = block->next)
        doom_block(draft, block, true);
    reached[count++] = region->first;
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < successor_count(reached[i]); j++) {
            Block *target = reached[i]->last->successors[j];
            if (target->region == region && idmap_get_id(&draft->doomed, address_key(target))) {
                doom_block(draft, target, false);
                reached[count++] = target;
            }
        }
    }
    keep_blocks(draft, region);
}

/* A site is one way out of a block that has several, or else all that no way leads to. */
void cut_branches(Draft *draft) {
    FOR_EACH_OP (op, draft->tree.root) {
        for (Region *region = op->regions; region && region < op->regions + op->region_count;
             region++) {
            bool is_cut = region->block_count > 1 && take_site(draft);
            for (const Block *block = region->first; block; block = block->next) {
                int count = successor_count(block);
                int chosen = -1;
                for (int i = 0; count > 1 && i < count; i++)
                    chosen = take_site(draft) ? i : chosen;
                if (chosen >= 0 && !block->last->result_count)
                    make_jump(draft, block->last, chosen);
                is_cut |= chosen >= 0;
            }
            if (is_cut)
                PUSH(draft->tree.context, &draft->sites, Region *, region);
        }
    }
    for (size_t i = 0; i < BUFFER_COUNT(&draft->sites, Region *); i++)
        drop_unreachable(draft, BUFFER_ITEMS(&draft->sites, Region *)[i]);
}

/* It returns what another block does, and with no such block nothing. */
static void make_return(Draft *draft, Op *branch, OpName *name) {
    Op *ending = make_bare_op(&draft->tree, name, branch->location);
    const Block *model = branch->block->region->first;
    while (model && !(model->last && model->last->name == name))
        model = model->next;
    for (int i = 0; model && i < model->last->operand_count; i++) {
        Value *value = find_stand_in(draft, model->last->operands[i]->type, branch->block, branch);
        if (!value)
            return;
        add_operand(&draft->tree, ending, value);
    }
    ending->block = branch->block;
    *branch = *ending;
}

/* A site is a branch directly in a function, which returns there instead. */
void cut_by_returning(Draft *draft) {
    FOR_EACH_OP (op, draft->tree.root) {
        if (!has_trait(op->name, TRAIT_FUNCTION) || !op_body(op))
            continue;
        OpName *name = sibling_name(&draft->tree, op, "return");
        bool is_cut = false;
        for (const Block *block = op_body(op); block; block = block->next) {
            if (is_return(name) && successor_count(block) && !block->last->result_count &&
                take_site(draft)) {
                make_return(draft, block->last, name);
                is_cut = true;
            }
        }
        if (is_cut)
            drop_unreachable(draft, op->regions);
    }
}

/* ---- Blocks ---- */

/* The branch to the block, if it is the only one and goes nowhere else. */
static Op *only_jump_to(Context *context, const Block *target) {
    Op *found = NULL;
    for (const Block *block = target->region->first; block; block = block->next) {
        for (int i = 0; i < successor_count(block); i++) {
            if (block->last->successors[i] != target)
                continue;
            if (found || successor_count(block) > 1 || block == target)
                return NULL;
            found = block->last;
        }
    }
    return found && first_passed(context, found, 0) >= 0 ? found : NULL;
}

static void merge_block(Draft *draft, Block *block, Op *jump) {
    int first = first_passed(draft->tree.context, jump, 0);
    for (int i = 0; i < block->argument_count; i++)
        replace_value(draft, block->arguments[i], jump->operands[first + i]);
    for (Op *op = block->first, *next; op; op = next) {
        next = op->next;
        insert_op(jump->block, jump->block->last, op);
    }
    doom_op(draft, jump);
    doom_block(draft, block, true);
    keep_blocks(draft, block->region);
}

void cut_by_merging_blocks(Draft *draft) {
    Context *context = draft->tree.context;
    FOR_EACH_OP (op, draft->tree.root) {
        FOR_EACH_BLOCK (block, op) {
            if (block->index && only_jump_to(context, block) && take_site(draft))
                PUSH(context, &draft->sites, Block *, block);
        }
    }
    for (size_t i = 0; i < BUFFER_COUNT(&draft->sites, Block *); i++) {
        Block *block = BUFFER_ITEMS(&draft->sites, Block *)[i];
        Op *jump = only_jump_to(context, block);
        if (jump)
            merge_block(draft, block, jump);
    }
    draft_mend(draft);
}

/* ---- Their arguments ---- */

static void remove_block_argument(Draft *draft, Value *argument) {
    Block *target = argument->block;
    for (const Block *block = target->region->first; block; block = block->next) {
        for (int i = 0; i < successor_count(block); i++) {
            if (block->last->successors[i] != target)
                continue;
            int first = first_passed(draft->tree.context, block->last, i);
            draft->is_void |= first < 0;
            if (first >= 0)
                remove_operand(&draft->tree, block->last, first + argument->index);
        }
    }
    remove_value(target->arguments, &target->argument_count, argument->index);
    lose_value(draft, argument);
}

void cut_block_arguments(Draft *draft) {
    FOR_EACH_OP (op, draft->tree.root) {
        FOR_EACH_BLOCK (block, op) {
            for (int i = 0; block->index && i < block->argument_count; i++)
                if (take_site(draft))
                    PUSH(draft->tree.context, &draft->sites, Value *, block->arguments[i]);
        }
    }
    for (size_t i = 0; i < BUFFER_COUNT(&draft->sites, Value *); i++)
        remove_block_argument(draft, BUFFER_ITEMS(&draft->sites, Value *)[i]);
    draft_mend(draft);
}
