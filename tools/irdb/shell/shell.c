/* `irdb shell`. SQL runs on the shell's own connection, which keeps its temp tables. A transform op
 * or a dot command runs through the table of commands, as it would from the command line. */
#include "shell.h"

#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct Shell {
    Call *call;
    Editor *editor;
    bool is_interactive, may_write, is_done;
    irdb_format format;
    char *format_name, *unit; /* from .format and .unit; NULL until then */
    const char *session;      /* from --session or --fork */
    const char *next_line;    /* one that has been read, and is not part of the last entry */
} Shell;

/* ---- The shell's own queries, which are in sql/api/queries/ ---- */

static int keep_integer(void *integer, int count, const char *const *names,
                        const irdb_value *values) {
    (void)count;
    (void)names;
    if (values)
        *(int64_t *)integer = values[0].integer;
    return 0;
}

static int print_line(void *output, int count, const char *const *names, const irdb_value *values) {
    (void)count;
    (void)names;
    if (!values || values[0].type != IRDB_TEXT)
        return 0;
    for (const char *next = values[0].bytes; *next; next++)
        output_printf(output, "%c", printable(*next));
    output_printf(output, "\n");
    return 0;
}

/* The connection that shows the shell's session. close_reader() must follow. */
static int open_reader(Shell *shell, irdb **db) {
    *db = shell->call->db;
    int status = shell->session ? irdb_open_at(shell->call->db, shell->session, db) : IRDB_OK;
    watch_connection(*db);
    return status;
}

static int close_reader(Shell *shell, irdb *db, int status) {
    watch_connection(shell->call->db);
    if (db != shell->call->db)
        irdb_close(db);
    return status;
}

static int print_lines(Shell *shell, const char *query, const char *parameter, irdb_value value) {
    irdb *db = NULL;
    int status = open_reader(shell, &db);
    if (status == IRDB_OK)
        status = irdb_sql(db, query, (irdb_parameter[]){{parameter, value}, {0}}, IRDB_SQL_NAMED,
                          print_line, &shell->call->output);
    return close_reader(shell, db, status);
}

static int print_rows(Shell *shell, const char *sql, unsigned flags) {
    Output *output = &shell->call->output;
    irdb *db = shell->call->db;
    int status = flags & IRDB_SQL_WRITE ? IRDB_OK : open_reader(shell, &db);
    if (status == IRDB_OK)
        status = irdb_sql_print(db, sql, NULL, flags, shell->format, terminal_width(output->file),
                                output_write, output);
    return close_reader(shell, db, status);
}

/* ---- Other commands ---- */

static const char **pass_on(const char **words, const Command *command, const char *name,
                            const char *value) {
    const Option *option = NULL;
    for (int i = 0; value && (option = command_option(command, i)) != NULL; i++) {
        if (!strcmp(option->name, name) && option->value) {
            *words++ = name;
            *words++ = value;
        }
    }
    return words;
}

static bool has_word(const char *const *words, const char *word) {
    return *words && (!strcmp(*words, word) || has_word(words + 1, word));
}

/* Runs a command on the shell's database, with those of the shell's options that it takes. */
static int run_inner(Shell *shell, const Command *command, const char *const *arguments) {
    enum { MOST_ADDED = 10 };
    const Call *call = shell->call;
    size_t count = count_words(arguments);
    const char **words = calloc(count + 2 * (size_t)call->given_count + MOST_ADDED, sizeof *words);
    if (!words)
        return fail(IRDB_NOMEM, "out of memory");
    const char **next = words;
    *next++ = command->name;
    if (!(command->flags & NEEDS_NO_DATABASE))
        *next++ = call->database;
    for (int i = 0; i < call->given_count; i++) {
        const char *name = call->given[i].option->name;
        if (strcmp(name, "--session") != 0 && strcmp(name, "--fork") != 0 &&
            strcmp(name, "--at") != 0)
            next = pass_on(next, command, name, call->given[i].value);
    }
    bool reads = (command->flags & TAKES_AT) && !has_word(arguments, "--write");
    next = pass_on(next, command, reads ? "--at" : "--session", shell->session);
    next = pass_on(next, command, "--format", shell->format_name);
    next = pass_on(next, command, "--unit", shell->unit);
    memcpy(next, arguments, count * sizeof *words);
    int status = run_command(words);
    free(words);
    return status;
}

/* Runs a transform op, or SQL that may write, and then shows what is new. */
static int run_change(Shell *shell, const Entry *entry) {
    irdb_value since = {.type = IRDB_INTEGER};
    int status =
        irdb_sql(shell->call->db, "_last-step", NULL, IRDB_SQL_NAMED, keep_integer, &since.integer);
    if (status == IRDB_OK && entry->kind == ENTRY_SQL)
        status = print_rows(shell, entry->text, IRDB_SQL_WRITE);
    else if (status == IRDB_OK)
        status = run_inner(shell, find_command("apply"), (const char *[]){"-e", entry->text, NULL});
    return status == IRDB_OK ? print_lines(shell, "_news", "since", since) : status;
}

