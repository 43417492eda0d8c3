#include "catalog/description.h"

#include "base/suggest.h"

/* Turns comments, tabs and carriage returns into spaces, so that every place stays as it is. */
static void blank_comments(char *text) {
    char quote = 0;
    for (char *at = text; *at; at++) {
        if (*at == '\t' || *at == '\r')
            *at = ' ';
        else if (*at == '\n' || *at == quote)
            quote = 0;
        else if (!quote && (*at == '"' || *at == '`'))
            quote = *at;
        else if (!quote && *at == '/' && at[1] == '/' && (at == text || is_space(at[-1])))
            memset(at, ' ', strcspn(at, "\n"));
    }
}

typedef struct Splitter {
    char *line; /* the start of the next line that is not blank, or the end of the text */
    int indent;
    Place place; /* of its first word */
} Splitter;

/* Goes to the first line, from the one that begins at `line`, that is not blank. */
static void go_to_line(Splitter *splitter, char *line) {
    for (;; splitter->place.line++) {
        splitter->indent = (int)strspn(line, " ");
        if (line[splitter->indent] != '\n')
            break;
        line += splitter->indent + 1;
    }
    splitter->line = line;
    splitter->place.column = splitter->indent + 1;
}

static bool is_at_end(const Splitter *splitter) {
    return !splitter->line[splitter->indent];
}

/* Goes to the next line, and returns the end of the words on the present one. */
static char *leave_line(Splitter *splitter) {
    char *end = splitter->line + strcspn(splitter->line, "\n");
    splitter->place.line++;
    go_to_line(splitter, *end ? end + 1 : end);
    while (end[-1] == ' ')
        end--;
    return end;
}

/* Whether the line holds more of a value whose key is at this indentation. */
static bool goes_on(const Splitter *splitter, int key_indent, const char *last_end) {
    if (is_at_end(splitter) || splitter->indent <= key_indent)
        return false;
    return key_indent || last_end[-1] == ',';
}

/* Cuts the key and the value out of the text, in place. */
static DefLine split_line(Splitter *splitter) {
    int indent = splitter->indent;
    char *key = splitter->line + indent;
    char *key_end = key + strcspn(key, " \n");
    DefLine line = {.key = key, .key_place = splitter->place};
    char *end = leave_line(splitter);
    while (goes_on(splitter, indent, end))
        end = leave_line(splitter);
    line.value = key_end < end ? key_end + strspn(key_end, " \n") : end;
    line.place = place_within(line.key_place, key, line.value);
    *key_end = *end = '\0';
    return line;
}

/* No entry has more keys than it has lines of text. */
static int count_indented_lines(Splitter splitter) {
    int count = 0;
    for (; !is_at_end(&splitter) && splitter.indent; count++)
        leave_line(&splitter);
    return count;
}

const Entry *split_description(Context *context, const char *file, const char *text,
                               size_t length) {
    Place start = {file, 1, 1};
    const char *nul = memchr(text, '\0', length);
    if (nul)
        require(context, FAIL(context->diagnostics, place_within(start, text, nul),
                              "a description may not hold a NUL byte"));
    char *copy = allocated(context, arena_text(&context->arena, text, length));
    blank_comments(copy);
    Splitter splitter = {.place = start};
    go_to_line(&splitter, copy);
    if (!is_at_end(&splitter) && splitter.indent)
        require(context, FAIL(context->diagnostics, splitter.place,
                              "expected 'dialect' or 'overlay' at the start of a line"));
    Entry *first = NULL;
    for (Entry **link = &first; !is_at_end(&splitter); link = &(*link)->next) {
        Entry *entry = *link = NEW(context, &context->arena, Entry, 1);
        entry->head = split_line(&splitter);
        entry->lines = NEW(context, &context->arena, DefLine, count_indented_lines(splitter));
        while (!is_at_end(&splitter) && splitter.indent)
            entry->lines[entry->line_count++] = split_line(&splitter);
    }
    return first;
}

/* Past white space and comments. */
static const char *skip_to_word(const char *text) {
    for (;; text += strcspn(text, "\n")) {
        text += strspn(text, " \t\r\n");
        if (!starts_with(text, "//"))
            return text;
    }
}

