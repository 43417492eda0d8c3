#include "report/log.h"

#include "base/sheet.h"
#include "db/results.h"
#include "history/command.h"
#include "report/diff.h"
#include "sql/report/log.sql.h"

#include <inttypes.h>

/* ---- Steps ---- */

/* The columns of SQL_LOG. */
enum {
    LOG_STEP,
    LOG_SESSION = 3,
    LOG_TITLE = 6,
    LOG_SOURCE,
    LOG_ENGINE,
    LOG_INFERRED,
    LOG_OUTCOME,
    LOG_TIME,
    LOG_USER,
    LOG_COUNTS, /* created, erased, modified and moved */
    LOG_DIAGNOSTICS = LOG_COUNTS + 5
};

int log_give_steps(Ir *ir, LogFilter filter, RowSink sink) {
    static const Rows NO_OPS = {.width = 1};
    bool is_narrow = focus_is_narrow(filter.focus);
    return db_give_rows(&ir->db, &SQL_LOG,
                        ARGS(filter.all_sessions, filter.only_changes,
                             is_narrow ? &filter.focus->ops : &NO_OPS, is_narrow, filter.first,
                             filter.last),
                        sink);
}

typedef struct LogText {
    Sheet sheet;
    bool shows_sessions;
    Buffer changes;
} LogText;

/* Such as "+3 -1". */
static const char *spell_changes(const irdb_value *counts, Buffer *text) {
    static const char SIGNS[] = "+-~>";
    buffer_truncate(text, 0);
    for (int i = 0; SIGNS[i]; i++)
        if (counts[i].integer)
            buffer_printf(text, "%s%c%" PRId64, text->length ? " " : "", SIGNS[i],
                          counts[i].integer);
    return buffer_text(text);
}

static int add_step(void *context, int count, const char *const *names, const irdb_value *row) {
    (void)count, (void)names;
    LogText *text = context;
    Sheet *sheet = &text->sheet;
    if (!row) {
        sheet_add_headings(sheet, (const char *[]){"step", text->shows_sessions ? "session" : "",
                                                   "op", "source", "engine", "outcome", "time",
                                                   "user", "changes"});
        return IRDB_OK;
    }
    Style outcome = strcmp(value_text(&row[LOG_OUTCOME]), "ok") ? STYLE_REMOVED : STYLE_PLAIN;
    sheet_add_integer(sheet, STYLE_STEP, row[LOG_STEP].integer);
    sheet_add(sheet, STYLE_PLAIN, text->shows_sessions ? value_text(&row[LOG_SESSION]) : "");
    sheet_add(sheet, STYLE_PLAIN, value_text(&row[LOG_TITLE]));
    sheet_add(sheet, STYLE_PLAIN, value_text(&row[LOG_SOURCE]));
    sheet_printf(sheet, STYLE_PLAIN, "%s%s", value_text(&row[LOG_ENGINE]),
                 row[LOG_INFERRED].integer ? " (inferred)" : "");
    sheet_add(sheet, outcome, value_text(&row[LOG_OUTCOME]));
    sheet_add(sheet, STYLE_PLAIN, value_text(&row[LOG_TIME]));
    sheet_add(sheet, STYLE_PLAIN, value_text(&row[LOG_USER]));
    sheet_add(sheet, STYLE_PLAIN, spell_changes(&row[LOG_COUNTS], &text->changes));
    sheet_add_note(sheet, outcome, value_text(&row[LOG_DIAGNOSTICS]));
    return buffer_status(&text->changes);
}

int log_print(Ir *ir, LogFilter filter, TextOutput *out) {
    LogText text = {.sheet = {.width = 9, .numeric_columns = 1},
                    .shows_sessions = filter.all_sessions};
    int status = log_give_steps(ir, filter, (RowSink){add_step, &text});
    buffer_free(&text.changes);
    TRY(sheet_print(&text.sheet, out, "", status));
    bool has_edit = false;
    TRY(command_has_external_edits(ir, &has_edit));
    if (!has_edit)
        return IRDB_OK;
    output_text(out, STYLE_STEP,
                "Another client has edited the tables since; the next command that writes will "
                "record that.");
    return output_line(out);
}

/* ---- Sessions ---- */

int log_give_sessions(Ir *ir, RowSink sink) {
    return db_give_rows(&ir->db, &SQL_SESSIONS, NO_ARGS, sink);
}

static int add_session(void *sheet, int count, const char *const *names, const irdb_value *row) {
    enum { NAME, IS_CURRENT, HEAD, TITLE, TIME };
    (void)count, (void)names;
    if (!row) {
        sheet_add_headings(sheet, (const char *[]){"", "session", "head", "op", "time"});
        return IRDB_OK;
    }
    bool is_current = row[IS_CURRENT].integer;
    sheet_add(sheet, STYLE_ADDED, is_current ? "*" : "");
    sheet_add_value(sheet, is_current ? STYLE_ADDED : STYLE_PLAIN, &row[NAME]);
    sheet_add_value(sheet, STYLE_STEP, &row[HEAD]);
    sheet_add_value(sheet, STYLE_PLAIN, &row[TITLE]);
    sheet_add_value(sheet, STYLE_PLAIN, &row[TIME]);
    return IRDB_OK;
}

int log_print_sessions(Ir *ir, TextOutput *out) {
    Sheet sheet = {.width = 5, .numeric_columns = 1 << 2};
    return sheet_print(&sheet, out, "", log_give_sessions(ir, (RowSink){add_session, &sheet}));
}

/* ---- One step ---- */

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

int log_show(Ir *ir, const char *step, const Focus *focus, bool is_stat, Audience to) {
    Version versions[SIDES] = {0};
    TRY(timeline_find(ir, step, &versions[AFTER].moment));
    int64_t id = versions[AFTER].moment.step;
    int64_t parent = 0;
    bool has_changes = false;
    Query query = db_query(&ir->db, &SQL_STEP, ARGS(id));
    if (query_next(&query)) {
        parent = query_integer(&query, 3);
        has_changes = query_int(&query, 4);
        query.status = to.out ? print_step(ir, id, &query, to.out) : IRDB_OK;
    }
    TRY(query_end(&query));
    if (has_changes && to.out)
        TRY(output_line(to.out));
    TRY(timeline_moment(ir, parent, &versions[BEFORE].moment));
    return diff_versions(ir, versions, focus, is_stat, to);
}
