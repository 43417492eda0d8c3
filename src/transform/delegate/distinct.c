/* The N of `distinct[N]` means something only within one file, but irdb tells attributes apart by
 * their text. So those of a script are moved past all that are in use. */
#include "model/text.h"
#include "transform/delegate/private.h"

#include "sql/transform/delegate/distinct.sql.h"

typedef struct Renumbering {
    Transformer *transformer;
    bool has_shift;
    int64_t shift;
    Buffer text, entries;
} Renumbering;

static void note_used(Transformer *transformer, int64_t number) {
    if (transformer->next_distinct <= number)
        transformer->next_distinct = number + 1;
}

static int find_shift(Renumbering *renumbering) {
    Transformer *transformer = renumbering->transformer;
    Query query = db_query(&transformer->ir->db, &SQL_TEXTS_WITH_DISTINCT, NO_ARGS);
    int64_t number;
    while (query_next(&query))
        for (const char *next = query_text(&query, 0);
             (next = find_distinct_number(next, &number));)
            note_used(transformer, number);
    renumbering->has_shift = true;
    renumbering->shift = transformer->next_distinct & (INT64_MAX >> 1);
    return query_end(&query);
}

static int renumber_attribute(Renumbering *renumbering, Attribute **attribute) {
    Buffer *text = &renumbering->text;
    const char *rest = (*attribute)->text;
    int64_t number;
    buffer_truncate(text, 0);
    for (const char *digits; (digits = find_distinct_number(rest, &number));) {
        if (!renumbering->has_shift)
            TRY(find_shift(renumbering));
        buffer_append(text, rest, (size_t)(digits - rest));
        buffer_put_integer(text, number + renumbering->shift);
        note_used(renumbering->transformer, number + renumbering->shift);
        rest = digits + strspn(digits, "0123456789");
    }
    if (rest == (*attribute)->text)
        return IRDB_OK;
    buffer_puts(text, rest);
    TRY(buffer_status(text));
    return attribute_from_text(renumbering->transformer->ir->context, text->data, text->length,
                               attribute);
}

static int renumber_op(Renumbering *renumbering, Op *op) {
    int count = op->attributes->count;
    buffer_truncate(&renumbering->entries, 0);
    buffer_append(&renumbering->entries, op->attributes->entries,
                  sizeof(NamedAttribute) * (size_t)count);
    TRY(buffer_status(&renumbering->entries));
    NamedAttribute *entries = BUFFER_ITEMS(&renumbering->entries, NamedAttribute);
    for (int i = 0; i < count; i++)
        TRY(renumber_attribute(renumbering, &entries[i].value));
    if (!renumbering->has_shift)
        return IRDB_OK;
    return attribute_set_from_entries(renumbering->transformer->ir->context, entries, count,
                                      &op->attributes);
}

int renumber_distinct(Transformer *transformer, Op *script) {
    Renumbering renumbering = {.transformer = transformer};
    int status = IRDB_OK;
    for (Op *op = script; op && status == IRDB_OK; op = op_following(op, script))
        status = op->attributes ? renumber_op(&renumbering, op) : IRDB_OK;
    buffer_free(&renumbering.text);
    buffer_free(&renumbering.entries);
    return status;
}
