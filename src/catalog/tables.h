/* The catalog as rows, so that the views need no extension: see schema/tables/catalog.sql. A
 * database has the rows of each dialect that its IR uses, or has used. */
#ifndef CATALOG_TABLES_H
#define CATALOG_TABLES_H

#include "db/db.h"
#include "model/tree.h"

/* Adds the dialect's rows, unless they are there. */
int catalog_store_dialect(Db *db, Context *context, const DialectDef *dialect);

/* The same for every dialect in `ops`, at the cost of one look-up for each. */
int catalog_store_used_dialects(Db *db, Context *context);

/* The same, after writing again the rows of each dialect whose description has changed. */
int catalog_refresh_tables(Db *db, Context *context);

#endif
