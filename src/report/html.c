#include "report/html.h"

#include "base/embedded.h"
#include "history/command.h"
#include "history/past.h"
#include "history/tracked.h"
#include "report/diff.h"
#include "report/listing.h"
#include "report/long_lines.h"
#include "sql/report/html.sql.h"

#include <inttypes.h>
#include <stdio.h>

/* These keep the file small enough to attach and to open. The page says what was left out. */
enum { MAX_DIFF_LINES = 25000, MAX_IR_LINES = 200000, MAX_OP_VERSIONS = 200000 };

typedef struct Report {
    Ir *ir;
    TextOutput *out;
    Ir copies[SIDES]; /* one step apart, on their way back through the history */
    const Rows *sources;
    bool has_ops; /* the page gets each version of each op */
    Buffer diff, text;
    int64_t lines; /* of the diff or the IR being written, kept or not */
} Report;

static void put_text(Report *report, const char *text) {
    output_verbatim(report->out, text, strlen(text));
}

/* Writes the JSON that a query gives, and a comma. */
static int put_item(Report *report, Ir *ir, const Sql *sql, Args args) {
    TRY(db_text(&ir->db, sql, args, &report->out->pending));
    put_text(report, ",");
    return output_line(report->out);
}

/* An irdb_write_fn for a TextOutput, which gives it whole lines. */
static int keep_diff_lines(void *context, const char *bytes, size_t length) {
    Report *report = context;
    const char *end = bytes + length;
    for (const char *newline; (newline = memchr(bytes, '\n', (size_t)(end - bytes)));) {
        if (report->lines++ < MAX_DIFF_LINES)
            buffer_append(&report->diff, bytes, (size_t)(newline + 1 - bytes));
        bytes = newline + 1;
    }
    return 0;
}

static int diff_copies(Report *report, int64_t step, int64_t parent) {
    Comparison comparison = {.sides = {&report->copies[BEFORE], &report->copies[AFTER]},
                             .steps = {parent, step},
                             .route = {step, step - 1},
                             .may_excerpt = true};
    TextOutput page = {
        .diagnostics = report->ir->diagnostics, .write = keep_diff_lines, .context = report};
    int status = comparison_find_touched(&comparison);
    if (status == IRDB_OK)
        status = diff_print(&comparison, &page);
    comparison_free(&comparison);
    return output_end(&page, status);
}

/* Another client may have left rows that can't be printed, which is no reason to have no report. */
static int make_diff(Report *report, int64_t step, int64_t parent) {
    Diagnostics *diagnostics = report->ir->diagnostics;
    Capture capture = {0};
    capture_begin(diagnostics, &capture);
    int status = capture_end(diagnostics, &capture, diff_copies(report, step, parent));
    bool is_unprintable = status == IRDB_ERROR || status == IRDB_CORRUPT;
    append_shortened_diff(&report->text, buffer_text(&report->diff));
    report->text.failed |= report->diff.failed;
    for (size_t i = 0; is_unprintable && i < BUFFER_COUNT(&capture.items, irdb_diagnostic); i++)
        diagnostic_format(&BUFFER_ITEMS(&capture.items, irdb_diagnostic)[i], &report->text);
    capture_close(diagnostics, &capture, !is_unprintable);
    return status == IRDB_OK || is_unprintable ? buffer_status(&report->text) : status;
}

static int64_t lines_past(const Report *report, int64_t limit) {
    return report->lines > limit ? report->lines - limit : 0;
}

/* An op that another client has left unprintable goes by its name. */
static int put_op(Report *report, int64_t op, const char *name) {
    Ir *ir = &report->copies[AFTER];
    Capture capture = {0};
    buffer_truncate(&report->diff, 0);
    buffer_truncate(&report->text, 0);
    capture_begin(ir->diagnostics, &capture);
    int status = capture_end(ir->diagnostics, &capture,
                             *name ? ir_describe(ir, op, &report->diff) : IRDB_OK);
    bool is_unprintable = status == IRDB_ERROR || status == IRDB_CORRUPT;
    capture_close(ir->diagnostics, &capture, !is_unprintable);
    TRY(is_unprintable ? IRDB_OK : status);
    append_shortened_line(&report->text, buffer_text(&report->diff), report->diff.length);
    TRY(buffer_status(&report->text));
    return put_item(report, ir, &SQL_REPORT_OP,
                    ARGS(op, is_unprintable ? name : buffer_text(&report->text)));
}

static int put_touched_ops(Report *report, int64_t step) {
    Query query = db_query(&report->copies[AFTER].db, &SQL_REPORT_TOUCHED_OPS, ARGS(step));
    while (query_next(&query))
        query.status = put_op(report, query_integer(&query, 0), query_text(&query, 1));
    return query_end(&query);
}

