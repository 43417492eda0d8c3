/* Dumps of the outermost module cut the log into stretches. Within a stretch each function has its
 * own chain of passes, and the steps are a sequence that holds every chain in order.
 *
 * A dump before a pass is the outcome of the pass before, if that has no dump after it. */
#include "bridge/passlog/plan.h"

/* A function, or another op that is not the outermost, in the current stretch. */
typedef struct Chain Chain;
struct Chain {
    PlannedStep *latest;
    const Dump *waiting; /* `latest` has begun with this dump, and none shows the outcome yet */
    bool is_seen;
    Chain *next;
};

typedef struct Planner {
    Arena *arena;
    Plan *plan;
    Dump *dumps, *end;
    PlannedStep *last;
    PlannedStep *stretch_start; /* the step just before the stretch */
    PlannedStep *waiting;       /* a module's pass that no dump shows the outcome of yet */
    Map chains;                 /* by op and symbol */
    Chain *first_chain;
    Buffer key;
} Planner;

static int add_snapshot(Planner *planner, Snapshots *list, Dump *dump, const Dump *subject) {
    Snapshot *added = arena_copy(planner->arena, &(Snapshot){dump, subject, NULL}, sizeof *added);
    if (!added)
        return IRDB_NOMEM;
    *(list->last ? &list->last->next : &list->first) = added;
    list->last = added;
    return IRDB_OK;
}

static PlannedStep *step_after(const Planner *planner, const PlannedStep *step) {
    return step ? step->next : planner->plan->steps;
}

static int insert_step(Planner *planner, PlannedStep *previous, const Dump *dump,
                       PlannedStep **step) {
    *step = ARENA_NEW(planner->arena, PlannedStep);
    if (!*step)
        return IRDB_NOMEM;
    **step = (PlannedStep){.first = dump,
                           .is_opening = dump->is_host && !dump->is_after,
                           .next = step_after(planner, previous)};
    *(previous ? &previous->next : &planner->plan->steps) = *step;
    if (previous == planner->last)
        planner->last = *step;
    return IRDB_OK;
}

/* One pass may run on functions and globals alike, but an op and those in it take turns. */
static bool is_step_of(const PlannedStep *step, const Dump *dump) {
    const Dump *first = step->first;
    return !strcmp(first->text, dump->text) &&
           step->is_opening == (dump->is_host && !dump->is_after) &&
           (!strcmp(first->anchor.op, dump->anchor.op) ||
            (!first->is_container && !dump->is_container));
}

static int find_chain(Planner *planner, Anchor anchor, Chain **chain) {
    Buffer *key = &planner->key;
    buffer_truncate(key, 0);
    buffer_printf(key, "%s %s", anchor.op, anchor.symbol);
    TRY(buffer_status(key));
    *chain = map_get(&planner->chains, key->data, key->length);
    if (*chain)
        return IRDB_OK;
    const char *kept = arena_string(planner->arena, key->data);
    *chain = ARENA_NEW(planner->arena, Chain);
    if (!*chain || !kept)
        return IRDB_NOMEM;
    **chain = (Chain){planner->stretch_start, .next = planner->first_chain};
    planner->first_chain = *chain;
    return map_put(&planner->chains, kept, key->length, *chain);
}

/* The step that a new one should follow: the last, unless the anchor soon goes on to a pass that
 * has its step already, as happens when only changes are dumped. */
static PlannedStep *place_for(const Planner *planner, const Chain *chain, const Dump *dump) {
    enum { LOOK_AHEAD = 256 };
    for (const Dump *later = dump + 1;
         later < planner->end && later < dump + LOOK_AHEAD && !later->is_top; later++) {
        PlannedStep *previous = chain->latest;
        if (!same_anchor(later->anchor, dump->anchor) || later->is_folded)
            continue;
        for (PlannedStep *step; (step = step_after(planner, previous)) != NULL; previous = step) {
            if (is_step_of(step, later))
                return previous;
        }
    }
    return planner->last;
}

static int begin_on_chain(Planner *planner, Chain *chain, const Dump *dump) {
    PlannedStep *step = step_after(planner, chain->latest);
    while (step && !is_step_of(step, dump))
        step = step->next;
    if (!step)
        TRY(insert_step(planner, place_for(planner, chain, dump), dump, &step));
    chain->latest = step;
    return IRDB_OK;
}