/* ---- Dot commands ---- */

typedef struct Builtin {
    const char *name, *argument, *help; /* `argument` is NULL if it takes none */
    int (*run)(Shell *shell, const char *argument);
} Builtin;

static int replace_setting(char **setting, const char *value) {
    free(*setting);
    *setting = strdup(value);
    return *setting ? IRDB_OK : fail(IRDB_NOMEM, "out of memory");
}

static int set_format(Shell *shell, const char *name) {
    int status = parse_format(name, &shell->format);
    return status == IRDB_OK ? replace_setting(&shell->format_name, name) : status;
}

static int set_unit(Shell *shell, const char *name) {
    int status = irdb_set_unit(shell->call->db, name);
    return status == IRDB_OK ? replace_setting(&shell->unit, name) : status;
}

static int set_write(Shell *shell, const char *word) {
    if (strcmp(word, "on") != 0 && strcmp(word, "off") != 0)
        return fail(IRDB_MISUSE, "usage: .write on|off");
    shell->may_write = !strcmp(word, "on");
    return IRDB_OK;
}

static int show_tables(Shell *shell, const char *unused) {
    (void)unused;
    return print_rows(shell, "_tables", IRDB_SQL_NAMED);
}

static int show_schema(Shell *shell, const char *name) {
    return print_lines(shell, "_definition", "name",
                       (irdb_value){IRDB_TEXT, .bytes = name, .length = strlen(name)});
}

static int quit(Shell *shell, const char *unused) {
    (void)unused;
    shell->is_done = true;
    return IRDB_OK;
}

static int show_help(Shell *shell, const char *unused);

static const Builtin BUILTINS[] = {
    {"tables", NULL, "list the tables and views, with their columns", show_tables},
    {"schema", "NAME", "say what the columns of one mean", show_schema},
    {"format", "FORMAT", "print rows as table, csv, tsv, json, excel or dot", set_format},
    {"unit", "NAME", "pick the unit to work on", set_unit},
    {"write", "on|off", "let SQL change the IR, as --write does", set_write},
    {"help", NULL, "show this; '.COMMAND --help' describes one of those above", show_help},
    {"quit", NULL, "leave, as Ctrl-D does", quit},
    {"exit", NULL, "the same", quit},
    {0},
};

static bool is_dot_command(const Shell *shell, const Command *command) {
    return command != shell->call->command;
}

static int show_help(Shell *shell, const char *unused) {
    (void)unused;
    Output *output = &shell->call->output;
    output_printf(output, "SQL ends with a semicolon. A transform op ends with its line:\n"
                          "  %%loops = structured.match ops{[\"scf.for\"]} in %%root\n"
                          "  SELECT * FROM h_loops JOIN loops ON op = id;\n"
                          "A handle by itself, such as %%loops, shows what it holds.\n\n");
    for (const Command *const *command = COMMANDS; *command; command++)
        if (is_dot_command(shell, *command))
            output_printf(output, ".%-15s %s\n", (*command)->name, (*command)->summary);
    for (const Builtin *builtin = BUILTINS; builtin->name; builtin++)
        output_printf(output, ".%s %-*s %s\n", builtin->name, 14 - (int)strlen(builtin->name),
                      builtin->argument ? builtin->argument : "", builtin->help);
    return IRDB_OK;
}

static int run_words(Shell *shell, const char *const *words) {
    Guess guess = {.typed = words[0] + strlen(".")};
    for (const Builtin *builtin = BUILTINS; builtin->name; builtin++) {
        guess_offer(&guess, builtin->name);
        if (strcmp(builtin->name, guess.typed) != 0)
            continue;
        if (builtin->argument ? !words[1] || words[2] : words[1] != NULL)
            return fail(IRDB_MISUSE, "usage: %s %s", words[0],
                        builtin->argument ? builtin->argument : "");
        return builtin->run(shell, words[1]);
    }
    for (const Command *const *command = COMMANDS; *command; command++) {
        if (!is_dot_command(shell, *command))
            continue;
        if (!strcmp((*command)->name, guess.typed))
            return run_inner(shell, *command, words + 1);
        guess_offer(&guess, (*command)->name);
    }
    return guess_report(&guess, "command");
}

static int run_dot_command(Shell *shell, Entry *entry) {
    const char **words = calloc(entry->length / 2 + 2, sizeof *words);
    if (!words)
        return fail(IRDB_NOMEM, "out of memory");
    int status = split_words(entry->text, words);
    if (status == IRDB_OK)
        status = run_words(shell, words);
    free(words);
    return status;
}

