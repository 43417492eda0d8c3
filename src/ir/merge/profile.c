/* Describing each op of a version by hashes. */
#include "ir/merge/pairing.h"

/* If the hash cannot be remembered, it is only computed again. */
static uint64_t hash_text(Pairing *pairing, const void *owner, const char *text) {
    int64_t hash = idmap_get_id(&pairing->text_hashes, address_key(owner));
    if (!hash) {
        hash = (int64_t)(spelling_hash(text) | 1);
        (void)idmap_put_id(&pairing->text_hashes, address_key(owner), hash);
    }
    return (uint64_t)hash;
}

static uint64_t hash_attributes(Pairing *pairing, const Op *op) {
    uint64_t hash = 1;
    for (int i = 0; op->attributes && i < op->attributes->count; i++) {
        const NamedAttribute *entry = &op->attributes->entries[i];
        const Attribute *value = entry->value;
        hash = hash_combine(mix(hash, entry->name), hash_text(pairing, value, value->text));
    }
    /* A held op's types are in its template; whether they are known depends on other ops. */
    for (int i = 0; i < op->result_count && !op_is_written(op); i++) {
        const Type *type = op->results[i]->type;
        hash = hash_combine(hash, hash_text(pairing, type, type->text));
    }
    return hash;
}

uint64_t hash_location(Pairing *pairing, Location location) {
    if (location.detail)
        return hash_text(pairing, location.detail, location.detail->text);
    if (!location.place.file)
        return 0;
    uint64_t hash = hash_combine(mix(1, location.place.file), (uint64_t)location.place.line);
    return hash_combine(hash, (uint64_t)location.place.column) | 1;
}

/* A block argument counts by its position only in a function, as loops turn into branches. */
static uint64_t hash_operand(const Version *version, const Value *value, const Profile *producer) {
    uint64_t hash = 1;
    if (producer)
        hash = hash_combine(mix(producer->attributes, value->op->name), producer->inputs);
    const Profile *owner = value->block ? profile_of(version, value->block->region->op) : NULL;
    if (producer || (owner && owner->symbol && value->block->index == 0))
        hash = hash_combine(hash, (uint64_t)value->index + 1);
    return hash;
}

static int fill_profile(Pairing *pairing, const Version *version, Profile *profile) {
    const Op *op = profile->op;
    profile->symbol = (uint64_t)address_key(attribute_set_get(op->attributes, "sym_name"));
    profile->attributes = hash_attributes(pairing, op);
    if (pairing->revision->compares_locations)
        profile->location = hash_location(pairing, op->location);
    Use *uses = op->operand_count ? ARENA_ARRAY(&pairing->arena, Use, op->operand_count) : NULL;
    for (int i = 0; i < op->operand_count; i++) {
        Profile *producer = profile_of(version, op->operands[i]->op);
        profile->inputs =
            hash_combine(profile->inputs, hash_operand(version, op->operands[i], producer));
        if (!uses)
            return IRDB_NOMEM;
        if (producer) {
            uses[i] = (Use){profile, i, producer->uses};
            producer->uses = &uses[i];
        }
    }
    return IRDB_OK;
}

/* Gives the op and those in it the next profiles of the version, linked as the ops are. */
static int link_profiles(Version *version, Op *op, Profile *parent, Profile *previous) {
    Profile *profile = &version->profiles[version->count++];
    *profile = (Profile){.op = op, .parent = parent, .previous = previous};
    if (previous)
        previous->next = profile;
    for (int i = 0; i < op->region_count; i++) {
        for (const Block *block = op->regions[i].first; block; block = block->next) {
            Profile *last = NULL;
            for (Op *inner = block->first; inner; inner = inner->next) {
                Profile *next = &version->profiles[version->count];
                TRY(link_profiles(version, inner, profile, last));
                last = next;
            }
        }
    }
    return idmap_put(&version->by_address, address_key(op), profile);
}

int profile_version(Pairing *pairing, Op *root, Version *version) {
    size_t count = 1;
    for (const Op *op = op_following(root, root); op; op = op_following(op, root))
        count++;
    if (!(version->profiles = ARENA_ARRAY(&pairing->arena, Profile, count)))
        return IRDB_NOMEM;
    TRY(link_profiles(version, root, NULL, NULL));
    for (size_t i = 0; i < version->count; i++)
        TRY(fill_profile(pairing, version, &version->profiles[i]));
    for (Profile *profile = &version->profiles[count - 1]; profile->parent; profile--) {
        Profile *parent = profile->parent;
        uint64_t whole = hash_combine(mix(profile->attributes, profile->op->name), profile->inputs);
        parent->contents = hash_combine(parent->contents, whole + profile->contents);
        parent->skeleton = mix(parent->skeleton + profile->skeleton, profile->op->name);
    }
    profile_scopes(version);
    return IRDB_OK;
}

/* The root is the same op in both versions, whatever its name. */
void profile_scopes(Version *version) {
    for (size_t i = 1; i < version->count; i++) {
        const Profile *parent = version->profiles[i].parent;
        version->profiles[i].scope = parent->symbol && parent->parent
                                         ? hash_combine(parent->scope, parent->symbol)
                                         : parent->scope;
    }
}

int pair_profiles(Pairing *pairing, Profile *old, Profile *profile) {
    pairing->before.free_count -= old->is_free;
    pairing->after.free_count -= profile->is_free;
    old->is_free = profile->is_free = false;
    old->partner = profile;
    profile->partner = old;
    profile->op->id = old->op->id;
    return idmap_put(pairing->survivors, old->op->id, profile->op);
}

int list_under(IdMap *lists, uint64_t key, Profile *profile) {
    profile->next_alike = idmap_get(lists, (int64_t)key);
    profile->alike_count = profile->next_alike ? profile->next_alike->alike_count + 1 : 1;
    return idmap_put(lists, (int64_t)key, profile);
}
