/* From a log's dumps to the steps that they show. A pass that runs on each function leaves a dump
 * for each, mixed with those of the other passes in any order; here they become one step. */
#ifndef BRIDGE_PASSLOG_PLAN_H
#define BRIDGE_PASSLOG_PLAN_H

#include "bridge/passlog/dumps.h"

/* The op `anchor` as a pass left it, and the dump that shows it. */
typedef struct Snapshot Snapshot;
struct Snapshot {
    const Dump *dump;
    Anchor anchor;
    Snapshot *next;
};

typedef struct PlannedStep PlannedStep;
struct PlannedStep {
    const Dump *first;                   /* names the pass */
    const Dump *failure;                 /* the dump after it failed, if it did */
    Snapshot *snapshots, *last_snapshot; /* none if the log ends before showing its outcome */
    bool is_continuation; /* its pass has an earlier step: record this only if the IR changes */
    PlannedStep *next;
};

typedef struct Plan {
    /* The earliest dump of the whole module, if there is any, and of each op that was dumped alone
     * before that. Together they are the first state that is known. */
    const Dump *first_module;
    Snapshot *first_snapshots;
    PlannedStep *steps;
} Plan;

/* There must be at least one dump. */
int plan_log(Arena *arena, const Dump *dumps, size_t count, Plan *plan);

#endif
