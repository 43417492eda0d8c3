/* Applying a script to a unit. */
#ifndef TRANSFORM_INTERPRETER_APPLY_H
#define TRANSFORM_INTERPRETER_APPLY_H

#include "history/timeline.h"
#include "transform/script/params.h"

/* The first ops of the entry point, which the session has run already. Their results are among its
 * handles. */
typedef struct Done {
    size_t ops;
    int64_t root_consumer; /* the step that consumed the entry point's root, or 0 */
} Done;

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
    Script *script; /* NULL, or what transform_read() read; it is left empty. It needs a fork. */
    Done done;
    unsigned command_flags; /* see history/command.h */
    bool only_verifies;     /* the script is checked, and need have no entry point */
    Buffer *summary;        /* gets a line for each op of the entry that ran; may be NULL */
    Moment *ends;           /* gets the session's head before it and after it; may be NULL */
} Application;

/* Runs the script as one command. Call it outside a transaction. A script that cannot be
 * read, or does not verify, leaves no trace in the log. */
int transform_apply(Transformer *transformer, const Application *application);

/* Reads the file `name` with its libraries and params, into a new script. *entry may be NULL. */
int transform_read(Script *script, const Application *application, Op **entry);

#endif
