/* The files of one kind in a folder. */
#ifndef TRANSFORM_FOLDER_H
#define TRANSFORM_FOLDER_H

#include "base/diagnostics.h"

/* Appends, as `const char *` in the order of their names, the paths of the entries that end in
 * `extension` and are not hidden. The paths live in `arena`. A folder with none is an error. */
int folder_list(Diagnostics *diagnostics, Arena *arena, const char *folder, const char *extension,
                Buffer *paths);

#endif
