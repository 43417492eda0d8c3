/* Copying ops in memory, making them, and changing their parts. */
#include "search/trees/tree.h"

#include "syntax/written/template.h"

void tree_free(Tree *tree) {
    checker_free(&tree->checker);
    arena_free(&tree->arena);
    idmap_free(&tree->copies);
    idmap_free(&tree->symbols);
    idmap_free(&tree->needs);
    buffer_free(&tree->pending);
    buffer_free(&tree->text);
}

void tree_init(Tree *tree, Context *context) {
    *tree = (Tree){.checker.context = context, .context = context};
}

/* ---- Copying ---- */

#define TREE_NEW(tree, type, count) NEW((tree)->context, &(tree)->arena, type, count)
#define TREE_COPY(tree, type, items, count)                                                        \
    ((count) ? COPY((tree)->context, &(tree)->arena, type, items, count) : NULL)

static Value **copy_values(Tree *tree, Value *const *values, int count, Op *op, Block *block) {
    Value **copies = TREE_COPY(tree, Value *, values, count);
    for (int i = 0; i < count; i++) {
        copies[i] = TREE_COPY(tree, Value, values[i], 1);
        copies[i]->op = op;
        copies[i]->block = block;
        require(tree->context, idmap_put(&tree->copies, address_key(values[i]), copies[i]));
    }
    return copies;
}

static Block *append_new_block(Tree *tree, Region *region) {
    Block *block = TREE_NEW(tree, Block, 1);
    block->region = region;
    block->index = region->block_count++;
    *(region->last ? &region->last->next : &region->first) = block;
    region->last = block;
    return block;
}

/* Its operands and successors are still the original's. */
static Op *copy_structure(Tree *tree, const Op *op) {
    Op *copy = TREE_COPY(tree, Op, op, 1);
    copy->block = NULL;
    copy->next = NULL;
    copy->operands = TREE_COPY(tree, Value *, op->operands, op->operand_count);
    copy->successors = TREE_COPY(tree, Block *, op->successors, op->successor_count);
    copy->results = copy_values(tree, op->results, op->result_count, copy, NULL);
    copy->regions = TREE_COPY(tree, Region, op->regions, op->region_count);
    for (int i = 0; i < op->region_count; i++)
        copy->regions[i] = (Region){.op = copy, .index = i};
    FOR_EACH_BLOCK (block, op) {
        Block *twin = append_new_block(tree, &copy->regions[region_index]);
        require(tree->context, idmap_put(&tree->copies, address_key(block), twin));
        twin->argument_count = block->argument_count;
        twin->arguments = copy_values(tree, block->arguments, block->argument_count, NULL, twin);
        for (const Op *inner = block->first; inner; inner = inner->next)
            insert_op(twin, twin->last, copy_structure(tree, inner));
    }
    return copy;
}

static void *copy_or_same(const Tree *tree, void *original) {
    void *copy = idmap_get(&tree->copies, address_key(original));
    return copy ? copy : original;
}

Op *copy_op(Tree *tree, const Op *op) {
    Op *copy = copy_structure(tree, op);
    FOR_EACH_OP (inner, copy) {
        for (int i = 0; i < inner->operand_count; i++)
            inner->operands[i] = copy_or_same(tree, inner->operands[i]);
        for (int i = 0; i < inner->successor_count; i++)
            inner->successors[i] = copy_or_same(tree, inner->successors[i]);
    }
    return copy;
}

/* ---- Ops and blocks ---- */

Op *make_bare_op(Tree *tree, OpName *name, Location location) {
    Op *op = TREE_NEW(tree, Op, 1);
    *op = (Op){
        .name = name, .attributes = name->def ? name->def->defaults : NULL, .location = location};
    return op;
}

Block *add_body(Tree *tree, Op *op) {
    op->regions = TREE_NEW(tree, Region, 1);
    op->regions->op = op;
    op->region_count = 1;
    return append_new_block(tree, op->regions);
}

void insert_op(Block *block, Op *previous, Op *op) {
    Op **link = previous ? &previous->next : &block->first;
    op->block = block;
    op->next = *link;
    *link = op;
    if (!op->next)
        block->last = op;
}

