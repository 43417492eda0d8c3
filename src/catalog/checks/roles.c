#include "catalog/checks/roles.h"

#include "catalog/checks/lines.h"

/* A block ends with a terminator, unless it is the only block of an op that needs none. */
bool blocks_are_ended(const Op *op, Buffer *why) {
    for (int i = 0; i < op->region_count; i++) {
        if (op->regions[i].block_count == 1 && may_have_trait(op->name, TRAIT_NO_TERMINATOR))
            continue;
        for (const Block *block = op->regions[i].first; block; block = block->next) {
            if (!block->last)
                return fault(why, "has an empty block: expect at least a terminator");
            if (!may_have_trait(block->last->name, TRAIT_TERMINATOR))
                return fault(why, "has a block with no terminator: it ends with '%s'",
                             block->last->name->text);
        }
    }
    return true;
}

/* NULL unless it is a function that is held to its type, and that is a builtin one. */
static const Type *type_of_function(const OpName *name, const AttributeSet *attributes) {
    if (!has_trait(name, TRAIT_FUNCTION) || has_trait(name, TRAIT_LOOSE_SIGNATURE))
        return NULL;
    const Attribute *signature =
        attribute_set_get(attributes, find_role_part(name->def, TRAIT_FUNCTION, "type")->attribute);
    const Type *type = signature ? signature->type : NULL;
    return type && type->kind == TYPE_FUNCTION ? type : NULL;
}

/* Whether the values have the types of a function's results, or else of its inputs. */
static bool fit(Value *const *values, int count, const Type *function, bool as_results) {
    int first = as_results ? function->input_count : 0;
    bool agrees = count == (as_results ? function->member_count : function->input_count) - first;
    for (int i = 0; agrees && i < count; i++)
        agrees = !values[i]->type || values[i]->type == function->members[first + i];
    return agrees;
}

bool function_takes_inputs(const Op *op, Buffer *why) {
    const Type *type = type_of_function(op->name, op->attributes);
    const Block *entry = op_body(op);
    return !type || !entry || fit(entry->arguments, entry->argument_count, type, false) ||
           fault(why, "has entry block arguments that don't match its function type, %s",
                 type->text);
}

bool call_fits_callee(Checker *checker, const Op *op, Buffer *why) {
    if (!has_trait(op->name, TRAIT_CALL))
        return true;
    const char *attribute = find_role_part(op->name->def, TRAIT_CALL, "callee")->attribute;
    const Attribute *reference = attribute_set_get(op->attributes, attribute);
    if (!reference || has_trait(op->name, TRAIT_LOOSE_SIGNATURE))
        return true;
    Symbol callee = resolve_symbol(checker, op, attribute, reference);
    if (callee.is_missing || (callee.name && !may_have_trait(callee.name, TRAIT_FUNCTION)))
        return fault(why, "'%s' does not reference a valid function",
                     reference->elements[reference->count - 1]->string);
    const Type *type = callee.name ? type_of_function(callee.name, callee.attributes) : NULL;
    if (!type || (fit(op->operands, op->operand_count, type, false) &&
                  fit(op->results, op->result_count, type, true)))
        return true;
    return fault(why, "has operand or result types that don't match its callee's type, %s",
                 type->text);
}

static bool share_dialect(const OpName *a, const OpName *b) {
    return !strncmp(a->text, b->text, strcspn(a->text, ".") + 1);
}

/* As in MLIR, another dialect's return may give other types, as it does half-way through a
 * lowering.
 */
bool return_fits_function(const Op *op, Buffer *why) {
    const Op *parent = has_trait(op->name, TRAIT_RETURN) ? op_parent(op) : NULL;
    const Type *type = parent && share_dialect(op->name, parent->name)
                           ? type_of_function(parent->name, parent->attributes)
                           : NULL;
    return !type || fit(op->operands, op->operand_count, type, true) ||
           fault(why,
                 "has operands that don't match the result types of the enclosing function, %s",
                 type->text);
}

/* Which ops a yield or a return may end is for its `parent` line to say. */
bool yield_fits_parent(const Op *op, Buffer *why) {
    const Op *parent = has_trait(op->name, TRAIT_YIELD) ? op_parent(op) : NULL;
    return !parent || op_is_written(parent) || !has_trait(parent->name, TRAIT_YIELDED_TO) ||
           types_agree(op->operands, op->operand_count, parent->results, parent->result_count) ||
           fault(why, "has operands that don't match the result types of the '%s' around it",
                 parent->name->text);
}

bool branch_fits_blocks(const OpView *view, Buffer *why) {
    for (const Edge *edge = view->def->checks->edges; edge; edge = edge->next) {
        const Part *successor = &view->parts[edge->successor];
        const Part *passed = &view->parts[edge->operands];
        if (successor->count &&
            !passes_arguments(passed->values, passed->count, successor->successors[0],
                              successor->variable->name, why))
            return false;
    }
    return true;
}
