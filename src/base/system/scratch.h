/* Files that are made for another program to read. Each function that returns false sets errno. */
#ifndef BASE_SCRATCH_H
#define BASE_SCRATCH_H

#include "base/arena.h"

/* Makes a private folder under $TMPDIR, or else /tmp. *folder, which lives in `arena`, is set even
 * if that fails, unless memory ran out. */
bool scratch_make_folder(Arena *arena, const char **folder);
bool scratch_write(const char *path, const char *bytes, size_t length);
/* Removes the folder and all that is in it. Links are not followed. */
void scratch_remove_folder(const char *folder);

#endif
