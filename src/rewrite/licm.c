/* Loop-invariant code motion. The loops of a nest are taken in the order given, as in MLIR, but
 * on a snapshot, so that an op which leaves several loops is moved in the tables only once. */
#include "ir/edit/edit.h"
#include "rewrite/rewrites.h"
#include "rewrite/snapshot/series.h"
#include "sql/rewrite/licm.sql.h"

/* Few enough that the pages of their loops are still in the cache. */
enum { MOVES_PER_BATCH = 256 };

/* Where an op is, after the hoists so far. */
typedef struct Link {
    int32_t parent, first_child, previous, next;
    int32_t last_hoist;
} Link;

typedef struct Hoist {
    int32_t op, loop, number;
} Hoist;

/* A target, by its place in the list given and in the snapshot. */
typedef struct Turn {
    size_t position;
    int32_t loop;
} Turn;

typedef struct Motion {
    Snapshot *snapshot;
    Link *links;
    size_t next_target; /* the first of the next nest */
    Buffer targets, outermost, link_buffer, turns, hoists, moves;
} Motion;

static int link_ops(Motion *motion) {
    const Snapshot *snapshot = motion->snapshot;
    TRY(buffer_reset(&motion->link_buffer, (size_t)snapshot->op_count * sizeof(Link), NONE));
    Link *links = motion->links = BUFFER_ITEMS(&motion->link_buffer, Link);
    for (int32_t op = snapshot->op_count - 1; op > 0; op--) {
        int32_t parent = snapshot->ops[op].parent;
        links[op].parent = parent;
        links[op].next = links[parent].first_child;
        if (links[op].next != NONE)
            links[links[op].next].previous = op;
        links[parent].first_child = op;
    }
    return IRDB_OK;
}

/* Makes `next` follow `previous` in `parent`. Any of them may be NONE. */
static void join(Link *links, int32_t parent, int32_t previous, int32_t next) {
    if (previous != NONE)
        links[previous].next = next;
    else if (parent != NONE)
        links[parent].first_child = next;
    if (next != NONE)
        links[next].previous = previous;
}

static void hoist(Motion *motion, int32_t op, int32_t loop) {
    Link *links = motion->links;
    join(links, loop, links[op].previous, links[op].next);
    links[op].parent = links[loop].parent;
    join(links, links[loop].parent, links[loop].previous, op);
    join(links, links[loop].parent, op, loop);
    int32_t number = (int32_t)BUFFER_COUNT(&motion->hoists, Hoist);
    links[op].last_hoist = number;
    BUFFER_PUSH(&motion->hoists, Hoist, op, loop, number);
}

/* Whether an op, with those in it, uses no value of the loop's own blocks. Any other value that it
 * can see is from outside the loop, or is its own. */
static bool is_invariant(const Motion *motion, int32_t op, int32_t loop) {
    const Snapshot *snapshot = motion->snapshot;
    const Link *links = motion->links;
    for (int32_t i = 0; i < snapshot->ops[op].operand_count; i++) {
        const SnapValue *value = &snapshot->values[snapshot_operands(snapshot, op)[i]];
        if (value->op != NONE &&
            loop == (value->position < 0 ? value->op : links[value->op].parent))
            return false;
    }
    for (int32_t child = links[op].first_child; child != NONE; child = links[child].next)
        if (!is_invariant(motion, child, loop))
            return false;
    return true;
}

static int check_speculatable(const Motion *motion, int32_t op, bool *is_speculatable) {
    const SnapOp *found = &motion->snapshot->ops[op];
    const char *speculation = found->name->def ? found->name->def->speculation : "never";
    int64_t is_safe = !strcmp(speculation, "always");
    if (!is_safe && strcmp(speculation, "never") != 0)
        TRY(db_integer(&motion->snapshot->ir->db, &SQL_IS_SPECULATABLE, ARGS(found->id), &is_safe));
    *is_speculatable = is_safe;
    if (!may_have_trait(found->name, TRAIT_RECURSIVE))
        return IRDB_OK;
    for (int32_t child = motion->links[op].first_child; child != NONE && *is_speculatable;
         child = motion->links[child].next)
        TRY(check_speculatable(motion, child, is_speculatable));
    return IRDB_OK;
}

/* Whether one of the loop's own ops uses a value from outside it: then it is not isolated. The
 * loop's arguments must have been read. */
static bool uses_outer_value(const Snapshot *snapshot, int32_t loop) {
    const SnapOp *ops = snapshot->ops;
    for (int32_t op = loop + 1; op < ops[loop].end; op = ops[op].end)
        for (int32_t i = 0; i < ops[op].operand_count; i++)
            if (snapshot->values[snapshot_operands(snapshot, op)[i]].op < loop)
                return true;
    return false;
}

static bool can_be_left(const Snapshot *snapshot, int32_t loop) {
    const OpName *name = snapshot->ops[loop].name;
    return !has_trait(name, TRAIT_GOVERNS) &&
           (!may_have_trait(name, TRAIT_ISOLATED) || uses_outer_value(snapshot, loop));
}

