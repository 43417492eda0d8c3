/* Screening a module that is whole in memory, as ir/verify/screen.h does one that streams by. What
 * is not plainly right is left to the verifier, which alone judges and reports. */
#ifndef IR_MERGE_MODULE_SCREEN_H
#define IR_MERGE_MODULE_SCREEN_H

#include "db/rows.h"
#include "ir/ir.h"

/* The operands, the places of terminators, and the ops that may be at fault. Zeroed, it is empty.
 */
typedef struct Doubted {
    Rows uses, places, ops;
} Doubted;

/* The module may lack some of the ops that it has in the tables, and then has no id itself. All in
 * it has ids. It reads no table. */
int screen_module(Context *context, const Op *module, Doubted *doubted);

/* Makes them suspects. */
int doubted_nominate(Ir *ir, const Doubted *doubted);
void doubted_free(Doubted *doubted);

#endif
