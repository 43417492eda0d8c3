/* Turning the dumps that a compiler printed around its passes into history. */
#ifndef BRIDGE_PASSLOG_IMPORT_H
#define BRIDGE_PASSLOG_IMPORT_H

#include "bridge/tool/tool.h"
#include "history/command.h"

/* Adds an inferred step for each pass in the log at `path`: a file, "-", or the folder of
 * --mlir-print-ir-tree-dir. They start from the unit of `root` or, if that is 0, from a new unit
 * that holds the first state that the log shows. */
int pass_log_import(OptTool *tool, Command *command, const char *path, int64_t root);
/* The same for a log that has been read already, as one from a pipe can't be read again. */
int pass_log_import_text(OptTool *tool, Command *command, const Source *text);

#endif
