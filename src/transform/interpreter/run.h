/* One run of a script. It is first planned: each op becomes a PlannedOp, and each value a Handle
 * with a table. The plan is verified, as MLIR verifies a script, and only then interpreted. The
 * sections below name the files of transform/ that do each part. */
#ifndef TRANSFORM_INTERPRETER_RUN_H
#define TRANSFORM_INTERPRETER_RUN_H

#include "transform/delegate/delegate.h"
#include "transform/handles/handle.h"
#include "transform/opfile/opfile.h"
#include "transform/script/script.h"

typedef struct Program Program;

/* A block of the script. */
typedef struct Body {
    Handle **arguments, **yields;
    int argument_count, yield_count;
    const Op *terminator; /* its transform.yield, or NULL */
    PlannedOp *first;
} Body;

/* The ops that run other ops. They change nothing themselves, so they are in no step. */
typedef enum Control {
    NOT_CONTROL,
    CONTROL_NAMED_SEQUENCE,
    CONTROL_SEQUENCE,
    CONTROL_INCLUDE,
    CONTROL_FOREACH,
    CONTROL_ALTERNATIVES,
    CONTROL_FOREACH_MATCH,
    CONTROL_COLLECT_MATCHING
} Control;

/* An op of the script. */
struct PlannedOp {
    Op *op;
    PlannedOp *next;
    const OpFile *definition; /* NULL if it is not native */
    Control control;
    Handle **inputs; /* its operands; if it is not native, then what its regions use from outside */
    int input_count;
    bool *consumes; /* for each input */
    Handle **results;
    int *slot_sizes; /* how many operands or results each slot of the definition has */
    Body *bodies;    /* of a control op: one for each region that has a block */
    int body_count;
    /* The named sequences that it runs. Those of a foreach_match are matcher, action, matcher... */
    PlannedOp **callees;
    int callee_count;
    ForeignOp *foreign; /* if the opt tool may have to run it */
    Program *program;
    const char *text;  /* for the log */
    int64_t rewritten; /* the matches that a pattern.rewrite replaced, for the summary */

    bool is_reachable;
    bool has_unknown_effects; /* no opt tool has said what it, or an op in it, consumes */
    int call_depth;           /* see check_recursion() */
};

struct Run {
    Transformer *transformer;
    Ir *ir;
    Db *db;
    Diagnostics *diagnostics;
    Arena arena;
    Script script;
    int64_t unit;

    /* The plan. */
    Buffer planned_ops; /* of PlannedOp *: all of them, each after those that are in it */
    Buffer handles;     /* of Handle *: all of them */
    IdMap planned_of;   /* by the address of the op */
    IdMap handle_of;    /* by the address of the value */
    const Op *fragment; /* the module that was put around bare ops, or NULL */
    Body *entry;
    bool suppresses; /* the entry silences its ops' failures */
    Handle *root;
    size_t tables_taken[SHAPE_COUNT];

    /* The state. */
    Command command;
    Map saved;     /* the session's handles, by name */
    Buffer live;   /* of Handle *: those that are defined, outermost first */
    size_t scope;  /* where those of the innermost op that is isolated from above begin */
    int64_t epoch; /* goes up whenever a handle may have come to hold something that is gone */
    bool has_all_handles;  /* `saved` has, or is to have, even those that the script doesn't name */
    bool is_outdated;      /* another process changed those before the command had its lock */
    bool consumed_unit;    /* the top-level op has invalidated every handle to the unit's root */
    int64_t root_consumer; /* see Done */
    bool is_ending;        /* no handle will be read after the op that is running */
    bool is_matching;      /* a matcher is running */
    bool has_members;      /* some handle has had `members` */
    bool is_failure_logged; /* the op that failed has been named for the log */
    Capture held;           /* the diagnostics of the silenceable failure on its way up */
    Resident resident;      /* the opt tool, between the ops that it runs */
};

static inline Place planned_place(const PlannedOp *planned) {
    return planned->op->location.place;
}

static inline Attribute *planned_attribute(const PlannedOp *planned, const char *name) {
    return attribute_set_get(planned->op->attributes, name);
}

static inline bool planned_edits(const PlannedOp *planned) {
    return planned->definition ? planned->definition->edits : planned->foreign != NULL;
}

/* Of a sequence or an include. */
static inline bool planned_suppresses(const PlannedOp *planned) {
    return planned_attribute(planned, "failure_propagation_mode")->integer == FAILURES_SUPPRESS;
}

/* ---- script/plan.c ---- */

int plan_handle(Run *run, const Value *value, Handle **result);
/* Plans and verifies the ops of the script and its libraries. */
int plan_ops(Run *run, bool is_fragment);
/* Picks the entry point, unless the fragment has ops to run. `name` may be NULL. */
int plan_entry(Run *run, const char *name);
/* Works out what each op consumes, and verifies that. It refuses an op that needs an opt tool when
 * there is none. Without an entry, no tool is asked. */
int plan_effects(Run *run);
/* Gives a table to each handle that may be used. Call it outside a transaction. */
int plan_resources(Run *run);
int plan_tables(Run *run, Handle *const *handles, int count);
void plan_free(Run *run);

