/* Dumps of modules cut the log into stretches. Within a stretch each function has its own chain of
 * passes, and the steps are a sequence that holds every chain in order.
 *
 * A dump before a pass is used only as the outcome of the pass before, when that has no dump. */
#include "bridge/passlog/plan.h"

#include "base/map.h"

/* A function, or another op that is no module, in the current stretch. */
typedef struct Chain Chain;
struct Chain {
    Anchor anchor;
    PlannedStep *latest;
    bool is_waiting; /* `latest` has begun on it, and no dump shows the outcome yet */
    int inliner_dumps;
    Chain *next;
};

typedef struct Planner {
    Arena *arena;
    Plan *plan;
    const Dump *dumps, *end;
    Snapshot **next_first_snapshot;
    PlannedStep *last;
    PlannedStep *stretch_start; /* the step just before the stretch */
    PlannedStep *waiting;       /* a module's pass that no dump shows the outcome of yet */
    Map chains;                 /* by op and symbol */
    Chain *first_chain;
} Planner;

static int new_snapshot(Arena *arena, const Dump *dump, Anchor anchor, Snapshot **link) {
    *link = arena_copy(arena, &(Snapshot){dump, anchor, NULL}, sizeof(Snapshot));
    return *link ? IRDB_OK : IRDB_NOMEM;
}

static int add_snapshot(Planner *planner, PlannedStep *step, const Dump *dump, Anchor anchor) {
    Snapshot **link = step->last_snapshot ? &step->last_snapshot->next : &step->snapshots;
    TRY(new_snapshot(planner->arena, dump, anchor, link));
    step->last_snapshot = *link;
    if (dump->is_failed)
        step->failure = dump;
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
    **step = (PlannedStep){.first = dump, .next = step_after(planner, previous)};
    *(previous ? &previous->next : &planner->plan->steps) = *step;
    if (previous == planner->last)
        planner->last = *step;
    return IRDB_OK;
}

static bool same_anchor(Anchor a, Anchor b) {
    return !strcmp(a.symbol, b.symbol) && !strcmp(a.op, b.op);
}

static bool is_step_of(const PlannedStep *step, const Dump *dump) {
    return !strcmp(step->first->text, dump->text) &&
           !strcmp(step->first->anchor.op, dump->anchor.op);
}

static int find_chain(Planner *planner, Anchor anchor, Chain **chain) {
    const char *key = arena_printf(planner->arena, "%s %s", anchor.op, anchor.symbol);
    if (!key)
        return IRDB_NOMEM;
    *chain = map_get(&planner->chains, key, strlen(key));
    if (*chain)
        return IRDB_OK;
    *chain = ARENA_NEW(planner->arena, Chain);
    if (!*chain)
        return IRDB_NOMEM;
    **chain = (Chain){anchor, planner->stretch_start, .next = planner->first_chain};
    planner->first_chain = *chain;
    return map_put(&planner->chains, key, strlen(key), *chain);
}

/* The step that a new one should follow: the last, unless the anchor soon goes on to a pass that
 * has its step already, as happens when only changes are dumped. */
