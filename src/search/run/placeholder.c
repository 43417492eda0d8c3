/* Putting a path in the place of each {} of a shell command. */
#include "search/run/runner.h"

#include "base/system/child.h"

#include <ctype.h>

/* Such a path needs no quotes, and so is right even in the argument of a further `sh -c`. */
static bool is_plain(const char *path) {
    while (isalnum((unsigned char)*path) || (*path && strchr("/._-+", *path)))
        path++;
    return !*path;
}

static void put_path(Buffer *out, const char *path, char open) {
    if (is_plain(path)) {
        buffer_puts(out, path);
        return;
    }
    size_t quotes = open == '\'' || open == '"';
    buffer_append(out, &open, quotes);
    put_shell_word(out, path);
    buffer_append(out, &open, quotes);
}

static char innermost(const Buffer *open) {
    return (char)(open->length ? open->data[open->length - 1] : '\0');
}

/* Keeps `open`, the stack of quotes and parentheses, up with the text at `next`. Returns how many
 * bytes that took. */
static size_t follow_quotes(Buffer *open, const char *next) {
    char inner = innermost(open);
    if (*next == (inner == '(' ? ')' : inner)) {
        buffer_truncate(open, open->length - 1);
    } else if (inner == '\'') {
        return 1;
    } else if (*next == '\\' && next[1]) {
        return 2;
    } else if (starts_with(next, "$(")) {
        buffer_putc(open, '(');
        return 2;
    } else if (strchr(inner == '"' ? "`" : "`'\"(", *next)) {
        buffer_putc(open, *next);
    }
    return 1;
}

void put_command(Buffer *out, const char *command, const char *path) {
    Buffer open = {0};
    for (size_t length; *command; command += length) {
        bool is_hole = starts_with(command, "{}");
        length = is_hole ? strlen("{}") : follow_quotes(&open, command);
        if (is_hole)
            put_path(out, path, innermost(&open));
        else
            buffer_append(out, command, length);
    }
    out->failed |= open.failed;
    buffer_free(&open);
}
