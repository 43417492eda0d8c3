#include "base/text_output.h"

#include "base/utf8.h"

enum { FLUSH_SIZE = 64 * 1024 };

static const char *const COLOURS[] = {
    [STYLE_HEADING] = "\033[1m", [STYLE_FAINT] = "\033[2m", [STYLE_REMOVED] = "\033[31m",
    [STYLE_ADDED] = "\033[32m",  [STYLE_STEP] = "\033[33m", [STYLE_HUNK] = "\033[36m",
};

void put_printable(Buffer *out, const char *text, size_t length) {
    const unsigned char *bytes = (const unsigned char *)text;
    size_t done = 0;
    for (size_t at = 0; at < length; at++) {
        size_t control = control_length(bytes + at, length - at);
        if (!control)
            continue;
        buffer_append(out, bytes + done, at - done);
        for (done = at; done < at + control; done++)
            buffer_printf(out, "\\%02X", bytes[done]);
        at = done - 1;
    }
    buffer_append(out, bytes + done, length - done);
}

void output_bytes(TextOutput *out, Style style, const char *bytes, size_t length) {
    bool is_coloured = out->has_colour && COLOURS[style] && length;
    if (is_coloured)
        buffer_puts(&out->pending, COLOURS[style]);
    put_printable(&out->pending, bytes, length);
    if (is_coloured)
        buffer_puts(&out->pending, "\033[0m");
}

void output_text(TextOutput *out, Style style, const char *text) {
    output_bytes(out, style, text, strlen(text));
}

void output_printf(TextOutput *out, Style style, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_truncate(&out->scratch, 0);
    buffer_vprintf(&out->scratch, format, arguments);
    va_end(arguments);
    output_bytes(out, style, buffer_text(&out->scratch), out->scratch.length);
}

void output_verbatim(TextOutput *out, const char *bytes, size_t length) {
    buffer_append(&out->pending, bytes, length);
}

int output_flush(TextOutput *out) {
    TRY(buffer_status(&out->pending));
    TRY(buffer_status(&out->scratch));
    int status = IRDB_OK;
    if (out->write && out->pending.length)
        status = write_output(out->diagnostics, out->write, out->context, out->pending.data,
                              out->pending.length);
    buffer_truncate(&out->pending, 0);
    return status;
}

int output_line(TextOutput *out) {
    buffer_putc(&out->pending, '\n');
    return out->pending.length < FLUSH_SIZE ? buffer_status(&out->pending) : output_flush(out);
}

int output_paragraph(TextOutput *out, Style style, const char *indent, const char *text) {
    while (*text) {
        size_t length = strcspn(text, "\n");
        output_text(out, STYLE_PLAIN, length ? indent : "");
        output_bytes(out, style, text, length);
        TRY(output_line(out));
        text += length + (text[length] == '\n');
    }
    return IRDB_OK;
}

int output_end(TextOutput *out, int status) {
    /* What came before an error in the data helps to understand it. */
    if (status != IRDB_NOMEM && status != IRDB_IO) {
        int flushed = output_flush(out);
        status = status == IRDB_OK ? flushed : status;
    }
    buffer_free(&out->pending);
    buffer_free(&out->scratch);
    return status;
}
