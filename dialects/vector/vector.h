/* What the files of the vector dialect share. */
#ifndef DIALECTS_VECTOR_VECTOR_H
#define DIALECTS_VECTOR_VECTOR_H

#include "dialects/linalg/structured.h"

/* checks.c */

extern const NamedCheck vector_checks[];

/* transfer.c */

/* The dimensions of the vector that are not those of the base's own elements. */
int transfer_rank(const Type *base, const Type *vector);
extern const OpHooks transfer_hooks;
/* The attributes, without a permutation map or bounds that are implied. */
void write_transfer_attributes(const OpView *view, const Part *const *parts);

#endif
