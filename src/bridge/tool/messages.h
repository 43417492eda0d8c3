/* The diagnostics in what an opt tool wrote to its standard error. */
#ifndef BRIDGE_TOOL_MESSAGES_H
#define BRIDGE_TOOL_MESSAGES_H

#include "bridge/tool/tool.h"

typedef struct Message {
    irdb_severity severity;
    Place place;
    const char *text; /* without tags */
} Message;

/* They live as long as the run. */
typedef struct Messages {
    Message *items;
    size_t count;
} Messages;

/* Leaves out quoted source lines and call stacks. Text before the first diagnostic, such as a
 * pass's report or a complaint about a flag, becomes a note with no place. */
int messages_parse(ToolRun *run, Messages *messages);

void messages_report(const OptTool *tool, Messages messages);

/* For a run that exited with a failure: reports the messages, and an error of its own if none of
 * them is one. Returns IRDB_ERROR. */
int messages_fail(const OptTool *tool, const ToolRun *run, Messages messages);

/* Reports the messages of any run. If it failed, says that they are the tool's, and fails. */
int messages_conclude(const OptTool *tool, const ToolRun *run, Messages messages);

#endif
