#include "report/blame.h"

#include "history/past.h"
#include "history/tracked.h"
#include "ir/source_line.h"
#include "report/listing.h"
#include "sql/report/blame.sql.h"

#include <inttypes.h>
#include <stdlib.h>

/* ---- The IR, with a margin ---- */

typedef struct Margin {
    Ir *ir;
    TextOutput *out;
    int op_width, step_width, name_width;
} Margin;

static const char MODIFIED_HEADING[] = "modified";
enum { MODIFIED_WIDTH = sizeof MODIFIED_HEADING - 1 };

static int created_width(const Margin *margin) {
    return margin->step_width + 1 + margin->name_width;
}

static int put_margin(const Margin *margin, int64_t op) {
    Query query = db_query(&margin->ir->db, &SQL_BLAME_OP, ARGS(op));
    if (query_next(&query)) {
        bool is_recorded = !query_is_null(&query, 0);
        output_printf(margin->out, STYLE_FAINT, "%*" PRId64, margin->op_width, op);
        output_printf(margin->out, STYLE_STEP, "  %*s %-*s  %-*s", margin->step_width,
                      is_recorded ? query_text(&query, 0) : "?", margin->name_width,
                      query_text(&query, 1), MODIFIED_WIDTH, query_text(&query, 2));
    }
    return query_end(&query);
}

static int print_line(void *context, const Line *line) {
    const Margin *margin = context;
    if (line->op && line->is_first)
        TRY(put_margin(margin, line->op));
    else if (line->length)
        output_printf(margin->out, STYLE_PLAIN, "%*s",
                      margin->op_width + 2 + created_width(margin) + 2 + MODIFIED_WIDTH, "");
    output_text(margin->out, STYLE_PLAIN, line->length ? "  " : "");
    output_bytes(margin->out, STYLE_PLAIN, line->text, line->length);
    return output_line(margin->out);
}

int blame_print(Ir *ir, int64_t op, TextOutput *out) {
    int64_t widths[3] = {0};
    TRY(db_integers(&ir->db, &SQL_BLAME_WIDTHS, NO_ARGS, widths, COUNT_OF(widths)));
    Margin margin = {ir, out, widths[0] < 2 ? 2 : (int)widths[0], (int)widths[1], (int)widths[2]};
    output_printf(out, STYLE_HEADING, "%*s  %-*s  %s", margin.op_width, "op",
                  created_width(&margin), "created", MODIFIED_HEADING);
    TRY(output_line(out));
    return listing_of_stored(ir, op, print_line, &margin);
}

/* ---- Ops that are gone ---- */

/* A copy of the database that only ever goes back. Start zeroed, and close `ir` afterwards. */
typedef struct Past {
    Ir ir;
    int64_t next_step; /* it is as it was just before this step; 0 until it is open */
} Past;

static int go_before(Past *past, Ir *present, int64_t step) {
    int64_t from = past->next_step;
    past->next_step = step;
    if (from)
        return from == step ? IRDB_OK : tracked_rewind(&past->ir, from - 1, step - 1);
    Moment before;
    TRY(timeline_moment(present, step - 1, &before));
    TRY(past_open(present, present->diagnostics, &past->ir));
    return past_go(&past->ir, before.state);
}

static int print_last_to_go(Ir *ir, const Focus *focus, Past *past, TextOutput *out) {
    enum { OP, STEP, COLUMNS };
    int64_t last[COLUMNS] = {0};
    TRY(db_integers(&ir->db, &SQL_LAST_TO_GO, ARGS(&focus->ops), last, COLUMNS));
    diagnose(ir->diagnostics, IRDB_REMARK, NOWHERE,
             "step %" PRId64 " erased the function; this is how it was before that", last[STEP]);
    TRY(go_before(past, ir, last[STEP]));
    return blame_print(&past->ir, last[OP], out);
}

int blame_print_focus(Ir *ir, const Focus *focus, TextOutput *out) {
    Buffer ops = {0};
    Past past = {0};
    int status = db_ids(&ir->db, &SQL_PRESENT_OPS, ARGS(&focus->ops), &ops);
    for (size_t i = 0; status == IRDB_OK && i < BUFFER_COUNT(&ops, int64_t); i++)
        status = blame_print(ir, BUFFER_ITEMS(&ops, int64_t)[i], out);
    if (status == IRDB_OK && !ops.length)
        status = print_last_to_go(ir, focus, &past, out);
    ir_close(&past.ir);
    buffer_free(&ops);
    return status;
}

/* ---- Ops' histories ---- */

/* An op whose events are to be listed, up to the step `until` that made `derived` from it.
 * `derived` is 0 for the op that the user asked about. */
typedef struct Ancestor {
    int64_t op, derived, until;
} Ancestor;

typedef struct OpHistory {
    Ir *ir;
    TextOutput *out;
    Buffer ancestors;
    IdMap printed;
    Buffer text;
    bool has_body; /* the first op is in the IR, and has regions */
    Past past;
} OpHistory;

/* Appends an op that is gone as it was just before `step` took it away. */
static int describe_erased(OpHistory *history, int64_t op, int64_t step) {
    TRY(go_before(&history->past, history->ir, step));
    return ir_describe(&history->past.ir, op, &history->text);
}

