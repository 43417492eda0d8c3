/* Classes of characters, and ways to step over MLIR text without parsing it. */
#ifndef MODEL_TEXT_H
#define MODEL_TEXT_H

#include "base/common.h"

#include <string.h>

/* syntax/parse/parser.h has the kinds. */
typedef struct Token {
    int kind;
    const char *text;
    size_t length;
} Token;

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool is_letter(char c) {
    return (unsigned char)((c | ('a' - 'A')) - 'a') <= 'z' - 'a';
}

static inline bool is_space(char c) {
    return c == ' ' || c == '\n' || c == '\t' || c == '\r';
}

static inline bool starts_identifier(char c) {
    return is_letter(c) || c == '_';
}

static inline bool continues_identifier(char c) {
    return is_letter(c) || is_digit(c) || c == '_' || c == '.' || c == '$';
}

/* In a name that follows %, ^, # or !. */
static inline bool continues_suffix(char c) {
    return continues_identifier(c) || c == '-';
}

/* -1 for anything but a hexadecimal digit. */
static inline int hex_value(char c) {
    if (is_digit(c))
        return c - '0';
    return (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F') ? (c & 7) + 9 : -1;
}

static inline char hex_digit(unsigned value) {
    return "0123456789ABCDEF"[value & 15];
}

static inline bool text_is(const char *text, size_t length, const char *word) {
    return strlen(word) == length && !memcmp(text, word, length);
}

/* The texts below end in a NUL. Each function takes the start of a thing and returns its end. */

const char *skip_suffix(const char *name);
/* NULL if the line ends first. */
const char *skip_string(const char *quote);
/* The digits of the next `distinct[N]` outside strings, or NULL. */
const char *find_distinct_number(const char *text, int64_t *number);
/* From `<`, `(`, `[` or `{` to the bracket that closes it; NULL if `end` comes first. */
const char *skip_brackets(const char *bracket, const char *end);

/* `#name` or `!name`, and any `<...>` after it. It goes to `end` if that is never closed. */
const char *skip_dialect_text(const char *sigil, const char *end);

/* The next `@a` or `@a::@b` outside strings, in any type or attribute. Its text is NULL if there is
 * none. */
Token find_symbol_reference(const char *text, const char *end);

/* Whether MLIR prints `#dialect.data` for this data, and not `#dialect<data>`. */
bool is_pretty_dialect_data(const char *data, const char *end);

/* The next thing in a canonical text, outside strings, that MLIR may print as an alias: a builtin
 * one, or any dialect's type or attribute. NULL if there is none. */
const char *find_aliasable(const char *text, const char *end);

#endif
