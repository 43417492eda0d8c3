/* An op file, bound to one op of a script: what program.c and bind.c share. */
#ifndef TRANSFORM_OPFILE_PROGRAM_H
#define TRANSFORM_OPFILE_PROGRAM_H

#include "transform/interpreter/run.h"

/* A :parameter. */
typedef struct Variable Variable;
struct Variable {
    Variable *next;
    const char *name;
    Arg value, initial;
    Buffer text; /* holds the value, if that is text from a column */
    bool is_defined;
};

typedef struct Prepared {
    sqlite3_stmt *statement; /* NULL until it is first needed */
    /* What it reads, and what it sets. Of assignments, these are the sources and the targets. */
    Variable **parameters, **columns;
    int parameter_count, column_count;
} Prepared;

struct Program {
    Run *run;
    PlannedOp *planned;
    Access access;
    HandleTable **tables; /* for each slot */
    Prepared *prepared;   /* for each instruction */
    Variable **frames;    /* for each frame, a list of its variables */
    bool has_skipped;     /* this application will end in a silenceable failure */
};

/* The op's program, which is made on the first call. */
int program_of(Run *run, PlannedOp *planned, Program **program);

/* The handles that the script gave for a slot. */
Handle **slot_handles(const PlannedOp *planned, int slot);

/* Gives each slot its table: its handle's, or else one of its own. */
int program_take_tables(Program *program);
/* Move items between the handles and those tables of their own, around an application. */
int program_fill_slots(Program *program);
int program_drain_slots(Program *program);

/* Prepares an instruction if it has not been, and binds its parameters. */
int program_bind(Program *program, int index, Prepared **result);
/* Carries out an instruction's assignments. */
int program_assign(Program *program, int index);
/* Fails if one of them reads a parameter that no instruction prepared so far sets. */
int program_check_assignments(Program *program, int index);
/* Gives a frame's parameters their initial values. */
void program_reset_frame(Program *program, int frame);
int variable_set(Variable *variable, Arg value);

#endif
