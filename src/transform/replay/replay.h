/* A script that replays the session. */
#ifndef TRANSFORM_REPLAY_REPLAY_H
#define TRANSFORM_REPLAY_REPLAY_H

#include "ir/ir.h"

/* Prints the script for one unit. A step that no script can stand for is an error. */
int replay_print(Ir *ir, int64_t unit, irdb_write_fn *write, void *context);

#endif
