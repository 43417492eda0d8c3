/* Opening and creating irdb files. */
#ifndef FILE_OPEN_H
#define FILE_OPEN_H

#include "ir/ir.h"

/* Opens the irdb database at `path` into a zeroed Ir, for writing if the file allows it. With
 * `may_create`, a missing or empty file becomes an empty database, and *is_new says that there was
 * no file. A NULL path makes a temporary database. ir_close() must follow,
 * even after a failure. */
int database_open(Ir *ir, Diagnostics *diagnostics, const char *path, bool may_create,
                  bool *is_new);

/* Opens an overlay (db/storage/overlay.h) of the outdated file at `path` into a zeroed Ir, and
 * upgrades it. ir_close() must follow, even after a failure, and closes the overlay too. */
int database_open_upgraded(Ir *ir, Diagnostics *diagnostics, const char *path, Overlay *overlay);

/* Removes a database that has no steps. In any doubt it stays. */
void database_remove_if_unused(const char *path);

#endif
