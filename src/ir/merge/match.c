/* Deciding what survives from one version of an op to the next.
 *
 * A hint is not proof: a clone has the same hint as its original, and so has every op that a
 * rewrite builds in the original's place. Structure tells them apart. */
#include "ir/merge/private.h"

/* The ops of `after` that may be one op of `before`, in text order. */
typedef struct Candidate Candidate;
struct Candidate {
    Op *op;
    Candidate *next;
};

typedef struct Matcher {
    Revision *revision;
    Arena arena;
    IdMap old_ops, old_arguments; /* by id; the arguments only if any have hints */
    IdMap candidates;             /* by the id of an op of `before` */
    IdMap origins;                /* the id in each op's own hint, by the op's address */
    IdMap survivors;              /* the ops of `after`, by id */
    IdMap replacements; /* by address: new ops that took over the regions of their origin */
    IdMap claimed_blocks, claimed_values;
} Matcher;

static int index_values(IdMap *map, Value **values, int count) {
    for (int i = 0; i < count; i++)
        TRY(idmap_put(map, values[i]->id, values[i]));
    return IRDB_OK;
}

int tree_index(Op *root, TreeIndex *index) {
    for (Op *op = root; op; op = op_following(op, root)) {
        TRY(idmap_put(&index->ops, op->id, op));
        TRY(index_values(&index->values, op->results, op->result_count));
        for (int i = 0; i < op->region_count; i++) {
            for (Block *block = op->regions[i].first; block; block = block->next) {
                TRY(idmap_put(&index->blocks, block->id, block));
                TRY(index_values(&index->values, block->arguments, block->argument_count));
            }
        }
    }
    return IRDB_OK;
}

void tree_index_free(TreeIndex *index) {
    idmap_free(&index->ops);
    idmap_free(&index->values);
    idmap_free(&index->blocks);
}

static int index_before(Matcher *matcher) {
    Op *root = matcher->revision->before;
    for (Op *op = root; op; op = op_following(op, root)) {
        TRY(idmap_put(&matcher->old_ops, op->id, op));
        for (int i = 0; i < op->region_count && matcher->revision->argument_hints.count; i++)
            for (Block *block = op->regions[i].first; block; block = block->next)
                TRY(index_values(&matcher->old_arguments, block->arguments, block->argument_count));
    }
    return IRDB_OK;
}

/* ---- Ops ---- */

static int list_candidates(Matcher *matcher) {
    const OpHint *hints = BUFFER_ITEMS(&matcher->revision->hints, OpHint);
    for (size_t i = BUFFER_COUNT(&matcher->revision->hints, OpHint); i-- > 0;) {
        if (!hints[i].is_own)
            continue;
        Candidate *candidate = ARENA_NEW(&matcher->arena, Candidate);
        if (!candidate)
            return IRDB_NOMEM;
        *candidate = (Candidate){hints[i].op, idmap_get(&matcher->candidates, hints[i].origin)};
        TRY(idmap_put(&matcher->candidates, hints[i].origin, candidate));
        TRY(idmap_put_id(&matcher->origins, address_key(hints[i].op), hints[i].origin));
    }
    return IRDB_OK;
}

static int64_t origin_of(const Matcher *matcher, const Op *op) {
    return idmap_get_id(&matcher->origins, address_key(op));
}

static int64_t origin_of_argument(const Matcher *matcher, const Value *argument) {
    return idmap_get_id(&matcher->revision->argument_hints, address_key(argument));
}

/* Whether an op that did not survive is a clone, so that all that is in it is new too. */
static bool is_clone(const Matcher *matcher, const Op *op) {
    const Op *original = op->id ? NULL : idmap_get(&matcher->old_ops, origin_of(matcher, op));
    return original && same_shape(original, op) &&
           !idmap_get(&matcher->replacements, address_key(op));
}

