/* What the files of the linalg dialect share. */
#ifndef DIALECTS_LINALG_LINALG_H
#define DIALECTS_LINALG_LINALG_H

#include "dialects/linalg/structured.h"

/* The `detail` lines of a named op: what its syntax implies and doesn't spell.
 *
 * The BODY is a program for a stack, in words with spaces between them. What it leaves is yielded.
 *
 *     0 1 2          push that argument of the block; the last is the output's
 *     add exp ...    apply a function from the table in body.c
 *     signed         convert to the output's type; `signed:i32` converts to that type
 *     unsigned       the same, taking integers as unsigned
 *     cast           one of those two, as the `cast` property says
 *     =12:i64        push a constant
 *     @1             push the index of that loop
 *
 * The MAPS have commas between them. Each lists its results, which are the numbers of loops. The
 * Nth result of the form `1+4` is loop 1 times the Nth stride, plus loop 4 times the Nth
 * dilation. */
typedef struct NamedOp {
    int input_count;
    const char *body; /* NULL if it applies the function that its `kind` names to its inputs */
    const char *maps; /* NULL unless it has default `indexing_maps`, or MLIR caches its maps */
} NamedOp;

/* checks.c */

extern const NamedCheck linalg_checks[];

/* body.c */

enum { MOST_BODY_VALUES = 48, MOST_BODY_ARGUMENTS = 5 };

/* An argument, or an op and its result. */
typedef struct BodyValue {
    Type *type;
    OpName *name;
    AttributeSet *attributes;
    int operands[3], operand_count;
} BodyValue;

/* A body that is implied, from which the parser makes ops and with which the printer compares. */
typedef struct Body {
    Context *context;
    const Attribute *cast, *kind; /* the op's properties, or NULL */
    BodyValue values[MOST_BODY_VALUES];
    int argument_count, count;
    int yielded;
    const char *fault; /* why there is no such body, or NULL */
} Body;

/* Adds the argument for an operand of this type. */
void add_body_argument(Body *body, Type *operand);
void plan_body(Body *body, const NamedOp *named);
/* Fills the op's first region. Returns the block. */
Block *build_body(Parser *parser, Op *op, const Body *body);
bool has_body(const Op *op, const Body *body);

/* The element type of a memref or a ranked tensor; any other type stands for itself. */
Type *scalar_type(Type *operand);
/* The block's array must have room for it. */
void add_block_argument(Parser *parser, Block *block, Type *type);

/* named.c */

extern const OpHooks named_hooks;
NamedOp named_details(const OpDef *def);
/* Its indexing maps. NULL if it works element by element, or if its window is malformed. */
const Attribute *named_op_maps(Context *context, const Op *op);
/* `indexing_maps = [...]`, unless they are the op's default */
void read_indexing_maps(OpReader *reader, Field *const *fields);
void write_indexing_maps(const OpView *view, const Part *const *parts);
/* The attributes, without the maps that MLIR caches among them. */
void write_named_attributes(const OpView *view, const Part *const *parts);

/* regions.c */

extern const OpHooks generic_hooks, long_body_hooks, identity_hooks;
/* ` attrs = {...}` */
void read_extra_attributes(OpReader *reader, Field *const *fields);
void write_extra_attributes(const OpView *view, const Part *const *parts);
/* `{ arith.addf }`, if that says all there is to the region */
void read_payload(OpReader *reader, Field *const *fields);
void write_payload(const OpView *view, const Part *const *parts);
/* `(%in: f32, %init: f32) {...}`, if it doesn't */
void read_long_body(OpReader *reader, Field *const *fields);
void write_long_body(const OpView *view, const Part *const *parts);

#endif
