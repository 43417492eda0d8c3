/* The added descriptions that a database keeps, so that it reads the same on any machine. */
#ifndef CATALOG_KEPT_H
#define CATALOG_KEPT_H

#include "db/db.h"
#include "model/tree.h"

/* Appends each name that the query gives, as a `const char *` that lives in the Context. */
int list_dialect_names(Db *db, Context *context, const Sql *sql, Args args, Buffer *names);

/* Makes the Context find added descriptions in the database, or else in the folders, which are the
 * default ones if that is NULL. */
int catalog_use_database(Context *context, Db *db, const char *folders);

/* Makes the Context use what is installed even where the database keeps something else. */
void catalog_prefer_installed(Context *context);

/* Warns of each dialect for which something else is installed than is kept, once for a Context. */
int catalog_compare_kept(Db *db, Context *context);

/* Appends the name of each dialect that has any, as a `const char *` of the Context. */
int catalog_list_kept(Db *db, Context *context, Buffer *names);

/* Forgets those of the dialect. */
int drop_descriptions(Db *db, const char *dialect);
/* Stores those from which the dialect was made, unless they are there. */
int keep_descriptions(Db *db, const DialectDef *dialect);

#endif
