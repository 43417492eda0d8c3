/* What the edit primitives remember during a step. For their files and the write path. */
#ifndef IR_EDIT_STATE_H
#define IR_EDIT_STATE_H

#include "db/rows.h"
#include "ir/edit/edit.h"

/* The setting of an attribute that no check reads. */
typedef struct Annotation {
    int64_t op;
    uint64_t checksum; /* what it added to that of the tables */
} Annotation;

struct Edits {
    bool is_in_step;       /* the edit functions may be called */
    bool has_replacements; /* _replaced_ops or _replaced_values has rows */
    int64_t respacings;    /* how often labels have changed without their ops moving */
    bool is_crowded;       /* labels_make_room_to_grow() has given up */
    int64_t copied_ops;

    /* The step's first write, if that was one; and SQLite's count of changed rows after it, or else
     * when the step began. */
    Annotation annotation;
    int64_t changes;

    /* SQLite's count of changed rows after the last flush, if the step had done nothing but erase
     * by then; or else when it began. */
    int64_t changes_by_erasing;

    /* The queue. */
    Rows erasures;
    IdMap replaced_values, replaced_ops;

    /* What the SQL statement that is running has done so far: see self_edits.c. A site is one call
     * of an edit function in the statement's text, which may run for many rows. */
    void *site;   /* the one that is running, or NULL */
    Buffer made;  /* of MadeOps, in order of id */
    IdMap movers; /* the site that moved each op */
    IdMap calls;  /* how many edits each site has made */
    int64_t most_calls;
};

/* Whether the step has written nothing but `annotation`. No statement may be running. */
bool edits_are_one_annotation(const Ir *ir);

/* Whether it has written nothing but the erasures of the queue. */
bool edits_only_erase(const Ir *ir);

/* Notes that the current site is making an edit. */
int self_edits_note_call(Ir *ir);
/* Notes that the current site has made `count` ops, whose ids run from `first`. */
int self_edits_note_made(Ir *ir, int64_t first, int64_t count);
/* The first two refuse an op, or a position at or in an op, that the current site made itself. The
 * third refuses a second move of an op by that site. */
int self_edits_check_op(Ir *ir, const char *function, int64_t op);
int self_edits_check_position(Ir *ir, const char *function, Position position);
int self_edits_check_move(Ir *ir, const char *function, int64_t op);
/* For the end of a statement. */
void self_edits_forget(Edits *edits);

/* Counts ops that the step adds, and refuses more than the limit. */
int edits_grow(Ir *ir, int64_t count);

/* Copies the ops that labels_rank() listed; *first is the copy of the first. `substitutes` has
 * pairs of an outside value and what stands for it. Each of `values` becomes what the copies use
 * for it. */
int edits_copy(Ir *ir, Position position, const Rows *ranks, const Rows *substitutes,
               int64_t *values, size_t count, int64_t *first);

/* Carries out a map of value replacements now, leaving the queue alone. */
int edits_replace_values(Ir *ir, IdMap *replacements);

#endif
