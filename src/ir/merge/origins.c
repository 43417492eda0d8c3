/* Where new ops came from. An op derives from one that had its location: one that is gone, if there
 * is any. Of several, the data flow picks one. If it cannot, all are recorded, or none. */
#include "ir/merge/pairing.h"

enum { MOST_CANDIDATES = 256, MOST_RECORDED = 8, SWEEPS = 3 };

typedef struct Origins {
    Pairing *pairing;
    IdMap old_lists, new_lists; /* the ops at a location */
} Origins;

typedef struct Candidates {
    Profile *items[MOST_CANDIDATES];
    size_t count;
    bool has_too_many;
} Candidates;

/* Those in the op's own function come before others, and those that are gone before the rest. */
static int rank_of(const Profile *old, const Profile *profile) {
    return 2 * (old->scope == profile->scope) + !old->partner;
}

static void add_candidates(Profile *list, const Profile *profile, Candidates *candidates) {
    int best = 0;
    candidates->has_too_many |= list->alike_count > 4 * (size_t)MOST_CANDIDATES;
    for (const Profile *old = list; old && !candidates->has_too_many; old = old->next_alike)
        best = rank_of(old, profile) > best ? rank_of(old, profile) : best;
    for (Profile *old = list; old && !candidates->has_too_many; old = old->next_alike) {
        candidates->has_too_many = candidates->count == MOST_CANDIDATES;
        if (rank_of(old, profile) == best && !candidates->has_too_many)
            candidates->items[candidates->count++] = old;
    }
}

/* An inlined op's location holds that of its original, and a fused one those of several. */
static void find_candidates(Origins *origins, const Profile *profile, Location location,
                            Candidates *candidates) {
    int64_t key = (int64_t)hash_location(origins->pairing, location);
    Profile *list = idmap_get(&origins->old_lists, key);
    const Attribute *detail = location.detail;
    if (list)
        add_candidates(list, profile, candidates);
    for (int i = 0; !list && detail && i < detail->count; i++)
        if (detail->location_kind == LOCATION_FUSED || !candidates->count)
            find_candidates(origins, profile, location_of(detail->elements[i]), candidates);
}

static const char *mnemonic(const Profile *profile) {
    const char *dot = strrchr(profile->op->name->text, '.');
    return dot ? dot : profile->op->name->text;
}

/* If as many old as new ops at the location are a `load`, say, they go together in order. */
static Profile *find_namesake(const Origins *origins, const Profile *profile,
                              const Candidates *candidates) {
    const Profile *other = idmap_get(&origins->new_lists, (int64_t)profile->location);
    size_t position = 0;
    size_t new_count = 0;
    if (!other || other->alike_count > 16 * (size_t)MOST_CANDIDATES)
        return NULL;
    for (; other; other = other->next_alike) {
        position = other == profile ? new_count : position;
        new_count += other->scope == profile->scope && !strcmp(mnemonic(other), mnemonic(profile));
    }
    Profile *found = NULL;
    size_t old_count = 0;
    for (size_t i = 0; i < candidates->count; i++)
        if (!strcmp(mnemonic(candidates->items[i]), mnemonic(profile)) && old_count++ == position)
            found = candidates->items[i];
    return old_count == new_count ? found : NULL;
}

static bool feeds(const Profile *producer, const Profile *user) {
    for (int i = 0; i < user->op->operand_count; i++)
        if (user->op->operands[i]->op == producer->op)
            return true;
    return false;
}

typedef bool Evidence(const Pairing *pairing, const Profile *old, const Profile *profile);

/* A surviving op uses this one's result where it used that of `old`. */
static bool replaces(const Pairing *pairing, const Profile *old, const Profile *profile) {
    (void)pairing;
    for (const Use *use = profile->uses; use; use = use->next) {
        const Profile *user = use->user;
        const Op *survivor = user->partner ? user->partner->op : NULL;
        if (survivor && use->index < survivor->operand_count &&
            survivor->operands[use->index]->op == old->op)
            return true;
    }
    return false;
}

/* The op's user comes from a user of `old` at another location. */
static bool feeds_successor(const Pairing *pairing, const Profile *old, const Profile *profile) {
    (void)pairing;
    for (const Use *use = profile->uses; use; use = use->next) {
        const Profile *user = use->user;
        if (user->origin && user->location != profile->location && feeds(old, user->origin))
            return true;
    }
    return false;
}

