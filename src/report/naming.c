#include "report/naming.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct Definition Definition;
struct Definition {
    const Value *value;
    const Op *op;        /* has the value as a result, or as an argument of one of its blocks */
    const Region *scope; /* NULL for the outermost */
    const char *name;
    bool is_marked;         /* its name is in Naming.taken */
    Definition *next_alike; /* the next vanished value that is defined in the same way */
};

static int define(Naming *naming, int side, Value *const *values, int count, Definition where) {
    for (int i = 0; i < count; i++) {
        where.value = values[i];
        Definition *definition = arena_copy(&naming->arena, &where, sizeof where);
        if (!definition)
            return IRDB_NOMEM;
        BUFFER_PUSH(&naming->definitions[side], Definition *, definition);
        TRY(idmap_put(&naming->by_id[side], values[i]->id, definition));
    }
    return buffer_status(&naming->definitions[side]);
}

/* The label that a block had before, or -1 if it was not in this region then. */
static int old_label(const Naming *naming, const Block *block) {
    const Block *old = idmap_get(&naming->old_blocks, block->id);
    return old && old->region->id == block->region->id ? old->index : -1;
}

static int label_blocks(Naming *naming, const Region *region) {
    /* No new label need be as high as the number of blocks. */
    bool *is_kept = ARENA_ARRAY(&naming->arena, bool, region->block_count);
    if (!is_kept)
        return IRDB_NOMEM;
    for (const Block *block = region->first; block; block = block->next) {
        int label = old_label(naming, block);
        if (label >= 0 && label < region->block_count)
            is_kept[label] = true;
    }
    int next = 0;
    for (const Block *block = region->first; block; block = block->next) {
        int label = old_label(naming, block);
        while (label < 0 && is_kept[next])
            next++;
        TRY(idmap_put_id(&naming->labels, (intptr_t)block, (label < 0 ? next++ : label) + 1));
    }
    return IRDB_OK;
}

static int add_op(Naming *naming, int side, const Op *op, const Region *scope) {
    TRY(define(naming, side, op->results, op->result_count,
               (Definition){.op = op, .scope = scope}));
    for (int i = 0; i < op->region_count; i++) {
        const Region *region = &op->regions[i];
        if (side == AFTER && region->first)
            TRY(label_blocks(naming, region));
        for (Block *block = region->first; block; block = block->next) {
            if (side == BEFORE && block->id)
                TRY(idmap_put(&naming->old_blocks, block->id, block));
            TRY(define(naming, side, block->arguments, block->argument_count,
                       (Definition){.op = op, .scope = region}));
            for (const Op *inner = block->first; inner; inner = inner->next)
                TRY(add_op(naming, side, inner, region));
        }
    }
    return IRDB_OK;
}

int naming_add(Naming *naming, int side, const Op *op) {
    return add_op(naming, side, op, NULL);
}

/* ---- Which names are visible. Sibling regions may share a name, as they do in MLIR. ---- */

enum { TAKEN_HERE = 1, TAKEN_WITHIN = 2 };

static uint64_t hash_text(const char *text) {
    return text ? hash_bytes(text, strlen(text)) : 0;
}

/* A collision only costs a value its first choice of name. */
static int64_t scope_key(uint64_t name, const Region *scope) {
    return (int64_t)(hash_combine(name, scope ? (uint64_t)scope->id : 0) | 1);
}

static const Region *outer_scope(const Region *scope) {
    return scope->op->block ? scope->op->block->region : NULL;
}

static bool is_free(const IdMap *taken, uint64_t name, const Region *scope) {
    if (idmap_get_id(taken, scope_key(name, scope)))
        return false;
    while (scope) {
        scope = outer_scope(scope);
        if (idmap_get_id(taken, scope_key(name, scope)) == TAKEN_HERE)
            return false;
    }
    return true;
}

static int mark(IdMap *taken, uint64_t name, const Region *scope) {
    TRY(idmap_put_id(taken, scope_key(name, scope), TAKEN_HERE));
    while (scope) {
        scope = outer_scope(scope);
        TRY(idmap_put_id(taken, scope_key(name, scope), TAKEN_WITHIN));
    }
    return IRDB_OK;
}

/* Marking costs as much as the nesting is deep, so it waits until a second value wants the name. */
static int is_free_for(Naming *naming, int side, uint64_t name, const Definition *definition,
                       bool *result) {
    Definition *first = idmap_get(&naming->first_holders[side], scope_key(name, NULL));
    if (first && !first->is_marked) {
        first->is_marked = true;
        TRY(mark(&naming->taken[side], name, first->scope));
    }
    *result = !first || is_free(&naming->taken[side], name, definition->scope);
    return IRDB_OK;
}

static int take(Naming *naming, int side, uint64_t name, Definition *definition) {
    if (idmap_get(&naming->first_holders[side], scope_key(name, NULL)))
        return mark(&naming->taken[side], name, definition->scope);
    return idmap_put(&naming->first_holders[side], scope_key(name, NULL), definition);
}

/* Gives the value the name, if it has none yet and the name is free wherever the value is. */
static int offer(Naming *naming, const Definition *definition, const char *name) {
    if (definition->name || !name)
        return IRDB_OK;
    uint64_t hash = hash_text(name);
    Definition *versions[SIDES];
    for (int side = 0; side < SIDES; side++) {
        versions[side] = idmap_get(&naming->by_id[side], definition->value->id);
        bool may_have = true;
        if (versions[side])
            TRY(is_free_for(naming, side, hash, versions[side], &may_have));
        if (!may_have)
            return IRDB_OK;
    }
    for (int side = 0; side < SIDES; side++) {
        if (versions[side]) {
            versions[side]->name = name;
            TRY(take(naming, side, hash, versions[side]));
        }
    }
    return IRDB_OK;
}

