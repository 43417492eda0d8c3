/* Names for the values of two versions of some IR, such that only real changes differ in print.
 *
 * A value has the same name in both versions, and no name is ambiguous in either. It is the name
 * from the source, unless an older value in scope has that too; then it is `name_ID`, or `vID`. A
 * new value that is defined just as a vanished one was takes over that one's name.
 *
 * A block that stays in its region keeps its label, and the others take the lowest that are free.
 */
#ifndef REPORT_NAMING_H
#define REPORT_NAMING_H

#include "base/map.h"
#include "model/tree.h"

/* The two versions, as indexes. */
enum { BEFORE, AFTER, SIDES };

/* Zeroed, it is empty and ready. */
typedef struct Naming {
    Arena arena;
    Buffer definitions[SIDES]; /* in text order */
    IdMap by_id[SIDES];
    IdMap first_holders[SIDES]; /* by name: the first value to have it */
    IdMap taken[SIDES];         /* by name and scope, for the names that several values want */
    IdMap old_blocks;           /* by id */
    IdMap labels;               /* of the later version's blocks, by address: the number, plus 1 */
} Naming;

/* Adds the values in an op to one version; all of BEFORE comes first. The op must outlive the
 * Naming's use. */
int naming_add(Naming *naming, int side, const Op *op);
int naming_choose(Naming *naming);
/* For PrintOptions.name_value, with the Naming as its context. */
void naming_put(void *naming, const Value *value, Buffer *out);
/* For PrintOptions.number_block, likewise. */
int naming_block_number(void *naming, const Block *block);
void naming_free(Naming *naming);

#endif
