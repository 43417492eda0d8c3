/* The catalog: the descriptions of dialects, from which each OpDef is made.
 *
 * Nothing is read before it is needed. A description is split into entries when its dialect is
 * first met, and an entry is compiled when its op's name is first interned. */
#ifndef CATALOG_CATALOG_H
#define CATALOG_CATALOG_H

#include "model/tree.h"

/* A Context whose op names have their OpDef. It has no added descriptions until
 * catalog_set_store(). NULL when memory runs out. */
Context *catalog_create_context(Diagnostics *diagnostics);

/* The dialect of an op of this name, or NULL if nothing describes it. */
int catalog_find_dialect(Context *context, const char *name, DialectDef **dialect);

/* Compiles every entry that was added to the dialect, and fails at the first fault. */
int catalog_compile_added(Context *context, DialectDef *dialect);

/* Appends the name of each dialect that is built in or in the folders, as `const char *`. A name
 * may come more than once. */
int catalog_list_dialects(Context *context, Buffer *names);

/* Appends the name of each of its ops but those for tests, as `const char *`. It compiles none. */
int catalog_list_op_names(const DialectDef *dialect, Buffer *names);

/* Appends an `OpName *` for each op that the dialect describes, in the description's order. */
int catalog_list_ops(Context *context, const DialectDef *dialect, Buffer *names);

/* Gives a transform op the plain syntax `%r = NAME %a, %b {attributes} : (types) -> types`, unless
 * it has a syntax built in. `name` has its `transform.` prefix. The signature may be left out, and
 * the results then have `result_types`; a last type that ends in `*` stands for any number. */
int catalog_declare_transform_op(Context *context, const char *name,
                                 const char *const *result_types, int result_count);

#endif
