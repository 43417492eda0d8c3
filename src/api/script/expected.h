/* Checking diagnostics against the expected-* comments of a test, as MLIR's tools do. */
#ifndef API_EXPECTED_H
#define API_EXPECTED_H

#include "api/import.h"

/* Reports each diagnostic of `said` that the chunk doesn't expect, unless `allows_others`, and each
 * expectation that none of them meets. IRDB_OK if there is neither. */
int expected_verify(const Source *source, const Chunk *chunk, const Capture *said,
                    bool allows_others);

#endif
