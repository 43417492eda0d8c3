/* The invariants: one file each in sql/ir/verify/rules/, whose rows are the violations. A rule
 * looks only at the suspects, which are nominated in temp tables: see sql/ir/verify/verify.sql. */
#ifndef IR_VERIFY_VERIFY_H
#define IR_VERIFY_VERIFY_H

#include "ir/ir.h"

typedef enum Verdict {
    VERDICT_REFUSE,   /* a violation that is not tolerated is an error */
    VERDICT_TOLERATE, /* it is a warning, and is tolerated from now on */
    VERDICT_REPORT    /* every violation is an error, tolerated or not */
} Verdict;

/* Makes the temp tables. Call it outside a transaction. */
int verify_prepare(Ir *ir);

/* Runs the rules, reports each violation at its op, and clears the suspects. Returns IRDB_ERROR if
 * any was an error. */
int verify_suspects(Ir *ir, Verdict verdict);

/* Reports every violation in the database. */
int verify_everything(Ir *ir);

#endif
