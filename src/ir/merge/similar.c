/* Pairing ops that have changed, or that have twins, by their surroundings: operands, users and
 * neighbours. The best pairs are taken first, and each is then evidence for those around it. */
#include "ir/merge/pairing.h"

/* What each piece of evidence is worth. */
enum {
    SAME_ATTRIBUTES = 4,
    MORE_ATTRIBUTES = 2,
    SAME_LOCATION = 4,
    SAME_CONTENTS = 3,
    SAME_EDGE = 3, /* an operand or a user */
    SAME_NEIGHBOUR = 2,
    IN_ORDER = 2,
    A_HINT = 1
};

/* The score that a pair needs in each sweep. One that is made in the last is a guess. */
static const int THRESHOLDS[] = {16, 13, 11, 9, 8, 7, 6};

/* How many ops of one kind, on each side of where an op is expected, are compared with it. */
enum { WINDOW = 24, MOST_USES = 8 };

typedef struct Offer {
    Profile *old, *profile;
    int score;
} Offer;

/* The partners of the nearest ops before and after an op that have one. */
typedef struct Gap {
    const Profile *low, *high;
} Gap;

typedef struct Sweep {
    Pairing *pairing;
    IdMap kinds; /* a Kind, by kind_of() */
    Gap *gaps;   /* for each op of `after` */
    Buffer offers;
} Sweep;

/* The free ops of `before` that have one name and scope, in text order. */
typedef struct Kind {
    Profile **members;
    size_t count;
} Kind;

bool is_same_value(const Pairing *pairing, const Value *old, const Value *value) {
    if (old->index != value->index || !old->op != !value->op || !old->block != !value->block)
        return false;
    if (value->op)
        return value->op->id == old->op->id;
    if (!value->block || value->block->index != old->block->index)
        return false;
    const Profile *owner = profile_of(&pairing->after, value->block->region->op);
    const Profile *old_owner = profile_of(&pairing->before, old->block->region->op);
    return owner && old_owner &&
           (owner->partner == old_owner || (owner->symbol && owner->symbol == old_owner->symbol));
}

static int score_operand(const Pairing *pairing, const Value *old, const Value *value) {
    if (is_same_value(pairing, old, value))
        return SAME_EDGE;
    const Profile *producer = profile_of(&pairing->before, old->op);
    if (producer && producer->partner)
        return -SAME_EDGE; /* a pass seldom takes an operand away from a value that stays */
    if (old->op && value->op)
        return old->op->name == value->op->name ? A_HINT : 0;
    return !old->op && !value->op ? A_HINT : 0;
}

static int score_users(const Profile *old, const Profile *profile) {
    int score = !old->uses && !profile->uses ? A_HINT : 0;
    const Use *use = profile->uses;
    for (int i = 0; use && i < MOST_USES; i++, use = use->next) {
        const Op *user = use->user->partner ? use->user->partner->op : NULL;
        if (user && use->index < user->operand_count && user->operands[use->index]->op == old->op)
            return SAME_EDGE;
    }
    if (old->uses && profile->uses && old->uses->index == profile->uses->index &&
        old->uses->user->op->name == profile->uses->user->op->name)
        score = A_HINT;
    return score;
}

static int score_neighbour(const Profile *old, const Profile *profile) {
    if (!old || !profile)
        return old == profile ? A_HINT : 0;
    if (profile->partner)
        return profile->partner == old ? SAME_NEIGHBOUR : 0;
    return old->op->name == profile->op->name && old->attributes == profile->attributes ? A_HINT
                                                                                        : 0;
}

static bool has_all_attributes(const Op *op, const Op *other) {
    for (int i = 0; other->attributes && i < other->attributes->count; i++) {
        const NamedAttribute *entry = &other->attributes->entries[i];
        const Attribute *value = attribute_set_get(op->attributes, entry->name);
        if (!value || !spelling_is_same(entry->value->text, value->text))
            return false;
    }
    return true;
}

/* An op whose result has another type was built anew, as is a constant with another value. */
static bool may_be_same(const Op *old, const Op *op) {
    if (!same_shape(old, op))
        return false;
    for (int i = 0; i < old->result_count; i++) {
        const Type *was = old->results[i]->type;
        const Type *is = op->results[i]->type;
        if (type_is_known(was) && type_is_known(is) && !spelling_is_same(was->text, is->text))
            return false;
    }
    const Attribute *was = old->operand_count ? NULL : attribute_set_get(old->attributes, "value");
    const Attribute *is = was ? attribute_set_get(op->attributes, "value") : NULL;
    return !is || spelling_is_same(was->text, is->text);
}

