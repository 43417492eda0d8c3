#include "model/text.h"

#include <stdlib.h>

const char *skip_suffix(const char *name) {
    bool is_number = is_digit(*name);
    while (is_number ? is_digit(*name) : continues_suffix(*name))
        name++;
    return name;
}

const char *skip_string(const char *quote) {
    for (const char *next = quote + 1;; next += 2) {
        next += strcspn(next, "\"\\\n");
        if (*next == '"')
            return next + 1;
        if (*next != '\\' || !next[1])
            return NULL;
    }
}

const char *skip_brackets(const char *bracket, const char *end) {
    size_t angles = 0;
    size_t others = 0;
    for (const char *next = bracket; next && next < end;) {
        char c = *next;
        next = c == '"' ? skip_string(next) : next + 1;
        if (c == '(' || c == '[' || c == '{')
            others++;
        else if (c == '-' && *next == '>')
            next++;
        else if (c == '<' && !others)
            angles++;
        else if (((c == ')' || c == ']' || c == '}') && others && !--others && !angles) ||
                 (c == '>' && !others && angles && !--angles))
            return next;
    }
    return NULL;
}

const char *skip_dialect_text(const char *sigil, const char *end) {
    const char *after = skip_suffix(sigil + 1);
    if (*after == '<')
        after = skip_brackets(after, end);
    return after && after < end ? after : end;
}

static bool has_known_escapes(const char *text, const char *end) {
    for (; (text = memchr(text, '\\', (size_t)(end - text))) != NULL; text += 2) {
        if (!strchr("\"\\nt", text[1]) && (hex_value(text[1]) < 0 || hex_value(text[2]) < 0))
            return false;
    }
    return true;
}

/* NULL unless an `@name` starts here. */
static const char *skip_symbol_name(const char *text) {
    if (text[0] == '@' && text[1] == '"') {
        const char *end = skip_string(text + 1);
        return end && has_known_escapes(text, end) ? end : NULL;
    }
    if (*text++ != '@' || !starts_identifier(*text))
        return NULL;
    while (continues_identifier(*text))
        text++;
    return text;
}

Token find_symbol_reference(const char *text, const char *end) {
    if (!memchr(text, '@', (size_t)(end - text)))
        return (Token){0};
    while (text && (text += strcspn(text, "@\"")) < end) {
        const char *after = skip_symbol_name(text);
        while (after && starts_with(after, "::") && skip_symbol_name(after + 2))
            after = skip_symbol_name(after + 2);
        if (after)
            return (Token){'@', text, (size_t)(after - text)};
        text = *text == '"' ? skip_string(text) : text + 1;
    }
    return (Token){0};
}

bool is_pretty_dialect_data(const char *data, const char *end) {
    if (data == end || !is_letter(*data))
        return false;
    while (data < end && continues_identifier(*data) && *data != '$')
        data++;
    return data == end || (*data == '<' && skip_brackets(data, end) == end);
}

static bool starts_aliasable(const char *word, const char *bracket) {
    if (*bracket == '[')
        return starts_with(word, "distinct[") && !starts_with(skip_suffix(bracket + 1), "]<>");
    return (*bracket == '<' || *bracket == '(') &&
           (starts_with(word, "affine_map<") || starts_with(word, "affine_set<") ||
            starts_with(word, "loc(") || starts_with(word, "tuple<"));
}

const char *find_aliasable(const char *text, const char *end) {
    while (text && text < end) {
        if (*text == '"') {
            text = skip_string(text);
        } else if (*text == '#' || *text == '!') {
            return text;
        } else if (starts_identifier(*text)) {
            const char *word = text;
            while (continues_identifier(*text))
                text++;
            if (starts_aliasable(word, text))
                return word;
        } else {
            text++;
        }
    }
    return NULL;
}

const char *find_distinct_number(const char *text, int64_t *number) {
    static const char DISTINCT[] = "distinct[";
    const char *start = text;
    while ((text = strpbrk(text, "\"[")) != NULL) {
        const char *end = *text == '"' ? skip_string(text) : NULL;
        text = end ? end : text + 1;
        if ((size_t)(text - start) >= strlen(DISTINCT) && is_digit(*text) &&
            starts_with(text - strlen(DISTINCT), DISTINCT)) {
            *number = strtoll(text, NULL, 10) & (INT64_MAX >> 1);
            return text;
        }
    }
    return NULL;
}
