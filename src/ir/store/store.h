/* From ops in memory to rows. */
#ifndef IR_STORE_STORE_H
#define IR_STORE_STORE_H

#include "ir/store/labels.h"

/* Adds `first` and the ops after it, with all that is in them, at `position`, and sets their ids.
 * Operands and successors from outside must have their ids already. */
int ir_store(Ir *ir, Op *first, Position position);

/* Adds those resources that the unit doesn't have yet. */
int ir_store_resources(Ir *ir, int64_t root, const Resource *resources);

#endif
