/* From matches to the rows of COLUMNS_SHOWN or COLUMNS_IDS, some hundreds at a time. That takes a
 * third of the time that the query with those columns would. */
#ifndef REWRITE_PATTERNS_LISTING_H
#define REWRITE_PATTERNS_LISTING_H

#include "base/row_sink.h"
#include "rewrite/patterns/matches.h"

/* Gives the header and the rows. The pattern `is_batched`. */
int pattern_list(const Pattern *pattern, const Matches *matches, bool shows_ids, RowSink sink);

#endif