static PlannedStep *place_for(const Planner *planner, const Chain *chain, const Dump *dump) {
    enum { LOOK_AHEAD = 256 };
    for (const Dump *later = dump + 1;
         later < planner->end && later < dump + LOOK_AHEAD && !is_module_anchor(later->anchor);
         later++) {
        PlannedStep *previous = chain->latest;
        if (!same_anchor(later->anchor, dump->anchor))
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

static int note_first_snapshot(Planner *planner, const Dump *dump) {
    if (planner->plan->first_module)
        return IRDB_OK;
    TRY(new_snapshot(planner->arena, dump, dump->anchor, planner->next_first_snapshot));
    planner->next_first_snapshot = &(*planner->next_first_snapshot)->next;
    return IRDB_OK;
}

static int plan_function_dump(Planner *planner, const Dump *dump) {
    Chain *chain;
    TRY(find_chain(planner, dump->anchor, &chain));
    bool is_first = chain->latest == planner->stretch_start;
    if (is_first)
        TRY(note_first_snapshot(planner, dump));
    PlannedStep *begun = chain->is_waiting ? chain->latest : NULL;
    PlannedStep *waiting = is_first ? planner->waiting : begun;
    if (waiting && !dump->is_after)
        TRY(add_snapshot(planner, waiting, dump, dump->anchor));
    if (!dump->is_after || !begun || !is_step_of(begun, dump))
        TRY(begin_on_chain(planner, chain, dump));
    chain->is_waiting = !dump->is_after;
    return dump->is_after ? add_snapshot(planner, chain->latest, dump, dump->anchor) : IRDB_OK;
}

static void end_stretch(Planner *planner) {
    map_free(&planner->chains);
    planner->first_chain = NULL;
    planner->stretch_start = planner->last;
}

/* Gives the waiting pass its outcome: in its own step, unless other steps have come since. */
static int conclude_waiting(Planner *planner, const Dump *dump) {
    PlannedStep *step = planner->waiting;
    if (step != planner->last) {
        bool has_step = step->snapshots != NULL;
        TRY(insert_step(planner, planner->last, step->first, &step));
        step->is_continuation = has_step;
    }
    planner->waiting = NULL;
    return add_snapshot(planner, step, dump, dump->anchor);
}

static int plan_module_dump(Planner *planner, const Dump *dump) {
    for (const Chain *chain = planner->first_chain; chain && !dump->is_after; chain = chain->next) {
        if (chain->is_waiting)
            TRY(add_snapshot(planner, chain->latest, dump, chain->anchor));
    }
    bool ends_waiting = planner->waiting && dump->is_after && is_step_of(planner->waiting, dump);
    if (ends_waiting || (planner->waiting && !dump->is_after))
        TRY(conclude_waiting(planner, dump));
    if (!ends_waiting) {
        PlannedStep *step;
        TRY(insert_step(planner, planner->last, dump, &step));
        planner->waiting = dump->is_after ? NULL : step;
        if (dump->is_after)
            TRY(add_snapshot(planner, step, dump, dump->anchor));
    }
    end_stretch(planner);
    return IRDB_OK;
}

/* The inliner canonicalizes each function, again after inlining into it, and those dumps come
 * unmarked before its own. If `first` begins such a run this is the inliner's dump, or else NULL.
 * Either way *after is the first dump that is not of a function being canonicalized. */
static const Dump *find_inliner(const Planner *planner, const Dump *first, const Dump **after) {
    const Dump *dump = first;
    while (dump < planner->end && !is_module_anchor(dump->anchor) &&
           !strcmp(dump->pass, "canonicalize"))
        dump++;
    *after = dump;
    return dump > first && dump < planner->end && dump->is_after && !strcmp(dump->pass, "inline")
               ? dump
               : NULL;
}

/* Of such a run, only a function's first dump can be from a pass of the pipeline itself. It is, if
 * even a function that has nothing inlined has two. Any other first dump still shows the function
 * before inlining, which makes it a fair first state. */
static int plan_inliner_run(Planner *planner, const Dump *first, const Dump *inliner) {
    Chain *chain;
    bool has_own_pass = !planner->waiting || strcmp(planner->waiting->first->pass, "inline") != 0;
    for (const Dump *dump = first; dump < inliner; dump++) {
        TRY(find_chain(planner, dump->anchor, &chain));
        chain->inliner_dumps += dump->is_after;
    }
    for (const Dump *dump = first; dump < inliner; dump++) {
        TRY(find_chain(planner, dump->anchor, &chain));
        has_own_pass &= chain->inliner_dumps > 1 || !dump->has_regions;
    }
    for (const Dump *dump = first; dump < inliner; dump++) {
        TRY(find_chain(planner, dump->anchor, &chain));
        if (chain->inliner_dumps == 0)
            continue;
        if (has_own_pass)
            TRY(plan_function_dump(planner, dump));
        else if (chain->latest == planner->stretch_start)
            TRY(note_first_snapshot(planner, dump));
        if (dump->is_after || !has_own_pass)
            chain->inliner_dumps = 0;
    }
    return IRDB_OK;
}

static int plan_dumps(Planner *planner) {
    const Dump *plain_until = planner->dumps; /* no inliner's run begins before this */
    for (const Dump *dump = planner->dumps; dump < planner->end; dump++) {
        const Dump *inliner = dump < plain_until ? NULL : find_inliner(planner, dump, &plain_until);
        if (inliner) {
            TRY(plan_inliner_run(planner, dump, inliner));
            dump = inliner;
        }
        bool is_module = is_module_anchor(dump->anchor);
        if (!planner->plan->first_module && is_module)
            planner->plan->first_module = dump;
        TRY(is_module ? plan_module_dump(planner, dump) : plan_function_dump(planner, dump));
    }
    return IRDB_OK;
}

int plan_log(Arena *arena, const Dump *dumps, size_t count, Plan *plan) {
    *plan = (Plan){.first_module = dumps->is_whole_module ? dumps : NULL};
    Planner planner = {arena, plan, dumps, dumps + count,
                       .next_first_snapshot = &plan->first_snapshots};
    int status = plan_dumps(&planner);
    map_free(&planner.chains);
    return status;
}
