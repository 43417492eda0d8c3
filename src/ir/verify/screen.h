/* Screening a tree that is being imported. Most of any IR is plainly right, which is far cheaper
 * to see while it is in memory than afterwards; only the rest is left for the rules to judge. */
#ifndef IR_VERIFY_SCREEN_H
#define IR_VERIFY_SCREEN_H

#include "db/rows.h"
#include "ir/ir.h"

/* Start with screen_init(), and end with screen_free(). */
typedef struct Screen {
    Ir *ir;
    Rows uses, blocks, places, signatures;
    int64_t module;  /* the one whose functions are being read */
    IdMap functions; /* their types, by the address of their sym_name */
} Screen;

void screen_init(Screen *screen, Ir *ir);
void screen_free(Screen *screen);

/* Looks at an op that has just been given its ids, and at all that is in it. The values below
 * `first_value` were met before, so their ops may be gone from memory. */
int screen_op(Screen *screen, const Op *op, int64_t first_value);

/* Nominates what was found as suspects. */
int screen_flush(Screen *screen);

#endif
