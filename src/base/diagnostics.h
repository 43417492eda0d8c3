/* Reporting errors. Whoever first sees a failure reports it and returns its status; callers only
 * pass the status on. IRDB_NOMEM is the exception: it is reported once, on leaving the library. */
#ifndef BASE_DIAGNOSTICS_H
#define BASE_DIAGNOSTICS_H

#include "base/arena.h"
#include "base/buffer.h"

/* A point in a file. */
typedef struct Place {
    const char *file; /* NULL for nowhere */
    int line, column;
} Place;

#define NOWHERE ((Place){NULL, 0, 0})

/* The place of `at`, in a text that begins at `start`. */
Place place_within(Place start, const char *text, const char *at);

typedef struct Source Source;

/* Where diagnostics go. */
typedef struct Diagnostics {
    irdb_diagnostic_fn *handler; /* NULL drops them */
    void *context;
    Source *sources; /* the open sources: the only files whose lines are quoted */
} Diagnostics;

void diagnose(Diagnostics *diagnostics, irdb_severity severity, Place place, const char *format,
              ...) PRINTF_LIKE(4, 5);
void vdiagnose(Diagnostics *diagnostics, irdb_severity severity, Place place, const char *format,
               va_list arguments) PRINTF_LIKE(4, 0);

/* Report an error and yield a status: `return FAIL(diagnostics, place, "no %s", name);`. */
#define FAIL_WITH(status, diagnostics, place, ...)                                                 \
    (diagnose(diagnostics, IRDB_FAILURE, place, __VA_ARGS__), (status))
#define FAIL(diagnostics, place, ...) FAIL_WITH(IRDB_ERROR, diagnostics, place, __VA_ARGS__)

/* Reports that a file or folder cannot be read, for the errno `reason`, and returns a status. */
int fail_to_read(Diagnostics *diagnostics, const char *path, int reason);

/* Hands bytes to a caller's writer, and reports its refusal. */
int write_output(Diagnostics *diagnostics, irdb_write_fn *write, void *context, const char *bytes,
                 size_t length);

/* Diagnostics that are held back, to be dropped, examined or passed on. Zeroed, it is empty. */
typedef struct Capture {
    Buffer items; /* of irdb_diagnostic */
    Arena text;
    irdb_diagnostic_fn *outer_handler;
    void *outer_context;
} Capture;

/* Between these two calls, diagnostics are added to `capture` instead. Captures nest. capture_end()
 * returns `status`, the outcome of the work in between, or IRDB_NOMEM if a diagnostic was lost. */
void capture_begin(Diagnostics *diagnostics, Capture *capture);
int capture_end(Diagnostics *diagnostics, Capture *capture, int status);
/* Reports everything that was captured, in order. */
void capture_replay(Diagnostics *diagnostics, const Capture *capture);
void capture_free(Capture *capture);
/* Frees it, after replaying it if `is_reported`. */
void capture_close(Diagnostics *diagnostics, Capture *capture, bool is_reported);

/* "error", "warning", "remark" or "note". */
const char *severity_name(irdb_severity severity);
/* Appends `file:line:col: severity: message` and a newline. */
void diagnostic_format(const irdb_diagnostic *diagnostic, Buffer *out);

#endif
