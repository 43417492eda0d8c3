/* From format 1 to format 2. The Schema must have been read FOR_WRITING, but for the first. */
#ifndef FILE_MIGRATE_H
#define FILE_MIGRATE_H

#include "file/schema.h"

/* Fails unless the file has each table of format 1. Their definitions are checked once they have
 * been migrated. */
int migrate_check_format_1(const Schema *schema);

/* Runs schema/migrations/, and makes the tables that are new. */
int migrate_tables(Schema *schema);

/* Works out the rows that format 1 did not have. The views and the catalog must be current. */
int migrate_rows(Ir *ir);

#endif
