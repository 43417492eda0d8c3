/* Op files, as docs/writing-ops.md describes them. */
#ifndef TRANSFORM_OPFILE_OPFILE_H
#define TRANSFORM_OPFILE_OPFILE_H

#include "transform/opfile/routines.h"

typedef enum Arity { ARITY_ONE, ARITY_OPTIONAL, ARITY_VARIADIC } Arity;

/* A declared operand or result. */
typedef struct Slot {
    const char *name;
    HandleKind kind;
    Arity arity;
    bool is_result, is_consumed;
} Slot;

typedef enum DeclaredKind {
    DECLARED_INTEGER,
    DECLARED_FLOAT,
    DECLARED_STRING,
    DECLARED_FLAG,
    DECLARED_SYMBOL,
    DECLARED_TYPE,
    DECLARED_LIST,
    DECLARED_DICTIONARY,
    DECLARED_TEXT
} DeclaredKind;

/* A declared attribute. */
typedef struct DeclaredAttribute {
    const char *name;
    DeclaredKind kind;
    Attribute *fallback; /* its default, or NULL */
    bool is_optional;
} DeclaredAttribute;

typedef enum Directive {
    DO_STATEMENT,
    DO_FAIL,
    DO_FAIL_DEFINITELY,
    DO_SKIP,
    DO_REMARK,
    DO_WARNING,
    DO_LET,
    DO_FOR_EACH,
    DO_IF,
    DO_WHILE,
    DO_SETUP,
    DO_VERIFY,
    DO_DELEGATE,
    DO_RUN,
    DO_ASSIGN, /* the arguments of a procedure that shares its caller's parameters */
    DO_ENTER,  /* the inputs of one that does not; its other parameters start afresh */
    DO_RETURN  /* the outputs of that */
} Directive;

/* Whether the columns of its statement become parameters. */
static inline bool sets_parameters(Directive directive) {
    return directive >= DO_LET && directive <= DO_WHILE;
}

/* A parameter gets the value of the one named `source`, or the constant if that is NULL. */
typedef struct Assignment {
    const char *name, *source;
    Arg constant;
    Place place;
} Assignment;

/* Most such faults are found as the file is read, and the rest when its SQL is prepared. */
#define UNSET_INPUT "the procedure's input '%s' needs a value, and nothing has set :%s"
#define UNSET_OUTPUT "the procedure never sets its output '%s'"

typedef struct Instruction {
    Directive directive;
    Place place;
    const char *sql; /* with its {holes} */
    Routine *routine;
    const Assignment *assignments;
    int assignment_count;
    /* Whose parameters it uses: 0 for the op's, and a number for each call of a procedure that has
     * its own. Assignments read from `source_frame`. */
    int frame, source_frame;
    /* The index of the first instruction after its own nested ones, and after its @else ones. */
    int otherwise, end;
} Instruction;

typedef struct OpFile {
    const char *name;
    Slot *slots;
    DeclaredAttribute *attributes;
    Instruction *instructions; /* with procedures spelt out where they are called */
    int slot_count, attribute_count, instruction_count, frame_count;
    bool edits, is_matcher, may_delegate;
    bool is_built_in;
    bool is_raw; /* it edits with SQL that a user wrote: see STEP_RAW */
} OpFile;

/* source_open(), for an op file or a procedure. */
int opfile_open(Source *source, Diagnostics *diagnostics, const char *path);
/* Reads an op file into the transformer's arena. Procedures are looked for in `folder`, which is
 * NULL for a built-in file. */
int opfile_parse(Transformer *transformer, const char *path, const char *text, const char *folder,
                 OpFile **definition);

/* The op of that name, built in or added; NULL if it is not native. */
int definition_find(Transformer *transformer, const char *name, const OpFile **definition);

/* The built-in file PREFIXNAME.sql, in any folder of sql/transform/ops/, or NULL. */
const struct EmbeddedFile *opfile_built_in(const char *prefix, const char *name);
/* Appends, as const char * and in order, the names of the ops to offer a user: all but those that
 * exist to test scripts. */
int opfile_list_names(const Transformer *transformer, Arena *arena, Buffer *names);

/* The index of the slot of that name, or -1. */
int definition_slot(const OpFile *definition, const char *name, size_t length);

/* NULL if the attribute is of the declared kind, or else what it should be: "float attribute". */
const char *attribute_mismatch(const DeclaredAttribute *declared, const Attribute *attribute);

#endif
