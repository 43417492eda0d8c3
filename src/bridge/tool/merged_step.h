/* A step that is one merge and nothing else. */
#ifndef BRIDGE_TOOL_MERGED_STEP_H
#define BRIDGE_TOOL_MERGED_STEP_H

#include "history/command.h"
#include "ir/merge/patch.h"

/* patch_end() for a patch that is the whole of the open step, which need not review it again. */
static inline int patch_conclude(Command *command, Patch *patch, int status) {
    const int64_t *counts = patch->counts;
    TRY(patch_end(patch, status));
    step_account(command, counts[OP_CREATED], counts[OP_ERASED], counts[OP_MODIFIED],
                 counts[OP_MOVED]);
    return IRDB_OK;
}

#endif
