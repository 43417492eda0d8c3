/* irdb: MLIR in a SQLite database. This is the library's only public header.
 *
 * Ownership. The library copies any string that it keeps, and hands text back through callbacks,
 * where it is valid until the callback returns. The only things to free are connections and
 * formatters.
 *
 * Errors. A function returns a status, and says why through the connection's diagnostic handler.
 * One that fails leaves the IR and the handles as they were, except that IRDB_IO from the very end
 * of a commit may leave the whole change made. The library never prints or exits.
 *
 * Threads. A connection is for one thread at a time; different connections are independent. */
#ifndef IRDB_H
#define IRDB_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define IRDB_VERSION "0.1.0"

#if defined(__GNUC__)
#define IRDB_API __attribute__((visibility("default")))
#else
#define IRDB_API
#endif

/* What a function returns. Every status but IRDB_OK comes with at least one error diagnostic. */
enum {
    IRDB_OK = 0,
    IRDB_ERROR = 1,       /* the input, query or transform failed */
    IRDB_MISUSE = 2,      /* the arguments make no sense */
    IRDB_NOMEM = 3,       /* an allocation failed */
    IRDB_BUSY = 4,        /* another process holds the database */
    IRDB_IO = 5,          /* a file could not be read or written */
    IRDB_INTERRUPTED = 6, /* irdb_interrupt() was called */
    IRDB_CORRUPT = 7,     /* the database is damaged, or is not irdb's */
    IRDB_TIMEOUT = 8      /* SQL ran past the limit of irdb_set_timeout() */
};

/* IRDB_FAILURE is printed as "error". */
typedef enum { IRDB_NOTE, IRDB_REMARK, IRDB_WARNING, IRDB_FAILURE } irdb_severity;

/* One message. Notes follow the diagnostic that they explain. */
typedef struct irdb_diagnostic {
    irdb_severity severity;
    const char *file;        /* NULL when it is about no place */
    int line, column;        /* from 1; 0 when unknown */
    const char *message;     /* no trailing newline */
    const char *source_line; /* the text of that line, or NULL */
} irdb_diagnostic;

/* Receives each diagnostic. The strings live until the call returns. */
typedef void irdb_diagnostic_fn(void *context, const irdb_diagnostic *diagnostic);

/* Receives output piece by piece. Returning non-zero stops the producer with IRDB_IO. */
typedef int irdb_write_fn(void *context, const char *bytes, size_t length);

/* For a front end's own "did you mean": the name that `word` is the nearest miss of, or NULL if
 * none is close. */
IRDB_API const char *irdb_suggest(const char *word, const char *const *names, size_t count);

/* ---- Connections ---- */

typedef struct irdb irdb;

/* The library's IRDB_VERSION. */
IRDB_API const char *irdb_version(void);

/* Makes scripts of many small steps faster, through settings of SQLite's that hold for the whole
 * process, and that the library therefore never changes unasked. Call it before anything uses
 * SQLite, or not at all. */
IRDB_API void irdb_tune_sqlite(void);

/* Whether it is a regular file that begins as a SQLite database does. Nothing is read from a pipe.
 */
IRDB_API bool irdb_is_database(const char *path);

enum { IRDB_OPEN_CREATE = 1 /* make the file if it is missing; it stays only if it gets a step */ };

/* Opens a database, or a temporary one if `path` is NULL. `handler` may be NULL. On failure *db is
 * NULL. */
IRDB_API int irdb_open(const char *path, unsigned flags, irdb_diagnostic_fn *handler, void *context,
                       irdb **db);
/* Takes NULL too. */
IRDB_API void irdb_close(irdb *db);

/* Makes the running call roll back and return IRDB_INTERRUPTED, and does nothing if there is none.
 * It is safe in a signal handler, and from another thread. */
IRDB_API void irdb_interrupt(irdb *db);

