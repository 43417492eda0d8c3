/* Tuning: running a script with many choices of params, and measuring what each makes. */
#ifndef SEARCH_TUNE_TUNE_H
#define SEARCH_TUNE_TUNE_H

#include "transform/interpreter/apply.h"

/* What was tried. The strings of `parameters` are in `variants`, or are the tuning's. */
typedef struct Ranking {
    const char *sql; /* gives the rows of irdb_tune() */
    irdb_parameter parameters[4];
    bool has_best; /* some variant has not failed */
    Buffer variants;
} Ranking;

/* `application` has the settings of each run of the script. Call it outside a transaction, and free
 * ranking->variants afterwards. */
int tune(Transformer *transformer, const Application *application, const irdb_tuning *tuning,
         Ranking *ranking);

#endif
