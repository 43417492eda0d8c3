/* What the files behind replay.h share. Each step is spelt as bare ops (steps.c), which are
 * parsed with the handles of its time in scope (replay.c), and printed with names that are distinct
 * throughout (write.c). */
#ifndef TRANSFORM_REPLAY_PRIVATE_H
#define TRANSFORM_REPLAY_PRIVATE_H

#include "transform/replay/replay.h"
#include "transform/script/script.h"

/* A step, as ops. The `id` of each value that they define is the number of the entry, from 1. */
typedef struct Entry {
    int64_t step;
    Op *first, *last; /* the last is the step's own; the others prepare for it */
    bool was_silenced;
    /* It consumes handles that the session went on to use, as a pass does, or as any op does that
     * consumes %root. Inside a named sequence of its own, it leaves the caller's alone. */
    bool is_isolated;
} Entry;

typedef struct Replay {
    Ir *ir;
    Arena arena;
    Buffer entries;
    Buffer bindings;   /* %root, and then the session's handles */
    Map binding_of;    /* by name: one more than the index */
    Value *first_root; /* the script's argument */
    Buffer sweeping;   /* of int64_t: the entries that would invalidate earlier handles */
    Map symbols;       /* the text of each that has been written, by name */
    Buffer definitions;
} Replay;

/* Append the ops for a step that ran a pass, with any named sequence that they need, or SQL. */
int spell_pass(Replay *replay, int64_t step, const char *pipeline, Buffer *ops, Buffer *symbols,
               bool *is_on_root);
void spell_sql(const Replay *replay, const char *sql, Buffer *ops);

/* Appends `text` with `suffix` added to each reference to one of the symbols in `module`. */
void rename_symbols(const char *text, const Op *module, const char *suffix, Buffer *out);

int replay_write(Replay *replay, Buffer *out);

#endif