/* Limits the time that each later call may spend running users' SQL: that of irdb_sql(), of a
 * script and of op files. Past it, the call rolls back and returns IRDB_TIMEOUT. The time that a
 * row or write function takes is not counted. With 0, the default, there is no limit. */
IRDB_API int irdb_set_timeout(irdb *db, double seconds);

/* Picks the unit that later calls work on. With NULL, the default, there must be only one. */
IRDB_API int irdb_set_unit(irdb *db, const char *name);

/* Has later calls write to this session. Each enters it and goes back to the current one within its
 * own transaction, so other processes never see a switch. Calls that only read, and the
 * irdb_session_ ones, ignore this: irdb_open_at() reads a session. NULL, the default, is whichever
 * session is current. */
IRDB_API int irdb_set_session(irdb *db, const char *name);
/* The same for a new session, which the first call that writes and succeeds makes: at `step`, or at
 * the current session's last if that is NULL. */
IRDB_API int irdb_set_fork(irdb *db, const char *name, const char *step);

/* Told now and then, during an import, how many ops of the file `name` have been stored. */
typedef void irdb_progress_fn(void *context, const char *name, int64_t ops);
IRDB_API void irdb_set_progress(irdb *db, irdb_progress_fn *progress, void *context);

/* ---- Import and export ---- */

enum {
    IRDB_IMPORT_SPLIT = 1,      /* each `// -----` chunk is a unit */
    IRDB_IMPORT_KEEP_GOING = 2, /* store what can be read, and still return IRDB_ERROR */
    IRDB_IMPORT_STRICT = 4      /* refuse invalid IR and unknown syntax, instead of warning */
};

/* Adds a unit for each file, in one transaction. "-" is standard input, and a folder stands for
 * every .mlir and .mlirbc file below it that is not hidden. The chunks of a split file are named
 * FILE#1, FILE#2 and so on. */
IRDB_API int irdb_import(irdb *db, const char *const *paths, size_t count, unsigned flags);
/* The same for text in memory; `name` stands for its file name. */
IRDB_API int irdb_import_text(irdb *db, const char *name, const char *text, size_t length,
                              unsigned flags);

/* Adds a unit whose history is inferred from what a compiler printed under
 * --mlir-print-ir-after-all or the like: a step for each pass. `log` is a file, "-", or the folder
 * of --mlir-print-ir-tree-dir. `input` is the file that the compiler read, or NULL to start from
 * the first dump. */
IRDB_API int irdb_import_pass_log(irdb *db, const char *log, const char *input);

enum {
    IRDB_EXPORT_GENERIC = 1,  /* print every op in generic form */
    IRDB_EXPORT_LOCATIONS = 2 /* print each op's location */
};

/* Prints the unit, or else what `op` picks: an id, `@symbol`, `%handle` or FILE:LINE[:COLUMN]. */
IRDB_API int irdb_export(irdb *db, const char *op, unsigned flags, irdb_write_fn *write,
                         void *context);

/* Reports each broken invariant of the file, the IR and the history. IRDB_OK if there is none. */
IRDB_API int irdb_check(irdb *db);

/* ---- The opt tool ---- */

/* Names the program that reads, transforms and runs what irdb cannot: a path, a name on PATH, or
 * "none". With NULL, the default, it is $IRDB_OPT, or else mlir-opt or the newest mlir-opt-NN on
 * PATH. It is started without a shell, and only by a call that needs it. */
IRDB_API int irdb_set_tool(irdb *db, const char *program);

/* Runs a pass pipeline on the unit, as one transaction with a step for each pass. It is written as
 * for --pass-pipeline, with or without the outer builtin.module(...). What the passes print goes to
 * `print`, which may be NULL. */
IRDB_API int irdb_pass(irdb *db, const char *pipeline, irdb_write_fn *print, void *context);

enum {
    IRDB_PASS_BY_PATTERN = 1, /* also a step for each rewrite pattern that applied */
    IRDB_PASS_ONE_STEP = 2    /* one step for the whole pipeline */
};

