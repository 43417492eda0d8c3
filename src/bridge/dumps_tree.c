/* A file of the tree is named like 0_1_cse.mlir: a counter for each op around the anchor, then the
 * anchor's own. Each counts the dumps of its op, so the lists of counters sort into time order. */
#include "bridge/dumps.h"

#include <ctype.h>
#include <errno.h>
#include <fts.h>
#include <stdlib.h>

/* Takes the next counter off a file name; -1 if it has no more. */
static long take_counter(const char **name) {
    char *end = NULL;
    long counter = isdigit((unsigned char)**name) ? strtol(*name, &end, 10) : -1;
    if (!end || *end != '_')
        return -1;
    *name = end + 1;
    return counter;
}

static int compare_paths(const void *left, const void *right) {
    const char *left_path = *(const char *const *)left;
    const char *right_path = *(const char *const *)right;
    const char *a = strrchr(left_path, '/') + 1;
    const char *b = strrchr(right_path, '/') + 1;
    for (;;) {
        long first = take_counter(&a);
        long second = take_counter(&b);
        if (first != second)
            return first < second ? -1 : 1;
        if (first < 0)
            return strcmp(left_path, right_path);
    }
}

static int list_files(Diagnostics *diagnostics, FTS *walk, Arena *arena, Buffer *paths) {
    for (const FTSENT *entry; (entry = fts_read(walk)) != NULL;) {
        const char *name = entry->fts_name;
        if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR || entry->fts_info == FTS_NS)
            return fail_to_read(diagnostics, entry->fts_path, entry->fts_errno);
        if (entry->fts_info != FTS_F || take_counter(&name) < 0)
            continue;
        const char *path = arena_string(arena, entry->fts_path);
        if (!path)
            return IRDB_NOMEM;
        BUFFER_PUSH(paths, const char *, path);
    }
    return errno ? fail_to_read(diagnostics, "the folder", errno) : buffer_status(paths);
}

static int read_files(Diagnostics *diagnostics, Buffer *paths, Arena *arena, Buffer *dumps) {
    size_t count = BUFFER_COUNT(paths, const char *);
    int status = IRDB_OK;
    buffer_sort(paths, sizeof(const char *), compare_paths);
    for (size_t i = 0; i < count && status == IRDB_OK; i++) {
        Source source;
        status = source_open(&source, diagnostics, BUFFER_ITEMS(paths, const char *)[i]);
        if (status == IRDB_OK)
            status = dumps_find(&source, arena, dumps);
        source_close(&source);
    }
    return status;
}

int dumps_find_in_tree(Diagnostics *diagnostics, const char *folder, Arena *arena, Buffer *dumps) {
    char *roots[] = {(char *)folder, NULL};
    FTS *walk = fts_open(roots, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, NULL);
    if (!walk)
        return fail_to_read(diagnostics, folder, errno);
    Buffer paths = {0};
    int status = list_files(diagnostics, walk, arena, &paths);
    fts_close(walk);
    if (status == IRDB_OK)
        status = read_files(diagnostics, &paths, arena, dumps);
    buffer_free(&paths);
    return status;
}
