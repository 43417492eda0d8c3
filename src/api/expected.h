/* Holding diagnostics against the expected-* comments of a test, as MLIR's tools do. */
#ifndef API_EXPECTED_H
#define API_EXPECTED_H

#include "base/source.h"

/* Reports each diagnostic of `said` that bytes `begin` to `end` of the source don't expect, unless
 * `allows_others`, and each expectation that none of them meets. IRDB_OK if there is neither. */
int expected_verify(const Source *source, size_t begin, size_t end, int first_line,
                    const Capture *said, bool allows_others);

#endif
