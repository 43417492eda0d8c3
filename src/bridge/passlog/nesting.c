/* With dumps on both sides of each pass, the log shows the nesting. With only one, it takes knowing
 * the pass; where an inner dump then mixes the work of two passes, it is folded into the outer. */
#include "bridge/passlog/nesting.h"

/* A pass that runs others around changes of its own. The lists have a space around each name. */
typedef struct Host {
    const char *pass, *before_own_work, *after_own_work;
} Host;

static const Host HOSTS[] = {
    {"fir-to-llvm-ir",
     " convert-math-to-rocdl convert-math-to-nvvm convert-complex-to-rocdl-library-calls"
     " convert-math-to-funcs convert-complex-to-standard convert-math-to-llvm ",
     " llvm-add-comdats "},
};

enum { LONGEST_INNER_PIPELINE = 8 };

typedef struct Nesting {
    Dump *dumps, *end;
    Arena arena;
    Dump **links; /* for each dump, the next in the list that `lists` has it in */
    Map lists;    /* of dumps, by the symbol of their anchor */
} Nesting;

static Dump **link_of(const Nesting *nesting, const Dump *dump) {
    return &nesting->links[dump - nesting->dumps];
}

static Dump *list_of(const Nesting *nesting, const Dump *dump) {
    return map_get(&nesting->lists, dump->anchor.symbol, strlen(dump->anchor.symbol));
}

static int set_list(Nesting *nesting, const Dump *dump, Dump *first) {
    return map_put(&nesting->lists, dump->anchor.symbol, strlen(dump->anchor.symbol), first);
}

static int push(Nesting *nesting, Dump *dump) {
    *link_of(nesting, dump) = list_of(nesting, dump);
    return set_list(nesting, dump, dump);
}

/* ---- Dumps on both sides ---- */

static int pair_twins(Nesting *nesting) {
    for (Dump *dump = nesting->dumps; dump < nesting->end; dump++) {
        Dump *open = dump->is_after ? list_of(nesting, dump) : NULL;
        while (open && strcmp(open->text, dump->text) != 0)
            open = *link_of(nesting, open);
        if (open) {
            open->twin = dump;
            dump->twin = open;
            TRY(set_list(nesting, dump, *link_of(nesting, open)));
        } else if (!dump->is_after) {
            TRY(push(nesting, dump));
        }
    }
    return IRDB_OK;
}

/* Passes on two functions overlap when they run in two threads, and neither is in the other. */
static void adopt_inner_dumps(Dump *before) {
    for (Dump *inner = before + 1; inner < before->twin; inner++) {
        if (!before->is_top && !same_anchor(inner->anchor, before->anchor) &&
            (!before->is_container || !strcmp(inner->anchor.op, before->anchor.op) ||
             !inner->twin || inner->twin < before || inner->twin > before->twin))
            continue;
        inner->outer = before;
        inner->is_folded |= is_inliner(before);
        before->is_host = before->twin->is_host = !is_inliner(before);
    }
}

/* ---- The inliner, which simplifies each function, and again after inlining into it ---- */

bool is_inliner(const Dump *dump) {
    const char *dash = strrchr(dump->pass, '-');
    return (dump->is_top || dump->is_container) &&
           (!strcmp(dash ? dash + 1 : dump->pass, "inline") || !strcmp(dump->pass, "Inliner"));
}

static bool is_canonicalizer(const Dump *dump) {
    return !strcmp(dump->pass, "canonicalize") || !strcmp(dump->pass, "Canonicalizer");
}

/* How many times the list begins with the first `period` passes of `model`. */
static int count_repeats(const Nesting *nesting, const Dump *list, const Dump *model, int period) {
    const Dump *expected = model;
    int count = 0;
    for (; list && expected && !strcmp(list->text, expected->text); list = *link_of(nesting, list))
        expected = ++count % period ? *link_of(nesting, expected) : model;
    return count / period;
}

/* The dumps of functions next to the inliner's own. Each function's list begins with the nearest.
 */
typedef struct Run {
    Dump *first, *end;
    const Dump *model; /* a list that begins with the inner pipeline */
    int period;        /* the length of that */
} Run;

static int list_run(Nesting *nesting, Dump *inliner, Run *run) {
    Dump *first = inliner + !inliner->is_after;
    Dump *end = first;
    while (inliner->is_after && first > nesting->dumps && !first[-1].is_top &&
           !first[-1].is_container && !first[-1].twin && first[-1].is_after)
        first--;
    while (!inliner->is_after && end < nesting->end && !end->is_top && !end->is_container &&
           !end->twin && !end->is_after)
        end++;
    *run = (Run){.first = first, .end = end};
    map_free(&nesting->lists);
    for (ptrdiff_t i = 0; i < end - first; i++)
        TRY(push(nesting, inliner->is_after ? first + i : end - 1 - i));
    return IRDB_OK;
}

