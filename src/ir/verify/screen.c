#include "ir/verify/screen.h"

#include "model/op_def.h"
#include "sql/ir/verify/screen.sql.h"

void screen_init(Screen *screen, Ir *ir) {
    *screen = (Screen){ir, {.width = 2}, {.width = 1}, {.width = 1}, {.width = 1}, 0, {0}};
}

static void free_suspects(Screen *screen) {
    buffer_free(&screen->uses.cells);
    buffer_free(&screen->blocks.cells);
    buffer_free(&screen->places.cells);
    buffer_free(&screen->signatures.cells);
}

void screen_free(Screen *screen) {
    free_suspects(screen);
    idmap_free(&screen->functions);
}

int screen_flush(Screen *screen) {
    TRY(db_run(&screen->ir->db, &SQL_NOMINATE,
               ARGS(&screen->uses, &screen->blocks, &screen->places, &screen->signatures)));
    free_suspects(screen);
    return IRDB_OK;
}

/* Whether the value is defined earlier in a block around the op, or in the entry block of such a
 * block's region, with nothing isolated in between. */
static bool is_plainly_visible(const Value *value, const Op *user, const Op *top) {
    const Block *home = value->op ? value->op->block : value->block;
    while (home && user != top) {
        if (user->block == home)
            return !value->op || value->op->id < user->id;
        if (user->block->region == home->region)
            return home->index == 0;
        user = op_parent(user);
        if (has_trait(user->name, TRAIT_ISOLATED))
            break;
    }
    return false;
}

static bool plainly_ends(const Block *block, const OpName *owner) {
    if (!owner->def || (has_trait(owner, TRAIT_NO_TERMINATOR) && block->region->block_count == 1))
        return true;
    return block->last && has_trait(block->last->name, TRAIT_TERMINATOR);
}

static bool yields_results(const Op *yield, const Op *owner) {
    bool agrees = owner->result_count == yield->operand_count;
    for (int i = 0; agrees && i < yield->operand_count; i++)
        agrees = yield->operands[i]->type == owner->results[i]->type;
    return agrees;
}

static Type *type_of_function(const Op *function) {
    const Attribute *signature = attribute_set_get(function->attributes, "function_type");
    return signature && signature->type && signature->type->kind == TYPE_FUNCTION ? signature->type
                                                                                  : NULL;
}

/* Whether the values have the types of a function's results, or else of its inputs. */
static bool fit(Value *const *values, int count, const Type *function, bool as_results) {
    int first = as_results ? function->input_count : 0;
    bool agrees = count == (as_results ? function->member_count : function->input_count) - first;
    for (int i = 0; agrees && i < count; i++)
        agrees = values[i]->type == function->members[first + i];
    return agrees;
}

static bool takes_inputs(const Op *function) {
    const Type *type = type_of_function(function);
    const Block *entry = op_body(function);
    return type && (!entry || fit(entry->arguments, entry->argument_count, type, false));
}

static bool returns_results(const Op *op, const Op *function) {
    const Type *type = type_of_function(function);
    return type && fit(op->operands, op->operand_count, type, true);
}

/* Whether the op rightly calls an earlier function of its module, with no symbol table between. */
static bool is_plain_call(const Screen *screen, const Op *op, const Op *top) {
    const Attribute *callee = attribute_set_get(op->attributes, "callee");
    if (!callee || callee->kind != ATTRIBUTE_SYMBOL || callee->count != 1)
        return false;
    for (const Op *around = op; around != top; around = op_parent(around)) {
        const OpName *owner = op_parent(around)->name;
        if (!owner->def || (has_trait(owner, TRAIT_ISOLATED) && !has_trait(owner, TRAIT_FUNCTION)))
            return false;
    }
    const Type *type = idmap_get(&screen->functions, address_key(callee->elements[0]));
    return type && fit(op->operands, op->operand_count, type, false) &&
           fit(op->results, op->result_count, type, true);
}

static int note_function(Screen *screen, const Op *op) {
    const Op *module = op_parent(op);
    int64_t name = address_key(attribute_set_get(op->attributes, "sym_name"));
    if (!module || module->id != screen->module)
        idmap_clear(&screen->functions);
    screen->module = module ? module->id : 0;
    bool is_first = has_trait(op->name, TRAIT_FUNCTION) && !idmap_get(&screen->functions, name);
    return is_first ? idmap_put(&screen->functions, name, type_of_function(op)) : IRDB_OK;
}

static bool has_doubtful_signature(const Screen *screen, const Op *op, const Op *top) {
    if (has_trait(op->name, TRAIT_CALL))
        return !is_plain_call(screen, op, top);
    if (has_trait(op->name, TRAIT_FUNCTION))
        return !takes_inputs(op);
    if (op == top || (!has_trait(op->name, TRAIT_YIELD) && !has_trait(op->name, TRAIT_RETURN)))
        return has_trait(op->name, TRAIT_RETURN) || has_trait(op->name, TRAIT_YIELD);
    const Op *owner = op_parent(op);
    return has_trait(owner->name, TRAIT_YIELDED_TO)
               ? !has_trait(op->name, TRAIT_YIELD) || !yields_results(op, owner)
               : !has_trait(op->name, TRAIT_RETURN) || !returns_results(op, owner);
}

static int screen_nested(Screen *screen, const Op *op, const Op *top, int64_t first_value) {
    for (int i = 0; i < op->operand_count; i++) {
        const Value *value = op->operands[i];
        if (value->id < first_value || !is_plainly_visible(value, op, top))
            rows_add(&screen->uses, ARGS(op->id, i));
    }
    if (op->successor_count || (has_trait(op->name, TRAIT_TERMINATOR) && (op->next || op == top)))
        rows_add(&screen->places, ARGS(op->id));
    if (has_doubtful_signature(screen, op, top))
        rows_add(&screen->signatures, ARGS(op->id));
    for (int i = 0; i < op->region_count; i++) {
        for (const Block *block = op->regions[i].first; block; block = block->next) {
            for (const Op *inner = block->first; inner; inner = inner->next)
                TRY(screen_nested(screen, inner, top, first_value));
            if (!plainly_ends(block, op->name))
                rows_add(&screen->blocks, ARGS(block->id));
        }
    }
    return IRDB_OK;
}

int screen_op(Screen *screen, const Op *op, int64_t first_value) {
    TRY(note_function(screen, op));
    return screen_nested(screen, op, op, first_value);
}