/* The op uses a value from elsewhere that `old` used. */
static bool shares_operand(const Pairing *pairing, const Profile *old, const Profile *profile) {
    for (int i = 0; i < profile->op->operand_count; i++) {
        const Value *value = profile->op->operands[i];
        const Profile *producer = profile_of(&pairing->after, value->op);
        if (producer && !producer->op->operand_count) /* a constant serves many */
            continue;
        if (producer && producer->origin && producer->location != profile->location &&
            feeds(producer->origin, old))
            return true;
        for (int j = 0; j < old->op->operand_count; j++)
            if (is_same_value(pairing, old->op->operands[j], value))
                return true;
    }
    return false;
}

/* The op serves only ops that come from `old`, and no other candidate fed `old`. */
static bool is_part_of(const Pairing *pairing, const Profile *old, const Profile *profile) {
    for (const Use *use = profile->uses; use; use = use->next)
        if (use->user->origin != old)
            return false;
    for (int i = 0; profile->uses && i < old->op->operand_count; i++) {
        const Profile *producer = profile_of(&pairing->before, old->op->operands[i]->op);
        if (producer && !producer->partner && producer->location == old->location)
            return false;
    }
    return profile->uses != NULL;
}

static Profile *choose_origin(Origins *origins, const Profile *profile) {
    static Evidence *const EVIDENCE[] = {replaces, feeds_successor, is_part_of, shares_operand};
    Candidates candidates;
    candidates.count = candidates.has_too_many = 0;
    find_candidates(origins, profile, profile->op->location, &candidates);
    if (candidates.has_too_many || candidates.count < 2)
        return candidates.has_too_many || !candidates.count ? NULL : candidates.items[0];
    Profile *chosen = find_namesake(origins, profile, &candidates);
    for (size_t i = 0; chosen && i < candidates.count; i++)
        if (candidates.items[i] != chosen &&
            replaces(origins->pairing, candidates.items[i], profile))
            return NULL; /* its name says one thing and the data flow another */
    for (size_t i = 0; !chosen && i < COUNT_OF(EVIDENCE); i++) {
        size_t count = 0;
        for (size_t j = 0; j < candidates.count; j++)
            if (EVIDENCE[i](origins->pairing, candidates.items[j], profile))
                chosen = count++ ? NULL : candidates.items[j];
    }
    return chosen;
}

static void record_origins(Origins *origins, const Profile *profile) {
    Revision *revision = origins->pairing->revision;
    Candidates candidates;
    candidates.items[0] = profile->origin;
    candidates.count = profile->origin != NULL;
    candidates.has_too_many = false;
    if (!profile->origin)
        find_candidates(origins, profile, profile->op->location, &candidates);
    revision->unclear_origins += candidates.has_too_many || candidates.count > 1;
    if (candidates.has_too_many || candidates.count > MOST_RECORDED)
        return;
    for (size_t i = 0; i < candidates.count; i++) {
        size_t first = 0;
        while (candidates.items[first] != candidates.items[i])
            first++;
        if (first == i)
            BUFFER_PUSH(&revision->hints, OpHint, profile->op, candidates.items[i]->op->id, false);
    }
}

static bool wants_origin(const Profile *profile) {
    return profile->is_free && profile->location;
}

static int find_origins(Origins *origins) {
    Version *before = &origins->pairing->before;
    Version *after = &origins->pairing->after;
    for (size_t i = after->count; i-- > 0;)
        if (wants_origin(&after->profiles[i]))
            TRY(list_under(&origins->new_lists, after->profiles[i].location, &after->profiles[i]));
    for (size_t i = before->count; origins->new_lists.count && i-- > 0;)
        if (before->profiles[i].location)
            TRY(list_under(&origins->old_lists, before->profiles[i].location,
                           &before->profiles[i]));
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        for (size_t i = 0; i < after->count; i++) {
            Profile *profile = &after->profiles[sweep % 2 ? i : after->count - 1 - i];
            if (wants_origin(profile) && !profile->origin)
                profile->origin = choose_origin(origins, profile);
        }
    }
    for (size_t i = 0; i < after->count; i++)
        if (wants_origin(&after->profiles[i]))
            record_origins(origins, &after->profiles[i]);
    return buffer_status(&origins->pairing->revision->hints);
}

int hint_origins(Pairing *pairing) {
    Origins origins = {.pairing = pairing};
    int status = find_origins(&origins);
    idmap_free(&origins.old_lists);
    idmap_free(&origins.new_lists);
    return status;
}
