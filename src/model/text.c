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

const char *skip_dialect_text(const char *sigil, const char *end) {
    const char *after = skip_suffix(sigil + 1);
    if (*after == '<')
        after = skip_brackets(after, end);
    return after && after < end ? after : end;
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
