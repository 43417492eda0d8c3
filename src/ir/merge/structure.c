/* Pairing the ops of two versions by what they look like. Each round pairs, in text order, the ops
 * that are left and agree in some features. What the rounds leave is judged by its surroundings. */
#include "ir/merge/pairing.h"

enum {
    BY_SYMBOL = 1 << 0, /* only symbols take part */
    BY_ATTRIBUTES = 1 << 1,
    BY_INPUTS = 1 << 2,
    BY_CONTENTS = 1 << 3,
    BY_SKELETON = 1 << 4,
    BY_LOCATION = 1 << 5,
    BY_SIGNATURE = 1 << 6, /* the attributes, apart from the symbol's name */
    RENAMED = 1 << 7,      /* only symbols whose names the other version lacks take part */
    FOR_LEAVES = 1 << 8,   /* only ops without operands take part: folding resets their location */
    IF_AS_MANY = 1 << 9,   /* only if both versions have equally many such ops */
    ALIKE = BY_LOCATION | BY_ATTRIBUTES | BY_INPUTS
};

/* Where other ops have hints, one that has none is most likely new. */
static const unsigned STRICT_ROUNDS[] = {BY_SYMBOL, ALIKE | BY_CONTENTS, ALIKE, 0};

static const unsigned SYMBOL_ROUNDS[] = {BY_SYMBOL,
                                         RENAMED | BY_LOCATION | BY_SIGNATURE | BY_CONTENTS,
                                         RENAMED | BY_LOCATION | BY_SIGNATURE | BY_SKELETON,
                                         RENAMED | BY_LOCATION | BY_SKELETON | IF_AS_MANY, 0};
static const unsigned FIRST_ROUNDS[] = {ALIKE | BY_CONTENTS | IF_AS_MANY, ALIKE | IF_AS_MANY, 0};
static const unsigned LAST_ROUNDS[] = {ALIKE, BY_ATTRIBUTES | BY_CONTENTS | FOR_LEAVES, 0};

typedef struct Rounds {
    Pairing *pairing;
    IdMap old_lists, new_lists; /* of the free profiles, by key */
    IdMap names;                /* IN_BEFORE and IN_AFTER, by scope and symbol */
} Rounds;

enum { IN_BEFORE = 1, IN_AFTER = 2 };

static int64_t name_key(const Profile *profile) {
    return (int64_t)(hash_combine(profile->scope, profile->symbol) | 1);
}

static int note_names(Rounds *rounds, const Version *version, int64_t side) {
    for (size_t i = 1; i < version->count; i++) {
        int64_t key = name_key(&version->profiles[i]);
        if (version->profiles[i].symbol)
            TRY(idmap_put_id(&rounds->names, key, idmap_get_id(&rounds->names, key) | side));
    }
    return IRDB_OK;
}

/* Passes that rename a symbol often keep its old name in a new attribute. */
static uint64_t hash_signature(const Op *op) {
    const Attribute *type = attribute_set_get(op->attributes, "function_type");
    return type ? mix(1, type) : mix(1, attribute_set_get(op->attributes, "type"));
}

static bool takes_part(const Rounds *rounds, const Profile *profile, unsigned features) {
    if (!profile->is_free || (features & (BY_SYMBOL | RENAMED) && !profile->symbol))
        return false;
    if (features & RENAMED) /* with no body and no location, nothing would tell that it is */
        return idmap_get_id(&rounds->names, name_key(profile)) != (IN_BEFORE | IN_AFTER) &&
               (profile->skeleton || profile->location || features & IF_AS_MANY);
    return !(features & FOR_LEAVES) || !profile->op->operand_count;
}

/* 0 if the op takes no part in the round. */
static uint64_t key_of(const Rounds *rounds, const Profile *profile, unsigned features) {
    if (!takes_part(rounds, profile, features))
        return 0;
    uint64_t key = mix(profile->scope, profile->op->name);
    key = hash_combine(key, features & RENAMED ? 0 : profile->symbol);
    key = hash_combine(key, features & BY_ATTRIBUTES ? profile->attributes : 0);
    key = hash_combine(key, features & BY_INPUTS ? profile->inputs : 0);
    key = hash_combine(key, features & BY_CONTENTS ? profile->contents : 0);
    key = hash_combine(key, features & BY_SKELETON ? profile->skeleton : 0);
    key = hash_combine(key, features & BY_LOCATION ? profile->location : 0);
    if (features & BY_SIGNATURE || (features & RENAMED && !profile->skeleton))
        key = hash_combine(key, hash_signature(profile->op));
    return key | 1;
}

static int list_version(const Rounds *rounds, Version *version, unsigned features, IdMap *lists) {
    idmap_clear(lists);
    for (size_t i = version->count; i-- > 0;) {
        uint64_t key = key_of(rounds, &version->profiles[i], features);
        if (key)
            TRY(list_under(lists, key, &version->profiles[i]));
    }
    return IRDB_OK;
}

