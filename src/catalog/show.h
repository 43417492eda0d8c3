/* What `irdb dialect show` prints. */
#ifndef CATALOG_SHOW_H
#define CATALOG_SHOW_H

#include "model/tree.h"

/* Appends its summary, its files, and a line for each op. */
int catalog_show_dialect(Context *context, DialectDef *dialect, Buffer *out);

/* Appends what its forms and overlays come to, under the keys that descriptions use. */
int catalog_show_op(const OpDef *def, Buffer *out);

#endif
