/* Labels for a new version of an op. The longest run of old labels that is still in order stays,
 * and the rest go into the gaps. */
#include "ir/merge_parts.h"

/* A gap that would leave less than this between its labels takes in its neighbours. */
enum { LEAST_STRIDE = 1 << 10 };

/* The longest rising subsequence, by patience sorting. tails[k] ends the best run of k + 1 labels,
 * and previous[i] comes before label i in its run. The first and last labels bound all others. */
static void mark_in_order(Label *labels, size_t count, size_t *tails, size_t *previous) {
    size_t length = 0;
    for (size_t i = 0; i < count; i++) {
        if (labels[i].old == NO_LABEL)
            continue;
        size_t low = length && labels[tails[length - 1]].old < labels[i].old ? length : 0;
        for (size_t high = length; low < high;) {
            size_t middle = low + (high - low) / 2;
            if (labels[tails[middle]].old < labels[i].old)
                low = middle + 1;
            else
                high = middle;
        }
        previous[i] = low ? tails[low - 1] : 0;
        tails[low] = i;
        length += low == length;
    }
    for (size_t i = count - 1; i > 0; i = previous[i])
        labels[i].is_in_order = true;
    labels[0].is_in_order = true;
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
    size_t *scratch = ARENA_ARRAY(&arena, size_t, 2 * count);
    if (!scratch)
        return IRDB_NOMEM;
    mark_in_order(labels, count, scratch, scratch + count);
    arena_free(&arena);
    labels[0].chosen = labels[0].old;
    for (size_t next = 0; next < count - 1;)
        next = fill_gap(labels, count, next);
    return IRDB_OK;
}
