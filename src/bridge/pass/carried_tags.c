/* Lineage from one version of a pass to the next, when both have the tags of an earlier IR.
 *
 * An op that has the same tags as one of the version before, and looks like it, is that op. Any
 * other derives from the ops that had its tags and are gone, or else from one that is still there.
 */
#include "bridge/pass/private.h"

/* One tag of one op. The tags of an op are together. */
typedef struct Tag {
    int64_t op, tag;
    bool is_own;
} Tag;

/* An op of the version before, under one key. */
typedef struct Carrier Carrier;
struct Carrier {
    int64_t op;
    Carrier *next;
};

typedef struct Translation {
    const CarriedTags *carried;
    Revision *revision;
    Arena arena;
    TreeIndex before;
    IdMap old_tags, new_tags; /* a hash of all an op's tags, by the op's address */
    IdMap carriers;           /* lists in text order, by the key of the round */
    IdMap partners;           /* the id of the op of `before`, by the address of one of `after` */
    IdMap paired;             /* the ids among those */
} Translation;

/* What ops are paired by, in turn, besides their tags and name. */
typedef enum Round { BY_OPERANDS_TOO, BY_ATTRIBUTES_TOO, BY_NOTHING_ELSE, ROUND_COUNT } Round;

static int add_tag(IdMap *hashes, const Op *op, int64_t tag, bool is_own) {
    uint64_t hash = (uint64_t)idmap_get_id(hashes, address_key(op));
    return idmap_put_id(hashes, address_key(op),
                        (int64_t)(hash_combine(hash, (uint64_t)tag * 2 + is_own) | 1));
}

static uint64_t mix(uint64_t hash, const void *interned) {
    return hash_combine(hash, (uint64_t)address_key(interned));
}

static int64_t key_of(const IdMap *tags, const Op *op, Round round) {
    uint64_t key = mix((uint64_t)idmap_get_id(tags, address_key(op)), op->name);
    if (round <= BY_ATTRIBUTES_TOO)
        key = mix(mix(key, op->attributes), op->result_count ? op->results[0]->type : NULL);
    for (int i = 0; round == BY_OPERANDS_TOO && i < op->operand_count; i++) {
        const Value *operand = op->operands[i];
        key = hash_combine(key, (uint64_t)operand->index);
        if (operand->op)
            key = hash_combine(mix(key, operand->op->attributes),
                               (uint64_t)idmap_get_id(tags, address_key(operand->op)));
    }
    return (int64_t)(key | 1);
}

static int add_carrier(Translation *translation, int64_t key, int64_t op) {
    Carrier carrier = {op, idmap_get(&translation->carriers, key)};
    Carrier *copy = arena_copy(&translation->arena, &carrier, sizeof carrier);
    return copy ? idmap_put(&translation->carriers, key, copy) : IRDB_NOMEM;
}

static int pair_round(Translation *translation, Round round) {
    const Tag *tags = BUFFER_ITEMS(&translation->carried->tags, Tag);
    idmap_clear(&translation->carriers);
    for (size_t i = BUFFER_COUNT(&translation->carried->tags, Tag); i-- > 0;) {
        const Op *op = idmap_get(&translation->before.ops, tags[i].op);
        if ((!i || tags[i - 1].op != op->id) && !idmap_get_id(&translation->paired, op->id))
            TRY(add_carrier(translation, key_of(&translation->old_tags, op, round), op->id));
    }
    const Op *root = translation->revision->after;
    for (const Op *op = root; op; op = op_following(op, root)) {
        int64_t key = key_of(&translation->new_tags, op, round);
        const Carrier *carrier = idmap_get(&translation->carriers, key);
        if (!carrier || idmap_get_id(&translation->partners, address_key(op)))
            continue;
        TRY(idmap_put(&translation->carriers, key, carrier->next));
        TRY(idmap_put_id(&translation->partners, address_key(op), carrier->op));
        TRY(idmap_put_id(&translation->paired, carrier->op, true));
    }
    return IRDB_OK;
}

static void hint_origins(Translation *translation, OpHint hint) {
    Buffer *hints = &translation->revision->hints;
    const Carrier *first = idmap_get(&translation->carriers, hint.origin);
    size_t length = hints->length;
    for (const Carrier *carrier = first; carrier; carrier = carrier->next)
        if (!idmap_get_id(&translation->paired, carrier->op))
            BUFFER_PUSH(hints, OpHint, hint.op, carrier->op, hint.is_own && !first->next);
    if (first && hints->length == length)
        BUFFER_PUSH(hints, OpHint, hint.op, first->op, hint.is_own && !first->next);
}

static int translate(Translation *translation) {
    const Tag *tags = BUFFER_ITEMS(&translation->carried->tags, Tag);
    const OpHint *hints = BUFFER_ITEMS(&translation->carried->hints, OpHint);
    size_t tag_count = BUFFER_COUNT(&translation->carried->tags, Tag);
    size_t hint_count = BUFFER_COUNT(&translation->carried->hints, OpHint);
    TRY(tree_index(translation->revision->before, &translation->before));
    for (size_t i = 0; i < tag_count; i++)
        TRY(add_tag(&translation->old_tags, idmap_get(&translation->before.ops, tags[i].op),
                    tags[i].tag, tags[i].is_own));
    for (size_t i = 0; i < hint_count; i++)
        TRY(add_tag(&translation->new_tags, hints[i].op, hints[i].origin, hints[i].is_own));
    for (Round round = BY_OPERANDS_TOO; round < ROUND_COUNT; round++)
        TRY(pair_round(translation, round));

    idmap_clear(&translation->carriers);
    for (size_t i = tag_count; i-- > 0;)
        TRY(add_carrier(translation, tags[i].tag, tags[i].op));
    Buffer *translated = &translation->revision->hints;
    buffer_truncate(translated, 0);
    for (size_t i = 0; i < hint_count; i++) {
        int64_t partner = idmap_get_id(&translation->partners, address_key(hints[i].op));
        if (!partner)
            hint_origins(translation, hints[i]);
        else if (!i || hints[i - 1].op != hints[i].op)
            BUFFER_PUSH(translated, OpHint, hints[i].op, partner, true);
    }
    return buffer_status(translated);
}

int carried_tags_translate(CarriedTags *carried, Revision *revision) {
    buffer_truncate(&carried->hints, 0);
    buffer_append(&carried->hints, revision->hints.data, revision->hints.length);
    TRY(buffer_status(&carried->hints));
    Translation translation = {.carried = carried, .revision = revision};
    int status = carried->tags.length ? translate(&translation) : IRDB_OK;
    arena_free(&translation.arena);
    tree_index_free(&translation.before);
    idmap_free(&translation.old_tags);
    idmap_free(&translation.new_tags);
    idmap_free(&translation.carriers);
    idmap_free(&translation.partners);
    idmap_free(&translation.paired);
    return status;
}

int carried_tags_update(CarriedTags *carried) {
    buffer_truncate(&carried->tags, 0);
    for (size_t i = 0; i < BUFFER_COUNT(&carried->hints, OpHint); i++) {
        const OpHint *hint = &BUFFER_ITEMS(&carried->hints, OpHint)[i];
        BUFFER_PUSH(&carried->tags, Tag, hint->op->id, hint->origin, hint->is_own);
    }
    return buffer_status(&carried->tags);
}

void carried_tags_free(CarriedTags *carried) {
    buffer_free(&carried->hints);
    buffer_free(&carried->tags);
}
