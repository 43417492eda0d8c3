/* The values that a user gives for the parameters of their SQL. A list ends with a NULL name. */
#ifndef DB_PARAMETERS_H
#define DB_PARAMETERS_H

#include "base/system/source.h"
#include "db/db.h"

/* The last of that name, which may have its sigil or not; NULL if there is none. */
const irdb_parameter *parameter_find(const irdb_parameter *parameters, const char *name);

/* Binds each parameter of a statement that was typed from `text` on, in the source. The values are
 * borrowed. */
int parameters_bind(Db *db, sqlite3_stmt *statement, const irdb_parameter *parameters,
                    const Source *source, const char *text);

#endif
