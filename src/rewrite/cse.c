/* Common subexpression elimination, with the results of MLIR's: one walk down the dominator trees,
 * in which an op that is dead, or is equivalent to one in scope, goes. Nothing is erased until the
 * walk ends, so an op that only dead ops use stays. */
#include "ir/edit/edit.h"
#include "ir/verify/dominance.h"
#include "rewrite/equivalence.h"
#include "rewrite/rewrites.h"
#include "rewrite/snapshot/series.h"
#include "sql/rewrite/cse.sql.h"

/* What the walk has found out about an op. */
typedef struct Finding {
    int32_t original; /* the op that takes its place, or 0 */
    bool is_dead;
    bool was_in_scope;
    bool has_branches;   /* a region of it has several blocks */
    bool has_early_user; /* in a graph: an op that comes before it, and is in scope, uses it */
} Finding;

/* An op in scope. */
typedef struct Entry {
    uint64_t hash;
    int32_t op;
    int32_t next; /* an older entry of the same bucket, or NONE */
} Entry;

/* A block of an op that has several. */
typedef struct Branch {
    int64_t block;
    int32_t first_op;                  /* NONE if it is empty */
    int32_t parent, first_child, next; /* in the dominator tree */
    int32_t scope_size;                /* before its ops */
    bool is_entry;
} Branch;

typedef struct Walk {
    Snapshot *snapshot;
    Finding *findings;
    Entry *scope;     /* a stack */
    int32_t *buckets; /* the newest entry with each hash */
    size_t bucket_mask;
    int32_t scope_size;
    int32_t scope_floor; /* entries below it are outside an op that is isolated, or governs */
    Buffer targets, finding_buffer, scope_buffer, bucket_buffer;
} Walk;

static int visit_regions(Walk *walk, int32_t op);

static bool is_early_use(const Snapshot *snapshot, int32_t user, int32_t definer) {
    return definer > user && snapshot->ops[definer].block == snapshot->ops[user].block;
}

static void enter_scope(Walk *walk, int32_t op, uint64_t hash) {
    const Snapshot *snapshot = walk->snapshot;
    int32_t *bucket = &walk->buckets[hash & walk->bucket_mask];
    walk->scope[walk->scope_size] = (Entry){hash, op, *bucket};
    *bucket = walk->scope_size++;
    walk->findings[op].was_in_scope = true;
    for (int32_t i = 0; i < snapshot->ops[op].operand_count; i++) {
        int32_t definer = snapshot->values[snapshot_operands(snapshot, op)[i]].op;
        if (is_early_use(snapshot, op, definer))
            walk->findings[definer].has_early_user = true;
    }
}

static void shrink_scope(Walk *walk, int32_t size) {
    while (walk->scope_size > size) {
        const Entry *entry = &walk->scope[--walk->scope_size];
        walk->buckets[entry->hash & walk->bucket_mask] = entry->next;
    }
}

/* The newest op in scope that is equivalent to `op`, or NONE. */
static int find_equivalent(const Walk *walk, int32_t op, uint64_t hash, int32_t *found) {
    const SnapOp *ops = walk->snapshot->ops;
    bool uses_parent = has_trait(ops[op].name, TRAIT_USES_PARENT);
    *found = NONE;
    for (int32_t i = walk->buckets[hash & walk->bucket_mask]; i >= walk->scope_floor;
         i = walk->scope[i].next) {
        bool is_equivalent = false;
        if (walk->scope[i].hash == hash &&
            (!uses_parent || ops[walk->scope[i].op].parent == ops[op].parent))
            TRY(equivalence_check(walk->snapshot, walk->scope[i].op, op, &is_equivalent));
        if (is_equivalent) {
            *found = walk->scope[i].op;
            break;
        }
    }
    return IRDB_OK;
}

/* Gives an op the results that take the place of its operands. MLIR leaves the operands of an op in
 * scope alone, so a duplicate with an early user stays, and loses its other uses one by one. */
static int replace_operands(Walk *walk, int32_t op) {
    const Snapshot *snapshot = walk->snapshot;
    int32_t *operands = snapshot_operands(snapshot, op);
    for (int32_t i = 0; i < snapshot->ops[op].operand_count; i++) {
        const SnapValue *value = &snapshot->values[operands[i]];
        if (value->op == NONE || value->position < 0 || !walk->findings[value->op].original)
            continue;
        if (walk->findings[op].was_in_scope && is_early_use(snapshot, op, value->op))
            continue;
        const Finding *duplicate = &walk->findings[value->op];
        operands[i] = snapshot->ops[duplicate->original].first_result + value->position;
        if (duplicate->has_early_user)
            TRY(db_run(&snapshot->ir->db, &SQL_SET_OPERAND,
                       ARGS(snapshot->ops[op].id, i, snapshot->values[operands[i]].id)));
    }
    return IRDB_OK;
}

