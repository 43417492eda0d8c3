/* Reading the folder that --mlir-print-ir-tree-dir writes.
 *
 * A file in it is named like 0_1_cse.mlir: a counter for each op around the anchor, then the
 * anchor's own. Each counts the dumps of its op, so the lists of counters sort into time order. */
#include "bridge/dumps/dumps.h"

#include "base/system/folder.h"

#include <ctype.h>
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

static int read_file(Diagnostics *diagnostics, const char *path, Dumps *dumps) {
    const char *name = strrchr(path, '/') + 1;
    if (take_counter(&name) < 0 && !is_folder(path))
        return IRDB_OK;
    Source source;
    int status = source_open(&source, diagnostics, path);
    if (status == IRDB_OK)
        status = dumps_find(&source, dumps);
    source_close(&source);
    return status;
}

int dumps_find_in_tree(Diagnostics *diagnostics, const char *folder, Dumps *dumps) {
    Buffer paths = {0};
    int status = folder_list(diagnostics, &dumps->arena, folder,
                             (FileKind){".mlir", .is_deep = true}, &paths);
    if (status == IRDB_OK)
        buffer_sort(&paths, sizeof(const char *), compare_paths);
    for (size_t i = 0; status == IRDB_OK && i < BUFFER_COUNT(&paths, const char *); i++)
        status = read_file(diagnostics, BUFFER_ITEMS(&paths, const char *)[i], dumps);
    buffer_free(&paths);
    return status;
}
