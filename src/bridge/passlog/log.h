/* What the files that import a log share. */
#ifndef BRIDGE_PASSLOG_LOG_H
#define BRIDGE_PASSLOG_LOG_H

#include "bridge/dumps/outline.h"
#include "bridge/passlog/import.h"
#include "bridge/passlog/mirror.h"
#include "bridge/passlog/plan.h"
#include "ir/merge/merge.h"

/* What a step did that could not be told for sure, in ops: see Revision. */
typedef struct Doubts {
    int guessed_pairs, unclear_origins, changed_forms;
    int created, kept;
} Doubts;

typedef struct Applier Applier;

typedef struct Log {
    OptTool *tool;
    Command *command;
    Ir *ir;
    const char *name;
    const Progress *progress;
    int64_t ops_read;
    Tally *tally;
    bool holds_ops; /* the opt tool has failed to read a dump, and is not asked again */
    Source source;  /* the log, or the file of a tree that was read last */
    Dumps dumps;

    /* The dump that was loaded last. */
    const Dump *loaded;
    Buffer text;
    DumpOutline outline;
    Buffer part; /* as much of it as has to be parsed */
    Arena trees;

    /* The present compilation. */
    int64_t root;
    IdMap texts;           /* by op id: the hash of a text that it is known to be the same as */
    int64_t next_distinct; /* above every `distinct` number in the unit; -1 if that is not known */
    Buffer missed;         /* of Dump *: left out, and not made up for by a later one */
    Mirror mirror;
    Applier *ahead; /* the next step, if it has been read already; else zeroed */

    /* The present step. */
    Buffer notes;
    Doubts doubts;
    int unsure_steps;
} Log;

/* read.c */

/* Makes `text` and `outline` those of the dump. */
int log_load(Log *log, const Dump *dump);
/* Parses the dump's text, or a part. *top is the op that was dumped, and parsed->root a module in
 * any case. If the text cannot be read, *top is NULL and the dump gets its `fault`. */
int log_parse(Log *log, Dump *dump, const Buffer *text, Parsed *parsed, Op **top);
/* Adds a line to what the present step is marked with, unless it has that line. */
void log_note(Log *log, const char *format, ...) PRINTF_LIKE(2, 3);
/* Warns that a dump is left out, unless that has been done. */
void log_warn_of_fault(Log *log, Dump *dump);

/* compilations.c */

/* Sets *end to the first dump of the compilation after that of `first`, or past the last dump. */
int compilation_end(Log *log, Dump *first, Dump **end);

/* first_state.c */

/* Makes the unit and sets log->root, unless one of the dumps turns out to be unreadable. */
int first_state_import(Log *log, const Plan *plan, const char *name);

/* distinct.c */

bool has_distinct(const Buffer *text);
/* Adds to `numbers` what the survivors of a matched revision show of the dump's numbers. */
int distinct_learn(const Revision *revision, IdMap *numbers);
/* Gives the loaded dump the unit's numbers, and frees `numbers`. One that is not among them is new
 * to the unit, which sets *has_new. */
int distinct_renumber(Log *log, IdMap *numbers, bool *has_new);

/* apply.c */

/* Inside a step: brings the unit to the state of each snapshot. `following` is the step that will
 * be applied next, or NULL if that is not known. */
int snapshots_apply(Log *log, const Snapshot *first, const Dump *pass,
                    const PlannedStep *following);

/* target.c */

/* The op of the unit that has this name and symbol: 0 if there is none, -1 if several fit. `op` is
 * its new version, or NULL. */
int target_find(Log *log, const char *name, const char *symbol, const Op *op, int64_t *stored);
/* The op that `op` was before the step of these snapshots renamed it, or 0. */
int target_find_renamed(Log *log, const Snapshot *step, const Op *op, int64_t *stored);

#endif
