#include "bridge/passlog/mirror.h"

#include "ir/store/export.h"

static size_t first_unused(const Mirror *mirror) {
    size_t version = 0;
    while (version < MOST_MIRRORED_VERSIONS && mirror->is_used[version])
        version++;
    return version;
}

bool mirror_is_full(const Mirror *mirror) {
    return first_unused(mirror) == MOST_MIRRORED_VERSIONS;
}

/* Makes a module that has only some of the root's ops, in their order, stand for all of it. */
static void complete(Op *module, const Op *root) {
    Block *body = op_body(module);
    Op *changed = body->first;
    Op **link = &body->first;
    module->id = root->id;
    module->attributes = root->attributes;
    module->location = root->location;
    module->regions->id = root->regions->id;
    body->id = op_body(root)->id;
    for (Op *old = op_body(root)->first, *next; old; old = next) {
        next = old->next;
        bool is_replaced = changed && changed->id == old->id;
        body->last = *link = is_replaced ? changed : old;
        changed = is_replaced ? changed->next : changed;
        body->last->block = body;
        link = &body->last->next;
    }
    *link = NULL;
}

static void free_unused(Mirror *mirror, size_t newest) {
    for (size_t i = 0; i < MOST_MIRRORED_VERSIONS; i++)
        mirror->is_used[i] = i == newest;
    for (const Op *op = mirror_first(mirror); op; op = op->next)
        mirror->is_used[idmap_get_id(&mirror->homes, op->id)] = true;
    for (size_t i = 0; i < MOST_MIRRORED_VERSIONS; i++)
        if (!mirror->is_used[i])
            arena_free(&mirror->versions[i]);
}

int mirror_advance(Mirror *mirror, Op *module, Arena *arena) {
    size_t version = first_unused(mirror);
    for (const Op *op = op_body(module) ? op_body(module)->first : NULL; op; op = op->next)
        TRY(idmap_put_id(&mirror->homes, op->id, (int64_t)version));
    if (!module->id)
        complete(module, mirror->root);
    mirror->root = module;
    mirror->versions[version] = *arena;
    *arena = (Arena){0};
    free_unused(mirror, version);
    return IRDB_OK;
}

int mirror_load(Mirror *mirror, Ir *ir, int64_t root) {
    Arena arena = {0};
    Op *module;
    int status = ir_load(ir, &arena, root, &module);
    if (status == IRDB_OK)
        status = mirror_advance(mirror, module, &arena);
    arena_free(&arena);
    return status;
}

void mirror_free(Mirror *mirror) {
    for (size_t i = 0; i < MOST_MIRRORED_VERSIONS; i++)
        arena_free(&mirror->versions[i]);
    idmap_free(&mirror->homes);
    *mirror = (Mirror){0};
}
