/* The session's handles, outside a script. */
#ifndef TRANSFORM_HANDLES_SESSION_H
#define TRANSFORM_HANDLES_SESSION_H

#include "transform/transformer.h"

/* Makes a temp table for each handle that `sql` may mention, under the `table_name` of the handles
 * view, and drops those of earlier calls. Reading that of an invalidated handle is an error. No
 * statement may be running. */
int handles_expose(Transformer *transformer, const char *sql);

#endif
