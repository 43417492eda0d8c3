/* Counting the ops that were held as written, for the one warning about them. */
#ifndef SYNTAX_WRITTEN_TALLY_H
#define SYNTAX_WRITTEN_TALLY_H

#include "model/tree.h"

/* Zeroed, it is empty. */
typedef struct Tally {
    Buffer dialects; /* of DialectCount */
    Buffer refusal;  /* why the opt tool, if there is one, did not read them */
} Tally;

int tally_add(Tally *tally, const OpName *name);
/* Warns, unless it is empty. */
int tally_warn(Tally *tally, Diagnostics *diagnostics);
void tally_free(Tally *tally);

#endif
