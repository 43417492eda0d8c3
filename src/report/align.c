/* As in patience diff: pair equal lines, keep the longest run of pairs that is in order on both
 * sides, and go on in the gaps. Where patience diff looks for unique lines, this knows which op a
 * line is, so a thousand equal lines are no harder than a thousand different ones. */
#include "report/align.h"

#include "base/longest_increasing.h"
#include "base/map.h"

#include <stdlib.h>
#include <string.h>

/* The first round pairs by op and text, and the others by text alone. */
enum { ROUNDS = 4 };

/* Positions count from 1, which leaves 0 for none. */
typedef struct Pair {
    size_t before, after;
    size_t previous; /* in the longest run that ends with this pair */
} Pair;

typedef struct Pairing {
    Pair *pairs;
    size_t count;
    size_t *links; /* room for a position for each line of `after`, and one more */
} Pairing;

static bool is_equal(const DiffLine *a, const DiffLine *b) {
    return a->length == b->length && !memcmp(a->text, b->text, a->length);
}

static int64_t key_of(const DiffLine *line, int round) {
    uint64_t hash = hash_bytes(line->text, line->length);
    return (int64_t)(hash_combine(hash, round ? 0 : (uint64_t)line->op) | 1);
}

/* Pairs the nth line that has a key with the nth on the other side that has it. */
static int pair_lines(DiffLines before, DiffLines after, int round, Pairing *pairing) {
    IdMap unpaired = {0}; /* the first such line of `after`; `links` leads to the next */
    int status = IRDB_OK;
    for (size_t at = after.count; at && status == IRDB_OK; at--) {
        int64_t key = key_of(&after.items[at - 1], round);
        pairing->links[at] = (size_t)idmap_get_id(&unpaired, key);
        status = idmap_put_id(&unpaired, key, (int64_t)at);
    }
    for (size_t at = 1; at <= before.count && status == IRDB_OK; at++) {
        int64_t key = key_of(&before.items[at - 1], round);
        size_t other = (size_t)idmap_get_id(&unpaired, key);
        if (!other || !is_equal(&before.items[at - 1], &after.items[other - 1]))
            continue;
        pairing->pairs[++pairing->count] = (Pair){at, other, 0};
        status = idmap_put_id(&unpaired, key, (int64_t)pairing->links[other]);
    }
    idmap_free(&unpaired);
    return status;
}

/* Sets *last to the last pair of the longest run whose `after` positions increase. */
static int find_longest_run(Pairing *pairing, size_t *last) {
    Buffer runs = {0};
    for (size_t at = 1; at <= pairing->count; at++)
        pairing->pairs[at].previous = increasing_add(&runs, at, (int64_t)pairing->pairs[at].after);
    *last = increasing_last(&runs);
    int status = buffer_status(&runs);
    buffer_free(&runs);
    return status;
}

static void keep_common_ends(DiffLines *before, DiffLines *after) {
    while (before->count && after->count && is_equal(before->items, after->items)) {
        before->items++->is_kept = after->items++->is_kept = true;
        before->count--, after->count--;
    }
    while (before->count && after->count &&
           is_equal(&before->items[before->count - 1], &after->items[after->count - 1]))
        before->items[--before->count].is_kept = after->items[--after->count].is_kept = true;
}

static int align(DiffLines before, DiffLines after, int round);

/* Works from the end: each pair of the run cuts a gap off what is left. */
static int keep_run(DiffLines before, DiffLines after, int round, Pairing *pairing) {
    size_t last = 0;
    TRY(pair_lines(before, after, round, pairing));
    TRY(find_longest_run(pairing, &last));
    for (size_t at = last; at; at = pairing->pairs[at].previous) {
        Pair pair = pairing->pairs[at];
        TRY(align((DiffLines){before.items + pair.before, before.count - pair.before},
                  (DiffLines){after.items + pair.after, after.count - pair.after}, round + 1));
        before.count = pair.before - 1;
        after.count = pair.after - 1;
        before.items[before.count].is_kept = after.items[after.count].is_kept = true;
    }
    return align(before, after, round + 1);
}

static int align(DiffLines before, DiffLines after, int round) {
    keep_common_ends(&before, &after);
    if (!before.count || !after.count || round == ROUNDS)
        return IRDB_OK;
    Pairing pairing = {.pairs = calloc(after.count + 1, sizeof(Pair)),
                       .links = calloc(after.count + 1, sizeof(size_t))};
    int status =
        pairing.pairs && pairing.links ? keep_run(before, after, round, &pairing) : IRDB_NOMEM;
    free(pairing.pairs);
    free(pairing.links);
    return status;
}

int align_lines(DiffLines before, DiffLines after) {
    return align(before, after, 0);
}
