/* Importing as a step. */
#ifndef HISTORY_IMPORT_H
#define HISTORY_IMPORT_H

#include "history/command.h"
#include "ir/store/import.h"

typedef struct Import {
    const char *name;     /* of the unit; a name that is taken gets ~2, ~3, ... and a warning */
    const Source *source; /* what to parse: the user's file, or an opt tool's reading of it */
    ParseOptions parsing; /* without `flush` */
    const char *engine;   /* the opt tool, if one read the file */
    const Progress *progress;
    bool is_strict;   /* IR that doesn't verify is refused, not stored with warnings */
    bool is_inferred; /* from a pass log */

    int64_t root;        /* set on success */
    ToolNeed needs_tool; /* set on failure: see Parsed */
} Import;

/* Adds one unit, in a step of its own. A failure leaves the command as it was. */
int import_unit(Command *command, Import *import);

#endif
