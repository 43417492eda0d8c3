/* Reading the shell's lines. */
#include "shell.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#ifdef HAVE_LIBEDIT
#include <histedit.h>
#endif

struct Editor {
    bool is_interactive, saw_nul;
    Completer *complete;
    void *context;
    char *line; /* what getline() last read */
    size_t capacity;
#ifdef HAVE_LIBEDIT
    EditLine *edit; /* NULL if lines are read plainly */
    History *history;
    char *history_path;
    const char *prompt;
#endif
};

void completion_offer(Completion *completion, const char *candidate) {
    if (!starts_with(candidate, completion->word))
        return;
    char **matches = realloc(completion->matches, (completion->count + 1) * sizeof *matches);
    if (!matches)
        return;
    completion->matches = matches;
    matches[completion->count] = strdup(candidate);
    completion->count += matches[completion->count] != NULL;
}

static const char *read_plainly(Editor *editor, const char *prompt) {
    if (editor->is_interactive) {
        fputs(prompt, stdout);
        fflush(stdout);
    }
    clearerr(stdin);
    ssize_t length = getline(&editor->line, &editor->capacity, stdin);
    editor->saw_nul |= length > 0 && strlen(editor->line) < (size_t)length;
    return length < 0 ? NULL : editor->line;
}

bool editor_saw_nul(const Editor *editor) {
    return editor->saw_nul;
}

#ifdef HAVE_LIBEDIT

enum { HISTORY_SIZE = 1000, MOST_LISTED = 100 };

static Editor *editor_of(EditLine *edit) {
    void *editor = NULL;
    el_get(edit, EL_CLIENTDATA, &editor);
    return editor;
}

static const char *current_prompt(EditLine *edit) {
    return editor_of(edit)->prompt;
}

static void list_matches(const Completion *completion) {
    int width = terminal_width(stdout);
    int column = width;
    for (size_t i = 0; i < completion->count && i < MOST_LISTED; i++) {
        bool fits = column + 2 + (int)strlen(completion->matches[i]) < width;
        column = (fits ? column : -1) + printf(fits ? "  %s" : "\n%s", completion->matches[i]);
    }
    if (completion->count > MOST_LISTED)
        printf("\nand %zu more", completion->count - MOST_LISTED);
    putchar('\n');
}

/* Inserts the rest of the matches' common prefix, or lists them if there is none. */
static unsigned char use_matches(EditLine *edit, const Completion *completion) {
    if (!completion->count)
        return CC_ERROR;
    char *first = completion->matches[0];
    size_t common = strlen(first);
    for (size_t i = 1; i < completion->count; i++)
        while (strncmp(first, completion->matches[i], common) != 0)
            common--;
    size_t typed = strlen(completion->word);
    if (common == typed && completion->count > 1) {
        list_matches(completion);
        return CC_REDISPLAY;
    }
    first[common] = '\0';
    el_insertstr(edit, first + typed);
    return CC_REFRESH;
}

static unsigned char on_tab(EditLine *edit, int key) {
    (void)key;
    const LineInfo *info = el_line(edit);
    char *line = strndup(info->buffer, (size_t)(info->cursor - info->buffer));
    if (!line)
        return CC_ERROR;
    Completion completion = {.line = line, .word = line + strlen(line)};
    const char *in_words = *line == '.' ? "_.%-" : "_.%";
    while (completion.word > line &&
           (isalnum((unsigned char)completion.word[-1]) || strchr(in_words, completion.word[-1])))
        completion.word--;
    unsigned char result = CC_REFRESH;
    if (*completion.word) {
        editor_of(edit)->complete(editor_of(edit)->context, &completion);
        result = use_matches(edit, &completion);
    } else {
        el_insertstr(edit, "  "); /* so that indented text can be pasted */
    }
    for (size_t i = 0; i < completion.count; i++)
        free(completion.matches[i]);
    free(completion.matches);
    free(line);
    return result;
}

static void start_editing(Editor *editor) {
    editor->history = history_init();
    editor->edit = editor->history ? el_init("irdb", stdin, stdout, stderr) : NULL;
    if (!editor->edit)
        return;
    HistEvent event;
    history(editor->history, &event, H_SETSIZE, HISTORY_SIZE);
    history(editor->history, &event, H_SETUNIQUE, 1);
    const char *home = getenv("HOME");
    if (home && asprintf(&editor->history_path, "%s/.irdb_history", home) >= 0)
        history(editor->history, &event, H_LOAD, editor->history_path);
    else
        editor->history_path = NULL;
    el_set(editor->edit, EL_CLIENTDATA, editor);
    el_set(editor->edit, EL_EDITOR, "emacs");
    el_set(editor->edit, EL_SIGNAL, 1);
    el_set(editor->edit, EL_PROMPT, current_prompt);
    el_set(editor->edit, EL_HIST, history, editor->history);
    el_set(editor->edit, EL_ADDFN, "complete", "Complete a name", on_tab);
    el_set(editor->edit, EL_BIND, "^I", "complete", NULL);
    el_set(editor->edit, EL_BIND, "^R", "em-inc-search-prev", NULL);
    el_set(editor->edit, EL_BIND, "^W", "ed-delete-prev-word", NULL);
    el_set(editor->edit, EL_BIND, "\033[3~", "ed-delete-next-char", NULL);
    el_source(editor->edit, NULL);
}

static void stop_editing(Editor *editor) {
    if (editor->edit)
        el_end(editor->edit);
    if (editor->history)
        history_end(editor->history);
    free(editor->history_path);
}

const char *editor_read(Editor *editor, const char *prompt) {
    int length = 0;
    editor->prompt = prompt;
    return editor->edit ? el_gets(editor->edit, &length) : read_plainly(editor, prompt);
}

void editor_remember(Editor *editor, const char *text) {
    HistEvent event;
    if (editor->edit)
        history(editor->history, &event, H_ENTER, text);
    if (editor->history_path)
        history(editor->history, &event, H_SAVE, editor->history_path);
}

#else

static void start_editing(Editor *editor) {
    (void)editor;
}

static void stop_editing(Editor *editor) {
    (void)editor;
}

const char *editor_read(Editor *editor, const char *prompt) {
    return read_plainly(editor, prompt);
}

void editor_remember(Editor *editor, const char *text) {
    (void)editor;
    (void)text;
}

#endif

Editor *editor_open(bool is_interactive, Completer *complete, void *context) {
    Editor *editor = malloc(sizeof *editor);
    if (!editor)
        return NULL;
    *editor = (Editor){.is_interactive = is_interactive, .complete = complete, .context = context};
    if (is_interactive && terminal_width(stdout))
        start_editing(editor);
    return editor;
}

void editor_close(Editor *editor) {
    stop_editing(editor);
    free(editor->line);
    free(editor);
}
