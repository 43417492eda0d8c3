/* Where the interpreter turns to the opt tool: to read a script, and to run an op that is not
 * native. */
#ifndef TRANSFORM_DELEGATE_DELEGATE_H
#define TRANSFORM_DELEGATE_DELEGATE_H

#include "bridge/tool/resident.h"
#include "history/command.h"
#include "syntax/parse/parse.h"
#include "transform/transformer.h"

/* Every script, library and `-e` fragment is parsed by this: parse_source(), and then the opt tool
 * if the text needs one. Top-level results keep their names, as handles are saved by them. */
int delegate_parse(Transformer *transformer, Arena *arena, const Source *source,
                   const ParseOptions *options, Parsed *parsed);

/* Whether there is an opt tool. It is asked only when a script could use one. */
int delegate_is_possible(Transformer *transformer, bool *is_possible);

/* A script op for the tool. The script around it is reached through op_parent(). */
typedef struct ForeignOp {
    Op *op;
    /* The named sequences and other symbols that it refers to, directly or not, whether from the
     * script or from a library. Each has its body if there is one, and their names are distinct. */
    Op **symbols;
    int symbol_count;
    /* Its operands, and then the values from outside that its regions use. */
    Value **inputs;
    int input_count;
    bool *consumes; /* for each input; starts as all false */
} ForeignOp;

/* Fills in `consumes` for all the foreign ops of a script, once, before anything runs. An op that
 * the tool doesn't know, or finds malformed, is an error. */
int delegate_find_effects(Transformer *transformer, ForeignOp *const *ops, size_t count);

/* What a handle holds, in order: int64_t ids, or for a param Attribute pointers. */
typedef struct Contents {
    HandleKind kind;
    Type *type;
    Buffer items;
} Contents;

typedef struct Delegation {
    const ForeignOp *foreign;
    Command *command; /* its step is open; set command->step.engine */
    int64_t root;     /* of the unit */
    const Contents *inputs;
    Contents *results; /* one for each result, with no items yet */
    /* Every op or value handle into the unit that is still valid once the inputs are consumed,
     * inputs that are only read among them. Replace the items with what they are afterwards. */
    Contents *live;
    size_t live_count;
    bool is_matcher; /* it only reads, and of a silenceable failure only the fact is wanted */
    /* NULL unless the op is native too. If the tool then fails at it, this is set, with a warning
     * and IRDB_OK. */
    bool *is_declined;
    Capture *held;      /* takes the diagnostics of a silenceable failure: see capture_begin() */
    Resident *resident; /* NULL if the tool is not expected to run anything else */
} Delegation;

/* Runs the op in the tool, and edits the tables to match. Returns IRDB_OK, SILENCEABLE (the edits,
 * `results` and `live` count then too), or a definite failure that it has reported. The caller has
 * already invalidated what the op consumes, and frees the buffers. */
int delegate_run(Transformer *transformer, Delegation *delegation);

#endif
