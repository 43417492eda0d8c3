/* From ops to MLIR text, as mlir-opt prints it. An op that is unknown or malformed is printed in
 * generic form, so any tree can be printed. */
#ifndef SYNTAX_PRINT_PRINT_H
#define SYNTAX_PRINT_PRINT_H

#include "model/tree.h"

/* Supplies the regions of deferred ops, one op at a time, so that memory follows the largest
 * function. Deferred ops have only builtin.module ops around them, and have their operands and
 * results; their attributes may come and go with their regions. The printer may load an op more
 * than once. */
typedef struct OpLoader {
    int (*load)(void *context, Op *op);
    void (*unload)(void *context, Op *op); /* frees all that `load` added */
    /* Calls `visit` with each piece of the value of a resource whose `value` is NULL. */
    int (*read_resource)(void *context, const Resource *resource, irdb_write_fn *visit,
                         void *visit_context);
    void *context;
} OpLoader;

typedef struct PrintOptions {
    bool generic;      /* --mlir-print-op-generic, except for ops held as written */
    bool locations;    /* --mlir-print-debuginfo */
    bool no_aliases;   /* everything in place; also saves the pass that looks for aliases */
    bool skip_regions; /* print `{...}` for each region */
    const Resource *resources;
    const OpLoader *loader; /* needed if any op is deferred */

    /* Optional hooks, each given `hook_context`. */
    /* Appends the name of a value, without its %, in place of MLIR's numbering. Results are then
     * listed one by one, never as a group. */
    void (*name_value)(void *context, const Value *value, Buffer *out);
    /* The text of an op from its name on, or NULL to have it printed as usual. */
    const char *(*spell_op)(void *context, const Op *op);
    /* The N of a block's label, ^bbN, in place of its position. */
    int (*number_block)(void *context, const Block *block);
    /* Appends text at the start of each line, before the indentation. `op` is the op that the line
     * belongs to: for a block label or a closing brace the owner of the region, and then `is_first`
     * is false; NULL for aliases and resources. */
    void (*start_line)(void *context, const Op *op, bool is_first, Buffer *out);
    /* With `locations` and `no_aliases`: each op's location is printed as "irdb.op:N"(location),
     * and each block argument's as "irdb.arg:N"(location), where N is its id. */
    bool tag_locations;
    void *hook_context;
} PrintOptions;

/* Prints the op and a newline. The op may have a block or not; values that are defined outside it
 * are printed by their `name`, or else as %v<id>. */
int print_op(Context *context, Op *op, const PrintOptions *options, irdb_write_fn *write,
             void *write_context);

#endif
