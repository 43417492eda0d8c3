/* The `enum` entries of a description. */
#include "catalog/private.h"

#include <errno.h>
#include <stdlib.h>

static uint64_t take_number(Cursor *cursor) {
    char *end = NULL;
    errno = 0;
    uint64_t number = *cursor->next == '-' ? (uint64_t)strtoll(cursor->next, &end, 10)
                                           : strtoull(cursor->next, &end, 10);
    if (errno || end == cursor->next)
        fail_cursor(cursor, 0, "expected an integer of at most 64 bits");
    cursor->next = end;
    return number;
}

/* A case with no `=N` has the number, or the bit, after that of the one before it. */
static const EnumCase *compile_cases(Context *context, const DefLine *line, bool are_flags) {
    Cursor cursor = cursor_on(context, line);
    size_t most = 1;
    for (const char *next = line->value; *next; next++)
        most += is_space(next[0]) && !is_space(next[1]);
    EnumCase *cases = NEW(context, &context->arena, EnumCase, most + 1);
    uint64_t value = 0;
    EnumCase *each = cases;
    do {
        each->name =
            *cursor.next == '"' ? take_quoted(&cursor) : take_name(&cursor, "= ", "a case");
        each->value = take_text(&cursor, "=") ? take_number(&cursor) : value;
        if (*cursor.next && !is_space(*cursor.next))
            fail_cursor(&cursor, 0, "expected a space between two cases");
        value = are_flags && each->value ? each->value << 1 : each->value + 1;
        each++;
    } while (has_more(&cursor));
    return cases;
}

/* `#arith.fastmath<...>` or `#index<cmp_predicate ...>` */
static void compile_spelling(Context *context, const DefLine *line, PropertyKind *kind) {
    Cursor cursor = cursor_on(context, line);
    const char *dots = strstr(line->value, "...>");
    if (*line->value != '#' || !dots || dots[strlen("...>")])
        fail_cursor(&cursor, 0, "expected a spelling such as '#dialect.name<...>'");
    kind->prefix = intern_string(context, line->value, (size_t)(dots - line->value));
    kind->is_bare = dots[-1] != '<';
}

PropertyKind compile_enum(Context *context, const Entry *entry) {
    static const char *const KEYS[] = {"summary",   "cases",   "flags",  "separator",
                                       "attribute", "integer", "quoted", NULL};
    check_keys(context, entry, KEYS);
    const DefLine *cases = find_line(entry->lines, entry->line_count, "cases");
    const DefLine *flags = find_line(entry->lines, entry->line_count, "flags");
    const DefLine *separator = find_line(entry->lines, entry->line_count, "separator");
    const DefLine *attribute = find_line(entry->lines, entry->line_count, "attribute");
    const DefLine *integer = find_line(entry->lines, entry->line_count, "integer");
    Cursor cursor = cursor_on(context, &entry->head);
    if (!cases == !flags || !attribute == !integer)
        fail_cursor(
            &cursor, 0,
            "an enum needs one of 'cases' and 'flags', and one of 'attribute' and 'integer'");
    PropertyKind kind = {.name = take_name(&cursor, " ", "a name")};
    kind.cases = compile_cases(context, flags ? flags : cases, flags != NULL);
    if (flags)
        kind.separator = ", ";
    if (flags && separator) {
        cursor = cursor_on(context, separator);
        kind.separator = take_quoted(&cursor);
        if (!strpbrk(kind.separator, ",|"))
            fail_cursor(&cursor, strlen(kind.separator) + 2, "a separator has a ',' or a '|'");
    }
    kind.is_quoted = flags && integer && find_line(entry->lines, entry->line_count, "quoted");
    if (attribute)
        compile_spelling(context, attribute, &kind);
    else
        kind.type = integer->value;
    return kind;
}
