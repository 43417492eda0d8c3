/* Keeping a file as this library would have made it. A file is outdated if its tables are of an
 * earlier format, or if what is derived from them differs from schema/ or the catalog. The first
 * write upgrades it. Until then, reading is done on an upgraded private copy: see api/reading.c. */
#ifndef FILE_UPGRADE_H
#define FILE_UPGRADE_H

#include "file/schema.h"

/* Whether the database has nothing in it at all, not even a format version. */
int upgrade_is_blank(Ir *ir, bool *is_blank);
/* Makes a blank database an empty irdb database, in the caller's transaction. */
int upgrade_blank(Ir *ir);

/* Sets ir->is_outdated. Fails if the file is not irdb's, is of a later format, or has a damaged
 * table. FOR_READING it costs next to nothing, if the schema was current and has not changed. */
int upgrade_inspect(Ir *ir, Purpose purpose);

/* The same FOR_WRITING, and then upgrades the file if it is outdated, in the caller's transaction.
 * No trigger or view of the file's runs meanwhile. */
int upgrade_if_outdated(Ir *ir);

/* Fails if the file has a trigger that is not irdb's, which an upgrade leaves alone. */
int upgrade_refuse_other_triggers(Ir *ir);

#endif
