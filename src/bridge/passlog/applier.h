/* What the files that apply a step's snapshots share. */
#ifndef BRIDGE_PASSLOG_APPLIER_H
#define BRIDGE_PASSLOG_APPLIER_H

#include "bridge/passlog/log.h"

/* A new version of an op. */
typedef struct Update {
    int64_t stored; /* as from target_find() */
    uint64_t hash;  /* of its text, or 0 */
    size_t piece;   /* in the outline, if only pieces are parsed */
    Op *op;
    Op *old; /* in the mirror, if it was found there */
} Update;

typedef enum Extent {
    EVERYTHING, /* the one update is the dumped op */
    PIECES,     /* the updates are ops directly in it */
    ANCHORS     /* they are those ops in it that have the subject's name */
} Extent;

struct Applier {
    Log *log;
    const Snapshot *step; /* all of the step's snapshots */
    const Dump *pass;
    Dump *dump;
    const Dump *subject;
    Extent extent;
    Buffer updates;
    Map pieces;          /* of log->loaded, by symbol; NULL for a symbol that several have */
    const Dump *indexed; /* NULL once another dump has been loaded */
    Op *top;             /* as parsed, with only the updates in it if they are pieces */
    const Resource *resources;

    /* Of module_step.c. */
    bool is_read;
    int status;       /* of reading */
    Buffer revisions; /* of Revision: one for each update */
};

static inline const Piece *pieces_of(const Log *log) {
    return BUFFER_ITEMS(&log->outline.pieces, Piece);
}

static inline size_t count_pieces(const Log *log) {
    return BUFFER_COUNT(&log->outline.pieces, Piece);
}

/* updates.c. For a dump of the whole module, these read no table if there is a mirror. */

/* Loads the dump, and lists what in it may have changed. */
int updates_choose(Applier *applier);
/* Gives each update its `op` and `stored`, unless the dump turns out to have a fault. */
int updates_parse(Applier *applier);

/* apply.c */

/* Starts the revision that takes `old` to the update, and matches it. */
int update_match(const Applier *applier, const Update *update, Op *old, Revision *revision);
/* Before a matched revision is merged: counts its doubts, and forgets the texts that it changes. */
int update_tally(Log *log, const Revision *revision);
/* After it is merged. */
int update_remember_texts(Applier *applier, const Update *update);
void note_missed_dumps(Applier *applier);
void applier_free(Applier *applier);

/* module_step.c */

/* If the step's only snapshot shows the whole module, and it pays, applies that as one Patch and
 * sets *is_applied. Meanwhile it reads the step `following`, unless that is NULL. */
int module_step_apply(Applier *applier, const PlannedStep *following, bool *is_applied);

#endif
