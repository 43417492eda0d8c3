/* What the files behind ir/merge/merge.h share. */
#ifndef IR_MERGE_PRIVATE_H
#define IR_MERGE_PRIVATE_H

#include "ir/merge/merge.h"

/* Whether one op could have become the other in place. The text of one that is held as written may
 * have left out results that nothing uses, and empty regions. */
static inline bool same_shape(const Op *before, const Op *after) {
    if (before->name == after->name && op_is_written(before) && !op_is_written(after))
        return before->result_count <= after->result_count &&
               before->region_count <= after->region_count;
    return before->name == after->name && before->result_count == after->result_count &&
           before->region_count == after->region_count;
}

/* Pairs ops that have neither an id nor a hint with ops of `before` that are not in `survivors`,
 * by their structure. `survivors` has the ops of `after` by id, and gets the new pairs. */
int revision_pair_by_structure(Revision *revision, IdMap *survivors);

/* Whether `text` is `old`, perhaps spelt with other aliases or with its data elided. */
bool spelling_is_same(const char *old, const char *text);

/* Where an op begins or ends, in the text order of the new version. */
typedef struct Label {
    int64_t old; /* NO_LABEL for a new op */
    int64_t chosen;
    bool is_in_order; /* in the longest increasing subsequence of the old labels */
} Label;

#define NO_LABEL INT64_MIN

/* Chooses increasing labels, changing as few as it can. The first and the last keep their old
 * labels, which must be at least `count` apart. */
int labels_choose(Label *labels, size_t count);

#endif
