#include "search/compare/distinct.h"

#include <stdlib.h>

static const char OPENING[] = "distinct[";

typedef struct Renumbering {
    LineVisitor *visit;
    void *context;
    IdMap numbers; /* the new by the old, each plus 1 */
    Buffer text;
} Renumbering;

/* Appends the new number for that at *cursor, and moves past it. */
static int put_number(Renumbering *renumbering, const char **cursor) {
    char *end = NULL;
    int64_t old = (int64_t)(strtoull(*cursor, &end, 10) + 1);
    if (end == *cursor || !old)
        return IRDB_OK;
    IdMap *numbers = &renumbering->numbers;
    if (!idmap_get_id(numbers, old))
        TRY(idmap_put_id(numbers, old, (int64_t)numbers->count + 1));
    buffer_put_integer(&renumbering->text, idmap_get_id(numbers, old) - 1);
    *cursor = end;
    return IRDB_OK;
}

static int renumber_line(void *context, const Line *line) {
    Renumbering *renumbering = context;
    if (!strstr(line->text, OPENING))
        return renumbering->visit(renumbering->context, line);
    Buffer *text = &renumbering->text;
    buffer_truncate(text, 0);
    bool is_in_string = false;
    for (const char *at = line->text; *at;) {
        bool opens = !is_in_string && starts_with(at, OPENING);
        size_t length = opens ? strlen(OPENING) : *at == '\\' && at[1] ? 2 : 1;
        is_in_string ^= *at == '"';
        buffer_append(text, at, length);
        at += length;
        if (opens)
            TRY(put_number(renumbering, &at));
    }
    TRY(buffer_status(text));
    return renumbering->visit(renumbering->context,
                              &(Line){text->data, text->length, line->op, line->is_first});
}

int list_with_distinct_in_order(Ir *ir, Op *op, PrintOptions *options, LineVisitor *visit,
                                void *context) {
    Renumbering renumbering = {.visit = visit, .context = context};
    int status = listing_of_tree(ir, op, options, renumber_line, &renumbering);
    idmap_free(&renumbering.numbers);
    buffer_free(&renumbering.text);
    return status;
}
