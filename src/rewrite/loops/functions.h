/* The SQL functions behind the loop transforms. */
#ifndef REWRITE_LOOPS_FUNCTIONS_H
#define REWRITE_LOOPS_FUNCTIONS_H

#include "ir/ir.h"

int register_loop_functions(Ir *ir);

#endif
