/* Running a pass pipeline in the opt tool, and recording it as steps. */
#ifndef BRIDGE_PASS_PIPELINE_H
#define BRIDGE_PASS_PIPELINE_H

#include "bridge/tool/tool.h"
#include "history/command.h"

/* Runs `canonicalize,cse` or `builtin.module(func.func(cse{...}))` on a unit. `flags` are those
 * of irdb_pass_with(). What the passes print goes to `print`, which may be NULL. */
int pipeline_run(OptTool *tool, Command *command, int64_t root, const char *text, unsigned flags,
                 irdb_write_fn *print, void *print_context);

#endif
