/* What the files of the vector dialect share. */
#ifndef DIALECTS_VECTOR_VECTOR_H
#define DIALECTS_VECTOR_VECTOR_H

#include "dialects/linalg/structured.h"

/* vector_transfer.c */

extern const OpHooks transfer_hooks;
/* The attributes, without a permutation map or bounds that are implied. */
void write_transfer_attributes(const OpView *view, const Part *const *parts);

#endif
