/* Pairing the ops of two versions by what they look like. Each round pairs, in text order, the ops
 * that are left and agree in some features; later rounds ask for less. */
#include "ir/merge/private.h"

enum {
    BY_SYMBOL = 1,     /* its own symbol name; only symbols take part */
    BY_ATTRIBUTES = 2, /* and its result types */
    BY_INPUTS = 4,     /* all that its operands are computed from */
    BY_CONTENTS = 8,   /* all that is in its regions */
    BY_LOCATION = 16,  /* if locations can be compared */
    FOR_LEAVES = 32    /* only ops without operands take part: folding resets their location */
};

static const unsigned ROUNDS[] = {
    BY_SYMBOL,
    BY_LOCATION | BY_ATTRIBUTES | BY_INPUTS | BY_CONTENTS,
    BY_LOCATION | BY_ATTRIBUTES | BY_INPUTS,
    BY_ATTRIBUTES | FOR_LEAVES,
    BY_LOCATION | BY_ATTRIBUTES,
    BY_LOCATION | BY_INPUTS,
};

/* Where other ops have hints, one that has none is most likely new, so only strict rounds run. */
enum { STRICT_ROUND_COUNT = 3 };

/* The hashes of an op's features. */
typedef struct Profile Profile;
struct Profile {
    Op *op;
    Profile *parent;
    uint64_t scope; /* the names of the symbols around it */
    uint64_t symbol, attributes, inputs, contents, location;
    bool is_free;
    Profile *next_alike;
};

typedef struct Version {
    Profile *profiles; /* in text order */
    size_t count;
    IdMap by_address;
} Version;

typedef struct Pairing {
    Revision *revision;
    IdMap *survivors;
    bool has_hints;
    Arena arena;
    Version before, after;
    IdMap alike; /* the first unpaired profile of `before`, by key */
} Pairing;

static uint64_t mix(uint64_t hash, const void *interned) {
    return hash_combine(hash, (uint64_t)address_key(interned));
}

static Profile *profile_of(const Version *version, const Op *op) {
    return idmap_get(&version->by_address, address_key(op));
}

/* A block argument counts by its position only in a function, as loops turn into branches. */
static uint64_t hash_operand(const Version *version, const Value *value) {
    const Profile *producer = profile_of(version, value->op);
    uint64_t hash = producer && op_is_written(value->op) ? 1 : mix(1, value->type);
    if (producer)
        hash = hash_combine(mix(producer->attributes, value->op->name), producer->inputs);
    const Profile *owner = value->block ? profile_of(version, value->block->region->op) : NULL;
    if (producer || (owner && owner->symbol && value->block->index == 0))
        hash = hash_combine(hash, (uint64_t)value->index);
    return hash;
}

static uint64_t hash_location(Location location) {
    if (!location.detail && !location.place.file)
        return 0;
    uint64_t hash = mix(mix(1, location.detail), location.place.file);
    hash = hash_combine(hash, (uint64_t)location.place.line);
    return hash_combine(hash, (uint64_t)location.place.column) | 1;
}

static void fill_profile(const Version *version, Profile *profile) {
    const Op *op = profile->op;
    const Attribute *symbol = attribute_set_get(op->attributes, "sym_name");
    const Profile *parent = profile->parent;
    if (parent)
        profile->scope =
            parent->symbol ? hash_combine(parent->scope, parent->symbol) : parent->scope;
    profile->symbol = (uint64_t)address_key(symbol);
    profile->attributes = mix(1, op->attributes);
    /* A held op's types are in its template; whether they are known depends on other ops. */
    for (int i = 0; i < op->result_count && !op_is_written(op); i++)
        profile->attributes = mix(profile->attributes, op->results[i]->type);
    for (int i = 0; i < op->operand_count; i++)
        profile->inputs = hash_combine(profile->inputs, hash_operand(version, op->operands[i]));
    profile->location = hash_location(op->location);
}

static int profile_version(Arena *arena, Op *root, Version *version) {
    for (const Op *op = root; op; op = op_following(op, root))
        version->count++;
    if (!(version->profiles = ARENA_ARRAY(arena, Profile, version->count)))
        return IRDB_NOMEM;
    Profile *profile = version->profiles;
    for (Op *op = root; op; op = op_following(op, root), profile++) {
        *profile = (Profile){.op = op, .parent = profile_of(version, op_parent(op))};
        fill_profile(version, profile);
        TRY(idmap_put(&version->by_address, address_key(op), profile));
    }
    while (--profile > version->profiles) {
        uint64_t whole = hash_combine(mix(profile->attributes, profile->op->name), profile->inputs);
        profile->parent->contents =
            hash_combine(profile->parent->contents, whole + profile->contents);
    }
    return IRDB_OK;
}

