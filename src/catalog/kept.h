/* The added descriptions that a database keeps, so that it reads the same on any machine. */
#ifndef CATALOG_KEPT_H
#define CATALOG_KEPT_H

#include "db/db.h"
#include "model/tree.h"

/* A blank file lacks the tables, and so does one of format 1. */
int catalog_has_tables(Db *db, int64_t *has_tables);

/* Makes the Context find added descriptions in the database, or else in the folders, which are the
 * default ones if that is NULL. */
int catalog_use_database(Context *context, Db *db, const char *folders);

/* Stores those from which the dialect was made, unless they are there. */
int keep_descriptions(Db *db, const DialectDef *dialect);

#endif
