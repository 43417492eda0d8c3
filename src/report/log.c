#include "report/log.h"

#include "history/command.h"
#include "report/diff.h"
#include "sql/report/log.sql.h"

#include <inttypes.h>

enum { LOG_STEP, LOG_SESSION, LOG_OUTCOME = 5, LOG_COLUMNS = 9, LOG_DIAGNOSTICS = LOG_COLUMNS };

static void add_log_row(Sheet *sheet, Query *query, bool all) {
    bool has_failed = strcmp(query_text(query, LOG_OUTCOME), "ok") != 0;
    for (int i = 0; i < LOG_COLUMNS; i++) {
        Style style = i == LOG_STEP                    ? STYLE_STEP
                      : i == LOG_OUTCOME && has_failed ? STYLE_REMOVED
                                                       : STYLE_PLAIN;
        sheet_add(sheet, style, i == LOG_SESSION && !all ? "" : query_text(query, i));
    }
    if (has_failed)
        sheet_add_note(sheet, STYLE_REMOVED, query_text(query, LOG_DIAGNOSTICS));
    else if (!query_is_null(query, LOG_DIAGNOSTICS))
        sheet_add_note(sheet, STYLE_PLAIN, query_text(query, LOG_DIAGNOSTICS));
}

static Query query_steps(Ir *ir, LogFilter filter) {
    static const Rows NO_OPS = {.width = 1};
    bool is_narrow = focus_is_narrow(filter.focus);
    return db_query(&ir->db, &SQL_LOG,
                    ARGS(filter.all_sessions, filter.only_changes,
                         is_narrow ? &filter.focus->ops : &NO_OPS, is_narrow));
}

int log_print(Ir *ir, LogFilter filter, TextOutput *out) {
    bool all = filter.all_sessions;
    Sheet sheet = {.width = LOG_COLUMNS, .numeric_columns = 1};
    sheet_add_headings(&sheet, (const char *[]){"step", all ? "session" : "", "op", "source",
                                                "engine", "outcome", "time", "user", "changes"});
    Query query = query_steps(ir, filter);
    while (query_next(&query))
        add_log_row(&sheet, &query, all);
    TRY(sheet_print(&sheet, out, "", query_end(&query)));
    bool has_edit = false;
    TRY(command_has_external_edits(ir, &has_edit));
    if (!has_edit)
        return IRDB_OK;
    output_text(out, STYLE_STEP,
                "Another client has edited the tables since; the next command that writes will "
                "record that.");
    return output_line(out);
}

int log_print_sessions(Ir *ir, TextOutput *out) {
    Sheet sheet = {.width = 5, .numeric_columns = 1 << 2};
    sheet_add_headings(&sheet, (const char *[]){"", "session", "head", "op", "time"});
    Query query = db_query(&ir->db, &SQL_SESSIONS, NO_ARGS);
    while (query_next(&query)) {
        bool is_current = query_int(&query, 0);
        sheet_add(&sheet, STYLE_ADDED, is_current ? "*" : "");
        sheet_add(&sheet, is_current ? STYLE_ADDED : STYLE_PLAIN, query_text(&query, 1));
        sheet_add(&sheet, STYLE_STEP, query_text(&query, 2));
        sheet_add(&sheet, STYLE_PLAIN, query_text(&query, 3));
        sheet_add(&sheet, STYLE_PLAIN, query_text(&query, 4));
    }
    return sheet_print(&sheet, out, "", query_end(&query));
}

static int print_facts(Ir *ir, int64_t step, TextOutput *out) {
    Sheet sheet = {.width = 2};
    Query query = db_query(&ir->db, &SQL_STEP_FACTS, ARGS(step));
    while (query_next(&query)) {
        sheet_add(&sheet, STYLE_FAINT, query_text(&query, 0));
        sheet_add(&sheet, STYLE_PLAIN, query_text(&query, 1));
    }
    return sheet_print(&sheet, out, "  ", query_end(&query));
}

static int print_quotation(TextOutput *out, Style style, const char *text) {
    if (!*text)
        return IRDB_OK;
    TRY(output_line(out));
    return output_paragraph(out, style, "    ", text);
}

static int print_step(Ir *ir, int64_t step, Query *row, TextOutput *out) {
    output_printf(out, STYLE_STEP, "step %" PRId64 ": %s", step, query_text(row, 0));
    TRY(output_line(out));
    TRY(print_facts(ir, step, out));
    TRY(print_quotation(out, STYLE_PLAIN, query_text(row, 1)));
    return print_quotation(out, STYLE_REMOVED, query_text(row, 2));
}

int log_show(Ir *ir, const char *step, const Focus *focus, bool is_stat, TextOutput *out) {
    Version versions[SIDES] = {0};
    TRY(timeline_find(ir, step, &versions[AFTER].moment));
    int64_t id = versions[AFTER].moment.step;
    int64_t parent = 0;
    bool has_changes = false;
    Query query = db_query(&ir->db, &SQL_STEP, ARGS(id));
    if (query_next(&query)) {
        parent = query_integer(&query, 3);
        has_changes = query_int(&query, 4);
        query.status = print_step(ir, id, &query, out);
    }
    TRY(query_end(&query));
    if (has_changes)
        TRY(output_line(out));
    TRY(timeline_moment(ir, parent, &versions[BEFORE].moment));
    return diff_versions(ir, versions, focus, is_stat, out);
}