/* irdb_pass(), with at most one of those flags. */
IRDB_API int irdb_pass_with(irdb *db, const char *pipeline, unsigned flags, irdb_write_fn *print,
                            void *context);

/* ---- SQL ---- */

typedef enum { IRDB_NULL, IRDB_INTEGER, IRDB_REAL, IRDB_TEXT, IRDB_BLOB } irdb_type;

/* Only the members for its type count. In a row, text is followed by a NUL as well. */
typedef struct irdb_value {
    irdb_type type;
    int64_t integer;
    double real;
    const char *bytes; /* of text or a blob */
    size_t length;
} irdb_value;

/* The value of :name, @name or $name; or of ?1, under the name "1". */
typedef struct irdb_parameter {
    const char *name; /* NULL ends a list */
    irdb_value value;
} irdb_parameter;

/* Called for each statement that has columns: first with `values` NULL, and then once for each row.
 * Returning non-zero stops the statement with IRDB_IO. */
typedef int irdb_row_fn(void *context, int columns, const char *const *names,
                        const irdb_value *values);

enum {
    IRDB_SQL_WRITE = 1, /* the statements may change the IR, as one verified and recorded step */
    IRDB_SQL_FILE = 2,  /* `sql` is the path of a file of statements, or "-" */
    IRDB_SQL_NAMED = 4  /* `sql` names a ready-made query, or is NULL for a list of them */
};

/* Runs statements on one state of the database, with the handle %x as the temp table h_x. They may
 * make temp tables of their own, which last as long as the connection. A parameter that has no
 * value is an error. `parameters` and `row` may be NULL. */
IRDB_API int irdb_sql(irdb *db, const char *sql, const irdb_parameter *parameters, unsigned flags,
                      irdb_row_fn *row, void *context);

typedef enum {
    IRDB_FORMAT_TABLE, /* aligned columns, for people */
    IRDB_FORMAT_CSV,   /* a header row and exact values, quoted as RFC 4180 says */
    IRDB_FORMAT_TSV,   /* the same with tabs */
    IRDB_FORMAT_JSON,  /* an array of objects for each statement */
    IRDB_FORMAT_EXCEL, /* CSV in which no text can be taken for a formula */
    IRDB_FORMAT_DOT    /* a Graphviz graph, with the first two columns as edges */
} irdb_format;

/* The same, printing the rows. A table's text is shortened to fit `width`, unless that is 0. */
IRDB_API int irdb_sql_print(irdb *db, const char *sql, const irdb_parameter *parameters,
                            unsigned flags, irdb_format format, int width, irdb_write_fn *write,
                            void *context);

/* Prints the SQL of a ready-made query. */
IRDB_API int irdb_query_text(irdb *db, const char *name, irdb_write_fn *write, void *context);

/* ---- Dialects ---- */

/* Names the folders in which added dialects are found, with colons between them. With NULL, the
 * default, they are $IRDB_DIALECTS, or else irdb/dialects under $XDG_DATA_HOME or ~/.local/share.
 * Call it straight after irdb_open(): a dialect that the connection has met stays as it is. */
IRDB_API int irdb_set_dialect_folders(irdb *db, const char *folders);

/* TableGen files, and how to make descriptions of them. */
typedef struct irdb_tablegen {
    const char *const *paths;    /* .td files or folders of them; ended by NULL */
    const char *const *includes; /* more folders for `include`; ended by NULL, or NULL */
    const char *folder;          /* to write to; NULL is the first of the dialects' folders */
    const char *program;         /* NULL is llvm-tblgen, or the newest llvm-tblgen-NN on PATH */
    int replaces_built_in;       /* describe the dialects that are built in too */
} irdb_tablegen;

/* Writes a description for each dialect that the files define, and prints a table of them. It
 * tells the progress function of each file. Connections that are opened afterwards know them. */
