/* What the libFuzzer targets share. `make fuzz` builds and runs them. */
#ifndef TESTS_FUZZ_H
#define TESTS_FUZZ_H

#include "base/diagnostics.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* Ends the run with a finding unless `holds`. */
static inline void require(bool holds, const char *promise, const char *details) {
    if (holds)
        return;
    fprintf(stderr, "ERROR: broken promise: %s\n%s\n", promise, details);
    abort();
}

/* An irdb_diagnostic_fn whose context is a Buffer. */
static inline void keep_errors(void *errors, const irdb_diagnostic *diagnostic) {
    if (diagnostic->severity == IRDB_FAILURE)
        diagnostic_format(diagnostic, errors);
}

/* Input is taken with no error, or refused with one. */
static inline void require_verdict(int status, const Buffer *errors) {
    require(status == (errors->length ? IRDB_ERROR : IRDB_OK), "a refusal comes with an error",
            buffer_text(errors));
}

#endif
