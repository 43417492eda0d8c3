#include "base/suggest.h"

#include <string.h>

enum { LONGEST_WORD = 80, MOST_EDITS = 2, LETTERS_PER_EDIT = 3 };

static size_t least(size_t first, size_t second) {
    return first < second ? first : second;
}

/* The fewest insertions, deletions, replacements and swaps of neighbours between two words. */
static size_t edit_distance(const char *from, size_t from_length, const char *to,
                            size_t to_length) {
    size_t rows[3][LONGEST_WORD + 1] = {{0}};
    for (size_t i = 0; i <= from_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        for (size_t j = 0; j <= to_length; j++) {
            if (!i || !j) {
                row[j] = i + j;
                continue;
            }
            row[j] =
                least(least(above[j], row[j - 1]) + 1, above[j - 1] + (from[i - 1] != to[j - 1]));
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1])
                row[j] = least(row[j], rows[(i + 1) % 3][j - 2] + 1);
        }
    }
    return rows[from_length % 3][to_length];
}

void suggestion_consider(Suggestion *suggestion, const char *candidate) {
    size_t length = strlen(suggestion->word);
    size_t candidate_length = strlen(candidate);
    if (length > LONGEST_WORD || candidate_length > LONGEST_WORD)
        return;
    size_t distance = edit_distance(suggestion->word, length, candidate, candidate_length);
    if (distance <= least(MOST_EDITS, length / LETTERS_PER_EDIT) &&
        (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

const char *irdb_suggest(const char *word, const char *const *names, size_t count) {
    Suggestion suggestion = {.word = word};
    for (size_t i = 0; i < count; i++)
        suggestion_consider(&suggestion, names[i]);
    return suggestion.best;
}
