/* irdb: MLIR in a SQLite database. This is the library's only public header. */
#ifndef IRDB_H
#define IRDB_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define IRDB_VERSION "0.1.0"

/* What a function returns. Every status but IRDB_OK comes with at least one error diagnostic. */
enum {
    IRDB_OK = 0,
    IRDB_ERROR = 1,       /* the input, query or transform failed */
    IRDB_MISUSE = 2,      /* the arguments make no sense */
    IRDB_NOMEM = 3,       /* an allocation failed */
    IRDB_BUSY = 4,        /* another process holds the database */
    IRDB_IO = 5,          /* a file could not be read or written */
    IRDB_INTERRUPTED = 6, /* irdb_interrupt() was called */
    IRDB_CORRUPT = 7      /* the database is damaged, or is not irdb's */
};

typedef enum { IRDB_NOTE, IRDB_REMARK, IRDB_WARNING, IRDB_FAILURE } irdb_severity;

/* One message. Notes follow the diagnostic that they explain. */
typedef struct irdb_diagnostic {
    irdb_severity severity;
    const char *file;        /* NULL when it is about no place */
    int line, column;        /* from 1; 0 when unknown */
    const char *message;     /* no trailing newline */
    const char *source_line; /* the text of that line, or NULL */
} irdb_diagnostic;

/* Receives each diagnostic. The strings live until the call returns. */
typedef void irdb_diagnostic_fn(void *context, const irdb_diagnostic *diagnostic);

/* Receives output piece by piece. Returning non-zero stops the producer with IRDB_IO. */
typedef int irdb_write_fn(void *context, const char *bytes, size_t length);

#ifdef __cplusplus
}
#endif

#endif