/* An original that has no location takes its duplicate's. */
static int mark_duplicate(Walk *walk, int32_t op, int32_t original) {
    const SnapOp *ops = walk->snapshot->ops;
    Db *db = &walk->snapshot->ir->db;
    int64_t gains;
    walk->findings[op].original = original;
    TRY(db_integer(db, &SQL_GAINS_LOCATION, ARGS(ops[op].id, ops[original].id), &gains));
    return gains ? db_run(db, &SQL_COPY_LOCATION, ARGS(ops[op].id, ops[original].id)) : IRDB_OK;
}

/* An op that reads can only be replaced by one after `barrier` in the same block. */
static int simplify_op(Walk *walk, int32_t op, int32_t barrier) {
    const SnapOp *ops = walk->snapshot->ops;
    walk->findings[op].is_dead = snapshot_is_dead(walk->snapshot, op);
    if (walk->findings[op].is_dead || walk->findings[op].has_branches ||
        snapshot_is_terminator(walk->snapshot, op) ||
        (ops[op].effects && ops[op].own_effects != EFFECT_READS))
        return IRDB_OK;
    uint64_t hash;
    int32_t original;
    TRY(equivalence_hash(walk->snapshot, op, &hash));
    TRY(find_equivalent(walk, op, hash, &original));
    if (original != NONE &&
        (!ops[op].effects || (ops[original].block == ops[op].block && original > barrier)))
        return mark_duplicate(walk, op, original);
    enter_scope(walk, op, hash);
    return IRDB_OK;
}

static int visit_block(Walk *walk, int32_t first) {
    if (first == NONE)
        return IRDB_OK;
    const SnapOp *ops = walk->snapshot->ops;
    int32_t end = ops[ops[first].parent].end;
    int32_t last_writer = NONE;
    for (int32_t op = first; op < end && ops[op].block == ops[first].block; op = ops[op].end) {
        TRY(replace_operands(walk, op));
        if (ops[op].end > op + 1)
            TRY(visit_regions(walk, op));
        TRY(simplify_op(walk, op, last_writer));
        if (ops[op].effects & EFFECT_WRITES)
            last_writer = op;
    }
    return IRDB_OK;
}

/* Lists the op's blocks, and maps their ids to their index in the list, plus 1. */
static int list_branches(const Walk *walk, int32_t op, Buffer *branches, IdMap *indexes) {
    const SnapOp *ops = walk->snapshot->ops;
    int32_t child = op + 1;
    Query query = db_query(&walk->snapshot->ir->db, &SQL_BLOCKS_OF, ARGS(ops[op].id));
    while (query_next(&query)) {
        int64_t block = query_integer(&query, 0);
        int32_t first = child;
        while (child < ops[op].end && ops[child].block == block)
            child = ops[child].end;
        BUFFER_PUSH(branches, Branch, .block = block, .first_op = child > first ? first : NONE,
                    .parent = NONE, .first_child = NONE, .next = NONE,
                    .is_entry = query_integer(&query, 1) == 0);
        query.status = idmap_put_id(indexes, block, (int64_t)BUFFER_COUNT(branches, Branch));
    }
    TRY(query_end(&query));
    return buffer_status(branches);
}

/* A block that can't be reached is in no tree. */
static int link_branches(Ir *ir, Branch *branches, int32_t count, const IdMap *indexes) {
    for (int32_t i = count - 1; i >= 0; i--) {
        int64_t dominator = 0;
        if (!branches[i].is_entry)
            TRY(dominance_parent(ir, branches[i].block, &dominator));
        int32_t parent = dominator ? (int32_t)idmap_get_id(indexes, dominator) - 1 : NONE;
        if (parent == NONE)
            continue;
        branches[i].parent = parent;
        branches[i].next = branches[parent].first_child;
        branches[parent].first_child = i;
    }
    return IRDB_OK;
}

/* Without recursion, as a dominator tree can be as deep as it has blocks. */
static int visit_tree(Walk *walk, Branch *branches, int32_t at) {
    while (at != NONE) {
        branches[at].scope_size = walk->scope_size;
        TRY(visit_block(walk, branches[at].first_op));
        int32_t next = branches[at].first_child;
        for (; next == NONE && at != NONE; at = branches[at].parent) {
            shrink_scope(walk, branches[at].scope_size);
            next = branches[at].next;
        }
        at = next;
    }
    return IRDB_OK;
}

static int visit_branches(Walk *walk, int32_t op) {
    Buffer list = {0};
    IdMap indexes = {0};
    int status = list_branches(walk, op, &list, &indexes);
    Branch *branches = BUFFER_ITEMS(&list, Branch);
    int32_t count = (int32_t)BUFFER_COUNT(&list, Branch);
    if (status == IRDB_OK)
        status = link_branches(walk->snapshot->ir, branches, count, &indexes);
    for (int32_t i = 0; i < count && status == IRDB_OK; i++)
        if (branches[i].is_entry)
            status = visit_tree(walk, branches, i);
        else
            walk->findings[op].has_branches = true;
    buffer_free(&list);
    idmap_free(&indexes);
    return status;
}

