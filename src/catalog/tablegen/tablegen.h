/* Making descriptions from a project's TableGen files: see docs/tablegen.md. */
#ifndef CATALOG_TABLEGEN_TABLEGEN_H
#define CATALOG_TABLEGEN_TABLEGEN_H

#include "base/text_output.h"

#include <signal.h>

typedef struct TablegenRequest {
    irdb_tablegen files; /* its `folder` is not NULL */
    const char *folders; /* of the descriptions that are installed, with colons between them */
    Diagnostics *diagnostics;
    TextOutput *out; /* for the table */
    irdb_progress_fn *progress;
    void *progress_context;
    volatile sig_atomic_t *interrupted;
} TablegenRequest;

int tablegen_add_dialects(const TablegenRequest *request);

#endif
