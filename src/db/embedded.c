#include "db/embedded.h"

#include <string.h>

const EmbeddedFile *embedded_next(const char *prefix, const EmbeddedFile *previous) {
    for (const EmbeddedFile *file = previous ? previous + 1 : embedded_files; file->path; file++) {
        if (!strncmp(file->path, prefix, strlen(prefix)))
            return file;
    }
    return NULL;
}