/* ---- Completion ---- */

static int offer_row(void *completion, int count, const char *const *names,
                     const irdb_value *values) {
    (void)count;
    (void)names;
    if (values && values[0].type == IRDB_TEXT)
        completion_offer(completion, values[0].bytes);
    return 0;
}

/* A transform op may be typed with its prefix or without. */
static int offer_op(void *completion, int count, const char *const *names,
                    const irdb_value *values) {
    const char *dot = values ? strchr(values[0].bytes, '.') : NULL;
    if (dot)
        completion_offer(completion, dot + 1);
    return offer_row(completion, count, names, values);
}

static void offer_names(const Shell *shell, Completion *completion) {
    irdb_sql(shell->call->db, "_names", NULL, IRDB_SQL_NAMED, offer_row, completion);
    irdb_list_ops(shell->call->db, offer_op, completion);
    /* The ops that the IR has come before the many that it might have. */
    if (!completion->count)
        irdb_list_dialect_ops(shell->call->db, offer_row, completion);
}

static void complete(void *context, Completion *completion) {
    const Shell *shell = context;
    if (completion->word == completion->line && *completion->word == '.') {
        completion->word++;
        for (const Command *const *command = COMMANDS; *command; command++)
            if (is_dot_command(shell, *command))
                completion_offer(completion, (*command)->name);
        for (const Builtin *builtin = BUILTINS; builtin->name; builtin++)
            completion_offer(completion, builtin->name);
    } else if (starts_with(completion->line, ".query ")) {
        irdb_sql(shell->call->db, NULL, NULL, IRDB_SQL_NAMED, offer_row, completion);
    } else {
        offer_names(shell, completion);
        const char *dot = strrchr(completion->word, '.');
        if (dot && !completion->count) { /* a column after its table's name */
            completion->word = dot + 1;
            offer_names(shell, completion);
        }
    }
}

/* ---- The loop ---- */

/* A word alone is no transform op if it is a handle, or one that people try on any shell. */
static int run_transform(Shell *shell, const Entry *entry) {
    const char *word = entry->text;
    if (*word == '%' && !strpbrk(word, " \t\n="))
        return run_inner(shell, find_command("handles"), (const char *[]){word, NULL});
    if (!strcmp(word, "help"))
        return show_help(shell, NULL);
    if (!strcmp(word, "quit") || !strcmp(word, "exit"))
        return quit(shell, NULL);
    return run_change(shell, entry);
}

static int run_entry(Shell *shell, Entry *entry) {
    if (entry->kind == ENTRY_BLANK)
        return IRDB_OK;
    entry->text[--entry->length] = '\0';
    editor_remember(shell->editor, entry->text);
    watch_connection(shell->call->db);
    int status = entry->kind == ENTRY_DOT         ? run_dot_command(shell, entry)
                 : entry->kind == ENTRY_TRANSFORM ? run_transform(shell, entry)
                 : !shell->may_write              ? print_rows(shell, entry->text, 0)
                                                  : run_change(shell, entry);
    watch_connection(NULL);
    if (!shell->call->output.error)
        shell->call->output.error = backlog_drain(&shell->call->output);
    shell->is_done |= fflush(stdout) != 0 || shell->call->output.error;
    return status;
}

/* Whether a signal has come. Any but Ctrl-C on a terminal ends the shell, and main() sees it. */
static bool was_cancelled(Shell *shell) {
    int caught = take_signal();
    if (caught && (caught != SIGINT || !shell->is_interactive)) {
        shell->is_done = true;
        raise(caught);
    }
    return caught != 0;
}

typedef struct OpSearch {
    const char *name;
    size_t length;
    bool is_native;
} OpSearch;

static int compare_op(void *context, int count, const char *const *names,
                      const irdb_value *values) {
    OpSearch *search = context;
    (void)count;
    (void)names;
    const char *dot = values ? strchr(values[0].bytes, '.') : NULL;
    search->is_native |=
        dot && strlen(dot + 1) == search->length && !memcmp(dot + 1, search->name, search->length);
    return 0;
}

/* Whether to look at the line after a transform op. It is waited for only if the op can't run as it
 * is: one that is not native needs its signature. */
static bool looks_ahead(const Shell *shell, const Entry *entry) {
    if (entry->kind != ENTRY_TRANSFORM || entry->closer)
        return false;
    if (!shell->is_interactive && poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, 0) > 0)
        return true;
    OpSearch search = {0};
    search.name = entry_unsigned_op(entry, &search.length);
    return search.name && !starts_with(search.name, "test_") &&
           irdb_list_ops(shell->call->db, compare_op, &search) == IRDB_OK && !search.is_native;
}

