#include "db/text/sql_tokens.h"

#include <ctype.h>
#include <limits.h>

const char *sql_skip_opaque(const char *text) {
    const char *end = NULL;
    if (!strncmp(text, "--", 2))
        return text + strcspn(text, "\n");
    if (!strncmp(text, "/*", 2))
        return (end = strstr(text + 2, "*/")) ? end + 2 : text + strlen(text);
    if (*text && strchr("'\"`[", *text))
        return (end = strchr(text + 1, *text == '[' ? ']' : *text)) ? end + 1 : text + strlen(text);
    return text;
}

static bool is_in_word(char character) {
    unsigned char byte = (unsigned char)character;
    return isalnum(byte) || byte > SCHAR_MAX || (byte && strchr("_:@$", byte));
}

const char *sql_skip_token(const char *text) {
    const char *end = sql_skip_opaque(text);
    if (end != text)
        return end;
    while (is_in_word(*end))
        end++;
    return end == text && *text ? text + 1 : end;
}

bool sql_token_is(const char *text, const char *keyword) {
    return !strncasecmp(text, keyword, strlen(keyword)) && !is_in_word(text[strlen(keyword)]);
}

int sql_refuse_hidden_text(Diagnostics *diagnostics, Place place, bool is_file, const char *text,
                           size_t length) {
    const char *at = text + strcspn(text, "\r");
    while (*at && (at + 1 == text + length || at[1] == '\r' || at[1] == '\n'))
        at += 1 + strcspn(at + 1, "\r");
    if (at == text + length)
        return IRDB_OK;
    return FAIL(diagnostics, is_file ? place_within(place, text, at) : place, "%s",
                *at ? "this line ends in CR alone; save the SQL with LF or CRLF"
                    : "there is a NUL byte in the SQL");
}
