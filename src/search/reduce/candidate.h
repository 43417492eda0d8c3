/* A draft that is finished, measured, checked and printed. */
#ifndef SEARCH_REDUCE_CANDIDATE_H
#define SEARCH_REDUCE_CANDIDATE_H

#include "search/reduce/draft.h"

/* What a module has of each. The first that differs says which of two is the smaller, so a
 * reduction ends. */
enum { SIZE_OPS, SIZE_BLOCKS, SIZE_EDGES, SIZE_VALUES, SIZE_ATTRIBUTES, SIZE_COUNT };

typedef struct Candidate {
    Draft draft;
    int64_t size[SIZE_COUNT];
    bool is_worth_a_run; /* it is smaller than its base, and has no fault that the input lacked */
    Buffer text;
} Candidate;

typedef struct Cut {
    const char *name;
    void (*make)(Draft *draft);
    Mending mending;
} Cut;

/* Makes a candidate of the input, whose ops it numbers, and notes the faults that those have. */
int candidate_from_input(Context *context, Op *root, IdMap *faults, Candidate **candidate);
/* Makes the cut at the sites from `first` to before `end` in a copy of `base`. The text is left to
 * the caller. */
int candidate_from_cut(const Candidate *base, const Cut *cut, size_t first, size_t end,
                       const IdMap *faults, Candidate **candidate);
/* It must follow either, even after a failure. Takes NULL too. */
void candidate_free(Candidate *candidate);

#endif
