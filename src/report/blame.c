#include "report/blame.h"

#include "history/past.h"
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

/* ---- One op's history ---- */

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
} OpHistory;

/* Appends an op that is gone as it was just before `step` took it away. */
static int describe_erased(OpHistory *history, int64_t op, int64_t step) {
    Ir past = {0};
    Moment before;
    TRY(timeline_moment(history->ir, step - 1, &before));
    int status = past_open(history->ir, history->ir->diagnostics, &past);
    if (status == IRDB_OK)
        status = past_go(&past, before.state);
    if (status == IRDB_OK)
        status = ir_describe(&past, op, &history->text);
    ir_close(&past);
    return status;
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
    if (idmap_get_id(&history->printed, ancestor.op) || !ancestor.op)
        return IRDB_OK;
    TRY(idmap_put_id(&history->printed, ancestor.op, 1));
    /* An origin that came and went within one step left no trace but its own origins. */
    if (is_known)
        TRY(print_events(history, ancestor));
    return add_origins(history, ancestor.op);
}

static int print_history(OpHistory *history, int64_t op) {
    BUFFER_PUSH(&history->ancestors, Ancestor, op, 0, INT64_MAX);
    for (size_t i = 0; i < BUFFER_COUNT(&history->ancestors, Ancestor); i++)
        TRY(print_ancestor(history, BUFFER_ITEMS(&history->ancestors, Ancestor)[i]));
    TRY(buffer_status(&history->ancestors));
    if (!history->has_body)
        return IRDB_OK;
    TRY(output_line(history->out));
    return blame_print(history->ir, op, history->out);
}

int blame_print_history(Ir *ir, const char *selector, int64_t root, TextOutput *out) {
    int64_t op = 0;
    if (is_id(selector))
        op = strtoll(selector, NULL, 10);
    else
        TRY(ir_find_op(ir, selector, root, &op));
    OpHistory history = {.ir = ir, .out = out};
    int status = print_history(&history, op);
    buffer_free(&history.ancestors);
    buffer_free(&history.text);
    idmap_free(&history.printed);
    return status;
}
