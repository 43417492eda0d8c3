/* Applying a script to a unit. */
#ifndef TRANSFORM_INTERPRETER_APPLY_H
#define TRANSFORM_INTERPRETER_APPLY_H

#include "transform/script/params.h"

typedef struct Application {
    int64_t unit;          /* its root; or 0, for the one that ir_find_unit() picks by... */
    const char *unit_name; /* ...this */
    /* The script is `text` if that is not NULL: bare ops, to which `name` is a file name. Else it
     * is the file `name`, or without one the script that is embedded in the unit. */
    const char *name, *text;
    size_t length;
    const char *entry_point; /* NULL for the default */
    const char *const *libraries;
    size_t library_count;
    const GivenParam *params;
    size_t param_count;
    unsigned command_flags; /* see history/command.h */
    bool only_verifies;     /* the script is checked, and need have no entry point */
    Buffer *summary;        /* gets a line for each op of the entry that ran; may be NULL */
} Application;

/* Runs the script as one command. Call it outside a transaction. A script that cannot be
 * read, or does not verify, leaves no trace in the log. */
int transform_apply(Transformer *transformer, const Application *application);

#endif
