/* One run of the opt tool: its folder, its process, and the reproducer if it crashes. */
#include "bridge/tool/tool.h"

#include "base/system/child.h"
#include "base/system/scratch.h"

#include <errno.h>
#include <sys/wait.h>
#include <unistd.h>

typedef enum File { INPUT, LIBRARY, OUTPUT, PRINTED, SAID, REPRODUCER, FILE_COUNT } File;

static const char *const FILE_NAMES[FILE_COUNT] = {"input.mlir", "script.mlir", "output.mlir",
                                                   "stdout.txt", "stderr.txt",  "run.sh"};

static const char *const COMMON_FLAGS[] = {"--allow-unregistered-dialect",
                                           "--mlir-print-op-generic", "--mlir-print-debuginfo",
                                           "--mlir-print-op-on-diagnostic=false", NULL};

enum { LONGEST_LAST_WORDS = 1000 };

struct ToolJob {
    OptTool *tool;
    Diagnostics *diagnostics;
    ToolRun *run;
    const char *paths[FILE_COUNT];
    pid_t child; /* 0 unless it is running */
    int ending;  /* 0 unless it has ended badly */
};

static int fail_on_file(const ToolJob *job, const char *path) {
    if (errno == ENOMEM)
        return IRDB_NOMEM;
    return FAIL_WITH(IRDB_IO, job->diagnostics, NOWHERE, "cannot write '%s' for the opt tool: %s",
                     path, strerror(errno));
}

static int make_folder(ToolJob *job) {
    ToolRun *run = job->run;
    const char *folder;
    if (!scratch_make_folder(&run->arena, &folder))
        return fail_on_file(job, folder);
    run->folder = folder;
    for (int file = 0; file < FILE_COUNT; file++)
        if (!(job->paths[file] = arena_printf(&run->arena, "%s/%s", folder, FILE_NAMES[file])))
            return IRDB_NOMEM;
    run->input_path = job->paths[INPUT];
    return IRDB_OK;
}

void tool_run_forget(ToolRun *run) {
    if (run->folder)
        scratch_remove_folder(run->folder);
    run->folder = NULL;
}

static int write_file(const ToolJob *job, File which, const char *bytes, size_t length) {
    const char *path = job->paths[which];
    return scratch_write(path, bytes, length) ? IRDB_OK : fail_on_file(job, path);
}

static void add_words(ToolRun *run, const char *const *words) {
    for (; words && *words; words++)
        BUFFER_PUSH(&run->command, const char *, *words);
}

const char *tool_preload_flag(Arena *arena, const char *path) {
    /* MLIR 19 takes quotes as part of the path. */
    bool is_quoted = strpbrk(path, " \t,'{}") != NULL;
    return arena_printf(arena, "--transform-preload-library=transform-library-paths=%s%s%s",
                        is_quoted ? "{\"" : "", path, is_quoted ? "\"}" : "");
}

/* Writes the files that the tool reads, and its command line. */
static int prepare(const ToolJob *job) {
    ToolRun *run = job->run;
    BUFFER_PUSH(&run->command, const char *, job->tool->program.data);
    if (run->input) {
        TRY(write_file(job, INPUT, run->input, run->input_length));
        add_words(run, (const char *const[]){job->paths[INPUT], "-o", job->paths[OUTPUT], NULL});
        add_words(run, COMMON_FLAGS);
    }
    if (run->library) {
        TRY(write_file(job, LIBRARY, buffer_text(run->library), run->library->length));
        const char *flag = tool_preload_flag(&run->arena, job->paths[LIBRARY]);
        if (!flag)
            return IRDB_NOMEM;
        BUFFER_PUSH(&run->command, const char *, flag);
    }
    add_words(run, run->flags);
    BUFFER_PUSH(&run->command, const char *, NULL);
    return buffer_status(&run->command);
}

static int spawn(ToolJob *job) {
    pid_t child = 0;
    const ToolRun *run = job->run;
    ChildFiles files = {.printed = run->printed_path ? run->printed_path : job->paths[PRINTED],
                        .said = run->said_path ? run->said_path : job->paths[SAID]};
    int error = child_start(BUFFER_ITEMS(&run->command, const char *), files, &child);
    job->child = error ? 0 : child;
    if (!error || error == ENOMEM)
        return error ? IRDB_NOMEM : IRDB_OK;
    return FAIL(job->diagnostics, run->place, "cannot run the opt tool '%s': %s",
                job->tool->program.data, strerror(error));
}

static int save_reproducer(const ToolJob *job) {
    Buffer script = {0};
    buffer_puts(&script, "#!/bin/sh\nexec");
    for (const char **word = BUFFER_ITEMS(&job->run->command, const char *); *word; word++) {
        buffer_puts(&script, " \\\n    ");
        put_shell_word(&script, *word);
    }
    buffer_putc(&script, '\n');
    int status = buffer_status(&script);
    if (status == IRDB_OK)
        status = write_file(job, REPRODUCER, script.data, script.length);
    buffer_free(&script);
    TRY(status);
    job->run->is_kept = true;
    diagnose(job->diagnostics, IRDB_NOTE, NOWHERE,
             "its input and command are saved; to reproduce: sh %s", job->paths[REPRODUCER]);
    return IRDB_OK;
}

