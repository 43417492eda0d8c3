/* The checks of the memref dialect that its description can't say: most are about layouts. */
#ifndef DIALECTS_MEMREF_CHECKS_H
#define DIALECTS_MEMREF_CHECKS_H

#include "dialects/dialects.h"

extern const NamedCheck memref_checks[];

#endif
