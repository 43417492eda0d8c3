/* Listing the session's handles, and what one holds. A name may have its %. */
#ifndef TRANSFORM_HANDLES_LISTING_H
#define TRANSFORM_HANDLES_LISTING_H

#include "base/text_output.h"
#include "ir/ir.h"

/* The rows of irdb_handle_rows(). */
int handles_give(Ir *ir, const char *name, RowSink sink);

/* Prints a line for each handle, or for the one named and then for each thing that it holds. */
int handles_print(Ir *ir, const char *name, TextOutput *out);

#endif
