/* The IR of one database: a connection, with what it takes to turn its rows into MLIR and back. */
#ifndef IR_IR_H
#define IR_IR_H

#include "db/db.h"
#include "model/tree.h"

typedef struct Interned Interned;
typedef struct Dominance Dominance;
typedef struct Edits Edits;
typedef struct Invariants Invariants;
typedef struct Tracking Tracking;

/* The session that commands write to, if not the current one: see history/session.h. */
typedef struct SessionTarget {
    const char *session;
    bool is_fork;     /* it has yet to be made... */
    const char *step; /* ...at this step, or else at the head of the current session */
} SessionTarget;

typedef struct Ir {
    Db db;
    Diagnostics *diagnostics;
    Context *context;
    const char *dialect_folders; /* borrowed, and read by ir_init(); NULL for the default ones */
    bool is_ready_to_write;      /* the write path's temp tables exist */
    SessionTarget target;        /* its strings are borrowed */
    int64_t first_new_step, last_new_step; /* those that the last command committed */

    /* src/file/ sets these, for the layers that can't see it. */
    int (*before_write)(struct Ir *ir); /* upgrades the file, once the write lock is taken */
    bool is_outdated;                   /* the file needed that, when it was last looked at */
    int64_t schema_known_good;          /* the last `PRAGMA schema_version` that did not */
    const Sql *clear_tables;            /* see database_clear() */
    bool has_early_lock;                /* see command_lock_if_outdated() */

    /* Each of these is private to the file of that name. */
    Interned *interned;
    Dominance *dominance;
    Edits *edits;
    Invariants *rules;  /* ir/verify/verify.c */
    Tracking *tracking; /* history/tracked.c */
} Ir;

/* Readies an Ir whose `db` is open, and registers the SQL functions. The Ir must not move
 * afterwards. ir_close() closes the connection too, and takes an Ir in any state from zeroed on. */
int ir_init(Ir *ir);
void ir_close(Ir *ir);

/* The root op of the unit that `name` picks: its whole name, or its file name with or without the
 * extension. With no name, of the only unit. Anything else is an error that lists the units. */
int ir_find_unit(Ir *ir, const char *name, int64_t *root);

/* The op that `selector` picks: an id, `@symbol` or `@outer::@inner`. A symbol is looked for in
 * the unit of `root`, or everywhere if that is 0. None, or several, is an error. */
int ir_find_op(Ir *ir, const char *selector, int64_t root, int64_t *op);

/* Where an op, present or erased, or a value is in the user's file. `file` is interned. */
int ir_op_place(Ir *ir, int64_t op, Place *place);
int ir_value_place(Ir *ir, int64_t value, Place *place);

#endif
