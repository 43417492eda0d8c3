/* The SQL functions behind the loop transforms. */
#ifndef TRANSFORM_LOOP_FUNCTIONS_H
#define TRANSFORM_LOOP_FUNCTIONS_H

#include "ir/ir.h"

int register_loop_functions(Ir *ir);

#endif