/* What the tool said before LLVM's stack dump is the assertion or the diagnostic, if any. */
static int fail_on_crash(const ToolJob *job, int signal_number) {
    ToolRun *run = job->run;
    run->has_crashed = true;
    diagnose(job->diagnostics, IRDB_FAILURE, run->place, "the opt tool '%s' crashed: %s",
             tool_name(job->tool), strsignal(signal_number));
    TRY(source_open(&run->said, job->diagnostics, job->paths[SAID]));
    const char *dump = strstr(run->said.text, "PLEASE submit a bug report");
    size_t length = dump ? (size_t)(dump - run->said.text) : run->said.length;
    length = length < LONGEST_LAST_WORDS ? length : LONGEST_LAST_WORDS;
    while (length > 0 && run->said.text[length - 1] == '\n')
        length--;
    if (length > 0)
        diagnose(job->diagnostics, IRDB_NOTE, NOWHERE, "it said: %.*s", (int)length,
                 run->said.text);
    TRY(save_reproducer(job));
    return IRDB_ERROR;
}

static int read_results(const ToolJob *job) {
    ToolRun *run = job->run;
    TRY(source_open(&run->printed, job->diagnostics, job->paths[PRINTED]));
    TRY(source_open(&run->said, job->diagnostics, job->paths[SAID]));
    if (run->exit_status != 0 || !run->input)
        return IRDB_OK;
    /* Empty text would read as an empty module, and so erase everything. */
    if (!access(job->paths[OUTPUT], F_OK))
        TRY(source_open(&run->output, job->diagnostics, job->paths[OUTPUT]));
    if (!run->output.length || !strstr(run->output.text, "\"builtin.module\""))
        return FAIL(job->diagnostics, run->place,
                    "the opt tool '%s' succeeded, but wrote no module in generic form",
                    tool_name(job->tool));
    return IRDB_OK;
}

int tool_start(OptTool *tool, ToolRun *run) {
    if (!(run->job = ARENA_NEW(&run->arena, ToolJob)))
        return IRDB_NOMEM;
    *run->job = (ToolJob){.tool = tool, .diagnostics = tool->db->diagnostics, .run = run};
    TRY(make_folder(run->job));
    TRY(prepare(run->job));
    return spawn(run->job);
}

static void stop(ToolJob *job) {
    if (job->child)
        child_stop(job->child);
    job->child = 0;
}

static int fail_on_interrupt(ToolJob *job) {
    stop(job);
    diagnose(job->diagnostics, IRDB_FAILURE, job->run->place,
             "interrupted; the opt tool '%s' was stopped", tool_name(job->tool));
    TRY(save_reproducer(job));
    return IRDB_INTERRUPTED;
}

/* Notes whether the tool has ended. */
static int poll_job(ToolJob *job) {
    bool has_ended = false;
    int error = job->child ? child_poll(job->child, &has_ended, &job->ending) : 0;
    if (error || has_ended)
        job->child = 0;
    if (error)
        return FAIL(job->diagnostics, job->run->place, "cannot wait for the opt tool '%s': %s",
                    tool_name(job->tool),
                    error == ECHILD ? "this process ignores SIGCHLD" : strerror(error));
    return IRDB_OK;
}

int tool_poll(ToolRun *run, bool *is_running) {
    TRY(poll_job(run->job));
    *is_running = run->job->child != 0;
    return IRDB_OK;
}

int tool_await_file(ToolRun *run, const char *path, ToolRun *partner) {
    ToolJob *job = run->job;
    const volatile sig_atomic_t *interrupted = job->tool->db->interrupted;
    while (job->child && (!path || access(path, F_OK) != 0)) {
        if (interrupted && *interrupted)
            return fail_on_interrupt(partner && partner->job->child ? partner->job : job);
        TRY(poll_job(job));
        if (partner)
            TRY(poll_job(partner->job));
        if (partner && partner->job->ending)
            break;
        if (job->child)
            child_pause();
    }
    return IRDB_OK;
}

static int finish(const ToolJob *job) {
    TRY(tool_await_file(job->run, NULL, NULL));
    if (child_signal(job->ending))
        return fail_on_crash(job, child_signal(job->ending));
    job->run->exit_status = WEXITSTATUS(job->ending);
    return read_results(job);
}

int tool_finish(ToolRun *run) {
    int status = finish(run->job);
    if (!run->is_kept)
        tool_run_forget(run);
    return status;
}

int tool_run(OptTool *tool, ToolRun *run) {
    TRY(tool_start(tool, run));
    return tool_finish(run);
}

bool tool_lacks_flag(const ToolRun *run, const char *flag) {
    static const char MARK[] = "Unknown command line argument '";
    const char *mark = run->exit_status ? strstr(run->said.text, MARK) : NULL;
    return mark && starts_with(mark + strlen(MARK), flag);
}

void tool_run_free(ToolRun *run) {
    if (run->job)
        stop(run->job);
    if (!run->is_kept)
        tool_run_forget(run);
    source_close(&run->output);
    source_close(&run->printed);
    source_close(&run->said);
    buffer_free(&run->command);
    arena_free(&run->arena);
    *run = (ToolRun){0};
}
