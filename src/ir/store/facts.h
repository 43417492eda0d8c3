/* The numbers in an attribute that the views need, as rows, so that no SQL reads its text. */
#ifndef IR_STORE_FACTS_H
#define IR_STORE_FACTS_H

#include "ir/ir.h"

/* Adds the rows of _dense_facts, _limbs and _risky_maps for the attribute in the row `id`. */
int ir_store_facts(Ir *ir, int64_t id, const Attribute *attribute);

/* The same for all the attributes of a file that was made without those tables. */
int ir_store_missing_facts(Ir *ir);

#endif