static int pair_round(Rounds *rounds, unsigned features) {
    Pairing *pairing = rounds->pairing;
    TRY(list_version(rounds, &pairing->before, features, &rounds->old_lists));
    if (features & IF_AS_MANY)
        TRY(list_version(rounds, &pairing->after, features, &rounds->new_lists));
    for (size_t i = 0; i < pairing->after.count; i++) {
        Profile *profile = &pairing->after.profiles[i];
        int64_t key = (int64_t)key_of(rounds, profile, features);
        Profile *old = key ? idmap_get(&rounds->old_lists, key) : NULL;
        if (old && features & IF_AS_MANY && old->alike_count != profile->alike_count)
            TRY(idmap_put(&rounds->old_lists, key, NULL));
        else if (old && same_shape(old->op, profile->op) &&
                 (!pairing->has_hints || profile->parent->op->id)) {
            TRY(idmap_put(&rounds->old_lists, key, old->next_alike));
            TRY(pair_profiles(pairing, old, profile));
            profile->symbol = old->symbol;
        }
    }
    if (features & RENAMED)
        profile_scopes(&pairing->after);
    return IRDB_OK;
}

static int pair_rounds(Rounds *rounds, const unsigned *features) {
    for (; *features && may_pair_more(rounds->pairing); features++)
        TRY(pair_round(rounds, *features));
    return IRDB_OK;
}

static void count_free(Version *version) {
    version->free_count = 0;
    for (size_t i = 0; i < version->count; i++)
        version->free_count += version->profiles[i].is_free;
}

static int describe(Pairing *pairing) {
    Revision *revision = pairing->revision;
    TRY(profile_version(pairing, revision->before, &pairing->before));
    TRY(profile_version(pairing, revision->after, &pairing->after));
    for (size_t i = 0; i < pairing->before.count; i++) {
        Profile *old = &pairing->before.profiles[i];
        old->is_free = !idmap_get(pairing->survivors, old->op->id);
    }
    for (size_t i = 0; i < pairing->after.count; i++)
        pairing->after.profiles[i].is_free = !pairing->after.profiles[i].op->id;
    for (size_t i = 0; i < BUFFER_COUNT(&revision->hints, OpHint); i++)
        profile_of(&pairing->after, BUFFER_ITEMS(&revision->hints, OpHint)[i].op)->is_free = false;
    TRY(pair_profiles(pairing, pairing->before.profiles, pairing->after.profiles));
    count_free(&pairing->before);
    count_free(&pairing->after);
    return IRDB_OK;
}

static int pair(Rounds *rounds) {
    Pairing *pairing = rounds->pairing;
    TRY(describe(pairing));
    if (pairing->has_hints)
        return pair_rounds(rounds, STRICT_ROUNDS);
    TRY(note_names(rounds, &pairing->before, IN_BEFORE));
    TRY(note_names(rounds, &pairing->after, IN_AFTER));
    TRY(pair_rounds(rounds, SYMBOL_ROUNDS));
    TRY(pair_rounds(rounds, FIRST_ROUNDS));
    if (may_pair_more(pairing))
        TRY(pair_by_surroundings(pairing));
    TRY(pair_rounds(rounds, LAST_ROUNDS));
    return pairing->revision->compares_locations ? hint_origins(pairing) : IRDB_OK;
}

/* Whether hints are known to leave nothing to structure, so that it need not be described: each op
 * has an id or a hint, or else a name that no op which is gone had. */
static int is_settled(const Revision *revision, const IdMap *survivors, IdMap *names, bool *is_so) {
    const OpHint *hint = BUFFER_ITEMS(&revision->hints, OpHint);
    const OpHint *end = hint + BUFFER_COUNT(&revision->hints, OpHint);
    for (const Op *op = revision->after; op; op = op_following(op, revision->after)) {
        if (!op->id && (hint == end || hint->op != op))
            TRY(idmap_put_id(names, address_key(op->name), true));
        while (hint < end && hint->op == op)
            hint++;
    }
    const Op *old = names->count ? revision->before : NULL;
    while (old && (!idmap_get_id(names, address_key(old->name)) || idmap_get(survivors, old->id)))
        old = op_following(old, revision->before);
    *is_so = !old;
    return IRDB_OK;
}

int revision_pair_by_structure(Revision *revision, IdMap *survivors) {
    Pairing pairing = {
        .revision = revision, .survivors = survivors, .has_hints = revision->hints.length > 0};
    Rounds rounds = {.pairing = &pairing};
    IdMap unhinted_names = {0};
    bool is_done = false;
    int status =
        pairing.has_hints ? is_settled(revision, survivors, &unhinted_names, &is_done) : IRDB_OK;
    if (status == IRDB_OK && !is_done)
        status = pair(&rounds);
    idmap_free(&unhinted_names);
    arena_free(&pairing.arena);
    idmap_free(&pairing.before.by_address);
    idmap_free(&pairing.after.by_address);
    idmap_free(&pairing.text_hashes);
    idmap_free(&rounds.old_lists);
    idmap_free(&rounds.new_lists);
    idmap_free(&rounds.names);
    return status;
}