void drop_ops(Op *op, bool (*is_dropped)(const void *context, const Op *op), const void *context) {
    FOR_EACH_BLOCK (block, op) {
        Op *next = block->first;
        block->first = block->last = NULL;
        for (Op *inner; (inner = next);) {
            next = inner->next;
            if (is_dropped(context, inner))
                continue;
            insert_op(block, block->last, inner);
            drop_ops(inner, is_dropped, context);
        }
    }
}

bool ends_block(const Op *op) {
    const Op *parent = op_parent(op);
    if (is_terminator(op) || op->successor_count)
        return true;
    if (!parent || op->next || op->result_count || op->region_count || op_symbol_name(op) ||
        !may_have_trait(op->name, TRAIT_TERMINATOR) || has_trait(parent->name, TRAIT_NO_TERMINATOR))
        return false;
    /* The text of a held op may leave out a terminator that passes nothing on. */
    return !op_is_written(parent) || parent->result_count || op_symbol_name(parent) ||
           !op->operand_count || op->block->region->block_count > 1;
}

/* ---- Values ---- */

/* The array is moved each time, as its capacity is not known. */
static void append_value(Tree *tree, Value ***values, int *count, Value *value) {
    Value **longer = TREE_NEW(tree, Value *, *count + 1);
    for (int i = 0; i < *count; i++)
        longer[i] = (*values)[i];
    longer[(*count)++] = value;
    *values = longer;
}

void add_operand(Tree *tree, Op *op, Value *value) {
    append_value(tree, &op->operands, &op->operand_count, value);
}

Value *add_argument(Tree *tree, Block *block, Type *type, Location location) {
    Value *value = TREE_NEW(tree, Value, 1);
    *value =
        (Value){.type = type, .block = block, .index = block->argument_count, .location = location};
    append_value(tree, &block->arguments, &block->argument_count, value);
    return value;
}

void remove_operand(Tree *tree, Op *op, int index) {
    const Attribute *segments = attribute_set_get(op->attributes, "operandSegmentSizes");
    op->operand_count--;
    for (int i = index; i < op->operand_count; i++)
        op->operands[i] = op->operands[i + 1];
    if (!segments || !segments->integers || !segments->count)
        return;
    int64_t *sizes = TREE_COPY(tree, int64_t, segments->integers, segments->count);
    int segment = 0;
    for (int64_t rest = index; segment + 1 < segments->count && rest >= sizes[segment]; segment++)
        rest -= sizes[segment];
    sizes[segment]--;
    set_attribute(tree, op, "operandSegmentSizes",
                  make_integer_array(tree->context, 32, sizes, segments->count));
}

void remove_value(Value **values, int *count, int index) {
    for (--*count; index < *count; index++) {
        values[index] = values[index + 1];
        values[index]->index = index;
    }
}

/* ---- Attributes ---- */

static void set_entry(Tree *tree, Op *op, const char *name, Attribute *value, bool is_property) {
    const AttributeSet *old = op->attributes;
    NamedAttribute *entries = TREE_NEW(tree, NamedAttribute, old ? old->count + 1 : 1);
    int count = 0;
    name = intern_string(tree->context, name, strlen(name));
    for (int i = 0; old && i < old->count; i++) {
        if (old->entries[i].name == name)
            is_property = old->entries[i].is_property;
        else
            entries[count++] = old->entries[i];
    }
    if (value)
        entries[count++] = (NamedAttribute){name, value, is_property};
    op->attributes = count ? intern_attribute_set(tree->context, entries, count) : NULL;
}

bool set_attribute(Tree *tree, Op *op, const char *name, Attribute *value) {
    bool is_property = op_name_has_property(op->name, name);
    if (op_is_written(op)) {
        Buffer *template = &tree->text;
        buffer_truncate(template, 0);
        if (template_with_attribute(op->name, op->attributes, name, value, template, &is_property))
            return false;
        require(tree->context, buffer_status(template));
        set_entry(tree, op, "", make_string(tree->context, template->data, template->length, NULL),
                  false);
    }
    set_entry(tree, op, name, value, is_property);
    return true;
}
