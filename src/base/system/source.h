/* The text of one input. While a source is open, diagnostics quote its lines. */
#ifndef BASE_SOURCE_H
#define BASE_SOURCE_H

#include "base/diagnostics.h"

struct Source {
    const char *name; /* as the user gave it; "<stdin>" for "-" */
    const char *text; /* followed by a NUL; a UTF-8 byte-order mark is not part of it */
    size_t length;

    Diagnostics *diagnostics;
    Source *next;
    void *mapping; /* a regular file is mapped, and anything else is read into `copy` */
    size_t mapping_size;
    Buffer copy;
    size_t quoted_offset; /* the start of the last line quoted, where the next search begins */
    int quoted_line;
};

/* Each borrows the name, and must be followed by source_close(), even if it fails. A file that is
 * not UTF-8 text, such as a compressed one, is refused with a message that says what it is. */
int source_open(Source *source, Diagnostics *diagnostics, const char *path);
int source_from_text(Source *source, Diagnostics *diagnostics, const char *name, const char *text,
                     size_t length);
void source_close(Source *source);

/* Lets the system drop the memory of the text before `offset`. The text stays readable. */
void source_release(const Source *source, size_t offset);

/* Appends the line at `place` if it is in an open source, and is short enough to show. */
void source_quote(Diagnostics *diagnostics, Place place, Buffer *out);

#endif
