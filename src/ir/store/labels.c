/* Finding free labels at a position, and spreading out those nearby when the gap is too small. */
#include "ir/store/labels.h"

#include "ir/edit/state.h"
#include "sql/ir/edit/labels.sql.h"

#include <inttypes.h>

enum {
    SHARE_OF_GAP = 16,       /* an insertion takes one part in this many of the gap */
    WIDEST_STRIDE = 1 << 16, /* and never more than this for each label */
    ROOMY_STRIDE = 1 << 15,  /* leaves room inside an op for some hundreds of others */
    FEW_LABELS = 32,         /* those of an op that may have been made to be filled */
    MOST_PUSHED_LABELS = 1 << 14
};

/* The columns of around_op and around_block. */
typedef enum Around { PARENT, BLOCK, PRE, POST, AROUND_COUNT } Around;

typedef struct Label {
    int64_t value, op;
    bool is_post;
} Label;

typedef struct Gap {
    int64_t low, high; /* two labels with none between them */
} Gap;

static int fail_on_labels(Ir *ir) {
    return FAIL(ir->diagnostics, NOWHERE, "the pre and post labels of the ops don't nest");
}

/* Lists the labels of the last op that begins before `label`, then of each op around that one, for
 * as long as they end before `end`. The list is of Label, and holds the `post`s. *enclosing is the
 * `pre` of the op at which it stopped. */
static int list_closing_labels(Ir *ir, int64_t label, int64_t end, Buffer *posts,
                               int64_t *enclosing) {
    int64_t op;
    TRY(db_integer(&ir->db, &SQL_LAST_OP_BEFORE, ARGS(label), &op));
    for (*enclosing = label; op;) {
        int64_t row[AROUND_COUNT];
        TRY(db_integers(&ir->db, &SQL_AROUND_OP, ARGS(op), row, AROUND_COUNT));
        if (row[PRE] >= *enclosing)
            return fail_on_labels(ir);
        *enclosing = row[PRE];
        if (row[POST] >= end)
            break;
        BUFFER_PUSH(posts, Label, row[POST], op, true);
        op = row[PARENT];
    }
    return buffer_status(posts);
}

static int gap_before(Ir *ir, int64_t label, Gap *gap) {
    Buffer posts = {0};
    gap->high = label;
    int status = list_closing_labels(ir, label, label, &posts, &gap->low);
    if (posts.length)
        gap->low = BUFFER_ITEMS(&posts, Label)[BUFFER_COUNT(&posts, Label) - 1].value;
    buffer_free(&posts);
    return status;
}

static int find_gap(Ir *ir, Position position, Room *room, Gap *gap) {
    bool is_op = position.side == BEFORE_OP || position.side == AFTER_OP;
    bool is_front = position.side == BEFORE_OP || position.side == START_OF_BLOCK;
    Query query =
        db_query(&ir->db, is_op ? &SQL_AROUND_OP : &SQL_AROUND_BLOCK, ARGS(position.anchor));
    bool exists = query_next(&query);
    bool is_empty = exists && query_is_null(&query, PRE);
    int64_t label = exists ? query_integer(&query, is_front && !is_empty ? PRE : POST) : 0;
    room->parent = exists ? query_integer(&query, PARENT) : 0;
    room->block = exists ? query_integer(&query, BLOCK) : 0;
    TRY(query_end(&query));
    if (!exists)
        return FAIL(ir->diagnostics, NOWHERE, "there is no %s %" PRId64, is_op ? "op" : "block",
                    position.anchor);
    if (!room->block)
        return FAIL(ir->diagnostics, NOWHERE, "an op cannot go beside the root of a unit");
    if (is_front || is_empty)
        return gap_before(ir, label, gap);
    gap->low = label;
    return db_integer(&ir->db, &SQL_LABEL_AFTER, ARGS(label, room->parent), &gap->high);
}

static int list_labels(Ir *ir, int64_t first, int64_t last, Buffer *labels) {
    Query query = db_query(&ir->db, &SQL_OPS_BETWEEN, ARGS(first, last));
    while (query_next(&query)) {
        int64_t op = query_integer(&query, 0);
        BUFFER_PUSH(labels, Label, query_integer(&query, 1), op, false);
        BUFFER_PUSH(labels, Label, query_integer(&query, 2), op, true);
    }
    TRY(query_end(&query));
    return buffer_status(labels);
}

static int compare_labels(const void *left, const void *right) {
    return compare_integers(((const Label *)left)->value, ((const Label *)right)->value);
}

/* Every label from `first` to `last`, in order. */
static int list_window(Ir *ir, int64_t first, int64_t last, Buffer *labels) {
    int64_t unused;
    buffer_truncate(labels, 0);
    TRY(list_closing_labels(ir, first, last + 1, labels, &unused));
    TRY(list_labels(ir, first, last, labels));
    Label *items = BUFFER_ITEMS(labels, Label);
    size_t kept = 0;
    for (size_t i = 0; i < BUFFER_COUNT(labels, Label); i++) {
        if (items[i].value >= first && items[i].value <= last)
            items[kept++] = items[i];
    }
    buffer_truncate(labels, kept * sizeof(Label));
    buffer_sort(labels, sizeof(Label), compare_labels);
    return IRDB_OK;
}

/* Packs the labels towards the two ends of the window, which leaves half of it to the gap: where
 * one op has been added, more tend to follow. */
