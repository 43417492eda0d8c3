/* One process of the opt tool that makes many runs of the transform interpreter, a turn for each,
 * since starting the tool takes far longer than transforming a small payload. It is only a
 * shortcut: it answers a run that succeeds, and any other is left to a process of its own. */
#ifndef BRIDGE_TOOL_RESIDENT_H
#define BRIDGE_TOOL_RESIDENT_H

#include "bridge/tool/tool.h"

/* The library of a run is any aliases, and then one module that begins with LIBRARY_OPENING. Its
 * sequence ENTRY_POINT takes the payload's root. */
#define LIBRARY_OPENING "module attributes {transform.with_named_sequence} {\n"
#define ENTRY_POINT "__irdb_main"

typedef struct ResidentProcess ResidentProcess;

/* Zeroed, it is ready. resident_stop() must follow. It is all private. */
typedef struct Resident {
    ResidentProcess *process; /* NULL until a turn needs one */
    bool is_unfit;
} Resident;

/* Whether a turn would give what a process of its own gives, and sooner. */
bool resident_suits(const Resident *resident, const Buffer *input, const Buffer *library);

/* For a run that suits it, and whose flags only interpret ENTRY_POINT: sets the run's results as
 * tool_run() does. If the tool fails or crashes, or the command is interrupted, *is_done is false,
 * and nothing has been set or reported. */
int resident_run(Resident *resident, OptTool *tool, ToolRun *run, bool *is_done);

/* For when a process of its own succeeds at a run that a turn did not: no other run suits it. */
static inline void resident_give_up(Resident *resident) {
    resident->is_unfit = true;
}

/* Ends the process, if there is one. */
void resident_stop(Resident *resident);

#endif
