/* The places in a location, as rows for the view `frames`. An op's own row has the first place. The
 * others are a stack in _frames, which locations share, as many have the same callers. */
#ifndef IR_STORE_FRAMES_H
#define IR_STORE_FRAMES_H

#include "ir/ir.h"

/* The stack of the places after the first, which it adds if need be; 0 if there are none. */
int ir_store_frames(Ir *ir, const Attribute *location, int64_t *stack);

/* The same for the location in the row `id`, of a file that was made without _frames. */
int ir_store_missing_frames(Ir *ir, int64_t id);

#endif