IRDB_API int irdb_add_dialects(irdb *db, const irdb_tablegen *files, irdb_write_fn *write,
                               void *context);

/* Prints a row for each dialect that is built in, installed or kept in the database. A faulty
 * description is reported and left out, and the result is then IRDB_ERROR. */
IRDB_API int irdb_list_dialects(irdb *db, irdb_format format, int width, irdb_write_fn *write,
                                void *context);
/* Gives the full name of each op of those dialects, as a row of one column. */
IRDB_API int irdb_list_dialect_ops(irdb *db, irdb_row_fn *row, void *context);
/* Prints what is known of a dialect, or of the op with this full name. */
IRDB_API int irdb_show_dialect(irdb *db, const char *name, irdb_write_fn *write, void *context);

/* Takes the installed descriptions in place of those that the database keeps, and reads its IR
 * again with them, as one step that keeps the ids. It says in one line how many held ops are now
 * exact, unless `write` is NULL. A connection that has met those dialects, `db` too, must be opened
 * again. */
IRDB_API int irdb_reread_dialects(irdb *db, irdb_write_fn *write, void *context);

/* ---- History ----
 *
 * A `step` is the name of a session for its last step, a step id in decimal, or the name of a pass
 * or op in the current session: `cse`, or `cse#2` if there are several. Each `^` after it goes back
 * a step. Text that is printed for people has its control characters escaped; programs should query
 * the tables. */

/* Opens a read-only connection to the database as `step` left it: its IR, its handles, and a
 * history that ends there. The file is not written, and may be read-only. The new connection has
 * the diagnostic handler of `db` but not its settings, and may outlive it. It holds no lock between
 * calls; the first after a change to the file takes as long as opening did. On failure *past is
 * NULL. */
IRDB_API int irdb_open_at(irdb *db, const char *step, irdb **past);

enum {
    IRDB_HISTORY_COLOR = 1,   /* colour the text for a terminal */
    IRDB_HISTORY_ALL = 2,     /* irdb_log(): the steps of every session */
    IRDB_HISTORY_STAT = 4,    /* irdb_show(), irdb_diff(): counts by op name in place of the diff */
    IRDB_HISTORY_CHANGED = 8, /* irdb_log(): only the steps that changed an op */
    IRDB_HISTORY_UNIT = 16 /* irdb_log(), irdb_show(), irdb_diff(): only irdb_set_unit()'s unit */
};

/* Narrows later calls of the next four to a function: `f`, `@f` or `@outer::@f`, by any name that
 * it has had. It may be gone. NULL, the default, takes that back. */
IRDB_API int irdb_set_function(irdb *db, const char *name);

/* Lists the steps of the current session, with its failed attempts. */
IRDB_API int irdb_log(irdb *db, unsigned flags, irdb_write_fn *write, void *context);
/* Prints one step and its diff. */
IRDB_API int irdb_show(irdb *db, const char *step, unsigned flags, irdb_write_fn *write,
                       void *context);
/* Prints a unified diff between the IR of two steps. A NULL `to` is the tables as they are. */
IRDB_API int irdb_diff(irdb *db, const char *from, const char *to, unsigned flags,
                       irdb_write_fn *write, void *context);
/* Prints the unit with the step that made each op, or else the story of the op that `op` picks:
 * `@symbol`, an id, or FILE:LINE[:COLUMN] for each op of a line. The last two pick erased ops too.
 */
IRDB_API int irdb_blame(irdb *db, const char *op, unsigned flags, irdb_write_fn *write,
                        void *context);
/* Prints the whole history as a self-contained HTML page. */
IRDB_API int irdb_report(irdb *db, irdb_write_fn *write, void *context);
/* The same, with the text of these files, which locations name, in its source view. The list ends
 * with NULL. No other file is read. */
IRDB_API int irdb_report_with_sources(irdb *db, const char *const *paths, irdb_write_fn *write,
                                      void *context);
