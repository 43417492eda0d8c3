/* The lines of a log, without what a terminal or a build system added to them. */
#ifndef BRIDGE_DUMPS_LINES_H
#define BRIDGE_DUMPS_LINES_H

#include "bridge/dumps/dumps.h"

/* Without its ending. */
typedef struct Line {
    const char *text;
    size_t length;
} Line;

/* Zeroed but for `next` and `end`, it is before the first line. `scratch` must be freed. */
typedef struct Lines {
    const char *next, *end;
    const char *prefix; /* as on some line; another may have other numbers in it */
    Line line;          /* valid until the next; its text is NULL past the end */
    Line whole;         /* the same with its prefix */
    const char *start;  /* of the line in the log */
    int number;
    bool lacks_prefix;
    Buffer scratch;
} Lines;

bool lines_next(Lines *lines);
/* Applies another prefix, or none, from the present line on. */
void lines_set_prefix(Lines *lines, const char *prefix);

static inline bool line_begins(Line line, const char *prefix) {
    return line.length >= strlen(prefix) && !memcmp(line.text, prefix, strlen(prefix));
}

static inline bool line_ends(Line line, const char *suffix) {
    size_t length = strlen(suffix);
    return line.length >= length && !memcmp(line.text + line.length - length, suffix, length);
}

static inline const char *line_find(Line line, const char *text) {
    return memmem(line.text, line.length, text, strlen(text));
}

static inline Line line_from(Line line, const char *at) {
    return (Line){at, line.length - (size_t)(at - line.text)};
}

/* How many of the line's first bytes are in `set`, or are not. */
size_t line_span(Line line, const char *set);
size_t line_span_not(Line line, const char *set);

static inline Line line_unindented(Line line) {
    return line_from(line, line.text + line_span(line, " "));
}

static inline bool line_is_alias(Line line) {
    return (line_begins(line, "#") || line_begins(line, "!")) && line_find(line, " = ");
}

/* The name of the op on a line, after its results; and the symbol that it defines, or nothing. */
Line line_op_name(Line line);
Line line_symbol(Line line);

/* header.c */

/* Where the header of a dump begins in the text, or NULL. */
const char *find_header(Line text);
int read_header(Line header, Arena *arena, Dump *dump);

#endif
