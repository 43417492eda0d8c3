/* Loading trees piece by piece: what export.c needs beyond ir_load(). */
#ifndef IR_STORE_LOAD_H
#define IR_STORE_LOAD_H

#include "ir/ir.h"

/* Start with {.ir, .arena}, and end with loader_free(). */
typedef struct Loader Loader;
struct Loader {
    Ir *ir;
    Arena *arena;
    const Loader *outer; /* has loaded what is around this one's ops, or NULL */
    bool skips_names, skips_locations;
    bool skips_symbols; /* attributes with a symbol among them are left to load_attributes() */
    const Rows *chosen; /* for ir_load_chosen() */
    Context *symbols;   /* where to make the names of symbols, if not in the Ir's context */

    IdMap values, blocks;
    Buffer entries; /* the ops being loaded */
    Buffer list;    /* the results, operands or such of one op, while they are read */
};

/* Loads one op. If it has regions it is deferred: their contents are left for the calls below. */
int load_op(Loader *loader, int64_t id, Op **op);
/* Loads the op's attributes, if `skips_symbols` left them out. */
int load_attributes(Loader *loader, Op *op);
/* Load the regions of a deferred op: whole, or with those of their ops deferred in turn. */
int load_inside(Loader *loader, Op *op);
int load_children(Loader *loader, Op *op);
/* Loads only what it takes to print a deferred op on one line: the blocks, their arguments and a
 * few last ops. */
int load_block_ends(Loader *loader, Op *op);

/* Forgets the values and blocks that were loaded, for when the arena is reset. */
void loader_reset(Loader *loader);
void loader_free(Loader *loader);

#endif
