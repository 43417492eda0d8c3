/* The texts of one turn of a resident: what the tool is given, and what it answers. */
#ifndef BRIDGE_TOOL_TURN_H
#define BRIDGE_TOOL_TURN_H

#include "bridge/tool/tool.h"

/* With a turn's number after it, the entry point of its library. */
#define TURN_ENTRY "__irdb_turn"
/* In the tool's standard output, this ends a turn. More padding than a pipe holds follows it. */
#define TURN_END "\n[[[ IR printer: irdb.end"

/* Whether a turn would mean what a run on this input with this library means. */
bool turn_is_faithful(const char *input, const char *library);

/* Append the input of a process that begins with this run, and the library of a turn. */
void turn_write_input(const ToolRun *run, Buffer *out);
void turn_write_library(const ToolRun *run, size_t turn, Buffer *out);

/* Given all that was printed before TURN_END: the IR, or NULL if it may not be that of a run. */
const char *turn_find_output(const char *printed);
/* Where the diagnostics of the run end, or NULL if they have not all arrived. */
const char *turn_find_end_of_said(const char *said);

#endif
