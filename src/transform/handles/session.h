/* The session's handles, outside a script. */
#ifndef TRANSFORM_HANDLES_SESSION_H
#define TRANSFORM_HANDLES_SESSION_H

#include "base/text_output.h"
#include "transform/transformer.h"

/* Makes a temp table for each handle that `sql` may mention, under the `table_name` of the handles
 * view, and drops those of earlier calls. Reading that of an invalidated handle is an error. No
 * statement may be running. */
int handles_expose(Transformer *transformer, const char *sql);

/* Prints a line for each handle, or for the one named and then for each thing that it holds. */
int handles_print(Ir *ir, const char *name, TextOutput *out);

#endif
