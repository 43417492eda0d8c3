/* A job in batches, each of which is read from the tables and then used, in order. If the tables
 * are still as they were committed, a second thread reads some of the batches ahead, through a
 * connection of its own. What it fails to read is read again on the caller's, so its failures cost
 * nothing but time. */
#ifndef REWRITE_RELAY_H
#define REWRITE_RELAY_H

#include "ir/ir.h"

/* The fewest ops to read that repay a thread and a connection. */
enum { FEWEST_SHARED_OPS = 16384 };

typedef struct Relay {
    Ir *ir;
    size_t batch_count;
    /* How many batches may be held at once, each in the slot `batch % slot_count`. With 1, there is
     * no second thread. */
    size_t slot_count;
    bool reads_anything; /* and not just ops, values, uses and what those refer to */
    bool is_one_pass;    /* the pages that it reads are not worth keeping */
    void *context;

    /* On either thread. `reader` is `ir` or the second connection, which has no temp tables. */
    int (*read)(void *context, Ir *reader, size_t batch);
    /* On the caller's. It may edit the IR, but not what a later batch reads. */
    int (*use)(void *context, size_t batch);
} Relay;

/* Inside a transaction that has read. */
int relay_run(const Relay *relay);

#endif