static int put_step(Report *report, int64_t step, int64_t parent, bool has_diff) {
    put_text(report, "{\"ops\":[");
    if (report->has_ops)
        TRY(put_touched_ops(report, step));
    put_text(report, "null],");
    buffer_truncate(&report->diff, 0);
    buffer_truncate(&report->text, 0);
    report->lines = 0;
    TRY(tracked_rewind(&report->copies[BEFORE], step, step - 1));
    if (has_diff)
        TRY(make_diff(report, step, parent));
    TRY(put_item(report, &report->copies[AFTER], &SQL_REPORT_STEP,
                 ARGS(step, buffer_text(&report->text), lines_past(report, MAX_DIFF_LINES))));
    return step > 1 ? tracked_rewind(&report->copies[AFTER], step, step - 1) : IRDB_OK;
}

/* Newest first. */
static int put_steps(Report *report) {
    for (int side = 0; side < SIDES; side++)
        TRY(past_open(report->ir, report->ir->diagnostics, &report->copies[side]));
    Query query = db_query(&report->ir->db, &SQL_REPORT_STEPS, NO_ARGS);
    while (query_next(&query))
        query.status = put_step(report, query_integer(&query, 0), query_integer(&query, 1),
                                query_int(&query, 2));
    return query_end(&query);
}

static int put_line(void *context, const Line *line) {
    Report *report = context;
    if (report->lines++ >= MAX_IR_LINES)
        return IRDB_OK;
    buffer_truncate(&report->text, 0);
    append_shortened_line(&report->text, line->text, line->length);
    TRY(buffer_status(&report->text));
    return put_item(report, report->ir, &SQL_REPORT_LINE,
                    ARGS(buffer_text(&report->text), line->is_first ? line->op : 0));
}

static int put_units(Report *report) {
    report->lines = 0;
    Query query = db_query(&report->ir->db, &SQL_REPORT_UNITS, NO_ARGS);
    while (query_next(&query)) {
        const char *heading = query_text(&query, 1);
        query.status = put_line(report, &(Line){.text = heading, .length = strlen(heading)});
        if (query.status == IRDB_OK)
            query.status =
                listing_of_stored(report->ir, query_integer(&query, 0), put_line, report);
    }
    return query_end(&query);
}

static int put_member(Report *report, const char *name, const Sql *sql, Args args) {
    output_printf(report->out, STYLE_PLAIN, "\"%s\":", name);
    return put_item(report, report->ir, sql, args);
}

/* Each list ends with a null, after its last comma. */
static int put_data(Report *report) {
    bool has_edit = false;
    TRY(command_has_external_edits(report->ir, &has_edit));
    const char *slash = strrchr(report->ir->db.path, '/');
    int64_t versions;
    TRY(db_integer(&report->ir->db, &SQL_REPORT_VERSION_COUNT, NO_ARGS, &versions));
    report->has_ops = versions <= MAX_OP_VERSIONS;
    put_text(report, report->has_ops ? "{\"hasOps\":true," : "{\"hasOps\":false,");
    TRY(put_member(report, "database", &SQL_REPORT_HEADING,
                   ARGS(slash ? slash + 1 : report->ir->db.path, IRDB_VERSION, has_edit)));
    TRY(put_member(report, "lineage", &SQL_REPORT_LINEAGE, ARGS(report->has_ops)));
    TRY(put_member(report, "files", &SQL_REPORT_FILES, ARGS(report->has_ops, report->sources)));
    TRY(put_member(report, "measurements", &SQL_REPORT_MEASUREMENTS, NO_ARGS));
    put_text(report, "\"steps\":[");
    TRY(put_steps(report));
    put_text(report, "null],\"lines\":[");
    TRY(put_units(report));
    output_printf(report->out, STYLE_PLAIN, "null],\"omitted\":%" PRId64 "}",
                  lines_past(report, MAX_IR_LINES));
    return IRDB_OK;
}

/* A placeholder in the template is {{data}}, or the name of another asset in the same braces. */
static int fill_template(Report *report) {
    const char *text = embedded_next("assets/report.html", NULL)->text;
    for (const char *hole; (hole = strstr(text, "{{"));) {
        output_verbatim(report->out, text, (size_t)(hole - text));
        int length = (int)strcspn(hole + 2, "}");
        char path[64];
        snprintf(path, sizeof path, "assets/%.*s", length, hole + 2);
        const EmbeddedFile *asset = embedded_next(path, NULL);
        if (asset)
            put_text(report, asset->text);
        else
            TRY(put_data(report));
        text = hole + 2 + length + 2;
    }
    put_text(report, text);
    return IRDB_OK;
}

static int check_sources(Ir *ir, const Rows *sources) {
    for (size_t i = 0; i < rows_count(sources); i++) {
        Arg path = *rows_at(sources, i);
        int64_t is_named;
        TRY(db_integer(&ir->db, &SQL_REPORT_NAMES_FILE, ARGS(path), &is_named));
        if (!is_named)
            return FAIL(ir->diagnostics, NOWHERE, "no op's location names the file '%s'",
                        path.as.text);
    }
    return IRDB_OK;
}

int report_print(Ir *ir, const Rows *sources, TextOutput *out) {
    TRY(check_sources(ir, sources));
    Report report = {.ir = ir, .out = out, .sources = sources};
    int status = fill_template(&report);
    for (int side = 0; side < SIDES; side++)
        ir_close(&report.copies[side]);
    buffer_free(&report.diff);
    buffer_free(&report.text);
    return status;
}