/* Negative if the locations say that these are two ops. Folding resets that of a constant. */
static int score_location(const Profile *old, const Profile *profile) {
    Place was = old->op->location.place;
    Place is = profile->op->location.place;
    if (!old->location || !profile->location)
        return 0;
    if (old->location == profile->location)
        return SAME_LOCATION;
    bool is_near = was.file == is.file && was.line == is.line && was.column == is.column;
    return is_near || !old->op->operand_count ? 0 : -1;
}

static int score_attributes(const Profile *old, const Profile *profile) {
    if (old->attributes == profile->attributes)
        return SAME_ATTRIBUTES;
    bool is_comparable = op_is_written(old->op) == op_is_written(profile->op);
    return !is_comparable || has_all_attributes(profile->op, old->op) ? MORE_ATTRIBUTES : 0;
}

/* 0 for a score below `least`. The cheap evidence comes first, as it rules out most pairs. */
static int score_pair(const Sweep *sweep, const Profile *old, const Profile *profile, Gap gap,
                      int least) {
    int score = score_location(old, profile);
    if (score < 0)
        return 0;
    score += score_neighbour(old->previous, profile->previous);
    score += score_neighbour(old->next, profile->next);
    score += old->skeleton && old->skeleton == profile->skeleton ? SAME_CONTENTS : 0;
    score += profile->parent->partner == old->parent ? A_HINT : 0;
    score += old > gap.low && (!gap.high || old < gap.high) ? IN_ORDER : 0;
    int count = profile->op->operand_count;
    int for_attributes = old->attributes == profile->attributes ? SAME_ATTRIBUTES : MORE_ATTRIBUTES;
    int rest = for_attributes + SAME_EDGE * (count + 1); /* the most that can still be added */
    if (score + rest < least)
        return 0;
    score += score_users(old, profile);
    rest -= SAME_EDGE;
    for (int i = 0; i < count && score + rest >= least; i++, rest -= SAME_EDGE)
        if (i < old->op->operand_count)
            score += score_operand(sweep->pairing, old->op->operands[i], profile->op->operands[i]);
    if (score + rest < least || !may_be_same(old->op, profile->op))
        return 0;
    score += score_attributes(old, profile);
    return score < least ? 0 : score;
}

static int64_t kind_of(const Profile *profile) {
    return (int64_t)(hash_combine(mix(profile->scope, profile->op->name), profile->symbol) | 1);
}

static int list_kinds(Sweep *sweep, IdMap *lists) {
    Pairing *pairing = sweep->pairing;
    Profile *profiles = pairing->before.profiles;
    for (size_t i = pairing->before.count; i-- > 0;)
        if (profiles[i].is_free)
            TRY(list_under(lists, (uint64_t)kind_of(&profiles[i]), &profiles[i]));
    for (size_t i = 0; i < pairing->after.count; i++) {
        int64_t key = kind_of(&pairing->after.profiles[i]);
        Profile *old = pairing->after.profiles[i].is_free ? idmap_get(lists, key) : NULL;
        if (!old || idmap_get(&sweep->kinds, key))
            continue;
        Kind *kind = ARENA_NEW(&pairing->arena, Kind);
        if (!kind || !(kind->members = ARENA_ARRAY(&pairing->arena, Profile *, old->alike_count)))
            return IRDB_NOMEM;
        for (; old; old = old->next_alike)
            kind->members[kind->count++] = old;
        TRY(idmap_put(&sweep->kinds, key, kind));
    }
    return IRDB_OK;
}

/* Ops without operands are hoisted, and so say nothing of the order of the others. */
static const Profile *landmark(const Profile *profile, const Profile *otherwise) {
    return profile->partner && (profile->op->operand_count || profile->op->region_count)
               ? profile->partner
               : otherwise;
}

static void find_gaps(Sweep *sweep) {
    const Version *after = &sweep->pairing->after;
    const Profile *nearest = sweep->pairing->before.profiles;
    for (size_t i = 0; i < after->count; i++)
        sweep->gaps[i].low = nearest = landmark(&after->profiles[i], nearest);
    nearest = NULL;
    for (size_t i = after->count; i-- > 0;)
        sweep->gaps[i].high = nearest = landmark(&after->profiles[i], nearest);
}

