#include "base/system/folder.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

bool is_folder(const char *path) {
    struct stat about;
    return strcmp(path, "-") != 0 && !stat(path, &about) && S_ISDIR(about.st_mode);
}

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

static int compare_names(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

static bool is_of_kind(const char *name, FileKind kind) {
    const char *dot = strrchr(name, '.');
    return dot && (!strcasecmp(dot, kind.extension) ||
                   (kind.other_extension && !strcasecmp(dot, kind.other_extension)));
}

static int add_folder(Arena *arena, const char *folder, FileKind kind, Buffer *paths);

static void add_entry(Arena *arena, const char *folder, const char *name, FileKind kind,
                      Buffer *paths) {
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    const char *path = arena_printf(arena, "%s%s%s", folder, slash, name);
    struct stat about;
    bool descends = path && kind.is_deep && !lstat(path, &about) && S_ISDIR(about.st_mode);
    int reason = descends ? add_folder(arena, path, kind, paths) : 0;
    paths->failed |= !path || reason == ENOMEM;
    if (descends ? reason != 0 : is_of_kind(name, kind))
        BUFFER_PUSH(paths, const char *, path);
}

/* Returns 0, or the errno for which the folder cannot be read. */
static int add_folder(Arena *arena, const char *folder, FileKind kind, Buffer *paths) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_visible, compare_names);
    if (count < 0)
        return errno;
    for (int i = 0; i < count; i++) {
        add_entry(arena, folder, entries[i]->d_name, kind, paths);
        free(entries[i]);
    }
    free((void *)entries);
    return 0;
}

int folder_list(Diagnostics *diagnostics, Arena *arena, const char *folder, FileKind kind,
                Buffer *paths) {
    size_t length_before = paths->length;
    int reason = add_folder(arena, folder, kind, paths);
    if (reason)
        return fail_to_read(diagnostics, folder, reason);
    TRY(buffer_status(paths));
    if (paths->length > length_before || kind.may_be_absent)
        return IRDB_OK;
    return FAIL(diagnostics, NOWHERE, "there is no %s%s%s file in '%s'", kind.extension,
                kind.other_extension ? " or " : "",
                kind.other_extension ? kind.other_extension : "", folder);
}
