#include "db/text/schema_text.h"

#include <ctype.h>
#include <string.h>

const char *object_kind_name(ObjectKind kind) {
    static const char *const NAMES[] = {"table", "index", "view", "trigger"};
    return NAMES[kind];
}

static SqlSpan span_between(const char *start, const char *end) {
    return (SqlSpan){start, (size_t)(end - start)};
}

static const char *end_of(SqlSpan span) {
    return span.text + span.length;
}

static bool are_equal(SqlSpan a, SqlSpan b) {
    return a.length == b.length && !memcmp(a.text, b.text, a.length);
}

/* The first word, quoted text or sign after any white space and comments; empty at the end. */
static SqlSpan next_token(const char *text) {
    while (isspace((unsigned char)*text) || (text[0] == '-' && text[1] == '-'))
        text += *text == '-' ? strcspn(text, "\n") : 1;
    const char *end = text;
    if (*text == '\'' || *text == '"') {
        end = strchr(text + 1, *text);
        return span_between(text, end ? end + 1 : text + strlen(text));
    }
    while (isalnum((unsigned char)*end) || *end == '_')
        end++;
    return span_between(text, end == text && *end ? end + 1 : end);
}

static bool have_same_tokens(SqlSpan a, SqlSpan b) {
    if (are_equal(a, b))
        return true;
    SqlSpan in_a = next_token(a.text);
    SqlSpan in_b = next_token(b.text);
    while (in_a.text < end_of(a) && in_b.text < end_of(b) && are_equal(in_a, in_b)) {
        in_a = next_token(end_of(in_a));
        in_b = next_token(end_of(in_b));
    }
    return in_a.text >= end_of(a) && in_b.text >= end_of(b);
}

static bool skip_words(const char **cursor, const char *words) {
    size_t length = strlen(words);
    if (strncasecmp(*cursor, words, length) != 0 || (*cursor)[length] != ' ')
        return false;
    *cursor += length + 1;
    return true;
}

/* Fills in all of the object but the lengths of its statement and body. */
static bool read_heading(const char *text, SchemaObject *object) {
    *object = (SchemaObject){.statement.text = text};
    if (!skip_words(&text, "CREATE"))
        return false;
    object->is_unique = skip_words(&text, "UNIQUE");
    while (!skip_words(&text, object_kind_name(object->kind))) {
        if (object->kind++ == OBJECT_TRIGGER)
            return false;
    }
    skip_words(&text, "IF NOT EXISTS");
    SqlSpan name = next_token(text);
    bool is_quoted = *name.text == '"' && name.length > 1;
    object->name = is_quoted ? (SqlSpan){name.text + 1, name.length - 2} : name;
    object->body.text = end_of(name);
    return true;
}

static const char *find_end(const SchemaObject *object) {
    const char *last = object->kind == OBJECT_TRIGGER ? strstr(object->body.text, "\nEND;") : NULL;
    const char *next = last ? last : object->body.text;
    for (next += strcspn(next, ";'-"); *next && *next != ';'; next += strcspn(next, ";'-"))
        next = next[0] == '-' && next[1] == '-' ? next + strcspn(next, "\n")
                                                : end_of(next_token(next));
    return next;
}

bool schema_text_next(const char **cursor, SchemaObject *object) {
    const char *line = *cursor;
    while (!read_heading(line, object)) {
        line = strstr(line, "\nCREATE ");
        if (!line)
            return false;
        line++;
    }
    *cursor = find_end(object);
    object->statement = span_between(line, *cursor);
    object->body = span_between(object->body.text, *cursor);
    return true;
}

bool schema_text_next_item(const char **cursor, SqlSpan *item) {
    SqlSpan token = next_token(*cursor);
    if (*token.text != '(' && *token.text != ',')
        return false;
    token = next_token(end_of(token));
    const char *start = token.text;
    for (int depth = 0; token.length && (depth || !strchr(",)", *token.text));
         token = next_token(end_of(token)))
        depth += (*token.text == '(') - (*token.text == ')');
    *cursor = token.text;
    *item = span_between(start, token.text);
    return true;
}

SqlSpan schema_text_column_name(SqlSpan item) {
    static const char *const CONSTRAINTS[] = {"CONSTRAINT", "PRIMARY", "UNIQUE", "CHECK",
                                              "FOREIGN"};
    SqlSpan word = next_token(item.text);
    for (size_t i = 0; i < COUNT_OF(CONSTRAINTS); i++) {
        if (word.length == strlen(CONSTRAINTS[i]) &&
            !strncasecmp(word.text, CONSTRAINTS[i], word.length))
            word.length = 0;
    }
    return word;
}

/* Whether the body of one table is that of another, once some of its columns are left out. */
static bool extends_table(SqlSpan stored, SqlSpan wanted) {
    const char *in_stored = stored.text;
    const char *in_wanted = wanted.text;
    SqlSpan needed;
    bool needs_more = schema_text_next_item(&in_wanted, &needed);
    for (SqlSpan item; schema_text_next_item(&in_stored, &item);) {
        if (needs_more && have_same_tokens(item, needed))
            needs_more = schema_text_next_item(&in_wanted, &needed);
        else if (!schema_text_column_name(item).length)
            return false;
    }
    return !needs_more && have_same_tokens(span_between(in_stored, end_of(stored)),
                                           span_between(in_wanted, end_of(wanted)));
}

bool schema_text_defines(const char *stored, const SchemaObject *wanted) {
    SchemaObject object;
    if (!read_heading(stored, &object) || object.kind != wanted->kind ||
        object.is_unique != wanted->is_unique || !are_equal(object.name, wanted->name))
        return false;
    object.body.length = strlen(object.body.text);
    return have_same_tokens(object.body, wanted->body) ||
           (object.kind == OBJECT_TABLE && extends_table(object.body, wanted->body));
}