/* Reads one entry, and counts its lines. What is left at the end of the input counts as whole. */
static int read_entry(Shell *shell, Entry *entry, int *line_count) {
    static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
    while (!entry->is_whole || looks_ahead(shell, entry)) {
        const char *line = shell->next_line
                               ? shell->next_line
                               : editor_read(shell->editor, entry->length ? " ...> " : "irdb> ");
        shell->next_line = NULL;
        bool is_cancelled = was_cancelled(shell);
        if (shell->is_interactive && (is_cancelled || !line))
            putchar('\n');
        shell->is_done |= !line && !is_cancelled;
        if (is_cancelled || !line)
            return is_cancelled ? IRDB_INTERRUPTED : IRDB_OK;
        if (entry->is_whole && !entry_goes_on(entry, line)) {
            shell->next_line = line;
            return IRDB_OK;
        }
        ++*line_count;
        if (editor_saw_nul(shell->editor)) {
            shell->is_done = true;
            return fail(IRDB_ERROR, "the script is UTF-16 or is not text; save it as UTF-8");
        }
        if (starts_with(line, BYTE_ORDER_MARK))
            line += strlen(BYTE_ORDER_MARK);
        int status = entry_add_line(entry, line);
        if (status != IRDB_OK)
            return status;
    }
    return IRDB_OK;
}

static int read_and_run(Shell *shell) {
    int status = IRDB_OK;
    bool has_failed = false;
    for (int line_count = 0; !shell->is_done;) {
        Entry entry = {0};
        int first_line = line_count + 1;
        status = read_entry(shell, &entry, &line_count);
        if (status == IRDB_OK)
            status = run_entry(shell, &entry);
        entry_clear(&entry);
        if (was_cancelled(shell)) {
            status = IRDB_INTERRUPTED;
        } else if (status != IRDB_OK && !shell->is_interactive && !shell->call->output.error) {
            print_diagnostic(NULL, &(irdb_diagnostic){IRDB_NOTE, "<stdin>", first_line, 1,
                                                      "in this entry of the script", NULL});
            has_failed = true;
            shell->is_done |= has_option(shell->call, "--bail");
        }
    }
    return has_failed ? IRDB_ERROR : status;
}

/* A fork is made at once, by a write that changes nothing. */
static int enter_session(Shell *shell) {
    const char *fork = option_value(shell->call, "--fork");
    shell->session = fork ? fork : option_value(shell->call, "--session");
    return shell->session ? irdb_sql(shell->call->db, ";", NULL, IRDB_SQL_WRITE, NULL, NULL)
                          : IRDB_OK;
}

static int run_shell(Call *call) {
    Shell shell = {.call = call,
                   .is_interactive = isatty(STDIN_FILENO),
                   .may_write = has_option(call, "--write")};
    if (parse_format(option_value(call, "--format"), &shell.format) != IRDB_OK)
        return IRDB_MISUSE;
    if (add_each(call, "--ops", irdb_add_ops) != IRDB_OK || enter_session(&shell) != IRDB_OK)
        return IRDB_ERROR;
    call->output.outlives_reader = false;
    if (!(shell.editor = editor_open(shell.is_interactive, complete, &shell)))
        return fail(IRDB_NOMEM, "out of memory");
    if (shell.is_interactive)
        output_printf(&call->output, "irdb %s. Type SQL, a transform op, or .help.\n",
                      irdb_version());
    watch_connection(NULL);
    int status = read_and_run(&shell);
    editor_close(shell.editor);
    free(shell.format_name);
    free(shell.unit);
    return status;
}

const Command SHELL_COMMAND = {
    .name = "shell",
    .arguments = "DB",
    .summary = "type SQL and transform ops at a prompt",
    .description =
        "Reads SQL, transform ops and dot commands. SQL ends with a semicolon. A transform op is "
        "written as for 'apply -e', and ends with its line unless a bracket is open or the line "
        "ends in one of , = : -> \\. It also takes in an indented line while it has no signature, "
        "and an op that is not native waits for that. Aliases and named sequences stay defined. "
        "After it the shell shows what changed, and what each new "
        "handle holds. Every other command is a dot command without its DB, such as '.undo'; "
        "'.help' lists them.\n\n"
        "Tab completes tables, columns, handles and op names, and the history is kept in "
        "~/.irdb_history, if irdb was built with libedit. Ctrl-C cancels the statement.\n\n"
        "A script on standard input goes on after an error, and then exits with 1.",
    .options = (const Option[]){FORMAT_OPTION,
                                {"--write", NULL, "let SQL change the IR"},
                                {"--bail", NULL, "stop a script at its first error"},
                                {"--library", "FILE", "as for 'apply'"},
                                {"--ops", "DIR", "as for 'apply'"},
                                {0}},
    .flags = TAKES_UNIT | TAKES_OPT | CHANGES_DATABASE,
    .run = run_shell,
};
