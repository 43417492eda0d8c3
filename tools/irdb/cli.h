/* The command line. A command is a `Command` in a file of its own, and a row in commands.c;
 * parsing, --help, the manual and completion all follow from that. */
#ifndef CLI_H
#define CLI_H

#include "irdb.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/types.h>

#define PRINTF_LIKE(format_index, first_argument)                                                  \
    __attribute__((format(printf, format_index, first_argument)))

/* The build asks for POSIX.1-2008. These are from the edition of 2024, and older than that in every
 * C library. */
#ifndef _GNU_SOURCE
int asprintf(char **text, const char *format, ...) PRINTF_LIKE(2, 3);
int vasprintf(char **text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
int mkostemp(char *pattern, int flags);
#endif

static inline bool starts_with(const char *text, const char *prefix) {
    return !strncmp(text, prefix, strlen(prefix));
}

/* ---- Describing a command ---- */

/* Options may come anywhere, with one dash or two, and a value as `NAME=VALUE` or `NAME VALUE`. */
typedef struct Option {
    const char *name;  /* "--format" or "-f"; NULL ends a list */
    const char *value; /* "FILE"; NULL if it takes none; "[=TEXT]" if it may be left out */
    const char *help;  /* a phrase in lower case; it is wrapped when printed */
} Option;

/* The name of an Option that takes any flag that is like no other. The whole flag is its value. */
#define PASS_FLAG "--PASS"

enum {
    /* The common options that it takes. */
    TAKES_UNIT = 1 << 0,
    TAKES_OUTPUT = 1 << 1,
    TAKES_AT = 1 << 2,
    TAKES_OPT = 1 << 3,

    CREATES_DATABASE = 1 << 8,  /* DB may be missing */
    CHANGES_DATABASE = 1 << 9,  /* it finishes its work even if nobody reads its output */
    NEEDS_NO_DATABASE = 1 << 10 /* there is no DB argument; it may call open_database() itself */
};

enum { ANY_NUMBER = 1 << 30 };

typedef struct Call Call;

typedef struct Command {
    const char *name;
    const char *arguments; /* for the usage line, such as "DB FILE..." */
    int fewest, most;      /* how many arguments it takes, not counting DB */
    const char *summary;   /* one line in lower case */
    /* Paragraphs with "\n\n" between them. They are wrapped, except for indented lines. */
    const char *description;
    const Option *options; /* its own; may be NULL */
    unsigned flags;
    int (*run)(Call *call); /* returns an IRDB_ status, having said why if it is a failure */
} Command;

extern const Command *const COMMANDS[]; /* ended by NULL */

/* Reports an unknown name, and returns NULL for it. */
const Command *find_command(const char *name);
/* The command's own options and then its common ones, by index; NULL after the last. */
const Option *command_option(const Command *command, int index);

/* ---- Running it ---- */

/* Standard output, or the file that -o names, which appears only once it is whole. */
typedef struct Output {
    FILE *file;
    const char *name;         /* for messages */
    char *target, *temporary; /* the second is renamed to the first; NULL when writing in place */
    int error;                /* the errno of the first write that failed */
    bool outlives_reader;     /* a closed pipe doesn't stop the command */
    /* What a stalled reader has yet to get: see backlog.c. */
    FILE *backlog;
    off_t backlog_start, backlog_end;
    int stalls;
} Output;

typedef struct Given {
    const Option *option;
    const char *value; /* "" if it has none */
} Given;

struct Call {
    const Command *command;
    const char *database; /* its path */
    irdb *db;
    const char **arguments; /* those after DB, ended by NULL */
    int argument_count;
    Given *given; /* the options, in the order typed */
    int given_count;
    Output output;
};

/* Parses and runs `words`: a command's name and its arguments, ended by NULL. */
int run_command(const char *const *words);

/* Opens call->db, with the common options applied; NULL is a temporary database. run_command()
 * closes it. */
int open_database(Call *call, const char *path, unsigned flags);

/* The last value given for the option, "" if it takes none, or NULL if it was not given. */
const char *option_value(const Call *call, const char *name);
/* Each value of a repeated option in turn, and then NULL. Start with *cursor at 0. */
const char *option_next(const Call *call, const char *name, int *cursor);
/* The same as a list that ends with NULL, which the caller frees; NULL when memory runs out. */
const char **option_values(const Call *call, const char *name);

static inline bool has_option(const Call *call, const char *name) {
    return option_value(call, name) != NULL;
}

/* `flag` if the option was given, or else 0. */
static inline unsigned option_flag(const Call *call, const char *name, unsigned flag) {
    return has_option(call, name) ? flag : 0;
}

/* Passes each value of a repeated option to the connection, until that fails. */
int add_each(Call *call, const char *option, int (*add)(irdb *db, const char *value));

/* Reports wrong usage, points to --help, and returns IRDB_MISUSE. */
int usage_error(const Call *call, const char *format, ...) PRINTF_LIKE(2, 3);

/* ---- arguments.c ---- */

/* Fills the call from the words after the command's name. free_arguments() must follow. */
int parse_arguments(Call *call, const char *const *words);
void free_arguments(Call *call);
/* Of a list that is ended by NULL. */
size_t count_words(const char *const *words);

/* The likeliest of the names offered for a mistyped one. Start from `{.typed = word}`. */
typedef struct Guess {
    const char *typed;
    const char *best; /* NULL while no name is close */
} Guess;

void guess_offer(Guess *guess, const char *name);
/* Reports "unknown WHAT 'TYPED'", with the guess if there is one, and returns IRDB_MISUSE. */
int guess_report(const Guess *guess, const char *what);

/* ---- output.c ---- */

/* A NULL path, or "-", is standard output. output_close() must follow. */
int output_open(Output *output, const char *path, const char *database);
/* Keeps the file if `status` is IRDB_OK, reports a failed write, and returns the final status. */
int output_close(Output *output, const char *database, int status);

/* An irdb_write_fn whose context is an Output. */
int output_write(void *context, const char *bytes, size_t length);
void output_printf(Output *output, const char *format, ...) PRINTF_LIKE(2, 3);

/* ---- backlog.c: these return 0 or an errno ---- */

/* Writes to a pipe or a terminal, and keeps what a stalled reader won't take. */
int backlog_write(Output *output, const char *bytes, size_t length);
/* Waits until the reader has all that was kept. */
int backlog_drain(Output *output);

/* ---- terminal.c ---- */

/* Whether it is a terminal that shows colour, and NO_COLOR is not set. */
bool wants_colour(FILE *file);
/* In columns; 0 if it is not a terminal. */
int terminal_width(FILE *file);

/* The byte, or '?' for a control character from an input, which a terminal would obey. */
int printable(char byte);
/* An irdb_diagnostic_fn that prints to stderr. Its context is the command's Output, or NULL. */
void print_diagnostic(void *context, const irdb_diagnostic *diagnostic);
/* Prints an error that is about no place, and returns `status`. */
int fail(int status, const char *format, ...) PRINTF_LIKE(2, 3);

/* Keeps a line on stderr up to date, if that is a terminal. */
void show_status(const char *format, ...) PRINTF_LIKE(1, 2);
/* An irdb_progress_fn that does so. */
void show_progress(void *unused, const char *name, int64_t ops);
void clear_progress(void);

/* Ctrl-C, and a request to end, interrupt the connection last given to watch_connection(), which
 * returns the one before. take_signal() returns and forgets the signal that came, or 0. */
void catch_signals(void);
irdb *watch_connection(irdb *db);
int take_signal(void);

/* ---- sql.c ---- */

#define FORMAT_OPTION                                                                              \
    { "--format", "FORMAT", "table (the default), csv, tsv, json, excel or dot" }

#define TIMEOUT_OPTION                                                                             \
    { "--timeout", "SECONDS", "fail, and change nothing, if the SQL runs for longer than this" }

/* Gives the connection the value of --timeout. */
int set_timeout(Call *call);
/* NULL is the default. */
int parse_format(const char *name, irdb_format *format);
/* For a command with a text of its own, which is its `table` format: then *formatter is NULL. */
int open_formatter(Call *call, irdb_formatter **formatter);

/* ---- apply.c ---- */

// clang-format off
#define SCRIPT_OPTIONS \
    {"--entry-point", "NAME", "the named sequence to start at, instead of __transform_main"}, \
    {"--library", "FILE", "a file or folder of named sequences; may be repeated"}, \
    {"--ops", "DIR", "a folder of your own op files, ahead of those in $IRDB_OPS; may be repeated"}
// clang-format on

/* Passes those to the connection. */
int set_script_options(Call *call);

/* ---- run_options.c ---- */

/* Leaves *count as it is if the option was not given. */
int parse_count(const Call *call, const char *option, int *count);
/* From --run, --timeout and --jobs. The text is NULL if there is no --run. */
int parse_run_options(const Call *call, irdb_command *command);

/* ---- dialect_add.c ---- */

/* The first argument is the word "add". */
int run_dialect_add(Call *call);

/* ---- help.c ---- */

void print_overview(Output *output);
void print_help(Output *output, const Command *command);

#endif
