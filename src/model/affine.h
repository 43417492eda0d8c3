/* Affine expressions. They are interned, and simplified as they are made, just as MLIR's are. */
#ifndef MODEL_AFFINE_H
#define MODEL_AFFINE_H

#include "model/context.h"

/* A constant, a dimension or a symbol. */
const AffineExpr *affine_leaf(Context *context, AffineKind kind, int64_t value);
const AffineExpr *affine_binary(Context *context, AffineKind kind, const AffineExpr *left,
                                const AffineExpr *right);

/* affine_text.c */

/* A map, or an integer set if it has `is_equality`. */
Attribute *make_affine_map(Context *context, const AffineMap *map);
/* `() -> (value)` */
Attribute *make_constant_map(Context *context, int64_t value);
bool is_identity_map(const AffineMap *map);

/* Appends a dimension or a symbol. */
typedef void LeafWriter(void *context, const AffineExpr *leaf, Buffer *out);
/* With no `write_leaf`, the leaves are d0, s0 and so on. */
void put_affine_expr(Buffer *out, const AffineExpr *expr, LeafWriter *write_leaf, void *context);

#endif
