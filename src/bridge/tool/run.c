/* One run of the opt tool: its folder, its process, and the reproducer if it crashes. */
#include "bridge/tool/tool.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

typedef enum File { INPUT, LIBRARY, OUTPUT, PRINTED, SAID, REPRODUCER, FILE_COUNT } File;

static const char *const FILE_NAMES[FILE_COUNT] = {"input.mlir", "script.mlir", "output.mlir",
                                                   "stdout.txt", "stderr.txt",  "run.sh"};

static const char *const COMMON_FLAGS[] = {"--allow-unregistered-dialect",
                                           "--mlir-print-op-generic", "--mlir-print-debuginfo",
                                           "--mlir-print-op-on-diagnostic=false", NULL};

enum {
    SHELL_SIGNAL_BASE = 128, /* a wrapper script exits with this plus the signal of its child */
    POLL_NANOSECONDS = 1000000,
    LONGEST_LAST_WORDS = 1000
};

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
    const char *parent = getenv("TMPDIR");
    char *folder = arena_printf(&run->arena, "%s/irdb-XXXXXX", parent && *parent ? parent : "/tmp");
    if (!folder)
        return IRDB_NOMEM;
    if (!mkdtemp(folder))
        return fail_on_file(job, folder);
    run->folder = folder;
    for (int file = 0; file < FILE_COUNT; file++)
        if (!(job->paths[file] = arena_printf(&run->arena, "%s/%s", folder, FILE_NAMES[file])))
            return IRDB_NOMEM;
    run->input_path = job->paths[INPUT];
    return IRDB_OK;
}

void tool_run_forget(ToolRun *run) {
    if (!run->folder)
        return;
    int folder = open(run->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0) {
        for (int file = 0; file < FILE_COUNT; file++)
            unlinkat(folder, FILE_NAMES[file], 0);
        close(folder);
    }
    rmdir(run->folder);
    run->folder = NULL;
}

static int write_file(const Job *job, File which, const char *bytes, size_t length) {
    FILE *file = fopen(job->paths[which], "wbe");
    if (!file)
        return fail_on_file(job, job->paths[which]);
    bool is_written = fwrite(bytes, 1, length, file) == length;
    return !fclose(file) && is_written ? IRDB_OK : fail_on_file(job, job->paths[which]);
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

/* The child leads a process group, so that stopping a wrapper script stops what it started. Returns
 * an errno value. */
static int spawn_with(const Job *job, posix_spawn_file_actions_t *actions,
                      posix_spawnattr_t *attributes, pid_t *child) {
    enum { CREATE = O_WRONLY | O_CREAT | O_TRUNC, PRIVATE = 0600 };
    char **words = BUFFER_ITEMS(&job->run->command, char *);
    TRY(posix_spawn_file_actions_addopen(actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0));
    TRY(posix_spawn_file_actions_addopen(actions, STDOUT_FILENO, job->paths[PRINTED], CREATE,
                                         PRIVATE));
    TRY(posix_spawn_file_actions_addopen(actions, STDERR_FILENO, job->paths[SAID], CREATE,
                                         PRIVATE));
    TRY(posix_spawnattr_setflags(attributes, POSIX_SPAWN_SETPGROUP));
    return posix_spawnp(child, words[0], actions, attributes, words, environ);
}

static int spawn(const Job *job, pid_t *child) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    if (posix_spawn_file_actions_init(&actions))
        return IRDB_NOMEM;
    int error = posix_spawnattr_init(&attributes);
    if (!error) {
        error = spawn_with(job, &actions, &attributes, child);
        posix_spawnattr_destroy(&attributes);
    }
    posix_spawn_file_actions_destroy(&actions);
    if (!error || error == ENOMEM)
        return error ? IRDB_NOMEM : IRDB_OK;
    return FAIL(job->diagnostics, job->run->place, "cannot run the opt tool '%s': %s",
                job->tool->program.data, strerror(error));
}

/* Waits for the child, or ends it on an interrupt. */
static int await(const Job *job, pid_t child, int *ending, bool *is_interrupted) {
    const volatile sig_atomic_t *interrupted = job->tool->db->interrupted;
    for (;;) {
        *is_interrupted = interrupted && *interrupted;
        if (*is_interrupted)
            kill(-child, SIGKILL);
        pid_t ended = waitpid(child, ending, *is_interrupted ? 0 : WNOHANG);
        if (ended == child)
            return IRDB_OK;
        if (ended < 0 && errno != EINTR)
            return FAIL(job->diagnostics, job->run->place, "cannot wait for the opt tool '%s': %s",
                        tool_name(job->tool), strerror(errno));
        nanosleep(&(struct timespec){0, POLL_NANOSECONDS}, NULL);
    }
}

static void put_shell_word(Buffer *out, const char *word) {
    buffer_putc(out, '\'');
    for (; *word; word++) {
        if (*word == '\'')
            buffer_puts(out, "'\\'");
        buffer_putc(out, *word);
    }
    buffer_putc(out, '\'');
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
    if (WIFSIGNALED(ending))
        return fail_on_crash(job, WTERMSIG(ending));
    job->run->exit_status = WEXITSTATUS(ending);
    int signal_number = job->run->exit_status - SHELL_SIGNAL_BASE;
    if (signal_number > 0 && signal_number < NSIG)
        return fail_on_crash(job, signal_number);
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
