#include "base/embedded.h"

#include "base/common.h"

const EmbeddedFile *embedded_next(const char *prefix, const EmbeddedFile *previous) {
    for (const EmbeddedFile *file = previous ? previous + 1 : embedded_files; file->path; file++) {
        if (starts_with(file->path, prefix))
            return file;
    }
    return NULL;
}
