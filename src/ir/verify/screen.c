#include "ir/verify/screen.h"

#include "model/op_def.h"
#include "sql/ir/verify/screen.sql.h"

/* It knows the earlier symbols of the op's module, if no other symbol table may lie between. */
static int resolve(Checker *checker, const Op *op, const char *attribute,
                   const Attribute *reference, Symbol *symbol) {
    (void)attribute;
    Screen *screen = (Screen *)checker;
    bool is_plain = reference->count == 1;
    for (const Op *around = op; is_plain && around != screen->top; around = op_parent(around)) {
        const OpName *name = op_parent(around)->name;
        is_plain = name->def && !has_trait(name, TRAIT_SYMBOL_TABLE);
    }
    int64_t key = address_key(reference->elements[0]);
    symbol->name = is_plain ? idmap_get(&screen->names, key) : NULL;
    if (symbol->name)
        symbol->attributes = idmap_get(&screen->attributes, key);
    else
        rows_add(&screen->ops, ARGS(op->id));
    return IRDB_OK;
}

void screen_init(Screen *screen, Ir *ir) {
    *screen = (Screen){.checker = {.context = ir->context, .resolve = resolve},
                       .ir = ir,
                       .uses.width = 2,
                       .places.width = 1,
                       .ops.width = 1};
}

static void free_suspects(Screen *screen) {
    buffer_free(&screen->uses.cells);
    buffer_free(&screen->places.cells);
    buffer_free(&screen->ops.cells);
}

void screen_free(Screen *screen) {
    free_suspects(screen);
    checker_free(&screen->checker);
    idmap_free(&screen->names);
    idmap_free(&screen->attributes);
}

int screen_flush(Screen *screen) {
    TRY(db_run(&screen->ir->db, &SQL_NOMINATE, ARGS(&screen->uses, &screen->places, &screen->ops)));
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

static int note_symbol(Screen *screen, const Op *op) {
    const Op *module = op_parent(op);
    int64_t key = address_key(attribute_set_get(op->attributes, "sym_name"));
    if (!module || module->id != screen->module) {
        idmap_clear(&screen->names);
        idmap_clear(&screen->attributes);
    }
    screen->module = module ? module->id : 0;
    if (!key || idmap_get(&screen->names, key))
        return IRDB_OK;
    TRY(idmap_put(&screen->names, key, op->name));
    return idmap_put(&screen->attributes, key, op->attributes);
}

static int nominate(void *screen, const Op *op, OpRule rule, const char *message) {
    (void)rule, (void)message;
    rows_add(&((Screen *)screen)->ops, ARGS(op->id));
    return IRDB_OK;
}

static int screen_nested(Screen *screen, const Op *op, int64_t first_value) {
    const Op *top = screen->top;
    for (int i = 0; i < op->operand_count; i++) {
        const Value *value = op->operands[i];
        if (value->id < first_value || !is_plainly_visible(value, op, top))
            rows_add(&screen->uses, ARGS(op->id, i));
    }
    if (op->successor_count || (is_terminator(op) && (op->next || op == top)))
        rows_add(&screen->places, ARGS(op->id));
    /* What an op of a module refers to may be gone from memory, or still to come. */
    if (op == top && (op->operand_count || op->successor_count) && !op_is_written(op))
        rows_add(&screen->ops, ARGS(op->id));
    else
        TRY(check_op(&screen->checker, op, nominate, screen));
    for (int i = 0; i < op->region_count; i++) {
        for (const Block *block = op->regions[i].first; block; block = block->next) {
            for (const Op *inner = block->first; inner; inner = inner->next)
                TRY(screen_nested(screen, inner, first_value));
        }
    }
    return IRDB_OK;
}

int screen_op(Screen *screen, const Op *op, int64_t first_value) {
    screen->top = op;
    TRY(note_symbol(screen, op));
    return screen_nested(screen, op, first_value);
}