/* One pass is enough, as a loop's regions are single blocks in which uses follow definitions. */
static int hoist_from(Motion *motion, int32_t loop) {
    Snapshot *snapshot = motion->snapshot;
    TRY(snapshot_read_arguments(snapshot, loop));
    if (!can_be_left(snapshot, loop))
        return IRDB_OK;
    for (int32_t op = motion->links[loop].first_child, next; op != NONE; op = next) {
        next = motion->links[op].next;
        const SnapOp *found = &snapshot->ops[op];
        if (found->effects || snapshot_is_terminator(snapshot, op) ||
            has_trait(found->name, TRAIT_USES_PARENT) || !is_invariant(motion, op, loop))
            continue;
        bool is_speculatable;
        TRY(check_speculatable(motion, op, &is_speculatable));
        if (is_speculatable)
            hoist(motion, op, loop);
    }
    return buffer_status(&motion->hoists);
}

static int compare_turns(const void *left, const void *right) {
    const Turn *a = left;
    const Turn *b = right;
    return (a->position > b->position) - (a->position < b->position);
}

/* Finds the loops among the sorted targets of a nest, and puts them in the order given. */
static int order_turns(Motion *motion, const Target *targets, size_t count) {
    const Snapshot *snapshot = motion->snapshot;
    Buffer *turns = &motion->turns;
    buffer_truncate(turns, 0);
    size_t i = 0;
    for (int32_t op = 0; op < snapshot->op_count; op++)
        for (; i < count && targets[i].id == snapshot->ops[op].id; i++)
            if (has_trait(snapshot->ops[op].name, TRAIT_LOOP))
                BUFFER_PUSH(turns, Turn, targets[i].position, op);
    buffer_sort(turns, sizeof(Turn), compare_turns);
    return buffer_status(turns);
}

static int compare_hoists(const void *left, const void *right) {
    const Hoist *a = left;
    const Hoist *b = right;
    return a->loop != b->loop ? a->loop - b->loop : a->number - b->number;
}

/* If no hoisted op holds others, only the last hoist of each counts, and they can all be moved
 * together. Otherwise the places may move too, and the hoists are done one by one. */
static int apply_hoists(Motion *motion) {
    const SnapOp *ops = motion->snapshot->ops;
    Hoist *hoists = BUFFER_ITEMS(&motion->hoists, Hoist);
    size_t count = BUFFER_COUNT(&motion->hoists, Hoist);
    bool are_leaves = true;
    for (size_t i = 0; i < count; i++)
        are_leaves &= ops[hoists[i].op].end == hoists[i].op + 1;
    if (are_leaves)
        buffer_sort(&motion->hoists, sizeof(Hoist), compare_hoists);
    for (size_t i = 0; i < count; i++) {
        Move move = {ops[hoists[i].op].id, ops[hoists[i].loop].id};
        if (!are_leaves)
            TRY(ir_move(motion->snapshot->ir, (Position){BEFORE_OP, move.before}, move.op));
        else if (motion->links[hoists[i].op].last_hoist == hoists[i].number)
            buffer_append(&motion->moves, &move, sizeof move);
    }
    return buffer_status(&motion->moves);
}

/* The moves to one place stay in one batch. */
static int move_leaves(Motion *motion, Ir *ir) {
    const Move *moves = BUFFER_ITEMS(&motion->moves, Move);
    size_t count = BUFFER_COUNT(&motion->moves, Move);
    for (size_t first = 0, end; first < count; first = end) {
        end = first + 2 * (size_t)MOVES_PER_BATCH < count ? first + MOVES_PER_BATCH : count;
        while (end < count && moves[end].before == moves[end - 1].before)
            end++;
        TRY(ir_move_leaves(ir, moves + first, end - first));
    }
    buffer_truncate(&motion->moves, 0);
    return IRDB_OK;
}

static int hoist_in_nest(void *context, Snapshot *snapshot) {
    Motion *motion = context;
    const Target *targets = BUFFER_ITEMS(&motion->targets, Target) + motion->next_target;
    size_t count = targets_nest(&motion->targets, motion->next_target);
    motion->next_target += count;
    motion->snapshot = snapshot;
    TRY(link_ops(motion));
    TRY(order_turns(motion, targets, count));
    buffer_truncate(&motion->hoists, 0);
    for (size_t i = 0; i < BUFFER_COUNT(&motion->turns, Turn); i++)
        TRY(hoist_from(motion, BUFFER_ITEMS(&motion->turns, Turn)[i].loop));
    TRY(apply_hoists(motion));
    bool is_due = BUFFER_COUNT(&motion->moves, Move) >= MOVES_PER_BATCH &&
                  db_can_hold_changes(&snapshot->ir->db);
    return is_due ? move_leaves(motion, snapshot->ir) : IRDB_OK;
}

static int hoist_in_targets(Motion *motion, Ir *ir) {
    targets_sort(&motion->targets);
    TRY(targets_outermost(&motion->targets, &motion->outermost));
    TRY(snapshots_visit(ir, BUFFER_ITEMS(&motion->outermost, Target),
                        BUFFER_COUNT(&motion->outermost, Target), SNAPSHOT_ROOT_ARGUMENTS,
                        hoist_in_nest, motion));
    return move_leaves(motion, ir);
}

int hoist_loop_invariants(Ir *ir, const int64_t *ops, size_t count) {
    Motion motion = {0};
    int status = targets_read(ir, ops, count, &motion.targets);
    if (status == IRDB_OK)
        status = hoist_in_targets(&motion, ir);
    buffer_free(&motion.targets);
    buffer_free(&motion.outermost);
    buffer_free(&motion.link_buffer);
    buffer_free(&motion.turns);
    buffer_free(&motion.hoists);
    buffer_free(&motion.moves);
    return status;
}
