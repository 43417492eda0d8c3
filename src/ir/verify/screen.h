/* Screening a tree that is being imported. Most of any IR is plainly right, which is far cheaper
 * to see while it is in memory than afterwards; only the rest is nominated, to be judged and
 * reported once all of it is in the tables. */
#ifndef IR_VERIFY_SCREEN_H
#define IR_VERIFY_SCREEN_H

#include "catalog/checks/check.h"
#include "db/rows.h"
#include "ir/ir.h"

/* Start with screen_init(), and end with screen_free(). */
typedef struct Screen {
    Checker checker; /* first, so that it leads back here */
    Ir *ir;
    Rows uses, places, ops;
    const Op *top;           /* the op that was handed to screen_op() */
    int64_t module;          /* the one whose symbols are being read */
    IdMap names, attributes; /* of those symbols' ops, by the address of their sym_name */
} Screen;

void screen_init(Screen *screen, Ir *ir);
void screen_free(Screen *screen);

/* Looks at an op that has just been given its ids, and at all that is in it. The values below
 * `first_value` were met before, so their ops may be gone from memory. */
int screen_op(Screen *screen, const Op *op, int64_t first_value);

/* Nominates what was found as suspects. */
int screen_flush(Screen *screen);

#endif
