/* Making what a file lacks of schema/. These run in a transaction, on a Schema read FOR_WRITING.
 * Something of the user's whose name is needed is renamed, with a warning. */
#ifndef FILE_REBUILD_H
#define FILE_REBUILD_H

#include "file/schema.h"

/* Makes a table, and runs what follows it in its file up to the next table: its indexes and its
 * first rows. */
int rebuild_table(Schema *schema, const SchemaObject *table);

/* Makes again each index, view and trigger that differs, and drops those that irdb no longer has.
 * A private copy gets no indexes, which would cost a read of their tables on every opening. */
int rebuild_derived(Schema *schema);

#endif
