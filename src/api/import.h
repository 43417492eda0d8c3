/* The parts of importing that other commands share. */
#ifndef API_IMPORT_H
#define API_IMPORT_H

#include "api/connection.h"
#include "history/command.h"
#include "syntax/parse/parse.h"

/* A part of a source that is read by itself. It includes the `// -----` line that ends it. */
typedef struct Chunk {
    size_t begin, end;
    int first_line, line_count; /* `line_count` is 0 for the last chunk */
    int number;                 /* from 1 */
    bool is_last;               /* no chunk follows */
} Chunk;

/* Moves a zeroed Chunk to the first chunk, and then on to each next one. There is always at least
 * one, and without `split` it is the whole source. */
bool chunk_next(const Source *source, bool split, Chunk *chunk);

/* How much an import takes that irdb cannot vouch for. */
typedef struct Leniency {
    bool refuses_invalid; /* IR that does not verify */
    Holding holding;
    Tally *tally; /* or NULL */
} Leniency;

/* Makes a unit of one chunk, in a step of its own, and sets *root. A failure leaves the command as
 * it was. */
int import_chunk(irdb *db, Command *command, const Source *source, const Chunk *chunk,
                 Leniency leniency, int64_t *root);

#endif
