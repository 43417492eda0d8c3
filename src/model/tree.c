#include "model/tree.h"

#include "model/context.h"

/* The first op in this block, or in any later one of the same op. */
static Op *first_from(const Op *owner, int region, const Block *block) {
    for (;;) {
        for (; block; block = block->next)
            if (block->first)
                return block->first;
        if (++region >= owner->region_count)
            return NULL;
        block = owner->regions[region].first;
    }
}

Op *op_following(const Op *op, const Op *root) {
    Op *next = first_from(op, -1, NULL);
    for (; !next && op != root; op = op_parent(op))
        next = op->next ? op->next
                        : first_from(op_parent(op), op->block->region->index, op->block->next);
    return next;
}

const char *op_symbol_name(const Op *op) {
    const Attribute *name = attribute_set_get(op->attributes, "sym_name");
    return name && name->kind == ATTRIBUTE_STRING ? name->string : NULL;
}

Type *unknown_type(Context *context) {
    if (!context->unknown_type.text)
        context->unknown_type = (Type){.text = "?", .length = 1, .kind = TYPE_DIALECT, .rank = -1};
    return &context->unknown_type;
}
