/* The text of a description, as entries of keyed lines: see docs/descriptions.md.
 *
 *     op addf subf            an entry: its kind, and the names that it describes
 *       traits pure           a line: its key, and its value
 *           commutative       which goes on while the text is indented further
 *
 * An entry's names go on after a comma at the end of a line.
 * A fault is reported at its place in the text, and escapes: see model/context.h. */
#ifndef CATALOG_DESCRIPTION_H
#define CATALOG_DESCRIPTION_H

#include "model/op_def.h"

typedef struct Entry Entry;
struct Entry {
    DefLine head;
    DefLine *lines;
    int line_count;
    Entry *next;
};

/* The first entry, or NULL. They live as long as the Context, and borrow only `file`. */
const Entry *split_description(Context *context, const char *file, const char *text, size_t length);

/* These two look at the head of a text, without splitting it: whether it is no overlay, and whether
 * it has the key `replaces`. */
bool is_whole_description(const char *text);
bool says_it_replaces(const char *text);

/* The line that a diagnostic points into, or NULL. */
const DefLine *line_at(const DefLine *lines, int count, const irdb_diagnostic *diagnostic);
/* The last of the lines that has this key, or NULL. */
const DefLine *find_line(const DefLine *lines, int count, const char *key);
/* Fails at a line whose key is not among `keys`, which end with NULL. */
void check_keys(Context *context, const Entry *entry, const char *const *keys);

/* A place in the value of a line. */
typedef struct Cursor {
    Context *context;
    const DefLine *line;
    const char *next;
} Cursor;

static inline Cursor cursor_on(Context *context, const DefLine *line) {
    return (Cursor){context, line, line->value};
}

/* Skips white space, and says whether anything is left. */
bool has_more(Cursor *cursor);
/* Takes the text if it is next. */
bool take_text(Cursor *cursor, const char *text);
/* The same, but it fails if the text is not next. */
void take_expected(Cursor *cursor, const char *text);
/* Takes what comes before any of the `stops`, and interns it. A space among them stands for any
 * white space. */
const char *take_until(Cursor *cursor, const char *stops);
/* The same, but it fails with "expected WHAT" if that is nothing. */
const char *take_name(Cursor *cursor, const char *stops, const char *what);
/* Takes a string in double quotes, and interns what is between them. */
const char *take_quoted(Cursor *cursor);

/* Reports an error at the cursor, or that many bytes before it. */
_Noreturn void fail_cursor(const Cursor *cursor, size_t back, const char *format, ...)
    PRINTF_LIKE(3, 4);
/* Reports that the word just taken is no known WHAT. `near` is a suggestion, or NULL. */
_Noreturn void fail_unknown(const Cursor *cursor, const char *what, const char *word,
                            const char *near);
/* Takes one of the words, which end with NULL, and gives its index. */
int take_choice(Cursor *cursor, const char *what, const char *const *words);

#endif
