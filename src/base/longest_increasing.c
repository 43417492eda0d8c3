#include "base/longest_increasing.h"

/* Of the runs of one length, the one whose last key is lowest. */
typedef struct Run {
    size_t last;
    int64_t key;
} Run;

size_t increasing_add(Buffer *runs, size_t item, int64_t key) {
    Run *best = BUFFER_ITEMS(runs, Run);
    size_t longest = BUFFER_COUNT(runs, Run);
    size_t low = longest && best[longest - 1].key < key ? longest : 0;
    for (size_t high = longest; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (best[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    size_t previous = low ? best[low - 1].last : 0;
    if (low < longest)
        best[low] = (Run){item, key};
    else
        BUFFER_PUSH(runs, Run, item, key);
    return previous;
}

size_t increasing_last(const Buffer *runs) {
    return runs->length ? BUFFER_ITEMS(runs, Run)[BUFFER_COUNT(runs, Run) - 1].last : 0;
}
