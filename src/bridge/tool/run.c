/* One run of the opt tool: its folder, its process, and the reproducer if it crashes. */
#include "bridge/tool/tool.h"

#include "base/child.h"
#include "base/scratch.h"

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

typedef struct Job {
    OptTool *tool;
    Diagnostics *diagnostics;
    ToolRun *run;
    const char *paths[FILE_COUNT];
} Job;

static int fail_on_file(const Job *job, const char *path) {
    if (errno == ENOMEM)
        return IRDB_NOMEM;
    return FAIL_WITH(IRDB_IO, job->diagnostics, NOWHERE, "cannot write '%s' for the opt tool: %s",
                     path, strerror(errno));
}

static int make_folder(Job *job) {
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

static int write_file(const Job *job, File which, const char *bytes, size_t length) {
    const char *path = job->paths[which];
    return scratch_write(path, bytes, length) ? IRDB_OK : fail_on_file(job, path);
}

static void add_words(ToolRun *run, const char *const *words) {
    for (; words && *words; words++)
        BUFFER_PUSH(&run->command, const char *, *words);
}

/* Writes the files that the tool reads, and its command line. */
static int prepare(const Job *job) {
    ToolRun *run = job->run;
    BUFFER_PUSH(&run->command, const char *, job->tool->program.data);
    if (run->input) {
        TRY(write_file(job, INPUT, run->input, run->input_length));
        add_words(run, (const char *const[]){job->paths[INPUT], "-o", job->paths[OUTPUT], NULL});
        add_words(run, COMMON_FLAGS);
    }
    if (run->library) {
        TRY(write_file(job, LIBRARY, buffer_text(run->library), run->library->length));
        const char *flag = arena_printf(
            &run->arena, "--transform-preload-library=transform-library-paths={\"%s\"}",
            job->paths[LIBRARY]);
        if (!flag)
            return IRDB_NOMEM;
        BUFFER_PUSH(&run->command, const char *, flag);
    }
    add_words(run, run->flags);
    BUFFER_PUSH(&run->command, const char *, NULL);
    return buffer_status(&run->command);
}

static int spawn(const Job *job, pid_t *child) {
    ChildFiles files = {.printed = job->paths[PRINTED], .said = job->paths[SAID]};
    int error = child_start(BUFFER_ITEMS(&job->run->command, const char *), files, child);
    if (!error || error == ENOMEM)
        return error ? IRDB_NOMEM : IRDB_OK;
    return FAIL(job->diagnostics, job->run->place, "cannot run the opt tool '%s': %s",
                job->tool->program.data, strerror(error));
}

/* Waits for the child, or ends it on an interrupt. */
static int await(const Job *job, pid_t child, int *ending, bool *is_interrupted) {
    const volatile sig_atomic_t *interrupted = job->tool->db->interrupted;
    for (bool has_ended;; child_pause()) {
        *is_interrupted = interrupted && *interrupted;
        if (*is_interrupted) {
            child_stop(child);
            return IRDB_OK;
        }
        int error = child_poll(child, &has_ended, ending);
        if (error)
            return FAIL(job->diagnostics, job->run->place, "cannot wait for the opt tool '%s': %s",
                        tool_name(job->tool), strerror(error));
        if (has_ended)
            return IRDB_OK;
    }
}

static int save_reproducer(const Job *job) {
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
static int fail_on_crash(const Job *job, int signal_number) {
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

static int read_results(const Job *job) {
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

static int execute(Job *job) {
    pid_t child = 0;
    int ending = 0;
    bool is_interrupted = false;
    TRY(make_folder(job));
    TRY(prepare(job));
    TRY(spawn(job, &child));
    TRY(await(job, child, &ending, &is_interrupted));
    if (is_interrupted) {
        diagnose(job->diagnostics, IRDB_FAILURE, job->run->place,
                 "interrupted; the opt tool '%s' was stopped", tool_name(job->tool));
        TRY(save_reproducer(job));
        return IRDB_INTERRUPTED;
    }
    if (child_signal(ending))
        return fail_on_crash(job, child_signal(ending));
    job->run->exit_status = WEXITSTATUS(ending);
    return read_results(job);
}

int tool_run(OptTool *tool, ToolRun *run) {
    Job job = {.tool = tool, .diagnostics = tool->db->diagnostics, .run = run};
    int status = execute(&job);
    if (!run->is_kept)
        tool_run_forget(run);
    return status;
}

void tool_run_free(ToolRun *run) {
    source_close(&run->output);
    source_close(&run->printed);
    source_close(&run->said);
    buffer_free(&run->command);
    arena_free(&run->arena);
}
