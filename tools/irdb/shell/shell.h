/* The parts of `irdb shell`. */
#ifndef SHELL_H
#define SHELL_H

#include "../cli.h"

/* ---- shell_entry.c: what has been typed ---- */

typedef enum EntryKind { ENTRY_BLANK, ENTRY_DOT, ENTRY_SQL, ENTRY_TRANSFORM } EntryKind;

/* The lines of one dot command, SQL statement or transform op. Zeroed, it is empty. */
typedef struct Entry {
    EntryKind kind;
    char *text;
    size_t length;
    bool is_whole;

    /* The rest is private. */
    const char *closer; /* what ends the string or comment that is open, or NULL */
    int depth;          /* of brackets */
    bool has_signature; /* a transform op has had its colon, or a semicolon to end it */
    char last[2];       /* the last two characters that count */
} Entry;

/* Adds a line, with or without its end. */
int entry_add_line(Entry *entry, const char *line);
/* Of an entry that is whole as it stands: whether the next line is more of it all the same. */
bool entry_goes_on(const Entry *entry, const char *line);
/* The name of a transform op that lacks its signature so far, without its prefix; or else NULL. */
const char *entry_unsigned_op(const Entry *entry, size_t *length);
void entry_clear(Entry *entry);

/* Splits text in place at blanks, with quotes as in sh, and ends `words` with NULL. There must be
 * room for strlen(text) / 2 + 2 of them. */
int split_words(char *text, const char **words);

/* ---- shell_editor.c: reading lines, through libedit on a terminal if it is built in ---- */

/* The words that the one before the cursor could become. */
typedef struct Completion {
    const char *line; /* up to the cursor */
    const char *word; /* the end of that */
    char **matches;
    size_t count;
} Completion;

/* Keeps a copy of the candidate if it begins with the word. */
void completion_offer(Completion *completion, const char *candidate);

typedef void Completer(void *context, Completion *completion);
typedef struct Editor Editor;

/* NULL when memory runs out. */
Editor *editor_open(bool is_interactive, Completer *complete, void *context);
/* The next line, valid until the next call; NULL at the end of the input, and on a signal. */
const char *editor_read(Editor *editor, const char *prompt);
/* Whether a line has had a NUL in it, as those of UTF-16 do. */
bool editor_saw_nul(const Editor *editor);
/* Adds to the history, which is kept in ~/.irdb_history. */
void editor_remember(Editor *editor, const char *text);
void editor_close(Editor *editor);

#endif
