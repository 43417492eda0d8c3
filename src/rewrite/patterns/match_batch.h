/* The values of a batch of matches: the results and operands of each root, and what the names stand
 * for. One statement for each table reads them all, which takes a third of the time of asking for
 * each op, as SQLite keeps its cursors open. */
#ifndef REWRITE_PATTERNS_MATCH_BATCH_H
#define REWRITE_PATTERNS_MATCH_BATCH_H

#include "ir/edit/leaf_rows.h"
#include "rewrite/patterns/pattern.h"

typedef struct ValueRow {
    int64_t id, type; /* the type is 0 if it is not known */
    size_t name;      /* where it is in MatchBatch.names; 0 if the value has none */
    bool exists;
} ValueRow;

typedef struct ValueIds {
    const int64_t *items;
    size_t count;
} ValueIds;

/* Zeroed, it is empty. */
typedef struct MatchBatch {
    Rows roots;
    size_t user_count; /* of each match, the ops whose operands are read, root first */
    LeafRows rows;     /* of all those, if the pattern is a rule */

    /* The rest is private. */
    Buffer bindings, users;    /* of int64_t */
    int user_of[MOST_TERMS];   /* for such an op's term, which of those it is */
    int term_of[MOST_TERMS];   /* for each of those, the index of its term */
    int column_of[MOST_TERMS]; /* and where a row has its id */
    Buffer results, operands;  /* of runs of `ids`: one for each of `roots`, and of `users` */
    Buffer ids;                /* of int64_t */
    Rows wanted;               /* the ids of `values` */
    Buffer values, names;      /* of ValueRow, and of text */
    IdMap positions;           /* in `values`, from 1 */
} MatchBatch;

/* Replaces the batch by that of `count` matches. `rows` are their bindings. */
int match_batch_read(MatchBatch *batch, Db *db, const Pattern *pattern, const int64_t *rows,
                     size_t count);
void match_batch_free(MatchBatch *batch);

/* With the id of each free operand's value in place of its position. */
static inline const int64_t *match_bindings(const MatchBatch *batch, const Pattern *pattern,
                                            size_t match) {
    return BUFFER_ITEMS(&batch->bindings, int64_t) + match * bindings_width(pattern);
}

ValueIds match_results(const MatchBatch *batch, size_t match);
/* Whether the op is an operand of a rule's root, and dead once that no longer uses it. It has
 * another name than the root, so the rule has not replaced it. */
bool is_feeder(const Pattern *pattern, const Term *op);
/* True of the root, of feeders, of the pattern's `rest`, and of an op with a named operand that is
 * free. */
bool match_batch_reads_operands(const Pattern *pattern, const Term *op);
/* `op` is one of those. */
ValueIds match_operands(const MatchBatch *batch, size_t match, const Term *op);
/* Its position in `rows`. */
static inline size_t match_user(const MatchBatch *batch, size_t match, const Term *op) {
    return match * batch->user_count + (size_t)batch->user_of[op->index];
}
/* Whether each of them has as many operands as its term asks for. If not, it is no match. */
bool match_has_its_operands(const MatchBatch *batch, const Pattern *pattern, size_t match);

/* Any other value than those of the batch does not exist. */
const ValueRow *match_batch_value(const MatchBatch *batch, int64_t id);

/* NULL if it has none. */
static inline const char *value_row_name(const MatchBatch *batch, const ValueRow *value) {
    return value->name ? batch->names.data + value->name : NULL;
}

#endif
