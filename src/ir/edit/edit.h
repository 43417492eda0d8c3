/* The edit primitives, for use inside a step. They keep `parent`, `block`, the labels, `symbols`
 * and `lineage` right; whether the result is valid IR is checked when the step ends. Each is also
 * an SQL function: see ir/edit/functions.c. Everything else (operands, results, block arguments,
 * regions, blocks, names) is a plain INSERT, UPDATE or DELETE. */
#ifndef IR_EDIT_EDIT_H
#define IR_EDIT_EDIT_H

#include "ir/store/labels.h"

int edits_init(Ir *ir);
void edits_free(Ir *ir);
/* Makes the temp tables and triggers that writing needs. Call it outside a transaction. */
int edits_prepare(Ir *ir);
/* Forgets what is queued, and what the last step moved and replaced. */
int edits_begin_step(Ir *ir);

/* Parses `text` as a list of ops and adds them; *last is the last of them. In the text, %v<id> is
 * the value of that id, which must be listed in `values`. The ops are derived from the anchor, or
 * from the op around an anchor block, as by ir_set_origin(). */
int ir_create(Ir *ir, Position position, const char *text, const int64_t *values, size_t count,
              int64_t *last);

/* The type of a value; an error if there is no such value. */
int ir_value_type(Ir *ir, int64_t value, Type **type);

/* Records that a new op and the new ops in it derive from `origin`, whose location they get. */
int ir_set_origin(Ir *ir, int64_t op, int64_t origin);

/* Copies an op and all that is in it. */
int ir_clone(Ir *ir, Position position, int64_t op, int64_t *clone);
int ir_move(Ir *ir, Position position, int64_t op);

typedef struct Move {
    int64_t op, before;
} Move;

/* Moves many ops that hold no others, in one statement. No op is listed twice or is also a
 * `before`, and the moves to one place are next to each other, in the order that their ops will
 * have. */
int ir_move_leaves(Ir *ir, const Move *moves, size_t count);

/* Copy, or move, the ops of a block, but for its terminator and any that the step has made after
 * that. `arguments` stand for the block's arguments. They fill the empty `yielded`, as int64_t,
 * with what stands for the terminator's operands. The position may be in the block itself only for
 * a copy. */
int ir_clone_block(Ir *ir, Position position, int64_t block, const int64_t *arguments, size_t count,
                   Buffer *yielded);
int ir_inline_block(Ir *ir, Position position, int64_t block, const int64_t *arguments,
                    size_t count, Buffer *yielded);

/* Moves a block, with its arguments and ops, to the end of a region. */
int ir_move_block(Ir *ir, int64_t block, int64_t region);

/* Sets an attribute, or removes it if `value` is NULL. It is a property if it was one, or if MLIR
 * keeps it as one. */
int ir_set_attribute(Ir *ir, int64_t op, const char *name, Attribute *value);

/* These are queued, so a query can ask for them while it reads the tables. ir_flush() carries
 * out the queue in a few statements: first the replacements, following chains of them, then the
 * erasures. Whoever runs a user's or an op file's statement flushes after it, as does a step's end.
 *
 * ir_replace_op() replaces the uses of the op's results and erases it. It adds a row to
 * temp._replaced_ops (old, new), and both kinds of replacement add to temp._replaced_values, for
 * handles to follow. Those rows last until the next step begins. */
int ir_replace_uses(Ir *ir, int64_t old_value, int64_t new_value);
int ir_replace_op(Ir *ir, int64_t old_op, int64_t new_op);
/* What is left of ir_replace_op() once the uses of each result are replaced. */
int ir_succeed(Ir *ir, int64_t old_op, int64_t new_op);
/* Records at once that ops which are gone have been replaced. `pairs` has int64_t, the old op and
 * the new, and no new one is also an old. */
int ir_note_replaced(Ir *ir, const Buffer *pairs);
int ir_erase(Ir *ir, int64_t op); /* and all that is in it */
int ir_flush(Ir *ir);
/* For a rewrite that another thread reads ahead for: flushes a long queue, unless that could stop
 * the thread. */
int ir_flush_early(Ir *ir);

/* How often the busiest call of an edit function in the running SQL statement has run. */
int64_t edits_most_calls(const Ir *ir);

/* Erases the results, operands and contents of the ops whose rows `step` deleted by plain SQL. */
int ir_erase_remains(Ir *ir, int64_t step);

#endif
