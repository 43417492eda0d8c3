/* From text to rows. */
#ifndef IR_STORE_IMPORT_H
#define IR_STORE_IMPORT_H

#include "ir/ir.h"
#include "syntax/parse/parse.h"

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

/* Parses the source, adding the rows as it goes with the triggers off, and marks for verification
 * the ops that a quick check cannot pass. The symbols are left in temp._new_symbols for
 * history/import.h, which makes a unit and a step of it all. `progress` may be NULL. */
int ir_import(Ir *ir, const Source *source, const ParseOptions *options, const Progress *progress,
              Imported *imported);

#endif
