/* A session as a script. */
#ifndef TRANSFORM_REPLAY_REPLAY_H
#define TRANSFORM_REPLAY_REPLAY_H

#include "transform/transformer.h"

typedef struct ReplayScript {
    Buffer text;
    bool needs_irdb; /* it has an op that no opt tool knows */
} ReplayScript;

/* Inside a read: fills a zeroed one with a script that takes the unit, as it was imported, to where
 * the session has it. The caller frees the text. */
int replay_make(Transformer *transformer, int64_t unit, ReplayScript *script);

/* Before SQL runs: names a temp table of the user's that it mentions, if there is one. No script
 * can replay such a step, which replay_note_temp_table() records once it has ended. */
int replay_find_temp_table(Ir *ir, const char *sql, Buffer *name);
int replay_note_temp_table(Ir *ir, int64_t step, const Buffer *name);

#endif
