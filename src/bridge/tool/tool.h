/* The user's opt tool: which program it is, and running it. */
#ifndef BRIDGE_TOOL_TOOL_H
#define BRIDGE_TOOL_TOOL_H

#include "base/system/source.h"
#include "db/db.h"

/* See tool_ask(). Zeroed, it is empty. */
typedef struct ToolAnswers {
    IdMap by_question;
    Arena arena;
} ToolAnswers;

void tool_answers_free(ToolAnswers *answers);

/* Start with `{.db = db}`. Only tool_choose() and the environment ever name the
 * program: no database or input does. */
typedef struct OptTool {
    Db *db;               /* for its diagnostics and its interrupt flag */
    ToolAnswers *answers; /* may be set for the length of a command */

    /* The rest is private. */
    bool is_chosen;
    Buffer program; /* empty if there is none */
    Buffer engine;
    bool has_warned;        /* see tool_warn_if_other() */
    bool withholds_scripts; /* see bridge/tool/exchange.c */
} OptTool;

/* Takes a path, a name to look up on PATH, or "none". NULL stands for $IRDB_OPT, or else mlir-opt
 * or the newest mlir-opt-NN on PATH. */
int tool_choose(OptTool *tool, const char *program);
void tool_free(OptTool *tool);

/* Whether a tool was named or found. One that was named may still turn out to be missing. */
int tool_exists(OptTool *tool, bool *exists);

/* The program without its folder, for messages. It and the rest are for a tool that exists. */
const char *tool_name(const OptTool *tool);

/* The program's name and version, for steps.engine. It lives until the next tool_choose(). */
int tool_engine(OptTool *tool, const char **engine);

/* Warns, once, if the unit was read by a tool of another name or version. It follows tool_engine().
 */
int tool_warn_if_other(OptTool *tool, int64_t root);

typedef struct ToolJob ToolJob;

/* One run. It reads `input`, and writes generic form with locations. */
typedef struct ToolRun {
    const char *input; /* NULL to give the tool nothing but `flags` */
    size_t input_length;
    const Buffer *library;    /* a transform library to preload, or NULL */
    const char *const *flags; /* ended by NULL */
    Place place;              /* what the run is for, where a crash is reported */
    /* Where its standard output and error go, for a caller that reads them in place of calling
     * tool_finish(). Otherwise NULL. */
    const char *printed_path, *said_path;

    /* These are set by the run. */
    int exit_status;
    bool has_crashed;
    Source output;          /* if the exit status is 0 */
    Source printed, said;   /* its standard output and standard error */
    const char *input_path; /* as the tool knew it */
    Arena arena;

    /* The rest is private. */
    ToolJob *job;
    const char *folder;
    Buffer command; /* of const char * */
    bool is_kept;
} ToolRun;

/* Runs the tool, without a shell, on files in a private folder that is gone afterwards. A tool that
 * exits with any ordinary status is IRDB_OK. If it crashes, or is stopped by an interrupt, the
 * folder stays as a reproducer and the error names it. tool_run_free() must follow. */
int tool_run(OptTool *tool, ToolRun *run);
/* The same for a run whose input and flags settle its result. While the tool has `answers`, one
 * that has succeeded is not made again. */
int tool_ask(OptTool *tool, ToolRun *run);
/* tool_run() in two halves, between which the run must not move. */
int tool_start(OptTool *tool, ToolRun *run);
int tool_finish(ToolRun *run);
/* Between the two: whether the tool has yet to end. */
int tool_poll(ToolRun *run, bool *is_running);
/* Between the two: waits until the file exists or the tool has ended, or until `partner`, another
 * run that has been started or NULL, has failed. */
int tool_await_file(ToolRun *run, const char *path, ToolRun *partner);
/* The flag that preloads the transform library in a file. NULL when memory runs out. */
const char *tool_preload_flag(Arena *arena, const char *path);
/* Whether the run failed because the tool knows no flag that begins so. */
bool tool_lacks_flag(const ToolRun *run, const char *flag);
/* Deletes the reproducer of a crash that the caller recovers from. */
void tool_run_forget(ToolRun *run);
/* Stops a tool that is still running, and leaves the run zeroed. */
void tool_run_free(ToolRun *run);

#endif
