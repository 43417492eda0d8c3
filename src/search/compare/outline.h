/* A unit in memory, cut into parts that are compared by name, so that their order doesn't count.
 *
 * A part is the root, or an op directly in a part that may be a symbol table, if that op is a
 * symbol or holds some. A part no longer has the parts that were in it. */
#ifndef SEARCH_COMPARE_OUTLINE_H
#define SEARCH_COMPARE_OUTLINE_H

#include "ir/ir.h"
#include "report/align.h"

typedef struct UnitPart {
    const char *label; /* "" for the root, or such as "@outer::@inner"; no two have the same */
    Op *op;
} UnitPart;

/* Start with `ir` set, and end with outline_free(). */
typedef struct Outline {
    Ir *ir;
    Buffer parts;     /* of UnitPart *, each before those that were in it */
    Map by_label;     /* the same */
    Buffer resources; /* of DiffLine: for each, its key and a hash of its value, in order of key */
    Arena arena;
} Outline;

int outline_load(Outline *outline, int64_t root);
void outline_free(Outline *outline);

/* A hash of all that counts in a comparison: units that have the same don't differ. */
int unit_fingerprint(Ir *ir, int64_t root, uint64_t *fingerprint);

#endif