/* Lists the sessions. */
IRDB_API int irdb_sessions(irdb *db, unsigned flags, irdb_write_fn *write, void *context);

/* Each of these adds a step, and then says in one line what it did, unless `write` is NULL. If only
 * that line can't be written, the result is IRDB_IO and the step stays. */

/* Takes back the session's last command, or another SQLite client's edit. */
IRDB_API int irdb_undo(irdb *db, irdb_write_fn *write, void *context);
/* The same for its last `count` commands, as one step. */
IRDB_API int irdb_undo_several(irdb *db, int count, irdb_write_fn *write, void *context);
/* Takes back the last undo, unless something has changed since. */
IRDB_API int irdb_redo(irdb *db, irdb_write_fn *write, void *context);
/* Gives the current session the IR and the handles of any step. */
IRDB_API int irdb_restore(irdb *db, const char *step, irdb_write_fn *write, void *context);
/* Starts a session at `step`, or at the current one's last if that is NULL, and switches to it. */
IRDB_API int irdb_session_fork(irdb *db, const char *name, const char *step, irdb_write_fn *write,
                               void *context);
/* Makes the tables show another session, for every connection to the file. */
IRDB_API int irdb_session_switch(irdb *db, const char *name, irdb_write_fn *write, void *context);
/* Forgets the name of a session other than the current one. Its steps stay. */
IRDB_API int irdb_session_drop(irdb *db, const char *name, irdb_write_fn *write, void *context);

/* ---- Transforms ---- */

/* Adds the transform ops that the .sql files of a folder define. They come ahead of those in the
 * folders of $IRDB_OPS, which has colons between them. */
IRDB_API int irdb_add_ops(irdb *db, const char *folder);
/* Gives the full name of each native transform op, built in or added, as a row of one column. It
 * leaves out the built-in transform.test_* ops. */
IRDB_API int irdb_list_ops(irdb *db, irdb_row_fn *row, void *context);
/* Makes the named sequences of a file, or of a folder's .mlir files, available to later scripts. It
 * is read with each of them. */
IRDB_API int irdb_add_library(irdb *db, const char *path);
/* Names the sequence that later scripts start at. With NULL, the default, it is __transform_main,
 * or else the one top-level transform.sequence. */
IRDB_API int irdb_set_entry_point(irdb *db, const char *name);
/* Gives the param %name a value in later scripts: a number, an MLIR attribute, or a word for a
 * string. A script must use it without defining it, or have it as an argument or a constant of its
 * entry point. A NULL `value` takes the param back, and a NULL `name` all of them. */
IRDB_API int irdb_set_param(irdb *db, const char *name, const char *value);
/* Receives what transform.print prints, and summaries. Without one they are dropped. */
IRDB_API void irdb_set_printer(irdb *db, irdb_write_fn *write, void *context);

enum {
    IRDB_APPLY_DRY_RUN = 1, /* take everything back at the end, and log nothing */
    IRDB_APPLY_KEEP = 2,    /* on failure, keep what the ops before the failing one did */
    IRDB_APPLY_SUMMARY = 4, /* give the printer a line about each op of the entry point */
    IRDB_APPLY_DIFF = 8,    /* give it a unified diff of what changed */
    IRDB_APPLY_COLOR = 16   /* colour that for a terminal */
};

/* Runs a script on the unit as one command, and saves its top-level values as handles. "-" is
 * standard input, and NULL the script that is embedded in the unit. */
IRDB_API int irdb_apply(irdb *db, const char *path, unsigned flags);
/* The same for bare transform ops, which see %root and the session's handles. `name` stands for
 * their file name. */
IRDB_API int irdb_apply_text(irdb *db, const char *name, const char *text, size_t length,
                             unsigned flags);

/* Prints a script that takes the unit, as it was imported, to where the session has it. mlir-opt
 * can run it too, unless a step used SQL or an op that only irdb has. */