static bool has_one_block(const SnapOp *ops, int32_t op) {
    int32_t last = op + 1;
    while (ops[last].end < ops[op].end)
        last = ops[last].end;
    return ops[last].block == ops[op + 1].block;
}

/* For an op that has ops in it. */
static int visit_regions(Walk *walk, int32_t op) {
    const SnapOp *ops = walk->snapshot->ops;
    int32_t size = walk->scope_size;
    int32_t floor = walk->scope_floor;
    if (may_have_trait(ops[op].name, TRAIT_ISOLATED) || has_trait(ops[op].name, TRAIT_GOVERNS))
        walk->scope_floor = size;
    TRY(has_one_block(ops, op) ? visit_block(walk, op + 1) : visit_branches(walk, op));
    shrink_scope(walk, size);
    walk->scope_floor = floor;
    return IRDB_OK;
}

static int start_walk(Walk *walk) {
    size_t count = (size_t)walk->snapshot->op_count;
    size_t bucket_count = 1;
    while (bucket_count < count)
        bucket_count *= 2;
    TRY(buffer_reset(&walk->finding_buffer, count * sizeof(Finding), 0));
    TRY(buffer_reset(&walk->bucket_buffer, bucket_count * sizeof(int32_t), NONE));
    if (!buffer_reserve(&walk->scope_buffer, count * sizeof(Entry)))
        return IRDB_NOMEM;
    walk->findings = BUFFER_ITEMS(&walk->finding_buffer, Finding);
    walk->scope = BUFFER_ITEMS(&walk->scope_buffer, Entry);
    walk->buckets = BUFFER_ITEMS(&walk->bucket_buffer, int32_t);
    walk->bucket_mask = bucket_count - 1;
    return IRDB_OK;
}

static int replace_op(const Snapshot *snapshot, const SnapOp *op, const SnapOp *original) {
    for (int32_t i = 0; i < op->result_count; i++)
        TRY(ir_replace_uses(snapshot->ir, snapshot->values[op->first_result + i].id,
                            snapshot->values[original->first_result + i].id));
    return ir_succeed(snapshot->ir, op->id, original->id);
}

/* Queues the edits for what the walk found. */
static int finish_walk(Walk *walk) {
    const Snapshot *snapshot = walk->snapshot;
    for (int32_t op = 1; op < snapshot->op_count; op++) {
        const Finding *finding = &walk->findings[op];
        TRY(replace_operands(walk, op)); /* those defined after it was visited */
        if (finding->is_dead)
            TRY(ir_erase(snapshot->ir, snapshot->ops[op].id));
        else if (finding->original && !finding->has_early_user)
            TRY(replace_op(snapshot, &snapshot->ops[op], &snapshot->ops[finding->original]));
    }
    return IRDB_OK;
}

static int simplify_target(void *context, Snapshot *snapshot) {
    Walk *walk = context;
    walk->snapshot = snapshot;
    if (snapshot->op_count < 2)
        return IRDB_OK;
    TRY(start_walk(walk));
    TRY(visit_regions(walk, 0));
    TRY(finish_walk(walk));
    return ir_flush_early(snapshot->ir);
}

/* How many targets from the first on are known not to overlap. */
static size_t count_apart(const Target *targets, size_t count) {
    Target hull = targets[0];
    size_t apart = 1;
    for (; apart < count && (targets[apart].pre > hull.post || targets[apart].post < hull.pre);
         apart++) {
        hull.pre = targets[apart].pre < hull.pre ? targets[apart].pre : hull.pre;
        hull.post = targets[apart].post > hull.post ? targets[apart].post : hull.post;
    }
    return apart;
}

/* A second walk over the same ops can find more, so a target that may overlap an earlier one has to
 * see the edits so far. */
static int simplify_targets(Walk *walk, Ir *ir) {
    const Target *targets = BUFFER_ITEMS(&walk->targets, Target);
    size_t count = BUFFER_COUNT(&walk->targets, Target);
    for (size_t done = 0, apart; done < count; done += apart) {
        apart = count_apart(targets + done, count - done);
        TRY(ir_flush(ir));
        TRY(snapshots_visit(ir, targets + done, apart, SNAPSHOT_TYPES, simplify_target, walk));
    }
    return IRDB_OK;
}

int eliminate_common_subexpressions(Ir *ir, const int64_t *ops, size_t count) {
    Walk walk = {0};
    int status = targets_read(ir, ops, count, &walk.targets);
    if (status == IRDB_OK)
        status = simplify_targets(&walk, ir);
    buffer_free(&walk.targets);
    buffer_free(&walk.finding_buffer);
    buffer_free(&walk.scope_buffer);
    buffer_free(&walk.bucket_buffer);
    return status;
}