/* ---- script/check.c ---- */

/* Reports `'name' op message` at the op. */
int fail_planned(Run *run, const PlannedOp *planned, const char *format, ...) PRINTF_LIKE(3, 4);
/* Adds a note to the error just reported, and returns IRDB_ERROR. */
int fail_noting(Run *run, const Op *at, const char *note);
/* Checks a native op against its file's header, and fills in `slot_sizes` and `consumes`. */
int check_signature(Run *run, PlannedOp *planned);

/* ---- script/check_control.c and check_effects.c ---- */

/* With `is_called`, each argument must say whether it is consumed. */
int check_annotations(Run *run, const PlannedOp *sequence, bool is_called);

/* If it is a control op, whose bodies are built: verifies it, and finds its callees. */
int check_control(Run *run, PlannedOp *planned);
int check_recursion(Run *run);
/* Sets `consumes` for a control op from what is in it, and verifies its annotations. */
int check_consumption(Run *run, PlannedOp *planned);

/* ---- interpreter/interpret.c ---- */

/* Runs the entry on the unit, in the open command. Adds a line about each op to `summary`, if that
 * is not NULL. */
int run_entry(Run *run, Buffer *summary);
int run_planned(Run *run, PlannedOp *planned);
/* Makes the handle live, until its scope is left, once its type is checked. */
int run_define(Run *run, Handle *handle);

typedef struct Scope {
    size_t live_length, outer;
} Scope;

Scope scope_enter(Run *run, bool is_isolated);
void scope_leave(Run *run, Scope scope);

/* Adds a diagnostic to `held`. */
int hold(Run *run, Capture *held, irdb_severity severity, Place place, const char *format, ...)
    PRINTF_LIKE(5, 6);
/* Drops what is held, and returns IRDB_OK for SILENCEABLE. Any other status it returns as it is. */
int silence(Run *run, int status);
/* Adds a note at a payload op to the error just reported, and returns IRDB_ERROR. */
int fail_at_payload(Run *run, int64_t op, const char *note);

/* ---- opfile/program.c ---- */

/* What program_run() returns when an op file asks for the opt tool. */
enum { DELEGATED = -2 };

/* Runs the op file's @verify queries. */
int program_verify(Run *run, PlannedOp *planned);
/* Takes the tables that it needs and runs its @setup. A user's SQL is all prepared now. */
int program_prepare(Run *run, PlannedOp *planned);
int program_run(Run *run, PlannedOp *planned);
void program_free(Program *program);

/* ---- delegate/run_op.c ---- */

/* Sets `foreign`, and adds to its inputs what its regions use from outside. */
int foreign_plan(Run *run, PlannedOp *planned);
/* Has the opt tool run the op, in the open step. */
int foreign_run(Run *run, PlannedOp *planned);

/* ---- interpreter/consume.c ---- */

/* Fails if an input has been invalidated, and invalidates what the op consumes. */
int consume_inputs(Run *run, PlannedOp *planned);
/* Whether the handle holds anything in the ops that the op consumes. */
int consume_affects(Run *run, PlannedOp *planned, Handle *handle, bool *affects);

/* ---- handles/saved.c ---- */

/* Makes a handle for each of the session's that `text`, which may be NULL, names; with
 * `has_all_handles`, for all. It binds their names and %root for a fragment. */
int saved_load(Run *run, const char *text, size_t length, Buffer *bindings);
/* Takes tables for those, or for all, so that the script can invalidate or update them. */
int saved_take_tables(Run *run, bool for_all);
/* For an op that the session has run already: its results are the saved handles of their names. */
int saved_adopt_results(Run *run, const PlannedOp *planned);
/* Sets `is_outdated` unless they are as they were loaded. */
int saved_check_unchanged(Run *run);
/* In the step of a top-level op: saves its results, and what it did to the session's handles. With
 * `tracks`, also the ops and values that earlier steps erased or replaced in them. */
int saved_update(Run *run, const PlannedOp *planned, bool tracks);

/* ---- interpreter/record.c ---- */

/* Sets `text`: the op as `apply -e` would take it. */
int record_text(Run *run, PlannedOp *planned);
/* In the step of a top-level op: stores what a replay needs besides the step's text. */
int record_for_replay(Run *run, const PlannedOp *planned, bool was_silenced);

/* ---- The routines of interpreter/, which op files start with @run ---- */

Routine run_sequence, run_include, run_foreach, run_alternatives;
Routine run_foreach_match, run_collect_matching;
Routine run_sql_select, run_sql_exec, run_print;
Routine run_pattern_match, run_pattern_rewrite;

/* Appends to `to` what `from` holds; *count, if it is not NULL, is how many things that is. */
int forward(Run *run, Handle *to, Handle *from, size_t *count);
/* Defines a body's arguments, from `first` on, as copies of handles. */
int bind_arguments(Run *run, const Body *body, int first, Handle *const *handles);

Routine run_cse, run_dce, run_licm;
/* Fails if the script is embedded in the payload, and this op is inside one of its targets. */
Routine refuse_own_script;

#endif
