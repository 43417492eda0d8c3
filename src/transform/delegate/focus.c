/* How much of the unit an op that goes to the tool can see. */
#include "db/rows.h"
#include "transform/delegate/private.h"

#include "sql/transform/delegate/focus.sql.h"

/* The ops whose names begin so look only at the functions that they are given parts of, and at the
 * symbols that those use. MLIR holds a pass to the same rule. */
static const char *const LOCAL_OPS[] = {
    "transform.affine.",    "transform.apply_conversion_patterns",
    "transform.apply_cse",  "transform.apply_dce",
    "transform.apply_licm", "transform.apply_patterns",
    "transform.gpu.",       "transform.apply_registered_pass",
    "transform.loop.",      "transform.match.",
    "transform.memref.",    "transform.nvgpu.",
    "transform.scf.",       "transform.structured.",
    "transform.tensor.",    "transform.type_conversion.",
    "transform.yield",
};

static bool is_local(const ForeignOp *foreign) {
    for (const Op *op = foreign->op; op; op = op_following(op, foreign->op)) {
        size_t i = 0;
        while (i < COUNT_OF(LOCAL_OPS) && !starts_with(op->name->text, LOCAL_OPS[i]))
            i++;
        if (i == COUNT_OF(LOCAL_OPS))
            return false;
    }
    return foreign->symbol_count == 0;
}

bool may_read_locations(const ForeignOp *foreign) {
    for (const Op *op = foreign->op; op; op = op_following(op, foreign->op))
        if (op_is(op, "transform.apply_registered_pass") ||
            op_is(op, "transform.apply_conversion_patterns"))
            return true;
    return false;
}

typedef struct Focusing {
    Trip *trip;
    IdMap chosen; /* top-level ops, and perhaps the root */
    Rows items;
    Buffer around; /* of int64_t: the top-level ops around one handle's items */
} Focusing;

static int find_around(Focusing *focusing, const Contents *contents) {
    buffer_truncate(&focusing->items.cells, 0);
    buffer_truncate(&focusing->around, 0);
    for (size_t i = 0; contents->kind != HANDLE_PARAM && i < contents_count(contents); i++)
        rows_add(&focusing->items, ARGS(BUFFER_ITEMS(&contents->items, int64_t)[i]));
    TRY(buffer_status(&focusing->items.cells));
    const Exchange *exchange = &focusing->trip->exchange;
    return db_ids(&exchange->ir->db, &SQL_TOP_LEVEL_AROUND,
                  ARGS(exchange->root, &focusing->items, contents->kind == HANDLE_VALUE),
                  &focusing->around);
}

static bool is_any_chosen(const Focusing *focusing) {
    for (size_t i = 0; i < BUFFER_COUNT(&focusing->around, int64_t); i++)
        if (idmap_get_id(&focusing->chosen, BUFFER_ITEMS(&focusing->around, int64_t)[i]))
            return true;
    return false;
}

static int choose_around(Focusing *focusing) {
    Exchange *exchange = &focusing->trip->exchange;
    for (size_t i = 0; i < BUFFER_COUNT(&focusing->around, int64_t); i++) {
        int64_t id = BUFFER_ITEMS(&focusing->around, int64_t)[i];
        if (id != exchange->root && !idmap_get_id(&focusing->chosen, id))
            BUFFER_PUSH(&exchange->focus, int64_t, id);
        TRY(idmap_put_id(&focusing->chosen, id, true));
    }
    return buffer_status(&exchange->focus);
}

/* The tool can follow a live handle's replacements only if it has all of that handle. */
static int focus(Focusing *focusing) {
    const Delegation *delegation = focusing->trip->delegation;
    for (int i = 0; i < delegation->foreign->input_count; i++) {
        TRY(find_around(focusing, &delegation->inputs[i]));
        TRY(choose_around(focusing));
    }
    if (idmap_get_id(&focusing->chosen, delegation->root)) {
        buffer_truncate(&focusing->trip->exchange.focus, 0);
        return IRDB_OK;
    }
    for (size_t i = 0; i < delegation->live_count && !delegation->is_matcher; i++) {
        if (contents_count(&delegation->live[i]) > WIDEST_SPLIT)
            continue;
        TRY(find_around(focusing, &delegation->live[i]));
        if (is_any_chosen(focusing))
            TRY(choose_around(focusing));
    }
    return IRDB_OK;
}

int choose_focus(Trip *trip) {
    Focusing focusing = {.trip = trip, .items.width = 1};
    int status = is_local(trip->delegation->foreign) ? focus(&focusing) : IRDB_OK;
    idmap_free(&focusing.chosen);
    buffer_free(&focusing.items.cells);
    buffer_free(&focusing.around);
    return status;
}
