/* Names for the values of two versions of some IR, such that only real changes differ in print.
 *
 * A value has the same name in both versions, and no name is ambiguous in either. It is the name
 * from the source, unless an older value in sight has that too; then it is `name_ID`, or `vID`. A
 * new value that is defined just as a vanished one was takes over that one's name. */
#ifndef HISTORY_NAMING_H
#define HISTORY_NAMING_H

#include "base/map.h"
#include "syntax/tree.h"

/* The two versions, as indexes. */
enum { BEFORE, AFTER, SIDES };

/* Zeroed, it is empty and ready. */
typedef struct Naming {
    Arena arena;
    Buffer definitions[SIDES]; /* in text order */
    IdMap by_id[SIDES];
    IdMap taken[SIDES];
} Naming;

/* Adds the values in an op to one version. The op must outlive the Naming's use. */
int naming_add(Naming *naming, int side, const Op *op);
int naming_choose(Naming *naming);
/* For PrintOptions.name_value, with the Naming as its context. */
void naming_put(void *naming, const Value *value, Buffer *out);
void naming_free(Naming *naming);

#endif