static int spread(Ir *ir, const Buffer *labels, int64_t first, int64_t last, Gap *gap) {
    Rows pres = {.width = 2};
    Rows posts = {.width = 2};
    int64_t count = (int64_t)BUFFER_COUNT(labels, Label);
    int64_t spacing = (last - first) / (2 * count + 2);
    Gap widened = {first, last};
    for (int64_t i = 0; i < count; i++) {
        const Label *label = &BUFFER_ITEMS(labels, Label)[i];
        bool is_below = label->value <= gap->low;
        int64_t value = is_below ? first + (i + 1) * spacing : last - (count - i) * spacing;
        if (is_below)
            widened.low = value;
        else if (value < widened.high)
            widened.high = value;
        rows_add(label->is_post ? &posts : &pres, ARGS(label->op, value));
    }
    *gap = widened;
    ir->edits->respacings++;
    int status = db_run(&ir->db, &SQL_RESPACE, ARGS(&pres, &posts));
    buffer_free(&pres.cells);
    buffer_free(&posts.cells);
    return status;
}

/* Finds the smallest window around the gap that holds no more labels than the square root of how
 * far it extends. As wider windows must be sparser, an insertion costs O(log n) relabellings on
 * average. */
static int widen(Ir *ir, int64_t count, Buffer *labels, Gap *gap) {
    for (int64_t capacity = 256; capacity <= (int64_t)1 << 30; capacity *= 2) {
        if (capacity < count)
            continue;
        int64_t first = gap->low - capacity * capacity;
        int64_t last = gap->high + capacity * capacity;
        TRY(list_window(ir, first, last, labels));
        if ((int64_t)BUFFER_COUNT(labels, Label) + count <= capacity)
            return spread(ir, labels, first, last, gap);
    }
    return FAIL(ir->diagnostics, NOWHERE, "the database is past its limit of 2^29 ops");
}

/* Pushes back the labels after the gap, so that an op there has room inside it for others. It is
 * a help and not a need: if those labels are dense already, the step does without from then on. */
static int push_back(Ir *ir, Buffer *labels, Gap *gap) {
    for (int64_t most = 256; most <= MOST_PUSHED_LABELS; most *= 4) {
        int64_t last = gap->high + most * (LABEL_GAP / 4);
        TRY(list_window(ir, gap->high, last, labels));
        if ((int64_t)BUFFER_COUNT(labels, Label) <= most)
            return spread(ir, labels, gap->low, last, gap);
    }
    ir->edits->is_crowded = true;
    return IRDB_OK;
}

static int64_t stride_in(Gap gap, int64_t count) {
    int64_t stride = (gap.high - gap.low) / SHARE_OF_GAP / (count + 1);
    return stride < WIDEST_STRIDE ? stride : WIDEST_STRIDE;
}

/* After adding before an op, or at a block's end, the next op usually follows this one. At the
 * other two sides it may just as well come before it. */
static void take_room(Gap gap, Side side, int64_t count, Room *room) {
    bool packs_low = side == BEFORE_OP || side == END_OF_BLOCK;
    room->stride = stride_in(gap, count);
    room->first = gap.low + (packs_low ? room->stride : (gap.high - gap.low) / 2);
}

static int find_sound_gap(Ir *ir, Position position, Room *room, Gap *gap) {
    TRY(find_gap(ir, position, room, gap));
    if (gap->low >= gap->high || gap->low <= -LAST_LABEL || gap->high >= LAST_LABEL)
        return fail_on_labels(ir);
    return IRDB_OK;
}

static int make_room(Ir *ir, Position position, int64_t count, bool will_grow, Room *room) {
    const Edits *edits = ir->edits;
    Gap gap;
    Buffer labels = {0};
    TRY(find_sound_gap(ir, position, room, &gap));
    int status = IRDB_OK;
    if (will_grow && edits->respacings && !edits->is_crowded &&
        stride_in(gap, count) < ROOMY_STRIDE)
        status = push_back(ir, &labels, &gap);
    if (status == IRDB_OK && stride_in(gap, count) < NARROWEST_STRIDE)
        status = widen(ir, count, &labels, &gap);
    buffer_free(&labels);
    take_room(gap, position.side, count, room);
    return status;
}

int labels_make_room(Ir *ir, Position position, int64_t count, Room *room) {
    return make_room(ir, position, count, false, room);
}

int labels_make_room_to_grow(Ir *ir, Position position, int64_t count, Room *room) {
    return make_room(ir, position, count, count <= FEW_LABELS, room);
}

/* Gives the next ranks to the open ops, a stack of rows of `ranks`, that end before `label`. */
static void close_ops(Rows *ranks, Buffer *open, int64_t label, int64_t *rank) {
    while (open->length) {
        Arg *post = rows_at(ranks, BUFFER_ITEMS(open, size_t)[BUFFER_COUNT(open, size_t) - 1]) + 2;
        if (post->as.integer > label)
            break;
        *post = arg_integer((*rank)++);
        buffer_truncate(open, open->length - sizeof(size_t));
    }
}

int labels_rank(Ir *ir, int64_t first, int64_t last, Rows *ranks) {
    Buffer open = {0};
    int64_t rank = 0;
    Query query = db_query(&ir->db, &SQL_OPS_BETWEEN, ARGS(first, last));
    while (query_next(&query)) {
        close_ops(ranks, &open, query_integer(&query, 1), &rank);
        BUFFER_PUSH(&open, size_t, rows_count(ranks));
        rows_add(ranks, ARGS(query_integer(&query, 0), rank, query_integer(&query, 2)));
        rank++;
        query.status = open.failed ? IRDB_NOMEM : buffer_status(&ranks->cells);
    }
    int status = query_end(&query);
    if (status == IRDB_OK)
        close_ops(ranks, &open, INT64_MAX, &rank);
    buffer_free(&open);
    return status;
}