IRDB_API int irdb_log_script(irdb *db, irdb_write_fn *write, void *context);
/* The same, and then runs it on a copy, in the opt tool if that can. It is an error if the result
 * is not the session's IR, locations aside; a remark says where it ran if it is. */
IRDB_API int irdb_log_script_verified(irdb *db, irdb_write_fn *write, void *context);

/* Prints a line about each of the session's handles, or with `name` what that one holds. */
IRDB_API int irdb_handles(irdb *db, const char *name, irdb_write_fn *write, void *context);

enum {
    /* These go with the IRDB_EXPORT_ flags. */
    IRDB_OPT_INTERPRET = 0x100,          /* run the script that is embedded in the input */
    IRDB_OPT_SPLIT = 0x200,              /* treat each `// -----` chunk by itself */
    IRDB_OPT_VERIFY_DIAGNOSTICS = 0x400, /* succeed if they are those of its expected-* comments */
    IRDB_OPT_ONLY_EXPECTED = 0x800       /* with the last: others are no fault */
};

/* Does what mlir-opt does: imports a file, which must verify, transforms it and prints it. A chunk
 * that fails doesn't stop the others, and what was imported stays in the database. */
IRDB_API int irdb_opt(irdb *db, const char *path, unsigned flags, irdb_write_fn *write,
                      void *context);

/* One thing for irdb_opt_with() to do to each chunk. */
typedef struct irdb_opt_stage {
    const char *pipeline;    /* passes, as for irdb_pass(); NULL runs the embedded script */
    const char *entry_point; /* of that script; NULL for the connection's */
} irdb_opt_stage;

/* The same with passes too. The stages run in order, and take the place of IRDB_OPT_INTERPRET. */
IRDB_API int irdb_opt_with(irdb *db, const char *path, const irdb_opt_stage *stages, size_t count,
                           unsigned flags, irdb_write_fn *write, void *context);

/* ---- Patterns ---- */

/* A pattern such as `arith.addf(arith.mulf($a, $b), $c)`, or a rule `PATTERN -> RESULT`. */
typedef struct irdb_pattern {
    const char *text;
    /* An SQL condition, with $a for that value's id and $op for the op's; or NULL. */
    const char *where;
    const irdb_parameter *parameters; /* of the condition, except in a rule; may be NULL */
} irdb_pattern;

enum {
    IRDB_GREP_IDS = 1,     /* a value is given as its id, and not as its name */
    IRDB_GREP_QUESTION = 2 /* the query is one for irdb_bisect(): it only says if any op matches */
};

/* Gives a row for each matching op, in text order: op, place, text, and a column for each $name. It
 * searches the unit that irdb_set_unit() picked, or else all. */
IRDB_API int irdb_grep(irdb *db, const irdb_pattern *pattern, unsigned flags, irdb_row_fn *row,
                       void *context);
/* The same, printing the rows as irdb_sql_print() does. */
IRDB_API int irdb_grep_print(irdb *db, const irdb_pattern *pattern, unsigned flags,
                             irdb_format format, int width, irdb_write_fn *write, void *context);
/* Prints the query that those run. */
IRDB_API int irdb_grep_source(irdb *db, const irdb_pattern *pattern, unsigned flags,
                              irdb_write_fn *write, void *context);

/* Applies a rule to the unit until nothing matches, as one transform.pattern.rewrite. It fails
 * after `limit` rewrites; 0 picks a limit by the number of matches. `flags` are irdb_apply()'s. */
IRDB_API int irdb_rewrite(irdb *db, const irdb_pattern *rule, int64_t limit, unsigned flags);

/* ---- The history and the handles as rows ----
 *
 * Each takes the arguments, flags and settings of the function that prints the same, and calls
 * `row` as irdb_sql() does. The text is exact. Columns may be added, so look for them by name;
 * docs/library.md describes them. */

