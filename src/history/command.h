/* The one write path. A command is a transaction, and is made of steps:
 *
 *     Command command;
 *     int status = command_begin(&command, ir, 0);
 *     if (status == IRDB_OK)
 *         status = step_begin(&command, &(Step){.kind = "sql", .text = query});
 *     if (status == IRDB_OK)
 *         status = step_end(&command, change_the_tables(ir));
 *     return command_end(&command, status);
 *
 * step_end() verifies what was touched and records the step, or takes it back. */
#ifndef HISTORY_COMMAND_H
#define HISTORY_COMMAND_H

#include "ir/ir.h"

enum {
    COMMAND_DRY_RUN = 1,  /* take everything back at the end, and log nothing */
    COMMAND_KEEP = 2,     /* on failure, keep the steps that ended well */
    COMMAND_REPAIRS = 4,  /* go ahead even if another client has broken the IR: undo, restore */
    COMMAND_UNLOGGED = 8, /* a failure leaves no trace in the log */
    COMMAND_STAYS = 16    /* it ignores ir->target, as it is about the sessions themselves */
};

enum {
    STEP_RAW = 1,           /* users' SQL writes the tables: finish its deletes, check structure */
    STEP_TOLERANT = 2,      /* new violations are warnings, as on import */
    STEP_REWINDS = 4,       /* it brings back an earlier state, which needs no verifying */
    STEP_SILENT = 8,        /* with STEP_REWINDS: its session sees no change (fork, switch) */
    STEP_IF_CHANGED = 16,   /* record it only if it changed the IR */
    STEP_OWNS_HANDLES = 32, /* the caller keeps the saved handles up to date */
    STEP_INFERRED = 64,     /* from a pass log */
    STEP_LIGHT = 128        /* see steps_settle() */
};

/* The strings are borrowed until step_end(). All but `kind` may be left out. */
typedef struct Step {
    const char *kind;
    const char *name; /* the kind by default */
    Place source;
    const char *engine; /* "sql" by default */
    const char *text;
    const char *notes; /* what is unsure about an inferred step, a line each */
    int64_t unit;
    int64_t same_as, redo; /* see the steps table */
    unsigned flags;
} Step;

typedef struct Command {
    Ir *ir;
    unsigned flags;
    int64_t first_step; /* the id that its first step has or will have */
    Step step;          /* the open step; the caller may still change it */
    int64_t step_id;    /* of the open step, or else of the last one begun */
    /* What the last step that ended well did. Its old rows are in the _old_ tables, and its changes
     * in _changes, under `step_id`. */
    bool changed_ir, erased_something;

    /* The rest is private. */
    bool is_open;    /* it has its savepoint, and its steps can begin */
    bool is_refused; /* the transaction that is open is somebody else's */
    const char *user;
    const char *home;  /* the session to go back to, if it visits ir->target */
    uint64_t checksum; /* when the open step began, plus what it added with the triggers off */
    int64_t imported_ops;
    bool is_accounted; /* see step_account() */
    int64_t accounted[4];
    bool has_summed_rows;    /* see step_account_rows() */
    Buffer waiting;          /* the light steps that have ended: see history/waiting.h */
    int64_t waiting_last_op; /* the highest op id given out before them */
    Arena arena;
    Step attempt;  /* a copy of the last step that failed, for the log */
    Buffer errors; /* what has been reported, for the log */
    bool is_after_error;
    irdb_diagnostic_fn *outer_handler;
    void *outer_context;
} Command;

/* Takes the write lock, upgrades an outdated file, and records another client's edits as a step of
 * kind `external`. If ir->target names a session it enters that, and command_end() goes back. It
 * must be followed by command_end(), even if it fails. The Command must not move. */
int command_begin(Command *command, Ir *ir, unsigned flags);

/* For a caller that prepares SQL ahead of command_begin(), and so needs today's tables and views.
 * If the file is outdated, this takes the write lock and upgrades it, in a transaction that the
 * next command takes over. Temp tables made meanwhile share the fate of that transaction.
 * command_unlock() must follow, and takes the upgrade back if no command has begun. */
int command_lock_if_outdated(Ir *ir);
void command_unlock(Ir *ir);

/* Commits if `status` is IRDB_OK. Otherwise it takes the steps back, and logs as failed the last
 * step that failed, with the errors reported. Returns the final status. */
int command_end(Command *command, int status);

/* Whether another client has edited the tables since the last step. */
int command_has_external_edits(Ir *ir, bool *has_edits);

/* Names the attempt that command_end() will log, for a failure that comes outside any step. */
int command_blame(Command *command, const Step *attempt);

/* Steps don't nest. To take back several, put a savepoint (db/db.h) around them. The step's parent
 * and session are those of _head and _sessions when it ends. */
int step_begin(Command *command, const Step *step);

/* For an open step whose only writer of the IR knows what it did, as a merge does. It has filled
 * _changes and _modified, and nominated the ops and operands that may be at fault, so step_end()
 * does not work those out from the old rows. */
void step_account(Command *command, int64_t created, int64_t erased, int64_t modified,
                  int64_t moved);
/* May follow that, with what the step added to the checksum through ops, "values" and uses. Their
 * old rows are then not read at all. */
void step_account_rows(Command *command, uint64_t checksum);

/* Ends the open step. If `status` is IRDB_OK it flushes the queued edits, verifies and records; if
 * not, or if that fails, it takes the step back. Returns the final status. */
int step_end(Command *command, int status);

/* A light step is one of thousands in a loop. It has no savepoint, so after its failure the caller
 * must take back what is around it, and end the command. If all it did was to set one attribute
 * that no check reads, it waits in memory to be recorded with others, and its strings stay
 * borrowed. It has a name, and no engine or notes.
 *
 * This records those that wait. Any other step does so too, but the caller must before it lets SQL
 * read the history, and before it begins or ends a savepoint. */
int steps_settle(Command *command);

/* Between steps: logs an attempt as a failed step, which changes nothing. */
int step_log_failure(Command *command, const Step *attempt, const char *errors);

#endif
