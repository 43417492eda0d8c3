/* Telling what has been typed at the shell, and whether it is whole. */
#include "shell.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char BLANKS[] = " \t\r\n";

/* No transform op begins with a capital, so a mistyped keyword still gets SQL's error. */
static EntryKind classify(const char *line) {
    static const char *const KEYWORDS[] = {"select", "with",   "values", "insert",  "replace",
                                           "update", "delete", "create", "drop",    "explain",
                                           "pragma", "begin",  "commit", "rollback"};
    line += strspn(line, BLANKS);
    if (!*line || starts_with(line, "--") || starts_with(line, "//"))
        return ENTRY_BLANK;
    if (*line == '.')
        return ENTRY_DOT;
    if (isupper((unsigned char)*line) || starts_with(line, "/*"))
        return ENTRY_SQL;
    size_t length = strspn(line, "abcdefghijklmnopqrstuvwxyz0123456789_.");
    for (size_t i = 0; i < sizeof KEYWORDS / sizeof *KEYWORDS; i++)
        if (length == strlen(KEYWORDS[i]) && starts_with(line, KEYWORDS[i]))
            return ENTRY_SQL;
    const char *semicolon = strrchr(line, ';');
    bool ends_as_sql = semicolon && !semicolon[1 + strspn(semicolon + 1, BLANKS)];
    return ends_as_sql && !strchr(line, '%') ? ENTRY_SQL : ENTRY_TRANSFORM;
}

/* Opens the string or comment that begins here, if one does, and returns its opener's length. */
static size_t open_span(Entry *entry, const char *text) {
    static const struct {
        EntryKind kind;
        const char *opener, *closer;
    } SPANS[] = {{ENTRY_SQL, "'", "'"},         {ENTRY_SQL, "\"", "\""},
                 {ENTRY_SQL, "`", "`"},         {ENTRY_SQL, "[", "]"},
                 {ENTRY_SQL, "--", "\n"},       {ENTRY_SQL, "/*", "*/"},
                 {ENTRY_TRANSFORM, "\"", "\""}, {ENTRY_TRANSFORM, "//", "\n"}};
    for (size_t i = 0; i < sizeof SPANS / sizeof *SPANS; i++) {
        if (SPANS[i].kind == entry->kind && starts_with(text, SPANS[i].opener)) {
            entry->closer = SPANS[i].closer;
            return strlen(SPANS[i].opener);
        }
    }
    return 0;
}

static void scan(Entry *entry, const char *next) {
    while (*next) {
        if (entry->closer) {
            bool closes = starts_with(next, entry->closer);
            bool escapes = entry->kind == ENTRY_TRANSFORM && *next == '\\' && next[1] != '\n';
            next += closes ? strlen(entry->closer) : escapes ? 2 : 1;
            entry->closer = closes ? NULL : entry->closer;
            continue;
        }
        size_t opened = open_span(entry, next);
        if (opened < 2 && !strchr(BLANKS, *next)) {
            entry->last[0] = entry->last[1];
            entry->last[1] = *next;
            entry->has_signature |=
                !entry->depth &&
                (*next == ';' || (*next == ':' && !isdigit((unsigned char)next[1])));
            entry->depth += (strchr("([{", *next) != NULL) - (strchr(")]}", *next) != NULL);
        }
        next += opened ? opened : 1;
    }
}

/* SQL ends with a semicolon. A transform op ends with its line, unless that plainly goes on. */
static bool is_whole(Entry *entry) {
    if (entry->kind == ENTRY_SQL)
        return !entry->closer && (entry->last[1] == ';' || !entry->last[1]);
    if (entry->kind != ENTRY_TRANSFORM || entry->closer) /* MLIR has no string of several lines */
        return true;
    char *mark = strrchr(entry->text, entry->last[1]);
    if (entry->last[1] == '\\' || (entry->last[1] == ';' && entry->depth <= 0)) {
        bool ends = *mark == ';';
        *mark = entry->last[1] = ' ';
        return ends;
    }
    return entry->depth <= 0 && !strchr(",=:", entry->last[1]) && !starts_with(entry->last, "->");
}

int entry_add_line(Entry *entry, const char *line) {
    size_t length = strcspn(line, "\r\n");
    if (line[length + strspn(line + length, "\r\n")])
        return fail(IRDB_ERROR, "a line ends in CR alone; save the script with LF or CRLF");
    char *text = realloc(entry->text, entry->length + length + sizeof "\n");
    if (!text)
        return fail(IRDB_NOMEM, "out of memory");
    char *added = text + entry->length;
    memcpy(added, line, length);
    memcpy(added + length, "\n", sizeof "\n");
    if (!entry->length)
        entry->kind = classify(added);
    entry->text = text;
    entry->length += length + 1;
    scan(entry, added);
    entry->is_whole = is_whole(entry);
    return IRDB_OK;
}

/* What follows `%a, %b:2 =` and the blanks around it, or else what follows the blanks. */
static const char *skip_results(const char *text) {
    text += strspn(text, BLANKS);
    const char *end = text + strcspn(text, "=\"[{(");
    return *text == '%' && *end == '=' ? end + 1 + strspn(end + 1, BLANKS) : text;
}

bool entry_goes_on(const Entry *entry, const char *line) {
    size_t indent = strspn(line, " \t");
    const char *first = line + indent;
    if (*first == ':' || *first == '{' || starts_with(first, "->"))
        return true;
    return !entry->has_signature && indent > strspn(entry->text, " \t") &&
           classify(line) == ENTRY_TRANSFORM && skip_results(line) == first &&
           !memchr(first, '.', strcspn(first, " \t\r\n[{(\""));
}

const char *entry_unsigned_op(const Entry *entry, size_t *length) {
    const char *name = skip_results(entry->text);
    name += starts_with(name, "transform.") ? strlen("transform.") : 0;
    *length = strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_.");
    return !entry->has_signature && strcspn(name, "._") < *length ? name : NULL;
}

void entry_clear(Entry *entry) {
    free(entry->text);
    *entry = (Entry){0};
}

int split_words(char *text, const char **words) {
    while (*(text += strspn(text, BLANKS))) {
        char *end = text;
        char quote = '\0';
        for (*words++ = text; *text && (quote || !strchr(BLANKS, *text)); text++) {
            if (*text == quote)
                quote = '\0';
            else if (!quote && (*text == '\'' || *text == '"'))
                quote = *text;
            else if (*text == '\\' && quote != '\'' && text[1])
                *end++ = *++text;
            else
                *end++ = *text;
        }
        if (quote)
            return fail(IRDB_MISUSE, "a %c is not closed", quote);
        text += *text != '\0';
        *end = '\0';
    }
    *words = NULL;
    return IRDB_OK;
}
