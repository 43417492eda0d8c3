/* The words and comments of an op file. */
#include "transform/opfile/reader.h"

#include "base/system/source.h"
#include "transform/opfile/sql_text.h"

#include <ctype.h>

static const char BLANKS[] = " \t\r";

void advance_to(Reader *reader, const char *end) {
    reader->place = place_within(reader->place, reader->next, end);
    reader->next = end;
}

void skip_blanks(Reader *reader) {
    advance_to(reader, reader->next + strspn(reader->next, BLANKS));
}

void skip_line(Reader *reader) {
    advance_to(reader, reader->next + strcspn(reader->next, "\n"));
}

bool take(Reader *reader, const char *words) {
    skip_blanks(reader);
    size_t length = strlen(words);
    bool is_there =
        length && !strncmp(reader->next, words, length) &&
        (ispunct((unsigned char)words[0]) || !isgraph((unsigned char)reader->next[length]));
    if (is_there)
        advance_to(reader, reader->next + length);
    return is_there;
}

int take_one_of(Reader *reader, const char *const *choices) {
    for (int i = 0; choices[i]; i++)
        if (take(reader, choices[i]))
            return i;
    return -1;
}

int read_word(Reader *reader, const char *extra) {
    skip_blanks(reader);
    size_t length = 0;
    for (char next; (next = reader->next[length]) != '\0' && length < LONGEST_WORD; length++)
        if (!isalnum((unsigned char)next) && next != '_' && !strchr(extra, next))
            break;
    if (!length)
        return REFUSE(reader, "expected a name");
    memcpy(reader->word, reader->next, length);
    reader->word[length] = '\0';
    advance_to(reader, reader->next + length);
    return IRDB_OK;
}

int read_name(Reader *reader, const char *extra, const char **name) {
    TRY(read_word(reader, extra));
    *name = arena_string(&reader->builder->transformer->arena, reader->word);
    return *name ? IRDB_OK : IRDB_NOMEM;
}

const char *directive_at(const char *text) {
    if (strncmp(text, "--", 2) != 0)
        return NULL;
    text += 2 + strspn(text + 2, BLANKS);
    return *text == '@' ? text + 1 : NULL;
}

void skip_comments(Reader *reader) {
    for (;;) {
        advance_to(reader, reader->next + strspn(reader->next, " \t\r\n;"));
        if (directive_at(reader->next) || !*reader->next || !strchr("-/", *reader->next) ||
            sql_skip_opaque(reader->next) == reader->next)
            return;
        advance_to(reader, sql_skip_opaque(reader->next));
    }
}

int end_directive(Reader *reader) {
    skip_blanks(reader);
    if (*reader->next && *reader->next != '\n')
        return REFUSE(reader, "expected the end of the directive, saw '%.*s'",
                      (int)strcspn(reader->next, "\r\n"), reader->next);
    return IRDB_OK;
}
