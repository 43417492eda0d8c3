/* The N of `distinct[N]<...>` is only a name, which a printer gives out as it goes, to those in
 * locations too. So each part of a unit is compared with its own, numbered in order of use. */
#ifndef SEARCH_COMPARE_DISTINCT_H
#define SEARCH_COMPARE_DISTINCT_H

#include "report/listing.h"

/* Lists a tree as listing_of_tree() does, with those numbers. */
int list_with_distinct_in_order(Ir *ir, Op *op, PrintOptions *options, LineVisitor *visit,
                                void *context);

#endif
