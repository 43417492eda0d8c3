/* From the rows of COLUMNS_BINDINGS to those of COLUMNS_SHOWN or COLUMNS_IDS, a batch at a time.
 * That takes a third of the time that the query with those columns would. */
#ifndef REWRITE_PATTERNS_LISTING_H
#define REWRITE_PATTERNS_LISTING_H

#include "base/row_sink.h"
#include "rewrite/patterns/match_batch.h"
#include "rewrite/patterns/pattern.h"

enum { LEADING_COLUMNS = 3 };

/* Start with the first three fields, and end with listing_free(). */
typedef struct Listing {
    const Pattern *pattern;
    bool shows_ids;
    RowSink sink;

    const char *headings[LEADING_COLUMNS + MOST_NAMES];
    Map forms; /* the text of ops without the names of their values, by `signature` */
    Arena form_arena;

    /* The batch. */
    Buffer rows;           /* of int64_t: those of the query, without their `pre` */
    Buffer listed, places; /* of ListedOp, and of text */
    MatchBatch batch;

    /* The row. */
    Buffer slots; /* of const ValueRow *: the op's results, and then its operands */
    Buffer signature, text;
} Listing;

/* The `row` and the `end` of a query's result, whose context is a Listing. */
int listing_add(void *context, int count, const char *const *names, const irdb_value *values);
int listing_flush(void *context);

void listing_free(Listing *listing);

#endif