/* (step, parent, command, session, kind, name, title, source, engine, inferred, outcome, time,
 * user, created, erased, modified, moved, detail, diagnostics) */
IRDB_API int irdb_log_rows(irdb *db, unsigned flags, irdb_row_fn *row, void *context);
/* The same for the steps that this connection's last writing command added: an import, apply, pass,
 * undo and so on. There are none after a dry run. */
IRDB_API int irdb_new_step_rows(irdb *db, irdb_row_fn *row, void *context);
/* (name, is_current, head, title, time) */
IRDB_API int irdb_session_rows(irdb *db, irdb_row_fn *row, void *context);
/* (piece, old_name, new_name, hunk, sign, old_line, new_line, op, text) for each line, or with
 * IRDB_HISTORY_STAT (op, created, erased, modified, moved) for each op name. */
IRDB_API int irdb_diff_rows(irdb *db, const char *from, const char *to, unsigned flags,
                            irdb_row_fn *row, void *context);
/* The same for what one step changed. */
IRDB_API int irdb_show_rows(irdb *db, const char *step, unsigned flags, irdb_row_fn *row,
                            void *context);
/* (op, created, created_by, modified, text) for each line, or with `op` (op, name, place, became,
 * step, change, title, inferred, source, session, time, user) for each event of its story. */
IRDB_API int irdb_blame_rows(irdb *db, const char *op, irdb_row_fn *row, void *context);
/* (name, kind, type, size, table_name, invalidated_by, invalidated_by_name, through, through_name)
 * for each handle, or with `name` (pos, id, role, idx, op, text, place) for each thing that it
 * holds. Naming one that has been invalidated is an error. */
IRDB_API int irdb_handle_rows(irdb *db, const char *name, irdb_row_fn *row, void *context);

/* Prints any rows as irdb_sql_print() does: give irdb_format_row, and the formatter as its context,
 * to a function that takes an irdb_row_fn. */
typedef struct irdb_formatter irdb_formatter;
IRDB_API int irdb_formatter_open(irdb *db, irdb_format format, int width, irdb_write_fn *write,
                                 void *context, irdb_formatter **formatter);
IRDB_API int irdb_format_row(void *formatter, int columns, const char *const *names,
                             const irdb_value *values);
/* Prints what is left if `status`, that function's result, is IRDB_OK, and returns the final
 * status. It must come before irdb_close(), and takes NULL too. */
IRDB_API int irdb_formatter_close(irdb_formatter *formatter, int status);

/* ---- Debugging a compiler ---- */

/* A shell command that judges IR. It goes to `sh`, so it must come from the user, and never from a
 * file or a database. */
typedef struct irdb_command {
    const char *text; /* each {} becomes the path of the IR, which is its standard input too */
    double timeout;   /* the seconds that one run may take, or 0 */
    int jobs;         /* how many runs may go on at a time; 0 is 1 */
} irdb_command;

/* What irdb_bisect() asks of the IR: either `sql` or `command`. */
typedef struct irdb_question {
    const char *sql;                  /* holds if it gives a row, other than a lone 0 or NULL */
    const irdb_parameter *parameters; /* of the SQL; may be NULL */
    const irdb_command *command;      /* holds if it exits with 0; with 125 it can't tell */
    bool tries_all;                   /* run it at each step, instead of searching for one flip */
} irdb_question;

/* Gives rows of (step, name, holds): for the session's first step, and for each at which the answer
 * flips. `holds` is 1, 0, or NULL where there is no telling. A query sees only the unit that
 * irdb_set_unit() picked, or else all. */
IRDB_API int irdb_bisect(irdb *db, const irdb_question *question, irdb_row_fn *row, void *context);
/* The same, printing the rows as irdb_sql_print() does. */
IRDB_API int irdb_bisect_print(irdb *db, const irdb_question *question, irdb_format format,
                               int width, irdb_write_fn *write, void *context);

