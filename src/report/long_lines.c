#include "report/long_lines.h"

enum {
    LONGEST_LINE = 1000,
    LONGEST_DIFFERENCE = 20000,
    MARGIN = 100,      /* what is kept on each side of a difference */
    MOST_PARTNERS = 50 /* of the lines that a changed one is compared with */
};

typedef struct Span {
    size_t from, to;
} Span;

static size_t character_start(const char *line, size_t offset) {
    while (offset && (line[offset] & 0xC0) == 0x80)
        offset--;
    return offset;
}

/* Appends the start of the line, and the span, which may be empty. */
static void append_spans(Buffer *out, const char *line, size_t length, Span span) {
    size_t done = length > LONGEST_LINE ? character_start(line, LONGEST_LINE) : length;
    buffer_append(out, line, done);
    if (span.to > done) {
        size_t from = span.from > done ? character_start(line, span.from) : done;
        if (from > done)
            buffer_printf(out, " ... (%zu bytes) ... ", from - done);
        done = span.to < length ? character_start(line, span.to) : length;
        buffer_append(out, line + from, done - from);
    }
    if (done < length)
        buffer_printf(out, " ... (%zu more bytes)", length - done);
}

void append_shortened_line(Buffer *out, const char *line, size_t length) {
    append_spans(out, line, length, (Span){0, 0});
}

static const char *next_line(const char *line) {
    return strchr(line, '\n') + 1;
}

static bool is_change(const char *line) {
    return *line == '-' || *line == '+';
}

/* What lies between the start and the end that the lines share. Their signs don't count. */
static Span differing_span(const char *line, size_t length, const char *other) {
    size_t other_end = strcspn(other, "\n");
    Span span = {1, length};
    while (span.from < length && line[span.from] == other[span.from])
        span.from++;
    while (span.to > span.from && other_end > span.from &&
           line[span.to - 1] == other[other_end - 1]) {
        span.to--;
        other_end--;
    }
    return span;
}

/* Against the most alike of the lines with the other sign, in the changes that begin at `run`. */
static Span changed_span(const char *line, size_t length, const char *run) {
    Span best = {0, SIZE_MAX};
    for (int tried = 0; is_change(run) && tried < MOST_PARTNERS; run = next_line(run)) {
        if (*run == *line)
            continue;
        Span span = differing_span(line, length, run);
        if (span.to - span.from < best.to - best.from)
            best = span;
        tried++;
    }
    if (best.to == SIZE_MAX)
        return (Span){0, 0};
    size_t to = best.to - best.from > LONGEST_DIFFERENCE ? best.from + LONGEST_DIFFERENCE : best.to;
    return (Span){best.from > MARGIN ? best.from - MARGIN : 0, to + MARGIN};
}

void append_shortened_diff(Buffer *out, const char *diff) {
    const char *run = diff;
    for (const char *line = diff; *line; line = next_line(line)) {
        size_t length = strcspn(line, "\n");
        bool keeps_change = is_change(line) && length > LONGEST_LINE;
        append_spans(out, line, length,
                     keeps_change ? changed_span(line, length, run) : (Span){0, 0});
        buffer_putc(out, '\n');
        if (!is_change(line))
            run = next_line(line);
    }
}