static size_t first_after(const Kind *kind, const Profile *bound) {
    size_t low = 0;
    for (size_t high = kind->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (kind->members[middle] <= bound)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Its score is 0 if none reaches the threshold. */
static Offer best_offer(const Sweep *sweep, Profile *profile, Gap gap, int threshold) {
    Offer best = {.profile = profile};
    const Kind *kind = profile->is_free ? idmap_get(&sweep->kinds, kind_of(profile)) : NULL;
    size_t middle = kind ? first_after(kind, gap.low) : 0;
    for (size_t i = middle > WINDOW ? middle - WINDOW : 0;
         kind && i < kind->count && i < middle + WINDOW; i++) {
        Profile *old = kind->members[i];
        int score = old->is_free ? score_pair(sweep, old, profile, gap,
                                              best.score ? best.score + 1 : threshold)
                                 : 0;
        if (score)
            best = (Offer){old, profile, score};
    }
    return best;
}

static int compare_offers(const void *left, const void *right) {
    const Offer *a = left;
    const Offer *b = right;
    return a->score != b->score ? b->score - a->score : a->profile < b->profile ? -1 : 1;
}

static int take_offers(Sweep *sweep, int threshold, bool is_guess) {
    Pairing *pairing = sweep->pairing;
    find_gaps(sweep);
    buffer_truncate(&sweep->offers, 0);
    for (size_t i = 0; i < pairing->after.count; i++) {
        Offer offer = best_offer(sweep, &pairing->after.profiles[i], sweep->gaps[i], threshold);
        if (offer.score >= threshold)
            buffer_append(&sweep->offers, &offer, sizeof offer);
    }
    TRY(buffer_status(&sweep->offers));
    buffer_sort(&sweep->offers, sizeof(Offer), compare_offers);
    for (size_t i = 0; i < BUFFER_COUNT(&sweep->offers, Offer); i++) {
        const Offer *offer = &BUFFER_ITEMS(&sweep->offers, Offer)[i];
        if (!offer->old->is_free)
            continue;
        const Kind *kind = idmap_get(&sweep->kinds, kind_of(offer->profile));
        bool is_plain = kind->count == 1 && offer->old->attributes == offer->profile->attributes;
        pairing->revision->guessed_pairs +=
            is_guess && !is_plain && offer->profile->op->operand_count;
        TRY(pair_profiles(pairing, offer->old, offer->profile));
    }
    return IRDB_OK;
}

/* A run of changed ops may be longer than the window, so this moves the window along with it. */
static int follow_runs(Sweep *sweep, int threshold) {
    Version *after = &sweep->pairing->after;
    find_gaps(sweep);
    const Profile *low = sweep->pairing->before.profiles;
    for (size_t i = 0; i < after->count; i++) {
        Offer offer =
            best_offer(sweep, &after->profiles[i], (Gap){low, sweep->gaps[i].high}, threshold);
        if (offer.score >= threshold)
            TRY(pair_profiles(sweep->pairing, offer.old, offer.profile));
        low = landmark(&after->profiles[i], low);
    }
    return IRDB_OK;
}

static int sweep_all(Sweep *sweep) {
    sweep->gaps = ARENA_ARRAY(&sweep->pairing->arena, Gap, sweep->pairing->after.count);
    if (!sweep->gaps)
        return IRDB_NOMEM;
    for (size_t i = 0; i < COUNT_OF(THRESHOLDS) && may_pair_more(sweep->pairing); i++) {
        TRY(take_offers(sweep, THRESHOLDS[i], i + 1 == COUNT_OF(THRESHOLDS)));
        if (sweep->offers.length)
            TRY(follow_runs(sweep, THRESHOLDS[i] + 1));
    }
    return IRDB_OK;
}

int pair_by_surroundings(Pairing *pairing) {
    Sweep sweep = {.pairing = pairing};
    IdMap lists = {0};
    int status = list_kinds(&sweep, &lists);
    if (status == IRDB_OK && sweep.kinds.count)
        status = sweep_all(&sweep);
    idmap_free(&lists);
    idmap_free(&sweep.kinds);
    buffer_free(&sweep.offers);
    return status;
}
