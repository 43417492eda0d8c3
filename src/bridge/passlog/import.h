/* Turning the dumps that a compiler printed around its passes into history. */
#ifndef BRIDGE_PASSLOG_IMPORT_H
#define BRIDGE_PASSLOG_IMPORT_H

#include "bridge/tool/tool.h"
#include "history/import.h"

typedef struct LogImport {
    const char *path;   /* a file, "-", or the folder of --mlir-print-ir-tree-dir */
    const Source *text; /* or else a log that has been read already, as from a pipe */
    int64_t root;       /* the unit that the first compilation starts from, or 0 */
    Tally *tally;       /* counts the ops that are held as written; or NULL */
    const Progress *progress;
} LogImport;

/* Adds an inferred step for each pass in the log. Each compilation that has no unit to start from
 * gets a new one, which holds the first state that the log shows. */
int pass_log_run(OptTool *tool, Command *command, const LogImport *import);

/* The same with no tally and no progress. */
int pass_log_import(OptTool *tool, Command *command, const char *path, int64_t root);
int pass_log_import_text(OptTool *tool, Command *command, const Source *text);

#endif
