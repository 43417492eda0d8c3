/* The catalog as rows, so that the views need no extension: see schema/tables/catalog.sql. A
 * database has the rows of each dialect that its IR uses, or has used. */
#ifndef CATALOG_TABLES_H
#define CATALOG_TABLES_H

#include "db/db.h"
#include "model/tree.h"

/* Adds the dialect's rows and its added descriptions, unless they are there. */
int catalog_store_dialect(Db *db, Context *context, DialectDef *dialect);

/* The same for every added dialect that the Context has met: by an op, a type, an attribute or
 * another description. */
int catalog_store_added_dialects(Db *db, Context *context);

/* The same, and for every dialect in `ops`, at the cost of one look-up for each. */
int catalog_store_used_dialects(Db *db, Context *context);

/* Whether another build made the rows, or a dialect in use has been added since. It reads no
 * description but that one's. */
int catalog_has_outdated_tables(Db *db, Context *context, bool *is_outdated);

/* As catalog_store_used_dialects(), after writing again the rows that are outdated. */
int catalog_refresh_tables(Db *db, Context *context);

/* Keeps the added descriptions that the Context uses in place of those that were kept, and writes
 * their rows again. */
int catalog_renew_added(Db *db, Context *context);

#endif
