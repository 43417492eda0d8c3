/* Finding and rewriting by pattern. */
#include "api/sql/sql.h"

#include "rewrite/patterns/listing.h"
#include "rewrite/rewrites.h"
#include "transform/handles/session.h"

static int read_pattern(irdb *db, const irdb_pattern *given, bool is_rule, Pattern *pattern) {
    if (!given || !given->text)
        return FAIL_WITH(IRDB_MISUSE, &db->diagnostics, NOWHERE, "no pattern was given");
    TRY(pattern_read(pattern, given->text, strlen(given->text), is_rule));
    if (!given->where)
        return IRDB_OK;
    if (!is_rule)
        TRY(handles_expose(&db->transformer, given->where));
    return pattern_set_condition(pattern, given->where, strlen(given->where));
}

static int find_unit_extent(irdb *db, Extent *extent) {
    int64_t root = 0;
    Buffer targets = {0};
    TRY(ir_find_unit(&db->ir, db->unit, &root));
    int status = targets_read(&db->ir, &root, 1, &targets);
    const Target *unit = BUFFER_ITEMS(&targets, Target);
    if (status == IRDB_OK)
        *extent = (Extent){unit->pre, unit->post};
    buffer_free(&targets);
    return status;
}

/* Inside a read. pattern_free() must follow. */
static int read_search(irdb *db, const irdb_pattern *given, unsigned flags, Pattern *pattern,
                       Extent *extent) {
    *extent = EVERYWHERE;
    TRY(read_pattern(db, given, false, pattern));
    return db->unit && !(flags & IRDB_GREP_QUESTION) ? find_unit_extent(db, extent) : IRDB_OK;
}

static int ask(irdb *db, const irdb_pattern *given, const Pattern *pattern, RowSink sink) {
    Buffer sql = {0};
    int status = pattern_put_query(pattern, EVERYWHERE, COLUMNS_NONE, &sql);
    if (status == IRDB_OK)
        status =
            sql_run(&(Request){db, given->parameters, 0, sink.row, sink.context, NULL}, sql.data);
    buffer_free(&sql);
    return status;
}

static int list(Pattern *pattern, const irdb_pattern *given, Extent extent, bool shows_ids,
                RowSink sink) {
    static const irdb_parameter NO_PARAMETERS[] = {{0}};
    Matches matches = {0};
    pattern->is_batched = true;
    pattern->parameters = given->parameters ? given->parameters : NO_PARAMETERS;
    int status = pattern_find_within(pattern, extent, &matches);
    if (status == IRDB_OK)
        status = pattern_list(pattern, &matches, shows_ids, sink);
    buffer_free(&matches.cells);
    return status;
}

static int grep(irdb *db, const irdb_pattern *given, unsigned flags, RowSink sink) {
    TRY(api_begin_read(db));
    Pattern pattern = {.ir = &db->ir};
    Extent extent;
    int status = read_search(db, given, flags, &pattern, &extent);
    if (status == IRDB_OK)
        status = flags & IRDB_GREP_QUESTION
                     ? ask(db, given, &pattern, sink)
                     : list(&pattern, given, extent, flags & IRDB_GREP_IDS, sink);
    pattern_free(&pattern);
    return api_end_read(db, status);
}

int irdb_grep(irdb *db, const irdb_pattern *pattern, unsigned flags, irdb_row_fn *row,
              void *context) {
    Callback callback = {db, row, context};
    return grep(db, pattern, flags, callback_sink(&callback));
}

int irdb_grep_print(irdb *db, const irdb_pattern *pattern, unsigned flags, irdb_format format,
                    int width, irdb_write_fn *write, void *context) {
    irdb_formatter *formatter = NULL;
    TRY(irdb_formatter_open(db, format, width, write, context, &formatter));
    return irdb_formatter_close(formatter,
                                grep(db, pattern, flags, (RowSink){irdb_format_row, formatter}));
}

int irdb_grep_source(irdb *db, const irdb_pattern *pattern, unsigned flags, irdb_write_fn *write,
                     void *context) {
    TRY(api_begin_read(db));
    Columns columns = flags & IRDB_GREP_QUESTION ? COLUMNS_NONE
                      : flags & IRDB_GREP_IDS    ? COLUMNS_IDS
                                                 : COLUMNS_SHOWN;
    Pattern read = {.ir = &db->ir};
    Buffer sql = {0};
    Extent extent;
    int status = read_search(db, pattern, flags, &read, &extent);
    if (status == IRDB_OK)
        status = pattern_put_query(&read, extent, columns, &sql);
    if (status == IRDB_OK)
        status = write_output(&db->diagnostics, write, context, sql.data, sql.length);
    buffer_free(&sql);
    pattern_free(&read);
    return api_end_read(db, status);
}

/* A mistake leaves no trace in the log. Warnings are left to the op, which reads it again. */
static int check_rule(irdb *db, const irdb_pattern *rule) {
    TRY(api_begin_read(db));
    Pattern pattern = {.ir = &db->ir};
    Capture said = {0};
    capture_begin(&db->diagnostics, &said);
    int status = capture_end(&db->diagnostics, &said, read_pattern(db, rule, true, &pattern));
    capture_close(&db->diagnostics, &said, status != IRDB_OK);
    pattern_free(&pattern);
    return api_end_read(db, status);
}

static void put_rewrite_op(const irdb_pattern *rule, int64_t limit, Buffer *op) {
    buffer_puts(op, "transform.pattern.rewrite ");
    put_string_literal(op, rule->text, strlen(rule->text));
    buffer_puts(op, " in %root {");
    if (rule->where) {
        buffer_puts(op, "where = ");
        put_string_literal(op, rule->where, strlen(rule->where));
    }
    if (limit)
        buffer_printf(op, "%slimit = %lld", rule->where ? ", " : "", (long long)limit);
    buffer_puts(op, "}\n");
}

int irdb_rewrite(irdb *db, const irdb_pattern *rule, int64_t limit, unsigned flags) {
    TRY(check_rule(db, rule));
    Buffer op = {0};
    put_rewrite_op(rule, limit, &op);
    int status = op.failed ? api_leave(db, IRDB_NOMEM)
                           : irdb_apply_text(db, "<rewrite>", op.data, op.length, flags);
    buffer_free(&op);
    return status;
}
