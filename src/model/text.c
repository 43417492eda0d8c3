#include "model/text.h"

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

static bool starts_aliasable(const char *word, const char *bracket) {
    if (*bracket == '[')
        return starts_with(word, "distinct[") && !starts_with(skip_suffix(bracket + 1), "]<>");
    return (*bracket == '<' || *bracket == '(') &&
           (starts_with(word, "affine_map<") || starts_with(word, "affine_set<") ||
            starts_with(word, "loc(") || starts_with(word, "tuple<"));
}

const char *find_aliasable(const char *text, const char *end, bool or_dialects) {
    while (text && text < end) {
        if (*text == '"') {
            text = skip_string(text);
        } else if (*text == '#' || *text == '!') {
            const char *name = text;
            text = skip_suffix(text + 1);
            if (*text == '<' && or_dialects)
                return name;
            if (*text == '<')
                text = skip_brackets(text, end);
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
