#include "base/system/scratch.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

bool scratch_make_folder(Arena *arena, const char **folder) {
    const char *parent = getenv("TMPDIR");
    char *path = arena_printf(arena, "%s/irdb-XXXXXX", parent && *parent ? parent : "/tmp");
    *folder = path;
    errno = ENOMEM;
    return path && mkdtemp(path);
}

bool scratch_write(const char *path, const char *bytes, size_t length) {
    FILE *file = fopen(path, "wbe");
    if (!file)
        return false;
    bool is_written = fwrite(bytes, 1, length, file) == length;
    return !fclose(file) && is_written;
}

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *place) {
    (void)about, (void)kind, (void)place;
    remove(path);
    return 0;
}

void scratch_remove_folder(const char *folder) {
    enum { OPEN_FOLDERS = 8 };
    nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}