static int choose_name(Naming *naming, const Definition *definition) {
    const Value *value = definition->value;
    TRY(offer(naming, definition, value->name));
    if (definition->name)
        return IRDB_OK;
    bool is_word = value->name && (*value->name < '0' || *value->name > '9');
    const char *name = is_word
                           ? arena_printf(&naming->arena, "%.*s_%" PRId64,
                                          (int)strcspn(value->name, "#"), value->name, value->id)
                           : arena_printf(&naming->arena, "v%" PRId64, value->id);
    for (; name; name = arena_printf(&naming->arena, "%s_", name)) {
        TRY(offer(naming, definition, name));
        if (definition->name)
            return IRDB_OK;
    }
    return IRDB_NOMEM;
}

/* ---- Values that are alike: two sessions that ran the same transform differ only in ids. ---- */

static const char *name_of(const Naming *naming, int64_t id) {
    const Definition *definition = idmap_get(&naming->by_id[BEFORE], id);
    if (!definition)
        definition = idmap_get(&naming->by_id[AFTER], id);
    return definition ? definition->name : NULL;
}

/* The hash of the last op asked about, which may have many values. */
typedef struct OpHash {
    const Op *op;
    uint64_t hash;
} OpHash;

/* A loop with other bounds is still the same loop, so its body is not made to differ. */
static uint64_t hash_op(const Naming *naming, const Op *op) {
    uint64_t hash = hash_text(op->name->text);
    if (op->region_count)
        return hash;
    for (int i = 0; op->attributes && i < op->attributes->count; i++) {
        const NamedAttribute *entry = &op->attributes->entries[i];
        hash = hash_combine(hash, hash_text(entry->name));
        hash = hash_combine(hash, hash_bytes(entry->value->text, entry->value->length));
    }
    for (int i = 0; i < op->operand_count; i++)
        hash = hash_combine(hash, hash_text(name_of(naming, op->operands[i]->id)));
    return hash;
}

static int64_t likeness(const Naming *naming, const Definition *definition, OpHash *last) {
    if (last->op != definition->op)
        *last = (OpHash){definition->op, hash_op(naming, definition->op)};
    const Value *value = definition->value;
    uint64_t hash = hash_combine(last->hash, (uint64_t)value->index * 2 + !value->op);
    return (int64_t)(hash_combine(hash, hash_text(value->type->text)) | 1);
}

static int name_new_values(Naming *naming, IdMap *vanished) {
    OpHash last = {0};
    Definition **before = BUFFER_ITEMS(&naming->definitions[BEFORE], Definition *);
    for (size_t i = BUFFER_COUNT(&naming->definitions[BEFORE], Definition *); i--;) {
        if (idmap_get(&naming->by_id[AFTER], before[i]->value->id))
            continue;
        int64_t key = likeness(naming, before[i], &last);
        before[i]->next_alike = idmap_get(vanished, key);
        TRY(idmap_put(vanished, key, before[i]));
    }
    Definition **after = BUFFER_ITEMS(&naming->definitions[AFTER], Definition *);
    for (size_t i = 0; i < BUFFER_COUNT(&naming->definitions[AFTER], Definition *); i++) {
        if (after[i]->name)
            continue;
        int64_t key = likeness(naming, after[i], &last);
        const Definition *alike = idmap_get(vanished, key);
        if (alike) {
            TRY(idmap_put(vanished, key, alike->next_alike));
            TRY(offer(naming, after[i], alike->name));
        }
        TRY(choose_name(naming, after[i]));
    }
    return IRDB_OK;
}

static int compare_ages(const void *a, const void *b) {
    return compare_integers((*(Definition *const *)a)->value->id,
                            (*(Definition *const *)b)->value->id);
}

/* The oldest choose first, so that a value is called the same in one diff after another. */
static int name_old_values(Naming *naming) {
    const Buffer *definitions = &naming->definitions[BEFORE];
    size_t count = BUFFER_COUNT(definitions, Definition *);
    if (!count)
        return IRDB_OK;
    Definition **by_age = arena_copy(&naming->arena, definitions->data, definitions->length);
    if (!by_age)
        return IRDB_NOMEM;
    qsort((void *)by_age, count, sizeof(Definition *), compare_ages);
    for (size_t i = 0; i < count; i++)
        TRY(choose_name(naming, by_age[i]));
    return IRDB_OK;
}

int naming_choose(Naming *naming) {
    TRY(name_old_values(naming));
    IdMap vanished = {0};
    int status = name_new_values(naming, &vanished);
    idmap_free(&vanished);
    return status;
}

void naming_put(void *naming, const Value *value, Buffer *out) {
    const char *name = name_of(naming, value->id);
    if (name)
        buffer_puts(out, name);
    else
        buffer_printf(out, "v%" PRId64, value->id);
}

int naming_block_number(void *naming, const Block *block) {
    int64_t label = idmap_get_id(&((const Naming *)naming)->labels, (intptr_t)block);
    return label ? (int)label - 1 : block->index;
}

void naming_free(Naming *naming) {
    idmap_free(&naming->old_blocks);
    idmap_free(&naming->labels);
    for (int side = 0; side < SIDES; side++) {
        buffer_free(&naming->definitions[side]);
        idmap_free(&naming->by_id[side]);
        idmap_free(&naming->first_holders[side]);
        idmap_free(&naming->taken[side]);
    }
    arena_free(&naming->arena);
}