/* A dump before a pass that has its twin next to it belongs to the step which that twin begins. */
static bool begins_step(const Dump *dump) {
    return dump->is_after || !dump->twin || dump->is_host;
}

/* `is_explained` says that the dump was taken as the outcome of an earlier pass. */
static int fill_step(Planner *planner, PlannedStep *step, Dump *dump, bool is_explained) {
    Dump *before = !dump->is_after ? dump : dump->is_host ? NULL : dump->twin;
    if (dump->is_failed || dump->errors)
        step->failure = dump;
    if (before && !is_explained)
        TRY(add_snapshot(planner, &step->before, before, before));
    return dump->is_after ? add_snapshot(planner, &step->after, dump, dump) : IRDB_OK;
}

static int plan_inner_dump(Planner *planner, Dump *dump) {
    Chain *chain;
    TRY(find_chain(planner, dump->anchor, &chain));
    bool is_first = !chain->is_seen;
    chain->is_seen = true;
    if (is_first && !planner->plan->first_module && !dump->fault)
        TRY(add_snapshot(planner, &planner->plan->first_snapshots, dump, dump));
    if (dump->is_folded)
        return IRDB_OK;
    PlannedStep *waiting = chain->latest == planner->stretch_start ? planner->waiting : NULL;
    waiting = dump->is_after ? NULL : chain->waiting ? chain->latest : waiting;
    if (waiting)
        TRY(add_snapshot(planner, &waiting->after, dump, dump));
    chain->waiting = dump->is_after || dump->twin ? NULL : dump;
    if (!begins_step(dump))
        return IRDB_OK;
    TRY(begin_on_chain(planner, chain, dump));
    return fill_step(planner, chain->latest, dump, waiting != NULL);
}

/* Gives the waiting pass its outcome: in its own step, unless other steps have come since. */
static int conclude_waiting(Planner *planner, Dump *dump) {
    PlannedStep *step = planner->waiting;
    if (step != planner->last) {
        bool has_step = step->after.first != NULL;
        TRY(insert_step(planner, planner->last, step->first, &step));
        step->is_continuation = has_step;
    }
    return add_snapshot(planner, &step->after, dump, dump);
}

static int plan_top_dump(Planner *planner, Dump *dump) {
    if (!planner->plan->first_module && !dump->fault)
        planner->plan->first_module = dump;
    if (dump->is_folded)
        return IRDB_OK;
    for (const Chain *chain = planner->first_chain; chain && !dump->is_after; chain = chain->next)
        if (chain->waiting)
            TRY(add_snapshot(planner, &chain->latest->after, dump, chain->waiting));
    bool is_explained = planner->waiting && !dump->is_after;
    if (is_explained)
        TRY(conclude_waiting(planner, dump));
    PlannedStep *step = NULL;
    if (begins_step(dump)) {
        TRY(insert_step(planner, planner->last, dump, &step));
        TRY(fill_step(planner, step, dump, is_explained));
    }
    planner->waiting = dump->is_after || dump->twin ? NULL : step;
    map_free(&planner->chains);
    planner->first_chain = NULL;
    planner->stretch_start = planner->last;
    return IRDB_OK;
}

static int plan_dumps(Planner *planner) {
    bool has_after = false;
    for (Dump *dump = planner->dumps; dump < planner->end; dump++) {
        if (!planner->plan->first_module && dump->is_whole_module && !dump->fault)
            planner->plan->first_module = dump;
        has_after |= dump->is_after && !dump->is_failed;
        TRY(dump->is_top ? plan_top_dump(planner, dump) : plan_inner_dump(planner, dump));
    }
    /* Where some passes have a dump after them, one that has none changed nothing. */
    for (const Chain *chain = planner->first_chain; chain && !has_after; chain = chain->next)
        if (chain->waiting)
            chain->latest->is_unfinished = true;
    if (planner->waiting && planner->waiting == planner->last)
        planner->waiting->is_unfinished = true;
    return IRDB_OK;
}

int plan_log(Arena *arena, Dump *dumps, size_t count, Plan *plan) {
    *plan = (Plan){0};
    Planner planner = {.arena = arena, .plan = plan, .dumps = dumps, .end = dumps + count};
    int status = plan_dumps(&planner);
    map_free(&planner.chains);
    buffer_free(&planner.key);
    return status;
}
