/* A private copy of a database, on which a script can run and leave no trace. */
#ifndef API_TRIAL_H
#define API_TRIAL_H

#include "api/connection.h"

typedef struct Trial {
    Ir ir;
    Transformer transformer; /* with the connection's ops and tool, and no printer */
} Trial;

/* Inside a read: opens a zeroed one as `step` left the database, or as it is if that is 0. It must
 * not move, and trial_close() must follow, even after a failure. */
int trial_open(irdb *db, int64_t step, Trial *trial);
void trial_close(Trial *trial);

#endif
