#include "report/listing.h"

#include <stdlib.h>

typedef struct Splitter {
    LineVisitor *visit;
    void *context;
    Buffer line;
    int status;
} Splitter;

/* The printer buffers its text, so its hook marks each line's op in the text itself:
 * a NUL, the id, and a sign for whether this is the op's first line. */
static void mark_line(void *context, const Op *op, bool is_first, Buffer *out) {
    (void)context;
    buffer_putc(out, '\0');
    buffer_put_integer(out, op ? op->id : 0);
    buffer_putc(out, is_first ? '+' : '-');
}

static int visit_line(Splitter *splitter) {
    TRY(buffer_status(&splitter->line));
    Line line = {.text = buffer_text(&splitter->line), .length = splitter->line.length};
    if (line.length && !*line.text) {
        char *sign = NULL;
        line.op = strtoll(line.text + 1, &sign, 10);
        line.is_first = *sign == '+';
        size_t mark = (size_t)(sign - line.text) + (*sign != '\0');
        line.text += mark;
        line.length -= mark;
    }
    return splitter->visit(splitter->context, &line);
}

static int split(void *context, const char *bytes, size_t length) {
    Splitter *splitter = context;
    const char *end = bytes + length;
    for (const char *newline; (newline = memchr(bytes, '\n', (size_t)(end - bytes)));) {
        buffer_append(&splitter->line, bytes, (size_t)(newline - bytes));
        splitter->status = visit_line(splitter);
        if (splitter->status != IRDB_OK)
            return 1;
        buffer_truncate(&splitter->line, 0);
        bytes = newline + 1;
    }
    buffer_append(&splitter->line, bytes, (size_t)(end - bytes));
    return 0;
}

static int finish(Splitter *splitter, int status) {
    buffer_free(&splitter->line);
    return splitter->status != IRDB_OK ? splitter->status : status;
}

int listing_of_stored(Ir *ir, int64_t op, LineVisitor *visit, void *context) {
    Splitter splitter = {.visit = visit, .context = context};
    PrintOptions options = {.start_line = mark_line};
    return finish(&splitter, ir_export(ir, op, &options, split, &splitter));
}

int listing_of_tree(Ir *ir, Op *op, PrintOptions *options, LineVisitor *visit, void *context) {
    Splitter splitter = {.visit = visit, .context = context};
    options->start_line = mark_line;
    return finish(&splitter, print_op(ir->context, op, options, split, &splitter));
}
