/* The database as it was. It is a private copy (db/storage/overlay.h) that has been rewound, so
 * every view and index works on it, and the file is neither written nor needs to be writable. */
#ifndef HISTORY_PAST_H
#define HISTORY_PAST_H

#include "history/timeline.h"

/* Opens, into a zeroed Ir, a copy of what `present` is reading, in the state after its last step:
 * without other clients' edits. It keeps the whole history however far it is rewound, which
 * tracked_rewind() does. ir_close() must follow, even after a failure. */
int past_open(Ir *present, Diagnostics *diagnostics, Ir *past);

/* Takes a new copy to any state. */
int past_go(Ir *past, int64_t state);

/* Takes a copy back to after `step`, where its history then ends. Calls with ever earlier steps
 * together cost one walk of the history. */
int past_go_back(Ir *past, int64_t step);

/* Makes a new copy the database as `moment` left it, with a history that ends there. */
int past_become(Ir *past, Moment moment);

#endif