/* This goes with IRDB_HISTORY_COLOR and IRDB_HISTORY_STAT. */
enum { IRDB_COMPARE_BY_LINE = 0x100 /* counts by source line in place of the diff */ };

/* Prints a structural diff. Each of `a` and `b` is the path of an IR file, a pass log or a
 * database, with or without :STEP. `db` gives only its settings, and may be a temporary one.
 * `format` is that of counts. `differs` may be NULL. */
IRDB_API int irdb_compare(irdb *db, const char *a, const char *b, unsigned flags,
                          irdb_format format, irdb_write_fn *write, void *context, bool *differs);

enum {
    /* These go with the IRDB_EXPORT_ flags. */
    IRDB_EXTRACT_DECLARE = 0x100,   /* keep only the signatures of the functions referred to */
    IRDB_EXTRACT_REPRODUCER = 0x200 /* embed the pass that ran next, for --run-reproducer */
};

/* Prints a module that stands alone, with the ops that `op` picks and what they need. `op` is an
 * id, `@symbol`, `FILE:LINE` or `%handle`, in the IR of `step`, or as it is now if that is NULL. */
IRDB_API int irdb_extract(irdb *db, const char *op, const char *step, unsigned flags,
                          irdb_write_fn *write, void *context);

/* How far a reduction has come. */
typedef struct irdb_reduce_state {
    const char *text; /* the smallest module so far on which the command exits with 0 */
    size_t length;
    bool is_new; /* the last call had another */
    int64_t ops, input_ops, runs;
    const char *stage; /* what it is taking away, for people */
} irdb_reduce_state;

/* Called once the input is known to be interesting, and after each later run, or each batch of
 * runs. Returning non-zero stops the reduction with IRDB_IO. */
typedef int irdb_reduce_fn(void *context, const irdb_reduce_state *state);

/* Shrinks a copy of the file at `path`, or of the unit if that is NULL, while the command exits
 * with 0. The result is the text that `report` got last, also after an interrupt. Without a
 * timeout, a run may take ten times as long as the first, and at least 10 seconds. */
IRDB_API int irdb_reduce(irdb *db, const char *path, const irdb_command *command,
                         irdb_reduce_fn *report, void *context);

/* ---- Tuning ---- */

/* A param of a script, or one of its transform.tune.knob ops, and the values to try. */
typedef struct irdb_tuning_param {
    const char *name;   /* NULL ends a list */
    const char *values; /* each as for irdb_set_param(), with commas between them */
} irdb_tuning_param;

/* All but the first two may be left out. */
typedef struct irdb_tuning {
    const char *script;              /* the path of a regular file */
    irdb_command command;            /* prints the measure on its last line, or else is timed */
    const irdb_tuning_param *params; /* these replace those of irdb_set_param() */
    const char *step;                /* where to start, instead of at the session's last */
    int repeat;                      /* the runs of each variant; 0 is 1 */
    int budget;                      /* search, and try only this many variants; 0 tries all */
    bool starts_over;                /* use nothing that earlier tunings of this IR have stored */
    /* Told before each run which variant it is on, and how many of all the runs are done. */
    void (*progress)(void *context, const char *params, int64_t runs, int64_t total);
    void *context;
} irdb_tuning;

/* Runs the script on a fork for each combination of values, and the command on each result. Forks
 * and `measurements` stay even after a failure or an interrupt, and a later call uses them. It
 * gives rows of (rank, params, median, spread, runs, session, step, note), best first. If every
 * variant has failed, the result is then IRDB_ERROR. */
IRDB_API int irdb_tune(irdb *db, const irdb_tuning *tuning, irdb_row_fn *row, void *context);
/* The same, printing the rows as irdb_sql_print() does. */
IRDB_API int irdb_tune_print(irdb *db, const irdb_tuning *tuning, irdb_format format, int width,
                             irdb_write_fn *write, void *context);

#ifdef __cplusplus
}
#endif

#endif
