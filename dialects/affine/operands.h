/* The two ways in which an affine map is written together with its operands. */
#ifndef DIALECTS_AFFINE_OPERANDS_H
#define DIALECTS_AFFINE_OPERANDS_H

#include "dialects/dialects.h"
#include "model/affine.h"

/* `#map(%dimensions)[%symbols]`, for a map or a set. */
Attribute *read_applied_map(OpReader *reader, Field *operands, AttributeKind kind);
void write_applied_map(Printer *printer, const Attribute *map, Value *const *operands);

static inline int input_count(const Attribute *map) {
    return map->map->dimension_count + map->map->symbol_count;
}

/* `%i + symbol(%n)`: expressions with the operands in place of dimensions and symbols. */

/* Gives the field the values that were named, dimensions first, and forgets the names. */
void take_affine_values(OpReader *reader, const AffineNames *names, Field *operands);
/* `[expressions]` */
Attribute *read_subscripts(OpReader *reader, Field *operands);
/* Some of the map's results, with commas between. */
void write_expressions(Printer *printer, const AffineMap *map, Value *const *operands, int first,
                       int count);
void write_subscripts(Printer *printer, const Attribute *map, Value *const *operands);
/* Whether reading the expressions gives back this map and these operands: each is used, they are
 * distinct, and they first appear in order. */
bool check_expressions(const Attribute *map, Value *const *operands, int count);

/* affine_parallel.c */
void read_affine_parallel(OpReader *reader, Field *const *fields);
void write_affine_parallel(const OpView *view, const Part *const *parts);
bool check_affine_parallel(const OpView *view, const Part *const *parts);

#endif
