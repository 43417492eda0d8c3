#include "transform/folder.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>

int folder_list(Diagnostics *diagnostics, Arena *arena, const char *folder, const char *extension,
                Buffer *paths) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    if (count < 0)
        return fail_to_read(diagnostics, folder, errno);
    size_t length_before = paths->length;
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        const char *dot = strrchr(name, '.');
        if (name[0] != '.' && dot && !strcasecmp(dot, extension)) {
            const char *path = arena_printf(arena, "%s%s%s", folder, slash, name);
            paths->failed |= !path;
            BUFFER_PUSH(paths, const char *, path);
        }
        free(entries[i]);
    }
    free((void *)entries);
    TRY(buffer_status(paths));
    if (paths->length == length_before)
        return FAIL(diagnostics, NOWHERE, "there is no %s file in '%s'", extension, folder);
    return IRDB_OK;
}
