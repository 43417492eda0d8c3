/* Keeping edits to what the text of an op that is held as written can say. */
#ifndef IR_EDIT_WRITTEN_H
#define IR_EDIT_WRITTEN_H

#include "ir/ir.h"

/* At the end of a step's edits: gives a value of unknown type the type that a new use spells, and
 * fails if a held op's template no longer fits its rows. */
int ir_review_written(Ir *ir, int64_t step);

/* Stores the type of a value that had none. */
int ir_settle_type(Ir *ir, const Value *value);

#endif
