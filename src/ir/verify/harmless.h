/* Changes to an op that none of its checks can see, and so can break nothing. */
#ifndef IR_VERIFY_HARMLESS_H
#define IR_VERIFY_HARMLESS_H

#include "ir/ir.h"

/* Whether two of an op's sets of attributes differ only in those that no check reads. Neither may
 * have to do with a symbol. */
int differ_in_annotations(Ir *ir, const OpName *name, int64_t old_set, int64_t new_set,
                          bool *answer);

/* Whether the checks of such an op, apart from those of symbols, say the same in any parent. */
bool fits_any_parent(const OpName *name);

#endif
