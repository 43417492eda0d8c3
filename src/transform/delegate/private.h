/* What the files behind delegate.h share. The tool gets the unit, and a script
 * that rebuilds the handles, runs the one op, and reports what the handles then hold. */
#ifndef TRANSFORM_DELEGATE_PRIVATE_H
#define TRANSFORM_DELEGATE_PRIVATE_H

#include "bridge/tool/exchange.h"
#include "delegate.h"

/* Starts the remarks that are meant for irdb: `irdb.reply OUTPUT ...`. */
#define REPLY_MARK "irdb.reply "
/* Starts the attributes that show where an op is in a handle: `irdb.slot.OUTPUT.POSITION`. */
#define SLOT_MARK "irdb.slot."

/* One transform.split_handle takes time in the square of its results, so it gets no more. */
enum { WIDEST_SPLIT = 512 };

/* What the script does about a silenceable failure. The tool itself only says "failed", and writes
 * no IR, so it takes a second run to learn that a failure was silenceable. */
typedef enum FailureMode {
    FAILURE_IS_FATAL,     /* gives its message */
    FAILURE_IS_IGNORED,   /* gives the IR and the results that it left */
    FAILURE_SKIPS_REPLIES /* gives only the fact, in a single run: for matchers */
} FailureMode;

/* A handle that comes back: a result of the op, or one that is live across it. */
typedef struct Output {
    Contents *contents;
    bool is_sent;    /* if not, it keeps what survives the merge */
    size_t capacity; /* how many items the script has slots for */
    size_t count;    /* how many the tool reported */
    Buffer replies;  /* of Message: a param's remark, or the note for each value */
    Op **slots;      /* each op, or each value's defining op */
} Output;

typedef struct Trip {
    Transformer *transformer;
    Delegation *delegation;
    Exchange exchange;
    TreeIndex before;
    Arena arena;
    Output *outputs; /* the results, and then the live handles */
    size_t result_count, output_count;
} Trip;

static inline size_t contents_count(const Contents *contents) {
    return contents->kind == HANDLE_PARAM ? BUFFER_COUNT(&contents->items, Attribute *)
                                          : BUFFER_COUNT(&contents->items, int64_t);
}

/* distinct.c */

/* Gives the distinct attributes of a script that has just been read numbers of their own. */
int renumber_distinct(Transformer *transformer, Op *script);

/* focus.c */

/* Fills in the exchange's `focus`, unless the op may look beyond the functions that it is given. */
int choose_focus(Trip *trip);
bool may_read_locations(const ForeignOp *foreign);

/* script.c */

/* Append the op, with inputs called %in0, ... and results %out0, ...; and its symbols. */
int write_foreign_op(Context *context, const ForeignOp *foreign, Buffer *out);
int write_foreign_symbols(Context *context, const ForeignOp *foreign, Buffer *out);

int write_trip_script(Trip *trip, FailureMode mode, Buffer *out);

/* bind.c */

/* Appends ops that define %inN for each input, and %outN for each live handle that is sent, given
 * the unit's root as %top. */
int write_bindings(Trip *trip, Buffer *out);

/* Appends a split of %HANDLE into the `width` results that the caller has just named. If `has_rest`
 * the last of them takes all the remaining items, of which there must be at least one. */
void write_split(Buffer *out, const char *handle, const char *type, size_t width, bool has_rest);

/* reply.c */

/* Moves the replies from the messages to the outputs; *has_replies says if there were any. */
int take_replies(Trip *trip, Messages *messages, bool *has_replies);
/* Moves the slot attributes from the received IR to the outputs. */
int take_slots(Trip *trip);
/* After the merge: fills the handles. */
int fill_outputs(Trip *trip);

#endif
