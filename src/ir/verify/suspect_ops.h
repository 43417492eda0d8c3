/* Applying check_op() to ops in the tables. Of each it loads only what that reads, and it takes
 * rows that are missing for unknown types, as other rules report those. */
#ifndef IR_VERIFY_SUSPECT_OPS_H
#define IR_VERIFY_SUSPECT_OPS_H

#include "catalog/checks/check.h"
#include "ir/ir.h"

/* Hands over each fault of the ops in _suspect_ops. */
int check_suspect_ops(Ir *ir, FaultHandler *handle, void *context);

#endif
