/* What a connection keeps between scripts: the ops that it knows, and its handle tables. */
#ifndef TRANSFORM_TRANSFORMER_H
#define TRANSFORM_TRANSFORMER_H

#include "ir/ir.h"

typedef struct OptTool OptTool;

/* Of the three outcomes of a transform op, success is IRDB_OK and a definite failure is any other
 * status of irdb.h. This is the third. Its diagnostics are held back, in case it is silenced. */
enum { SILENCEABLE = -1 };

typedef enum HandleKind { HANDLE_OP, HANDLE_VALUE, HANDLE_PARAM, HANDLE_ANY } HandleKind;

/* "op", "value", "param" and "any", and then NULL. */
extern const char *const HANDLE_KINDS[];

/* The bits of a handle table's shape: it has a param's columns, and a variadic slot's. */
enum { SHAPE_PARAM = 1, SHAPE_SLOTS = 2, SHAPE_COUNT = 4 };

/* Set `ir` in a zeroed one, and it is ready. It must not move once it has been used. */
typedef struct Transformer {
    Ir *ir;
    OptTool *tool;        /* for the ops that are not native */
    irdb_write_fn *print; /* where transform.print goes; NULL drops it */
    void *print_context;
    Buffer op_folders; /* of const char *: those given to transformer_add_ops() */

    /* The rest is private. */
    Arena arena;
    Map definitions;            /* the op files that have been read, by op name */
    Buffer tables[SHAPE_COUNT]; /* of HandleTable *: those that have been made, for each shape */
    bool has_functions, has_default_ops;
    bool forgoes_tool;     /* the op that is running has asked it, and it could not help */
    int64_t next_distinct; /* no script that has been read uses this number, or a higher one */
} Transformer;

/* Adds the op files in a folder. Their headers and directives are checked now, and their SQL when
 * a script uses them. */
int transformer_add_ops(Transformer *transformer, const char *folder);
/* Adds those in the folders of $IRDB_OPS, once. An op that has been added already stays. */
int transformer_add_default_ops(Transformer *transformer);
/* Between scripts: makes what its ops have in the Ir's Context again in another, which must then
 * take that one's place. After a failure they are as they were. */
int transformer_move(Transformer *transformer, Context *context);
void transformer_free(Transformer *transformer);

#endif
