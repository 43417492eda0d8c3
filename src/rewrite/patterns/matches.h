/* Finding and rewriting the matches of a pattern, among some ops and all that is in them. */
#ifndef REWRITE_PATTERNS_MATCHES_H
#define REWRITE_PATTERNS_MATCHES_H

#include "history/command.h"
#include "rewrite/patterns/pattern.h"

/* The bindings of each match, which begin with the matching op. Zeroed, it is empty; free `cells`
 * afterwards. */
typedef struct Matches {
    Buffer cells; /* of int64_t, with 0 for NULL */
    size_t count, width;
} Matches;

static inline int64_t *matches_row(const Matches *matches, size_t index) {
    return BUFFER_ITEMS(&matches->cells, int64_t) + index * matches->width;
}

/* Appends the SELECT of the matches in the extent. It starts from the op that is now the rarest. */
int pattern_put_query(const Pattern *pattern, Extent extent, Columns columns, Buffer *sql);

/* Replaces `matches` by those of now, in the extent and in text order. */
int pattern_find_within(const Pattern *pattern, Extent extent, Matches *matches);
/* The same for those that are also in `targets`: ops, as int64_t, which may repeat or be nested in
 * one another. */
int pattern_find(const Pattern *pattern, const Buffer *targets, Extent extent, Matches *matches);

/* Applies a rule until nothing more matches, as all that the open step does, and warns of the
 * matches that it had to skip. It fails after `limit` rewrites; 0 picks a limit by the number of
 * matches. It leaves no edit queued. */
int pattern_rewrite(Pattern *pattern, Command *command, const Buffer *targets, int64_t limit,
                    int64_t *rewritten);

#endif
