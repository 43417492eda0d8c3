/* From ops in memory to rows. */
#ifndef IR_STORE_H
#define IR_STORE_H

#include "ir/labels.h"
#include "syntax/parse.h"

typedef struct Imported {
    int64_t root;
    int64_t first_op, last_op, first_value, last_value, first_block, last_block;
    uint64_t checksum;   /* of the rows added */
    ToolNeed needs_tool; /* on failure: see Parsed */
} Imported;

/* Told now and then how many ops have been stored. */
typedef struct Progress {
    void (*report)(void *context, const char *name, int64_t ops);
    void *context;
} Progress;

/* Parses the source, adding the rows as it goes with the triggers off, and nominates for
 * verification whatever is not plainly right. For history/import.h, which makes a unit and a step
 * of it. `progress` may be NULL. */
int ir_import(Ir *ir, const Source *source, const ParseOptions *options, const Progress *progress,
              Imported *imported);

/* Adds `first` and the ops after it, with all that is in them, at `position`, and sets their ids.
 * Operands and successors from outside must have their ids already. */
int ir_store(Ir *ir, Op *first, Position position);

/* Adds those resources that the unit doesn't have yet. */
int ir_store_resources(Ir *ir, int64_t root, const Resource *resources);

#endif
