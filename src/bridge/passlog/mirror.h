/* The unit as a tree in memory, kept from one merge to the next so that it need not be loaded for
 * each. Whoever changes the tables in another way must free it. */
#ifndef BRIDGE_PASSLOG_MIRROR_H
#define BRIDGE_PASSLOG_MIRROR_H

#include "ir/ir.h"

/* An op that a dump leaves alone keeps all of an earlier version alive. This bounds the waste. */
enum { MOST_MIRRORED_VERSIONS = 6 };

/* Zeroed, there is none. */
typedef struct Mirror {
    Op *root;
    Arena versions[MOST_MIRRORED_VERSIONS];
    bool is_used[MOST_MIRRORED_VERSIONS];
    IdMap homes; /* which version holds each op directly in the root, by its id */
} Mirror;

int mirror_load(Mirror *mirror, Ir *ir, int64_t root);

/* Takes in a module that has just been merged, and empties the arena that holds it. If the module
 * has no id, it has only the new versions of some of the root's ops. The mirror must not be full.
 */
int mirror_advance(Mirror *mirror, Op *module, Arena *arena);
bool mirror_is_full(const Mirror *mirror);

/* The first op in the root, or NULL. */
static inline Op *mirror_first(const Mirror *mirror) {
    return op_body(mirror->root) ? op_body(mirror->root)->first : NULL;
}

void mirror_free(Mirror *mirror);

#endif
