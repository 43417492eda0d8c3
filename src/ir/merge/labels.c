/* Labels for a new version of an op. The longest increasing subsequence of the old labels stays,
 * and the rest go into the gaps. */
#include "base/longest_increasing.h"
#include "ir/merge/private.h"

/* If new labels would be closer together than this, their neighbours are relabelled too. */
enum { LEAST_STRIDE = 1 << 10 };

/* previous[i] comes before label i in its run. The first and last labels bound all others. */
static int mark_in_order(Label *labels, size_t count, size_t *previous) {
    Buffer runs = {0};
    for (size_t i = 0; i < count; i++)
        if (labels[i].old != NO_LABEL)
            previous[i] = increasing_add(&runs, i, labels[i].old);
    for (size_t i = count - 1; i > 0; i = previous[i])
        labels[i].is_in_order = true;
    labels[0].is_in_order = true;
    int status = buffer_status(&runs);
    buffer_free(&runs);
    return status;
}

static size_t next_in_order(const Label *labels, size_t from) {
    while (!labels[from].is_in_order)
        from++;
    return from;
}

static int64_t stride_between(const Label *labels, size_t low, size_t high) {
    return (int64_t)(((uint64_t)labels[high].old - (uint64_t)labels[low].chosen) / (high - low));
}

/* Fills the gap after label `low`, and returns where it ends. */
static size_t fill_gap(Label *labels, size_t count, size_t low) {
    size_t high = next_in_order(labels, low + 1);
    while (high > low + 1 && stride_between(labels, low, high) < LEAST_STRIDE &&
           (low > 0 || high < count - 1)) {
        size_t width = high - low;
        low = low > width ? low - width : 0;
        high = next_in_order(labels, high + width < count ? high + width : count - 1);
    }
    int64_t stride = stride_between(labels, low, high);
    for (size_t i = low + 1; i < high; i++)
        labels[i].chosen = labels[i - 1].chosen + stride;
    labels[high].chosen = labels[high].old;
    return high;
}

int labels_choose(Label *labels, size_t count) {
    Arena arena = {0};
    size_t *previous = ARENA_ARRAY(&arena, size_t, count);
    int status = previous ? mark_in_order(labels, count, previous) : IRDB_NOMEM;
    arena_free(&arena);
    TRY(status);
    labels[0].chosen = labels[0].old;
    for (size_t next = 0; next < count - 1;)
        next = fill_gap(labels, count, next);
    return IRDB_OK;
}
