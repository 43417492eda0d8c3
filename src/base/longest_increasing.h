/* The longest increasing subsequence, by patience sorting, in O(n log n).
 *
 * The caller numbers its items, offers them in order, and keeps what increasing_add() returns for
 * each. Following those links back from increasing_last() gives the subsequence, last item first.
 */
#ifndef BASE_LONGEST_INCREASING_H
#define BASE_LONGEST_INCREASING_H

#include "base/buffer.h"

/* Returns the item before this one in the longest run that it ends, or 0 if it is the first. `runs`
 * is a zeroed Buffer at first, and buffer_status() of it tells of a failed allocation. */
size_t increasing_add(Buffer *runs, size_t item, int64_t key);
/* The item that ends the longest run so far; 0 if none has been added. */
size_t increasing_last(const Buffer *runs);

#endif
