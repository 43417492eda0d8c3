/* "Did you mean": finds the candidate that is closest to a misspelt word. */
#ifndef BASE_SUGGEST_H
#define BASE_SUGGEST_H

#include "base/common.h"

/* Start with `Suggestion suggestion = {.word = word};`. */
typedef struct Suggestion {
    const char *word;
    const char *best; /* NULL until a candidate is near enough */
    size_t distance;
} Suggestion;

/* Keeps the candidate, which it borrows, if it is a near miss and nearer than the best so far. */
void suggestion_consider(Suggestion *suggestion, const char *candidate);

#endif
