#include "ir/screen.h"

#include "ir/intern.h"
#include "sql/ir/screen.sql.h"

void screen_init(Screen *screen, Ir *ir) {
    *screen = (Screen){ir, {.width = 2}, {.width = 1}, {.width = 1}, {.width = 1}};
}

void screen_free(Screen *screen) {
    buffer_free(&screen->uses.cells);
    buffer_free(&screen->blocks.cells);
    buffer_free(&screen->places.cells);
    buffer_free(&screen->signatures.cells);
}

int screen_flush(Screen *screen) {
    TRY(db_run(&screen->ir->db, &SQL_NOMINATE,
               ARGS(&screen->uses, &screen->blocks, &screen->places, &screen->signatures)));
    screen_free(screen);
    return IRDB_OK;
}

/* Whether the value is defined earlier in a block around the op, or in the entry block of such a
 * block's region, with nothing isolated in between. The ops up to `top` have their traits. */
static bool is_plainly_visible(const Value *value, const Op *user, const Op *top) {
    const Block *home = value->op ? value->op->block : value->block;
    while (home && user != top) {
        if (user->block == home)
            return !value->op || value->op->id < user->id;
        if (user->block->region == home->region)
            return home->index == 0;
        user = op_parent(user);
        if (((const OpTraits *)user->name->meaning)->is_isolated)
            break;
    }
    return false;
}

static bool plainly_ends(const Block *block, const OpTraits *owner) {
    if (!owner->is_known || (owner->is_open_ended && block->region->block_count == 1))
        return true;
    return block->last && ((const OpTraits *)block->last->name->meaning)->is_terminator;
}

static bool yields_results(const Op *yield, const Op *owner) {
    bool agrees = owner->result_count == yield->operand_count;
    for (int i = 0; agrees && i < yield->operand_count; i++)
        agrees = yield->operands[i]->type == owner->results[i]->type;
    return agrees;
}

static bool returns_results(const Op *op, const Op *function) {
    const Attribute *signature = attribute_set_get(function->attributes, "function_type");
    const Type *type = signature ? signature->type : NULL;
    bool agrees = type && type->kind == TYPE_FUNCTION &&
                  type->member_count - type->input_count == op->operand_count;
    for (int i = 0; agrees && i < op->operand_count; i++)
        agrees = op->operands[i]->type == type->members[type->input_count + i];
    return agrees;
}

static bool has_doubtful_signature(const Op *op, const Op *top, const OpTraits *traits) {
    if (op->attributes && op->attributes->row < 0)
        return true;
    if (op == top || (!traits->is_yield && !traits->is_return))
        return traits->has_signature;
    const Op *owner = op_parent(op);
    const OpTraits *around = owner->name->meaning;
    return around->is_yielded_to ? !traits->is_yield || !yields_results(op, owner)
                                 : !traits->is_return || !returns_results(op, owner);
}

static int screen_nested(Screen *screen, const Op *op, const Op *top, int64_t first_value) {
    const OpTraits *traits;
    TRY(ir_op_traits(screen->ir, op->name, &traits));
    for (int i = 0; i < op->operand_count; i++) {
        const Value *value = op->operands[i];
        if (value->id < first_value || !is_plainly_visible(value, op, top))
            rows_add(&screen->uses, ARGS(op->id, i));
    }
    if (op->successor_count || (traits->is_terminator && (op->next || op == top)))
        rows_add(&screen->places, ARGS(op->id));
    if (has_doubtful_signature(op, top, traits))
        rows_add(&screen->signatures, ARGS(op->id));
    for (int i = 0; i < op->region_count; i++) {
        for (const Block *block = op->regions[i].first; block; block = block->next) {
            for (const Op *inner = block->first; inner; inner = inner->next)
                TRY(screen_nested(screen, inner, top, first_value));
            if (!plainly_ends(block, traits))
                rows_add(&screen->blocks, ARGS(block->id));
        }
    }
    return IRDB_OK;
}

int screen_op(Screen *screen, const Op *op, int64_t first_value) {
    return screen_nested(screen, op, op, first_value);
}
