/* The cuts that take away symbols, ops, regions and attributes. */
#include "search/reduce/draft.h"

/* ---- Symbols ---- */

static void keep_others(Draft *draft, const Op *table) {
    FOR_EACH_BLOCK (block, table) {
        for (Op *op = block->first; op; op = op->next) {
            if (holds_symbols(op) && op_body(op) && op_body(op)->first)
                keep_others(draft, op);
            else if (ends_block(op) && op_parent(table))
                continue; /* it stays if the table does */
            else if (!is_member(op) || !take_site(draft))
                keep_op(&draft->tree, op);
        }
    }
}

/* One that the others refer to stays, as a declaration if it can. */
void cut_symbols(Draft *draft) {
    keep_others(draft, draft->tree.root);
    drop_unneeded(&draft->tree, true);
}

/* ---- Ops ---- */

/* An op is numbered after those in it, and goes only with all of them or else by itself. */
static void doom_sites(Draft *draft, const Op *parent) {
    FOR_EACH_BLOCK (block, parent) {
        for (Op *op = block->first; op; op = op->next) {
            size_t first_inside = draft->site_count;
            doom_sites(draft, op);
            if (!ends_block(op) && !is_member(op) && take_site(draft) &&
                (first_inside >= draft->first || draft->end == draft->first + 1))
                doom_op(draft, op);
        }
    }
}

void cut_ops(Draft *draft) {
    doom_sites(draft, draft->tree.root);
    draft_mend(draft);
}

/* ---- Regions ---- */

/* The results become what the block gave back. Its arguments pass to the doomed op, so that they
 * get stand-ins from where that is. */
static void inline_block(Draft *draft, Op *op, Block *block) {
    Op *ending = block->last && ends_block(block->last) ? block->last : NULL;
    for (int i = 0; ending && i < op->result_count; i++) {
        int index = ending->operand_count - op->result_count + i;
        if (index >= 0 && ending->operands[index]->type == op->results[i]->type)
            replace_value(draft, op->results[i], ending->operands[index]);
    }
    for (int i = 0; i < block->argument_count; i++) {
        block->arguments[i]->op = op;
        block->arguments[i]->block = NULL;
    }
    Op *previous = op;
    for (Op *inner = block->first, *next; inner != ending; previous = inner, inner = next) {
        next = inner->next;
        insert_op(op->block, previous, inner);
    }
    block->first = block->last = NULL;
    doom_op(draft, op);
}

void cut_by_inlining(Draft *draft) {
    FOR_EACH_OP (op, draft->tree.root) {
        if (!op_parent(op) || is_member(op) || ends_block(op))
            continue;
        FOR_EACH_BLOCK (block, op) {
            if (block->region->block_count == 1 && take_site(draft))
                PUSH(draft->tree.context, &draft->sites, Block *, block);
        }
    }
    /* Inner blocks go first. */
    for (size_t i = BUFFER_COUNT(&draft->sites, Block *); i-- > 0;) {
        Block *block = BUFFER_ITEMS(&draft->sites, Block *)[i];
        if (!is_doomed(draft, block->region->op))
            inline_block(draft, block->region->op, block);
    }
    draft_mend(draft);
}

/* The text of a held op may declare a region's arguments, so its regions stay. */
void cut_regions(Draft *draft) {
    FOR_EACH_OP (op, draft->tree.root) {
        for (int i = 0; i < op->region_count && !op_is_written(op) && !holds_symbols(op); i++) {
            if (op->regions[i].first && take_site(draft))
                PUSH(draft->tree.context, &draft->sites, Region *, &op->regions[i]);
        }
    }
    for (size_t i = 0; i < BUFFER_COUNT(&draft->sites, Region *); i++) {
        Region *region = BUFFER_ITEMS(&draft->sites, Region *)[i];
        if (has_trait(region->op->name, TRAIT_FUNCTION))
            declare_function(&draft->tree, region->op);
        else
            *region = (Region){.op = region->op, .index = region->index};
    }
}

/* ---- Attributes ---- */

/* A property that every such op has is no site, unless it has a default to go back to. */
static bool may_go(const Op *op, const NamedAttribute *entry, Attribute **default_value) {
    static const char *const STRUCTURAL[] = {"", "sym_name", "sym_visibility",
                                             "operandSegmentSizes", "resultSegmentSizes"};
    for (size_t i = 0; i < COUNT_OF(STRUCTURAL); i++)
        if (!strcmp(entry->name, STRUCTURAL[i]))
            return false;
    if (op_is_written(op))
        return !entry->is_property;
    int index = op->name->def ? find_property(op->name->def, entry->name) : -1;
    if (index < 0)
        return true;
    const Variable *variable = &op->name->def->variables[index];
    *default_value = variable->default_value;
    return *default_value ? *default_value != entry->value : variable->arity != SINGLE;
}

void cut_attributes(Draft *draft) {
    FOR_EACH_OP (op, draft->tree.root) {
        const AttributeSet *set = op->attributes;
        for (int i = 0; set && i < set->count; i++) {
            Attribute *default_value = NULL;
            if (may_go(op, &set->entries[i], &default_value) && take_site(draft))
                set_attribute(&draft->tree, op, set->entries[i].name, default_value);
        }
    }
}