static int print_heading(OpHistory *history, Ancestor ancestor, Query *row) {
    TextOutput *out = history->out;
    bool is_present = query_int(row, 1);
    Place place;
    TRY(ir_op_place(history->ir, ancestor.op, &place));
    if (ancestor.derived)
        output_printf(out, STYLE_PLAIN, "op %" PRId64 " came from ", ancestor.derived);
    output_printf(out, STYLE_HEADING, "op %" PRId64 ": %s", ancestor.op, query_text(row, 0));
    if (place.file)
        output_printf(out, STYLE_PLAIN, " at %s:%d:%d", place.file, place.line, place.column);
    output_text(out, STYLE_FAINT, is_present ? "" : " (not in the IR now)");
    TRY(output_line(out));
    if (ancestor.derived)
        return IRDB_OK;
    history->has_body = query_int(row, 3);
    if (history->has_body)
        return IRDB_OK;
    buffer_truncate(&history->text, 0);
    TRY(is_present ? ir_describe(history->ir, ancestor.op, &history->text)
                   : describe_erased(history, ancestor.op, query_integer(row, 2)));
    return output_paragraph(out, STYLE_PLAIN, "    ", buffer_text(&history->text));
}

static int print_events(OpHistory *history, Ancestor ancestor) {
    Sheet sheet = {.width = 7};
    Query query = db_query(&history->ir->db, &SQL_OP_EVENTS, ARGS(ancestor.op, ancestor.until));
    while (query_next(&query)) {
        for (int i = 0; i < (int)sheet.width; i++)
            sheet_add(&sheet, i ? STYLE_PLAIN : STYLE_STEP, query_text(&query, i));
    }
    return sheet_print(&sheet, history->out, "  ", query_end(&query));
}

static int add_origins(OpHistory *history, int64_t op) {
    Query query = db_query(&history->ir->db, &SQL_ORIGINS, ARGS(op));
    while (query_next(&query))
        BUFFER_PUSH(&history->ancestors, Ancestor, query_integer(&query, 0), op,
                    query_integer(&query, 1));
    return query_end(&query);
}

static int print_ancestor(OpHistory *history, Ancestor ancestor) {
    Query query = db_query(&history->ir->db, &SQL_ANY_OP, ARGS(ancestor.op));
    bool is_known = query_next(&query);
    if (is_known)
        query.status = print_heading(history, ancestor, &query);
    TRY(query_end(&query));
    if (!is_known && !ancestor.derived)
        return FAIL(history->ir->diagnostics, NOWHERE, "there has never been an op %" PRId64,
                    ancestor.op);
    if ((ancestor.derived && idmap_get_id(&history->printed, ancestor.op)) || !ancestor.op)
        return IRDB_OK;
    TRY(idmap_put_id(&history->printed, ancestor.op, 1));
    /* An origin that came and went within one step left no trace but its own origins. */
    if (is_known)
        TRY(print_events(history, ancestor));
    return add_origins(history, ancestor.op);
}

static int print_history(OpHistory *history, int64_t op) {
    buffer_truncate(&history->ancestors, 0);
    BUFFER_PUSH(&history->ancestors, Ancestor, op, 0, INT64_MAX);
    for (size_t i = 0; i < BUFFER_COUNT(&history->ancestors, Ancestor); i++)
        TRY(print_ancestor(history, BUFFER_ITEMS(&history->ancestors, Ancestor)[i]));
    TRY(buffer_status(&history->ancestors));
    if (!history->has_body)
        return IRDB_OK;
    TRY(output_line(history->out));
    return blame_print(history->ir, op, history->out);
}

/* Those that are gone come last, in the order in which a Past reaches them. */
static int find_subjects(Ir *ir, const char *selector, int64_t root, Buffer *ops) {
    SourceLine line;
    if (read_source_line(selector, &line)) {
        Buffer file = {0};
        int status = ir_find_line(ir, &line, root, true, &file, ops);
        buffer_free(&file);
        return status;
    }
    if (!is_id(selector))
        return ir_find_ops(ir, selector, root, ops);
    BUFFER_PUSH(ops, int64_t, strtoll(selector, NULL, 10));
    return buffer_status(ops);
}

/* An op that is gone is passed over if it was part of the story of another. */
static int print_histories(OpHistory *history, const Buffer *ops, const Focus *focus) {
    for (size_t i = 0; i < BUFFER_COUNT(ops, int64_t); i++) {
        int64_t op = BUFFER_ITEMS(ops, int64_t)[i];
        bool is_covered = false;
        int64_t is_present = 0;
        TRY(focus_covers(history->ir, focus, op, &is_covered));
        TRY(db_integer(&history->ir->db, &SQL_IS_PRESENT, ARGS(op), &is_present));
        if (!is_covered || (!is_present && op && idmap_get_id(&history->printed, op)))
            continue;
        if (history->printed.count)
            TRY(output_line(history->out));
        TRY(print_history(history, op));
    }
    return IRDB_OK;
}

int blame_print_history(Ir *ir, const char *selector, int64_t root, const Focus *focus,
                        TextOutput *out) {
    OpHistory history = {.ir = ir, .out = out};
    Buffer ops = {0};
    int status = find_subjects(ir, selector, root, &ops);
    if (status == IRDB_OK)
        status = print_histories(&history, &ops, focus);
    if (status == IRDB_OK && !history.printed.count)
        status = FAIL(ir->diagnostics, NOWHERE, "that function has no op '%s'", selector);
    ir_close(&history.past.ir);
    buffer_free(&ops);
    buffer_free(&history.ancestors);
    buffer_free(&history.text);
    idmap_free(&history.printed);
    return status;
}