/* 0 if the op takes no part in the round. */
static int64_t key_of(const Pairing *pairing, const Profile *profile, unsigned features) {
    if (!profile->is_free || (features & BY_SYMBOL && !profile->symbol) ||
        (features & FOR_LEAVES && profile->op->operand_count))
        return 0;
    bool by_location = features & BY_LOCATION && pairing->revision->compares_locations;
    uint64_t key = hash_combine(mix(profile->scope, profile->op->name), profile->symbol);
    key = hash_combine(key, features & BY_ATTRIBUTES ? profile->attributes : 0);
    key = hash_combine(key, features & BY_INPUTS ? profile->inputs : 0);
    key = hash_combine(key, features & BY_CONTENTS ? profile->contents : 0);
    key = hash_combine(key, by_location ? profile->location : 0);
    return (int64_t)(key | 1);
}

static int pair_round(Pairing *pairing, unsigned features) {
    idmap_clear(&pairing->alike);
    for (size_t i = pairing->before.count; i-- > 0;) {
        Profile *old = &pairing->before.profiles[i];
        int64_t key = key_of(pairing, old, features);
        if (!key)
            continue;
        old->next_alike = idmap_get(&pairing->alike, key);
        TRY(idmap_put(&pairing->alike, key, old));
    }
    for (size_t i = 0; i < pairing->after.count; i++) {
        Profile *profile = &pairing->after.profiles[i];
        int64_t key = key_of(pairing, profile, features);
        Profile *old = key ? idmap_get(&pairing->alike, key) : NULL;
        if (!old || !same_shape(old->op, profile->op) ||
            (pairing->has_hints && !profile->parent->op->id))
            continue;
        old->is_free = profile->is_free = false;
        profile->op->id = old->op->id;
        TRY(idmap_put(&pairing->alike, key, old->next_alike));
        TRY(idmap_put(pairing->survivors, old->op->id, profile->op));
    }
    return IRDB_OK;
}

/* A new op derives from the op that had its location: one that is gone, if there is any. */
static int hint_by_location(Pairing *pairing) {
    idmap_clear(&pairing->alike);
    for (size_t i = 0; i < pairing->before.count; i++) {
        Profile *old = &pairing->before.profiles[i];
        const Profile *other = idmap_get(&pairing->alike, (int64_t)old->location);
        if (old->location && (!other || (old->is_free && !other->is_free)))
            TRY(idmap_put(&pairing->alike, (int64_t)old->location, old));
    }
    for (size_t i = 0; i < pairing->after.count; i++) {
        const Profile *profile = &pairing->after.profiles[i];
        const Profile *old = idmap_get(&pairing->alike, (int64_t)profile->location);
        if (profile->is_free && old)
            BUFFER_PUSH(&pairing->revision->hints, OpHint, profile->op, old->op->id, false);
    }
    return buffer_status(&pairing->revision->hints);
}

static int pair(Pairing *pairing) {
    Revision *revision = pairing->revision;
    TRY(profile_version(&pairing->arena, revision->before, &pairing->before));
    TRY(profile_version(&pairing->arena, revision->after, &pairing->after));
    for (size_t i = 0; i < pairing->before.count; i++) {
        Profile *old = &pairing->before.profiles[i];
        old->is_free = !idmap_get(pairing->survivors, old->op->id);
    }
    for (size_t i = 0; i < pairing->after.count; i++)
        pairing->after.profiles[i].is_free = !pairing->after.profiles[i].op->id;
    for (size_t i = 0; i < BUFFER_COUNT(&revision->hints, OpHint); i++)
        profile_of(&pairing->after, BUFFER_ITEMS(&revision->hints, OpHint)[i].op)->is_free = false;

    size_t round_count = pairing->has_hints ? STRICT_ROUND_COUNT : COUNT_OF(ROUNDS);
    for (size_t i = 0; i < round_count; i++)
        TRY(pair_round(pairing, ROUNDS[i]));
    return revision->compares_locations ? hint_by_location(pairing) : IRDB_OK;
}

int revision_pair_by_structure(Revision *revision, IdMap *survivors) {
    Pairing pairing = {
        .revision = revision, .survivors = survivors, .has_hints = revision->hints.length > 0};
    int status = pair(&pairing);
    arena_free(&pairing.arena);
    idmap_free(&pairing.before.by_address);
    idmap_free(&pairing.after.by_address);
    idmap_free(&pairing.alike);
    return status;
}