static bool begins_with_word(const char *text, const char *word) {
    return starts_with(text, word) && strchr(" \t\r\n", text[strlen(word)]);
}

bool is_whole_description(const char *text) {
    return begins_with_word(skip_to_word(text), "dialect");
}

bool says_it_replaces(const char *text) {
    text = skip_to_word(text);
    do
        text = skip_to_word(text + strcspn(text, "\n"));
    while (*text && text[-1] != '\n' && !begins_with_word(text, "replaces"));
    return *text && text[-1] != '\n';
}

const DefLine *line_at(const DefLine *lines, int count, const irdb_diagnostic *diagnostic) {
    for (int i = count; diagnostic->file && i--;) {
        Place start = lines[i].key_place;
        Place end = place_within(lines[i].place, lines[i].value, strchr(lines[i].value, '\0'));
        if (start.file && !strcmp(start.file, diagnostic->file) && start.line <= diagnostic->line &&
            diagnostic->line <= end.line)
            return &lines[i];
    }
    return NULL;
}

const DefLine *find_line(const DefLine *lines, int count, const char *key) {
    while (count--) {
        if (!strcmp(lines[count].key, key))
            return &lines[count];
    }
    return NULL;
}

void check_keys(Context *context, const Entry *entry, const char *const *keys) {
    for (int i = 0; i < entry->line_count; i++) {
        const DefLine *line = &entry->lines[i];
        DefLine key = {.value = line->key, .place = line->key_place};
        Cursor cursor = cursor_on(context, &key);
        take_choice(&cursor, "key", keys);
    }
}

bool has_more(Cursor *cursor) {
    cursor->next += strspn(cursor->next, " \n");
    return *cursor->next;
}

bool take_text(Cursor *cursor, const char *text) {
    if (!starts_with(cursor->next, text))
        return false;
    cursor->next += strlen(text);
    return true;
}

void take_expected(Cursor *cursor, const char *text) {
    if (!take_text(cursor, text))
        fail_cursor(cursor, 0, "expected '%s'", text);
}

const char *take_until(Cursor *cursor, const char *stops) {
    const char *start = cursor->next;
    while (*cursor->next && !strchr(stops, *cursor->next == '\n' ? ' ' : *cursor->next))
        cursor->next++;
    return intern_string(cursor->context, start, (size_t)(cursor->next - start));
}

const char *take_name(Cursor *cursor, const char *stops, const char *what) {
    const char *name = take_until(cursor, stops);
    if (!*name)
        fail_cursor(cursor, 0, "expected %s", what);
    return name;
}

const char *take_quoted(Cursor *cursor) {
    take_expected(cursor, "\"");
    const char *text = take_until(cursor, "\"");
    take_expected(cursor, "\"");
    return text;
}

_Noreturn void fail_cursor(const Cursor *cursor, size_t back, const char *format, ...) {
    const DefLine *line = cursor->line;
    va_list arguments;
    va_start(arguments, format);
    vdiagnose(cursor->context->diagnostics, IRDB_FAILURE,
              place_within(line->place, line->value, cursor->next - back), format, arguments);
    va_end(arguments);
    context_escape(cursor->context, IRDB_ERROR);
}

_Noreturn void fail_unknown(const Cursor *cursor, const char *what, const char *word,
                            const char *near) {
    if (near)
        fail_cursor(cursor, strlen(word), "unknown %s '%.200s'; did you mean '%s'?", what, word,
                    near);
    fail_cursor(cursor, strlen(word), "unknown %s '%.200s'", what, word);
}

int take_choice(Cursor *cursor, const char *what, const char *const *words) {
    Suggestion suggestion = {.word = take_until(cursor, " ")};
    for (int i = 0; words[i]; i++) {
        if (!strcmp(words[i], suggestion.word))
            return i;
    }
    for (int i = 0; words[i]; i++)
        suggestion_consider(&suggestion, words[i]);
    fail_unknown(cursor, what, suggestion.word, suggestion.best);
}
