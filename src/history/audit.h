/* Checking that the history leads to the present tables. */
#ifndef HISTORY_AUDIT_H
#define HISTORY_AUDIT_H

#include "ir/ir.h"

/* Reports what is wrong with the history, and warns of another client's edit that is not yet a
 * step. It costs a read of every table, and an undo of every step on a private copy. The
 * triggers must have been checked: see file/upgrade.h. */
int audit_history(Ir *ir);

#endif