/* Whether the op is in the old one's parent, or in what that has been turned into. */
static bool is_in_place(const Matcher *matcher, const Op *old, const Op *op) {
    const Op *parent = op_parent(op);
    return parent->id == op_parent(old)->id ||
           (origin_of(matcher, parent) == op_parent(old)->id && !is_clone(matcher, parent));
}

static bool may_be_same_type(const Value *first, const Value *second) {
    return first->type == second->type || !type_is_known(first->type) ||
           !type_is_known(second->type);
}

/* Whether the candidate shows that it was built anew. */
static bool is_rebuilt(const Matcher *matcher, const Op *old, const Op *candidate) {
    for (int i = 0; i < old->result_count; i++)
        if (!may_be_same_type(old->results[i], candidate->results[i]))
            return true;
    if (!old->operand_count && !old->region_count && !op_is_written(old) &&
        attribute_set_get(old->attributes, "value") !=
            attribute_set_get(candidate->attributes, "value"))
        return true;
    const Op *parent = op_parent(candidate);
    if (is_in_place(matcher, old, candidate))
        return false;
    if (origin_of(matcher, parent) == op_parent(old)->id) /* inside a clone */
        return true;
    /* It is somewhere else, and is fed by ops made for it, as a tile is by its slices. */
    for (int i = 0; i < candidate->operand_count; i++) {
        const Op *producer = candidate->operands[i]->op;
        if (producer && origin_of(matcher, producer) == old->id)
            return true;
    }
    return false;
}

static int operand_likeness(const Matcher *matcher, const Value *old, const Value *value) {
    if (!value->op)
        return origin_of_argument(matcher, value) == old->id ? 2 : 0;
    if (!old->op)
        return 0;
    return (origin_of(matcher, value->op) == old->op->id) + (value->op->id == old->op->id);
}

/* A positive score for the candidate being `old`. Staying in the same parent outweighs all else. */
static int64_t likeness(const Matcher *matcher, const Op *old, const Op *candidate) {
    int64_t score = 1 + (old->attributes == candidate->attributes);
    for (int i = 0; i < old->operand_count && i < candidate->operand_count; i++)
        score += operand_likeness(matcher, old->operands[i], candidate->operands[i]);
    return is_in_place(matcher, old, candidate) ? score + INT32_MAX : score;
}

/* Finds the new op that took over the regions of `old`: a loop whose types change, say, is built
 * anew and its body is moved over. */
static int choose_replacement(Matcher *matcher, const Op *old) {
    Op *replacement = NULL;
    for (const Candidate *next = idmap_get(&matcher->candidates, old->id); next;
         next = next->next) {
        if (!same_shape(old, next->op))
            continue;
        if (replacement || !is_in_place(matcher, old, next->op))
            return IRDB_OK;
        replacement = next->op;
    }
    return replacement ? idmap_put(&matcher->replacements, address_key(replacement), replacement)
                       : IRDB_OK;
}

static int choose_survivor(Matcher *matcher, const Op *old) {
    Op *best = NULL;
    int64_t best_score = 0;
    const Candidate *first = idmap_get(&matcher->candidates, old->id);
    for (const Candidate *next = first; next; next = next->next) {
        if (next->op->id || !same_shape(old, next->op) || is_rebuilt(matcher, old, next->op))
            continue;
        int64_t score = first->next ? likeness(matcher, old, next->op) : 1;
        if (score > best_score) {
            best = next->op;
            best_score = score;
        }
    }
    if (!best)
        return choose_replacement(matcher, old);
    best->id = old->id;
    return idmap_put(&matcher->survivors, old->id, best);
}

/* ---- Blocks and values ---- */

static int claim_argument(Matcher *matcher, Value *argument, const Value *old) {
    if (argument->id || !old || idmap_get(&matcher->claimed_values, old->id))
        return IRDB_OK;
    argument->id = old->id;
    return idmap_put(&matcher->claimed_values, old->id, argument);
}

/* The block of `before` that an argument's hint points into, or NULL. */
static Block *hinted_block(const Matcher *matcher, const Value *argument, Value **old) {
    *old = idmap_get(&matcher->old_arguments, origin_of_argument(matcher, argument));
    return *old ? (*old)->block : NULL;
}

