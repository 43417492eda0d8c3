/* From a log's dumps to the steps that they show. A pass that runs on each function leaves a dump
 * for each, mixed with those of the other passes in any order; here they become one step. */
#ifndef BRIDGE_PASSLOG_PLAN_H
#define BRIDGE_PASSLOG_PLAN_H

#include "bridge/dumps/dumps.h"

/* The state in which `dump` shows the anchor of `subject`, which is often the same dump. */
typedef struct Snapshot Snapshot;
struct Snapshot {
    Dump *dump;
    const Dump *subject;
    Snapshot *next;
};

typedef struct Snapshots {
    Snapshot *first, *last;
} Snapshots;

typedef struct PlannedStep PlannedStep;
struct PlannedStep {
    const Dump *first;   /* names the pass */
    const Dump *failure; /* has its errors, if it failed */
    /* What the pass found. Any change that shows here is the work of the pass around it, or else of
     * one that is not in the log. */
    Snapshots before;
    Snapshots after;
    bool is_opening; /* it only has `before`: the pass has a later step, after its inner ones */
    bool is_continuation; /* its pass has an earlier step: record this only if the IR changes */
    bool is_unfinished;   /* the log ends before it shows all that the pass did */
    PlannedStep *next;
};

typedef struct Plan {
    /* The earliest dump of the whole module, if there is any, and of each op that was dumped alone
     * before that. Together they are the first state that is known. */
    Dump *first_module;
    Snapshots first_snapshots;
    PlannedStep *steps;
} Plan;

/* For the dumps of one compilation, after nesting_find(). */
int plan_log(Arena *arena, Dump *dumps, size_t count, Plan *plan);

#endif
