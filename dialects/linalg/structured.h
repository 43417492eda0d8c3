/* What the structured ops of linalg and vector share. */
#ifndef DIALECTS_LINALG_STRUCTURED_H
#define DIALECTS_LINALG_STRUCTURED_H

#include "dialects/dialects.h"

/* `{indexing_maps = [...], iterator_types = ["parallel"]}` or an alias of it, given the properties
 * that are printed there, in order of their names. */
void read_traits(OpReader *reader, Field *const *fields);
void write_traits(const OpView *view, const Part *const *parts);
bool check_traits(const OpView *view, const Part *const *parts);
/* Ends the block with an op of this name, at an unknown location. */
Op *append_yield(Parser *parser, Block *block, const char *name, Value *const *values, int count);
/* Whether the op, which may be NULL, is just what append_yield() would make. */
bool is_final_yield(const Op *op, const char *name, Value *const *values, int count);
/* The map from `count` dimensions to the last `result_count` of them. */
Attribute *make_minor_identity(Context *context, Arena *arena, int count, int result_count);
bool is_minor_identity(const Attribute *attribute, int count, int result_count);

#endif
