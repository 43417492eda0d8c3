#include "ir/source_line.h"

#include "sql/ir/source_line.sql.h"

#include <ctype.h>
#include <stdlib.h>

/* Cuts `:NUMBER` off the end of the line's file, and returns the number, or 0 if there is none. */
static int64_t cut_number(SourceLine *line) {
    size_t start = line->file_length;
    while (start && isdigit((unsigned char)line->file[start - 1]))
        start--;
    bool has_number = start && start < line->file_length && line->file[start - 1] == ':';
    int64_t number = has_number ? strtoll(line->file + start, NULL, 10) : 0;
    if (number)
        line->file_length = start - 1;
    return number;
}

bool read_source_line(const char *text, SourceLine *line) {
    *line = (SourceLine){text, text, strlen(text), 0, 0};
    int64_t last = cut_number(line);
    int64_t first = cut_number(line);
    line->line = first ? first : last;
    line->column = first ? last : 0;
    return last && *text != '@';
}

static int list_ops_at(Ir *ir, const SourceLine *line, int64_t root, bool has_past, Buffer *file,
                       Buffer *ops) {
    Query query = db_query(
        &ir->db, &SQL_OPS_AT,
        ARGS(arg_bytes(line->file, line->file_length), line->line, line->column, root, has_past));
    for (bool is_first = true; query_next(&query); is_first = false) {
        const char *path = query_text(&query, 1);
        if (is_first)
            buffer_puts(file, path);
        BUFFER_PUSH(ops, int64_t, query_integer(&query, 0));
        if (query.status == IRDB_OK && !file->failed && strcmp(path, buffer_text(file)) != 0)
            query.status = FAIL(ir->diagnostics, NOWHERE,
                                "'%s' fits several files, such as '%s' and '%s'; give more of the "
                                "path",
                                line->text, buffer_text(file), path);
    }
    TRY(query_end(&query));
    TRY(buffer_status(file));
    return buffer_status(ops);
}

int ir_find_line(Ir *ir, const SourceLine *line, int64_t root, bool has_past, Buffer *file,
                 Buffer *ops) {
    size_t before = ops->length;
    TRY(list_ops_at(ir, line, root, has_past, file, ops));
    if (ops->length > before)
        return IRDB_OK;
    if (!has_past)
        TRY(list_ops_at(ir, line, root, true, file, ops));
    return FAIL(ir->diagnostics, NOWHERE, "there is no op at '%s'%s", line->text,
                ops->length > before ? " now; the query 'line-history' tells when there were some"
                                     : "");
}

int ir_find_ops(Ir *ir, const char *selector, int64_t root, Buffer *ops) {
    SourceLine line;
    if (read_source_line(selector, &line)) {
        Buffer file = {0};
        int status = ir_find_line(ir, &line, root, false, &file, ops);
        buffer_free(&file);
        return status;
    }
    int64_t op = 0;
    TRY(ir_find_op(ir, selector, root, &op));
    BUFFER_PUSH(ops, int64_t, op);
    return buffer_status(ops);
}
