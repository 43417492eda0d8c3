/* What an op's traits and roles require of it. Each holds for an op without that role, and
 * otherwise says whether it holds or appends why not. A failure escapes: see model/context.h. */
#ifndef CATALOG_CHECKS_ROLES_H
#define CATALOG_CHECKS_ROLES_H

#include "catalog/checks/check.h"
#include "syntax/format/format.h"

bool blocks_are_ended(const Op *op, Buffer *why);
bool function_takes_inputs(const Op *op, Buffer *why);
bool call_fits_callee(Checker *checker, const Op *op, Buffer *why);
bool return_fits_function(const Op *op, Buffer *why);
bool yield_fits_parent(const Op *op, Buffer *why);
bool branch_fits_blocks(const OpView *view, Buffer *why);

#endif
