/* What the files behind replay.h share. Each step is spelt as bare ops (steps.c), which are parsed
 * with the handles of its time in scope (replay.c). Those that matter are picked (prune.c), given
 * the handles that a pass lost (rematch.c), and printed with distinct names (write.c). */
#ifndef TRANSFORM_REPLAY_PRIVATE_H
#define TRANSFORM_REPLAY_PRIVATE_H

#include "transform/replay/replay.h"
#include "transform/script/script.h"

/* A step, as ops. The `id` of each value that they define is the number of the entry, from 1. */
typedef struct Entry {
    int64_t step, first_step; /* they differ for a control op */
    Op *first, *last;         /* the last is the step's own; the others prepare for it */
    Value *root;              /* the handle to the unit's root, before it */
    int64_t last_pass;        /* the number of the last entry before it that is a pass, or 0 */
    const char *comment;
    bool was_silenced, consumes_root, is_needed;
    /* It consumes %root, which the session went on to use. Inside a named sequence of its own, it
     * leaves the caller's handles alone. */
    bool is_isolated;
} Entry;

typedef struct Replay {
    Ir *ir;
    int64_t unit;
    Arena arena;
    Buffer entries;
    Buffer bindings;   /* %root, and then the session's handles */
    Map binding_of;    /* by name: one more than the index */
    Value *first_root; /* the script's argument */
    int64_t last_pass; /* see Entry */
    bool needs_irdb;
    Map symbols;      /* the text of each that has been written, by name */
    Buffer sequences; /* of Op *: those symbols */
    Buffer definitions;
} Replay;

/* Append the ops for a step that ran a pass, with any named sequence that they need, or SQL. */
int spell_pass(Replay *replay, int64_t step, const char *engine, const char *pipeline, Buffer *ops,
               Buffer *symbols, bool *is_on_root);
void spell_sql(const Replay *replay, const char *sql, Buffer *ops);

/* Appends `text` with `suffix` added to each reference to one of the symbols in `module`. */
void rename_symbols(const char *text, const Op *module, const char *suffix, Buffer *out);

/* Reads the bare ops of a step into a module. */
int replay_parse(Replay *replay, int64_t step, const char *text, const Binding *bindings,
                 size_t binding_count, Op **module);

void number_values(const Entry *entry, int64_t number);
/* Whether a pass has run between the handle's definition and this use. */
bool is_lost_in_pass(const Entry *user, const Value *value);
/* In this order. The second leaves only the needed entries, and the matches that it adds. */
void mark_needed(Replay *replay);
int match_again(Replay *replay);
void mark_isolated(Replay *replay);

int replay_write(Replay *replay, Buffer *out);

#endif
