/* Running the user's COMMAND on texts of IR. Each run has a process group and a private folder, and
 * neither outlives the call, whatever the command does and also on an interrupt. */
#ifndef SEARCH_RUN_RUNNER_H
#define SEARCH_RUN_RUNNER_H

#include "db/db.h"

enum { MOST_JOBS = 256, KEPT_OUTPUT_BYTES = 65536 };

typedef enum Ending {
    ENDING_EXITED,
    ENDING_MISSING, /* it exited with 126 or 127: the shell could not run something */
    ENDING_CRASHED,
    ENDING_TIMED_OUT
} Ending;

/* One run. Start with the first two set, and end with trial_free(). */
typedef struct Trial {
    const Buffer *ir;
    bool keeps_output;

    Ending ending;
    int code;             /* the exit status, or the signal of a crash */
    double seconds;       /* of wall time */
    Buffer printed, said; /* the last KEPT_OUTPUT_BYTES of its standard output and error */
} Trial;

/* Runs the trials, `command->jobs` at a time. However they end, that is IRDB_OK. The `db` gives the
 * diagnostics and the interrupt flag. */
int run_trials(Db *db, const irdb_command *command, Trial *trials, size_t count);

static inline bool trial_holds(const Trial *trial) {
    return trial->ending == ENDING_EXITED && trial->code == 0;
}

/* Reports how a trial ended, as in "the command crashed on `what`", with the last lines that it
 * said if they were kept. */
void trial_explain(Diagnostics *diagnostics, irdb_severity severity, const Trial *trial,
                   const char *what);

void trial_free(Trial *trial);

/* Appends the command with each {} replaced, so that `sh` reads the path as it is, whichever quotes
 * are open there. */
void put_command(Buffer *out, const char *command, const char *path);

#endif
