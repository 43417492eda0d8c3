/* Pass pipelines, run a pass at a time. */
#ifndef BRIDGE_TOOL_PIPELINE_H
#define BRIDGE_TOOL_PIPELINE_H

#include "bridge/tool/tool.h"
#include "history/command.h"

/* Runs `canonicalize,cse` or `builtin.module(func.func(cse{...}))` on a unit, with a step for each
 * pass. What the passes print goes to `print`, which may be NULL. */
int pipeline_run(OptTool *tool, Command *command, int64_t root, const char *text,
                 irdb_write_fn *print, void *print_context);

#endif
