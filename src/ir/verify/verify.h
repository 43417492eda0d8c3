/* What makes IR valid. The rules of structure are one file each in sql/ir/verify/rules/, whose rows
 * are the violations; what each op is held to is in catalog/checks/. A rule looks only at the
 * suspects, which are nominated in temp tables: see sql/ir/verify/verify.sql. */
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

/* The step that is being verified. */
typedef struct StepOnTrial {
    int64_t id;
    /* Puts the tables back as they were before it, for a look at which faults are not new. */
    int (*rewind)(Ir *ir, int64_t from, int64_t to);
    bool has_tolerated; /* set if rows were added to _tolerated */
} StepOnTrial;

/* Runs the rules, reports each violation at its op, and clears the suspects. Returns IRDB_ERROR if
 * any was an error. */
int verify_suspects(Ir *ir, Verdict verdict, StepOnTrial *step);

/* Reports every violation in the database. */
int verify_everything(Ir *ir);

#endif
