/* The files of one kind in a folder. */
#ifndef BASE_FOLDER_H
#define BASE_FOLDER_H

#include "base/diagnostics.h"

/* The files to look for. Hidden files and hidden folders never count. */
typedef struct FileKind {
    const char *extension, *other_extension; /* in either case; the second may be NULL */
    bool is_deep;                            /* also in the folders below, but not through links */
    bool may_be_absent;                      /* finding none is no error */
} FileKind;

/* False for "-", which is standard input. */
bool is_folder(const char *path);

/* Appends their paths as `const char *`, which live in `arena`, with the names of each folder in
 * the order of their bytes. Finding none is an error. A folder further down that cannot be read is
 * listed like a file, so that opening it says why. */
int folder_list(Diagnostics *diagnostics, Arena *arena, const char *folder, FileKind kind,
                Buffer *paths);

#endif
