/* From a log's dumps to the steps that they show. A pass that runs on each function leaves a dump
 * for each, mixed with those of the other passes in any order; here they become one step. */
#ifndef BRIDGE_PASSLOG_PLAN_H
#define BRIDGE_PASSLOG_PLAN_H

#include "bridge/passlog/dumps.h"

/* That `dump` shows what a pass left of the op `anchor`. */
typedef struct Sighting Sighting;
struct Sighting {
    const Dump *dump;
    Anchor anchor;
    Sighting *next;
};

typedef struct PlannedStep PlannedStep;
struct PlannedStep {
    const Dump *first;                   /* names the pass */
    const Dump *failure;                 /* the dump after it failed, if it did */
    Sighting *sightings, *last_sighting; /* none if the log ends before showing its outcome */
    bool is_sequel; /* more news of a pass that has its step: record it only if it changes */
    PlannedStep *next;
};

typedef struct Plan {
    /* The earliest dump of the whole module, if there is any, and of each op that was dumped alone
     * before that. Together they are the first state that is known. */
    const Dump *first_module;
    Sighting *first_sightings;
    PlannedStep *steps;
} Plan;

/* There must be at least one dump. */
int plan_log(Arena *arena, const Dump *dumps, size_t count, Plan *plan);

#endif
