#include "base/diagnostics.h"

#include "base/system/source.h"

#include <errno.h>

Place place_within(Place start, const char *text, const char *at) {
    for (; start.line && text < at; text++) {
        start.line += *text == '\n';
        start.column = *text == '\n' ? 1 : start.column + 1;
    }
    return start;
}

void vdiagnose(Diagnostics *diagnostics, irdb_severity severity, Place place, const char *format,
               va_list arguments) {
    if (!diagnostics->handler)
        return;
    Buffer message = {0};
    Buffer line = {0};
    buffer_vprintf(&message, format, arguments);
    source_quote(diagnostics, place, &line);
    irdb_diagnostic diagnostic = {severity,
                                  place.file,
                                  place.line,
                                  place.column,
                                  message.failed ? "out of memory" : buffer_text(&message),
                                  line.failed ? NULL : line.data};
    diagnostics->handler(diagnostics->context, &diagnostic);
    buffer_free(&message);
    buffer_free(&line);
}

void diagnose(Diagnostics *diagnostics, irdb_severity severity, Place place, const char *format,
              ...) {
    va_list arguments;
    va_start(arguments, format);
    vdiagnose(diagnostics, severity, place, format, arguments);
    va_end(arguments);
}

int fail_to_read(Diagnostics *diagnostics, const char *path, int reason) {
    if (reason == ENOMEM)
        return IRDB_NOMEM;
    return FAIL_WITH(IRDB_IO, diagnostics, NOWHERE, "cannot read '%s': %s", path, strerror(reason));
}

int write_output(Diagnostics *diagnostics, irdb_write_fn *write, void *context, const char *bytes,
                 size_t length) {
    if (write(context, bytes, length) != 0)
        return FAIL_WITH(IRDB_IO, diagnostics, NOWHERE, "cannot write the output");
    return IRDB_OK;
}

static void capture_one(void *context, const irdb_diagnostic *diagnostic) {
    Capture *capture = context;
    irdb_diagnostic copy = *diagnostic;
    if (arena_keep(&capture->text, &copy.file) && arena_keep(&capture->text, &copy.message) &&
        arena_keep(&capture->text, &copy.source_line))
        buffer_append(&capture->items, &copy, sizeof copy);
    else
        capture->items.failed = true;
}

void capture_begin(Diagnostics *diagnostics, Capture *capture) {
    capture->outer_handler = diagnostics->handler;
    capture->outer_context = diagnostics->context;
    diagnostics->handler = capture_one;
    diagnostics->context = capture;
}

int capture_end(Diagnostics *diagnostics, Capture *capture, int status) {
    diagnostics->handler = capture->outer_handler;
    diagnostics->context = capture->outer_context;
    return capture->items.failed ? IRDB_NOMEM : status;
}

void capture_replay(Diagnostics *diagnostics, const Capture *capture) {
    size_t count = diagnostics->handler ? BUFFER_COUNT(&capture->items, irdb_diagnostic) : 0;
    for (size_t i = 0; i < count; i++)
        diagnostics->handler(diagnostics->context,
                             &BUFFER_ITEMS(&capture->items, irdb_diagnostic)[i]);
}

void capture_free(Capture *capture) {
    buffer_free(&capture->items);
    arena_free(&capture->text);
}

void capture_close(Diagnostics *diagnostics, Capture *capture, bool is_reported) {
    if (is_reported)
        capture_replay(diagnostics, capture);
    capture_free(capture);
}

const char *severity_name(irdb_severity severity) {
    static const char *const names[] = {[IRDB_NOTE] = "note",
                                        [IRDB_REMARK] = "remark",
                                        [IRDB_WARNING] = "warning",
                                        [IRDB_FAILURE] = "error"};
    return names[severity];
}

void diagnostic_format(const irdb_diagnostic *diagnostic, Buffer *out) {
    if (diagnostic->file && diagnostic->line)
        buffer_printf(out, "%s:%d:%d: ", diagnostic->file, diagnostic->line, diagnostic->column);
    else if (diagnostic->file)
        buffer_printf(out, "%s: ", diagnostic->file);
    buffer_printf(out, "%s: %s\n", severity_name(diagnostic->severity), diagnostic->message);
}
