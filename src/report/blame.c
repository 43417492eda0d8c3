#include "report/blame.h"

#include "base/sheet.h"
#include "db/results.h"
#include "history/past.h"
#include "history/tracked.h"
#include "ir/source_line.h"
#include "report/listing.h"
#include "sql/report/blame.sql.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* ---- The IR, with a margin ---- */

enum { LINE_OP, LINE_CREATED, LINE_CREATED_BY, LINE_MODIFIED, LINE_TEXT, LINE_COLUMNS };
static const char *const LINE_NAMES[LINE_COLUMNS] = {"op", "created", "created_by", "modified",
                                                     "text"};

typedef struct Lister {
    Ir *ir;
    RowSink sink;
} Lister;

static int give_line(void *context, const Line *line) {
    const Lister *lister = context;
    irdb_value row[LINE_COLUMNS] = {[LINE_TEXT] = bytes_value(line->text, line->length)};
    if (!line->op || !line->is_first)
        return SINK_ROW(lister->sink, LINE_NAMES, row);
    row[LINE_OP] = integer_value(line->op);
    Query query = db_query(&lister->ir->db, &SQL_BLAME_OP, ARGS(line->op));
    if (query_next(&query))
        query.status = read_values(query.statement, LINE_TEXT - LINE_CREATED, &row[LINE_CREATED]);
    if (query.status == IRDB_OK)
        query.status = SINK_ROW(lister->sink, LINE_NAMES, row);
    return query_end(&query);
}

typedef struct Margin {
    TextOutput *out;
    int op_width, step_width, name_width;
} Margin;

static const char MODIFIED_HEADING[] = "modified";
enum { MODIFIED_WIDTH = sizeof MODIFIED_HEADING - 1 };

static int created_width(const Margin *margin) {
    return margin->step_width + 1 + margin->name_width;
}

static void put_margin(const Margin *margin, const irdb_value *row) {
    char created[24] = "?";
    char modified[24] = "";
    if (row[LINE_CREATED].type == IRDB_INTEGER)
        snprintf(created, sizeof created, "%" PRId64, row[LINE_CREATED].integer);
    if (row[LINE_MODIFIED].type == IRDB_INTEGER)
        snprintf(modified, sizeof modified, "%" PRId64, row[LINE_MODIFIED].integer);
    output_printf(margin->out, STYLE_FAINT, "%*" PRId64, margin->op_width, row[LINE_OP].integer);
    output_printf(margin->out, STYLE_STEP, "  %*s %-*s  %-*s", margin->step_width, created,
                  margin->name_width, value_text(&row[LINE_CREATED_BY]), MODIFIED_WIDTH, modified);
}

static int print_line(void *context, int count, const char *const *names, const irdb_value *row) {
    (void)count, (void)names;
    const Margin *margin = context;
    const irdb_value *text = &row[LINE_TEXT];
    if (row[LINE_OP].type == IRDB_INTEGER)
        put_margin(margin, row);
    else if (text->length)
        output_printf(margin->out, STYLE_PLAIN, "%*s",
                      margin->op_width + 2 + created_width(margin) + 2 + MODIFIED_WIDTH, "");
    output_text(margin->out, STYLE_PLAIN, text->length ? "  " : "");
    output_bytes(margin->out, STYLE_PLAIN, text->bytes, text->length);
    return output_line(margin->out);
}

static int print_lines(Ir *ir, int64_t op, TextOutput *out) {
    int64_t widths[3] = {0};
    TRY(db_integers(&ir->db, &SQL_BLAME_WIDTHS, NO_ARGS, widths, COUNT_OF(widths)));
    Margin margin = {out, widths[0] < 2 ? 2 : (int)widths[0], (int)widths[1], (int)widths[2]};
    output_printf(out, STYLE_HEADING, "%*s  %-*s  %s", margin.op_width, "op",
                  created_width(&margin), "created", MODIFIED_HEADING);
    TRY(output_line(out));
    return listing_of_stored(ir, op, give_line, &(Lister){ir, {print_line, &margin}});
}

static int begin_lines(Audience to) {
    return to.out ? IRDB_OK : SINK_ROW(to.sink, LINE_NAMES, NULL);
}