/* Makes `block` the survivor of `old`, unless either is matched already. */
static int claim_block(Matcher *matcher, Block *block, const Block *old) {
    if (block->id || !old || idmap_get(&matcher->claimed_blocks, old->id))
        return IRDB_OK;
    block->id = old->id;
    for (int i = 0; i < block->argument_count; i++) {
        Value *hinted = NULL;
        if (hinted_block(matcher, block->arguments[i], &hinted) == old)
            TRY(claim_argument(matcher, block->arguments[i], hinted));
    }
    for (int i = 0; i < block->argument_count && i < old->argument_count; i++)
        if (may_be_same_type(block->arguments[i], old->arguments[i]))
            TRY(claim_argument(matcher, block->arguments[i], old->arguments[i]));
    return idmap_put(&matcher->claimed_blocks, old->id, block);
}

/* A survivor keeps its results, its regions and their entry blocks. */
static int keep_parts(Matcher *matcher, Op *op, const Op *old) {
    for (int i = 0; i < old->result_count; i++)
        op->results[i]->id = old->results[i]->id;
    for (int i = 0; i < old->region_count; i++) {
        op->regions[i].id = old->regions[i].id;
        if (op->regions[i].first)
            TRY(claim_block(matcher, op->regions[i].first, old->regions[i].first));
    }
    return IRDB_OK;
}

/* Matches a block that keep_parts() did not: by its arguments, or else by the survivors in it. */
static int follow_block(Matcher *matcher, Block *block) {
    for (int i = 0; i < block->argument_count && !block->id; i++) {
        Value *hinted = NULL;
        if (!is_clone(matcher, block->region->op))
            TRY(claim_block(matcher, block, hinted_block(matcher, block->arguments[i], &hinted)));
    }
    for (const Op *op = block->first; op && !block->id; op = op->next) {
        const Op *old = idmap_get(&matcher->old_ops, op->id);
        TRY(claim_block(matcher, block, old ? old->block : NULL));
    }
    return IRDB_OK;
}

static int match_parts(Matcher *matcher) {
    Op *root = matcher->revision->after;
    for (Op *op = root; op; op = op_following(op, root))
        if (op->id)
            TRY(keep_parts(matcher, op, idmap_get(&matcher->old_ops, op->id)));
    for (Op *op = root; op; op = op_following(op, root))
        for (int i = 0; i < op->region_count; i++)
            for (Block *block = op->regions[i].first; block; block = block->next)
                TRY(follow_block(matcher, block));
    return IRDB_OK;
}

static int match(Matcher *matcher) {
    Revision *revision = matcher->revision;
    Op *root = revision->before;
    if (!same_shape(root, revision->after))
        return IRDB_OK;
    TRY(buffer_status(&revision->hints));
    TRY(index_before(matcher));
    TRY(list_candidates(matcher));
    revision->after->id = root->id;
    TRY(idmap_put(&matcher->survivors, root->id, revision->after));
    for (const Op *old = op_following(root, root); old; old = op_following(old, root))
        TRY(choose_survivor(matcher, old));
    TRY(revision_pair_by_structure(revision, &matcher->survivors));
    return match_parts(matcher);
}

int revision_match(Revision *revision) {
    Matcher matcher = {.revision = revision};
    int status = match(&matcher);
    arena_free(&matcher.arena);
    idmap_free(&matcher.old_ops);
    idmap_free(&matcher.old_arguments);
    idmap_free(&matcher.candidates);
    idmap_free(&matcher.origins);
    idmap_free(&matcher.survivors);
    idmap_free(&matcher.replacements);
    idmap_free(&matcher.claimed_blocks);
    idmap_free(&matcher.claimed_values);
    return status;
}

void revision_free(Revision *revision) {
    buffer_free(&revision->hints);
    idmap_free(&revision->argument_hints);
}
