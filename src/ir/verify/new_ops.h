/* Trying the ops that a step made, and their operands, in memory. Their ids follow one another, so
 * their rows are read in ranges, at a fraction of the cost of looking each up. */
#ifndef IR_VERIFY_NEW_OPS_H
#define IR_VERIFY_NEW_OPS_H

#include "ir/ir.h"

/* Of the ops with these ids, whose rows irdb's own code wrote, nominates the operands that are out
 * of reach, and the ops that fail their checks or whose checks look further than their own rows. */
int nominate_new_ops(Ir *ir, int64_t first, int64_t last);

#endif