static int list_lines(Ir *ir, int64_t op, Audience to) {
    return to.out ? print_lines(ir, op, to.out)
                  : listing_of_stored(ir, op, give_line, &(Lister){ir, to.sink});
}

int blame_op(Ir *ir, int64_t op, Audience to) {
    TRY(begin_lines(to));
    return list_lines(ir, op, to);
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

static int list_last_to_go(Ir *ir, const Focus *focus, Past *past, Audience to) {
    enum { OP, STEP, COLUMNS };
    int64_t last[COLUMNS] = {0};
    TRY(db_integers(&ir->db, &SQL_LAST_TO_GO, ARGS(&focus->ops), last, COLUMNS));
    diagnose(ir->diagnostics, IRDB_REMARK, NOWHERE,
             "step %" PRId64 " erased the function; this is how it was before that", last[STEP]);
    TRY(go_before(past, ir, last[STEP]));
    return list_lines(&past->ir, last[OP], to);
}

int blame_focus(Ir *ir, const Focus *focus, Audience to) {
    TRY(begin_lines(to));
    Buffer ops = {0};
    Past past = {0};
    int status = db_ids(&ir->db, &SQL_PRESENT_OPS, ARGS(&focus->ops), &ops);
    for (size_t i = 0; status == IRDB_OK && i < BUFFER_COUNT(&ops, int64_t); i++)
        status = list_lines(ir, BUFFER_ITEMS(&ops, int64_t)[i], to);
    if (status == IRDB_OK && !ops.length)
        status = list_last_to_go(ir, focus, &past, to);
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
    Audience to;
    bool has_header; /* the sink has had it */
    Buffer ancestors;
    IdMap listed;
    Buffer text;
    bool has_body; /* the first op is in the IR, and has regions */
    Past past;
} OpHistory;

/* Appends an op that is gone as it was just before `step` took it away. */
static int describe_erased(OpHistory *history, int64_t op, int64_t step) {
    TRY(go_before(&history->past, history->ir, step));
    return ir_describe(&history->past.ir, op, &history->text);
}

static int print_heading(OpHistory *history, Ancestor ancestor, const char *place, Query *row) {
    TextOutput *out = history->to.out;
    bool is_present = query_int(row, 1);
    if (ancestor.derived)
        output_printf(out, STYLE_PLAIN, "op %" PRId64 " came from ", ancestor.derived);
    output_printf(out, STYLE_HEADING, "op %" PRId64 ": %s", ancestor.op, query_text(row, 0));
    if (place)
        output_printf(out, STYLE_PLAIN, " at %s", place);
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

static int add_event(void *sheet, int count, const char *const *names, const irdb_value *row) {
    enum { STEP = 4, CHANGE, TITLE, INFERRED, SOURCE };
    (void)names;
    if (!row)
        return IRDB_OK;
    sheet_printf(sheet, STYLE_STEP, "step %" PRId64, row[STEP].integer);
    sheet_add_value(sheet, STYLE_PLAIN, &row[CHANGE]);
    sheet_printf(sheet, STYLE_PLAIN, "%s%s", value_text(&row[TITLE]),
                 row[INFERRED].integer ? " (inferred)" : "");
    for (int i = SOURCE; i < count; i++)
        sheet_add_value(sheet, STYLE_PLAIN, &row[i]);
    return IRDB_OK;
}

/* The events of all the ops are one result, with one header. */
static int pass_event(void *context, int count, const char *const *names, const irdb_value *row) {
    OpHistory *history = context;
    if (!row && history->has_header)
        return IRDB_OK;
    history->has_header = true;
    return history->to.sink.row(history->to.sink.context, count, names, row);
}

/* `op` is at the row of SQL_ANY_OP. */
static int list_events(OpHistory *history, Ancestor ancestor, const char *place, Query *op) {
    Db *db = &history->ir->db;
    TextOutput *out = history->to.out;
    if (out)
        TRY(print_heading(history, ancestor, place, op));
    if (ancestor.derived && idmap_get_id(&history->listed, ancestor.op))
        return IRDB_OK;
    Args args =
        ARGS(ancestor.op, ancestor.until, query_text(op, 0), place, arg_id(ancestor.derived));
    if (!out)
        return db_give_rows(db, &SQL_OP_EVENTS, args, (RowSink){pass_event, history});
    Sheet sheet = {.width = 7};
    return sheet_print(&sheet, out, "  ",
                       db_give_rows(db, &SQL_OP_EVENTS, args, (RowSink){add_event, &sheet}));
}

static int list_known_op(OpHistory *history, Ancestor ancestor, Query *op) {
    Place place;
    TRY(ir_op_place(history->ir, ancestor.op, &place));
    Buffer text = {0};
    if (place.file)
        buffer_printf(&text, "%s:%d:%d", place.file, place.line, place.column);
    int status = text.failed ? IRDB_NOMEM : list_events(history, ancestor, text.data, op);
    buffer_free(&text);
    return status;
}

static int add_origins(OpHistory *history, int64_t op) {
    Query query = db_query(&history->ir->db, &SQL_ORIGINS, ARGS(op));
    while (query_next(&query))
        BUFFER_PUSH(&history->ancestors, Ancestor, query_integer(&query, 0), op,
                    query_integer(&query, 1));
    return query_end(&query);
}

static int list_ancestor(OpHistory *history, Ancestor ancestor) {
    Query query = db_query(&history->ir->db, &SQL_ANY_OP, ARGS(ancestor.op));
    bool is_known = query_next(&query);
    if (is_known)
        query.status = list_known_op(history, ancestor, &query);
    TRY(query_end(&query));
    if (!is_known && !ancestor.derived)
        return FAIL(history->ir->diagnostics, NOWHERE, "there has never been an op %" PRId64,
                    ancestor.op);
    if ((ancestor.derived && idmap_get_id(&history->listed, ancestor.op)) || !ancestor.op)
        return IRDB_OK;
    TRY(idmap_put_id(&history->listed, ancestor.op, 1));
    /* An origin that came and went within one step left no trace but its own origins. */
    return add_origins(history, ancestor.op);
}

static int list_history(OpHistory *history, int64_t op) {
    buffer_truncate(&history->ancestors, 0);
    BUFFER_PUSH(&history->ancestors, Ancestor, op, 0, INT64_MAX);
    for (size_t i = 0; i < BUFFER_COUNT(&history->ancestors, Ancestor); i++)
        TRY(list_ancestor(history, BUFFER_ITEMS(&history->ancestors, Ancestor)[i]));
    TRY(buffer_status(&history->ancestors));
    if (!history->has_body)
        return IRDB_OK;
    TRY(output_line(history->to.out));
    return print_lines(history->ir, op, history->to.out);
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
static int list_histories(OpHistory *history, const Buffer *ops, const Focus *focus) {
    for (size_t i = 0; i < BUFFER_COUNT(ops, int64_t); i++) {
        int64_t op = BUFFER_ITEMS(ops, int64_t)[i];
        bool is_covered = false;
        int64_t is_present = 0;
        TRY(focus_covers(history->ir, focus, op, &is_covered));
        TRY(db_integer(&history->ir->db, &SQL_IS_PRESENT, ARGS(op), &is_present));
        if (!is_covered || (!is_present && op && idmap_get_id(&history->listed, op)))
            continue;
        if (history->listed.count && history->to.out)
            TRY(output_line(history->to.out));
        TRY(list_history(history, op));
    }
    return IRDB_OK;
}

int blame_history(Ir *ir, const char *selector, int64_t root, const Focus *focus, Audience to) {
    OpHistory history = {.ir = ir, .to = to};
    Buffer ops = {0};
    int status = find_subjects(ir, selector, root, &ops);
    if (status == IRDB_OK)
        status = list_histories(&history, &ops, focus);
    if (status == IRDB_OK && !history.listed.count)
        status = FAIL(ir->diagnostics, NOWHERE, "that function has no op '%s'", selector);
    ir_close(&history.past.ir);
    buffer_free(&ops);
    buffer_free(&history.ancestors);
    buffer_free(&history.text);
    idmap_free(&history.listed);
    return status;
}