/* The inner pipeline is one that some function went through twice, or else the default. */
static void find_pipeline(const Nesting *nesting, Run *run) {
    const Dump *by_default = NULL;
    for (run->period = 1; run->period <= LONGEST_INNER_PIPELINE; run->period++) {
        for (const Dump *dump = run->first; dump < run->end; dump++) {
            if (dump != list_of(nesting, dump) || !dump->has_regions)
                continue;
            run->model = dump;
            if (count_repeats(nesting, dump, dump, run->period) > 1)
                return;
            by_default = is_canonicalizer(dump) ? dump : by_default;
        }
    }
    run->model = by_default;
    run->period = 1;
}

/* The inliner skips declarations, and runs once on a function that calls nothing. Any more runs
 * than that are of the pipeline around it. */
static int count_outer_repeats(const Nesting *nesting, const Run *run) {
    int least = INT32_MAX;
    for (const Dump *dump = run->first; dump < run->end; dump++) {
        if (dump != list_of(nesting, dump))
            continue;
        int count = count_repeats(nesting, dump, run->model, run->period);
        if (!dump->has_regions)
            return count;
        least = count < least ? count : least;
    }
    return least > 0 ? least - 1 : 0;
}

static int fold_into_inliner(Nesting *nesting, Dump *inliner) {
    Run run;
    TRY(list_run(nesting, inliner, &run));
    find_pipeline(nesting, &run);
    int outer_repeats = run.model ? count_outer_repeats(nesting, &run) : 0;
    for (Dump *dump = run.first; run.model && dump < run.end; dump++) {
        if (dump != list_of(nesting, dump))
            continue;
        int repeats = count_repeats(nesting, dump, run.model, run.period) - outer_repeats;
        Dump *inner = dump;
        for (int i = 0; i < repeats * run.period; i++, inner = *link_of(nesting, inner)) {
            inner->is_folded = true;
            inliner->folded = inner->pass;
        }
    }
    return IRDB_OK;
}

/* ---- Other passes with a dump on one side ---- */

static bool is_listed(const char *list, const char *pass) {
    const char *found = *pass ? strstr(list, pass) : NULL;
    return found && found > list && found[-1] == ' ' && found[strlen(pass)] == ' ';
}

static void fold_into_host(const Nesting *nesting, Dump *outer, const Host *host) {
    for (Dump *inner = outer;
         outer->is_after ? inner-- > nesting->dumps : ++inner < nesting->end;) {
        if (inner->twin || (!is_listed(host->after_own_work, inner->pass) &&
                            (outer->is_after || !is_listed(host->before_own_work, inner->pass))))
            return;
        inner->is_folded = true;
        outer->folded = inner->pass;
    }
}

static bool is_lowering(const Dump *dump) {
    return strstr(dump->pass, "-to-") || strstr(dump->pass, "conver") ||
           strstr(dump->pass, "lower") || strstr(dump->pass, "bufferiz");
}

/* A lowering that seems to have done nothing may have run the pass before it. */
static void suspect_host(Dump *dump, const Dump *next) {
    if (dump->is_top && next->is_top && dump->is_after && next->is_after && !next->twin &&
        dump->end - dump->begin == next->end - next->begin && is_lowering(next) &&
        !is_lowering(dump))
        dump->suspect = next;
}

static int find_nesting(Nesting *nesting) {
    TRY(pair_twins(nesting));
    for (Dump *dump = nesting->dumps; dump < nesting->end; dump++) {
        if (dump->twin && !dump->is_after)
            adopt_inner_dumps(dump);
        if (dump->twin)
            continue;
        if (is_inliner(dump))
            TRY(fold_into_inliner(nesting, dump));
        for (size_t i = 0; i < COUNT_OF(HOSTS); i++)
            if (!strcmp(dump->pass, HOSTS[i].pass))
                fold_into_host(nesting, dump, &HOSTS[i]);
        if (dump + 1 < nesting->end)
            suspect_host(dump, dump + 1);
    }
    for (Dump *dump = nesting->dumps; dump < nesting->end; dump++)
        dump->is_folded &= !dump->is_failed && !dump->errors;
    return IRDB_OK;
}

int nesting_find(Dump *dumps, size_t count) {
    Nesting nesting = {.dumps = dumps, .end = dumps + count};
    nesting.links = ARENA_ARRAY(&nesting.arena, Dump *, count);
    int status = nesting.links ? find_nesting(&nesting) : IRDB_NOMEM;
    map_free(&nesting.lists);
    arena_free(&nesting.arena);
    return status;
}
