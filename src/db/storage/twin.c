#include "db/storage/twin.h"

#include <stdlib.h>

sqlite3_file *twin_open(const FileOrigin *origin, int access) {
    sqlite3_vfs *vfs = origin->vfs;
    int granted = 0;
    sqlite3_file *twin = origin->path ? calloc(1, (size_t)vfs->szOsFile) : NULL;
    if (twin && vfs->xOpen(vfs, origin->path, twin, origin->kind | access, &granted) == SQLITE_OK &&
        granted & access)
        return twin;
    twin_close(twin);
    return NULL;
}

void twin_close(sqlite3_file *twin) {
    if (twin && twin->pMethods)
        twin->pMethods->xClose(twin);
    free(twin);
}
