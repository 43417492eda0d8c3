/* What the edit primitives remember during a step. For their files and the write path. */
#ifndef IR_EDIT_STATE_H
#define IR_EDIT_STATE_H

#include "db/rows.h"
#include "ir/edit.h"

struct Edits {
    bool is_in_step;    /* the edit functions may be called */
    bool has_notes;     /* _replaced_ops or _replaced_values has rows */
    int64_t respacings; /* how often labels have changed without their ops moving */
    int64_t copied_ops;

    /* The queue. */
    Rows erasures;
    IdMap replaced_values, replaced_ops;
};

/* Counts ops that the step adds, and refuses more than the limit. */
int edits_grow(Ir *ir, int64_t count);

/* Carries out a map of value replacements now, leaving the queue alone. */
int edits_replace_values(Ir *ir, IdMap *replacements);

#endif
