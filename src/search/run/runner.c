#include "search/run/runner.h"

#include "base/system/child.h"
#include "base/system/scratch.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>

enum { NOT_EXECUTABLE = 126, NOT_FOUND = 127, SHOWN_LINES = 5 };

/* A trial that is under way. */
typedef struct Job {
    Trial *trial; /* NULL while the job is free */
    Arena arena;
    const char *folder;
    ChildFiles files;
    pid_t child; /* 0 if there is none */
    double start;
} Job;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static int fail_on_file(Db *db, const char *path) {
    if (errno == ENOMEM)
        return IRDB_NOMEM;
    return FAIL_WITH(IRDB_IO, db->diagnostics, NOWHERE, "cannot write '%s' for the command: %s",
                     path, strerror(errno));
}

static int write_files(Db *db, Job *job) {
    const char *folder;
    if (!scratch_make_folder(&job->arena, &folder))
        return fail_on_file(db, folder);
    job->folder = folder;
    ChildFiles files = {arena_printf(&job->arena, "%s/input.mlir", folder),
                        arena_printf(&job->arena, "%s/stdout.txt", folder),
                        arena_printf(&job->arena, "%s/stderr.txt", folder)};
    if (!files.input || !files.printed || !files.said)
        return IRDB_NOMEM;
    job->files = job->trial->keeps_output ? files : (ChildFiles){.input = files.input};
    if (!scratch_write(files.input, buffer_text(job->trial->ir), job->trial->ir->length))
        return fail_on_file(db, files.input);
    return IRDB_OK;
}

static int start_job(Db *db, const irdb_command *command, Job *job, Trial *trial) {
    job->trial = trial;
    TRY(write_files(db, job));
    Buffer line = {0};
    put_command(&line, command->text, job->files.input);
    const char *const words[] = {"/bin/sh", "-c", buffer_text(&line), NULL};
    job->start = now();
    int error = line.failed ? ENOMEM : child_start(words, job->files, &job->child);
    buffer_free(&line);
    if (!error)
        return IRDB_OK;
    job->child = 0;
    if (error == ENOMEM)
        return IRDB_NOMEM;
    return FAIL(db->diagnostics, NOWHERE, "cannot start the command: %s", strerror(error));
}

static void end_job(Job *job) {
    if (job->child)
        child_stop(job->child);
    if (job->folder)
        scratch_remove_folder(job->folder);
    arena_free(&job->arena);
    *job = (Job){0};
}

/* A file that the command has removed counts as empty. */
static int read_tail(const char *path, Buffer *text) {
    buffer_truncate(text, 0);
    if (!path)
        return IRDB_OK;
    TRY(buffer_reset(text, KEPT_OUTPUT_BYTES, 0));
    FILE *file = fopen(path, "rbe");
    size_t length = 0;
    if (file) {
        if (!fseek(file, -KEPT_OUTPUT_BYTES, SEEK_END) || !fseek(file, 0, SEEK_SET))
            length = fread(text->data, 1, KEPT_OUTPUT_BYTES, file);
        fclose(file);
    }
    buffer_truncate(text, length);
    return IRDB_OK;
}

static void note_ending(Trial *trial, int ending) {
    int number = child_signal(ending);
    trial->code = number ? number : WEXITSTATUS(ending);
    if (number)
        trial->ending = ENDING_CRASHED;
    else if (trial->code == NOT_EXECUTABLE || trial->code == NOT_FOUND)
        trial->ending = ENDING_MISSING;
    else
        trial->ending = ENDING_EXITED;
}

/* Frees the job if its command has ended, or is out of time. */
static int poll_job(Db *db, const irdb_command *command, Job *job) {
    Trial *trial = job->trial;
    bool has_ended;
    int ending = 0;
    int error = child_poll(job->child, &has_ended, &ending);
    if (error)
        return FAIL(db->diagnostics, NOWHERE, "cannot wait for the command: %s", strerror(error));
    trial->seconds = now() - job->start;
    if (has_ended) {
        note_ending(trial, ending);
    } else if (command->timeout > 0 && trial->seconds >= command->timeout) {
        child_stop(job->child);
        trial->ending = ENDING_TIMED_OUT;
        trial->seconds = command->timeout;
    } else {
        return IRDB_OK;
    }
    job->child = 0;
    TRY(read_tail(job->files.printed, &trial->printed));
    TRY(read_tail(job->files.said, &trial->said));
    end_job(job);
    return IRDB_OK;
}

static int run_on_jobs(Db *db, const irdb_command *command, Trial *trials, size_t count, Job *jobs,
                       int job_count) {
    for (size_t started = 0;; child_pause()) {
        bool is_busy = false;
        TRY(db_check_interrupt(db));
        for (Job *job = jobs; job < jobs + job_count; job++) {
            if (job->trial)
                TRY(poll_job(db, command, job));
            if (!job->trial && started < count)
                TRY(start_job(db, command, job, &trials[started++]));
            is_busy |= job->trial != NULL;
        }
        if (!is_busy)
            return IRDB_OK;
    }
}

int run_trials(Db *db, const irdb_command *command, Trial *trials, size_t count) {
    if (!command->text || !command->text[strspn(command->text, " \t\n")])
        return FAIL_WITH(IRDB_MISUSE, db->diagnostics, NOWHERE, "the command to run is empty");
    if (command->jobs < 0 || command->jobs > MOST_JOBS)
        return FAIL_WITH(IRDB_MISUSE, db->diagnostics, NOWHERE,
                         "the number of jobs must be from 1 to %d, not %d", MOST_JOBS,
                         command->jobs);
    int job_count = command->jobs ? command->jobs : 1;
    Job *jobs = calloc((size_t)job_count, sizeof *jobs);
    if (!jobs)
        return IRDB_NOMEM;
    int status = run_on_jobs(db, command, trials, count, jobs, job_count);
    for (int i = 0; i < job_count; i++)
        end_job(&jobs[i]);
    free(jobs);
    return status;
}

static void quote_last_lines(Diagnostics *diagnostics, const Buffer *said) {
    const char *text = buffer_text(said);
    size_t end = said->length;
    while (end && text[end - 1] == '\n')
        end--;
    size_t start = end;
    for (int lines = 0; start; start--)
        if (text[start - 1] == '\n' && ++lines == SHOWN_LINES)
            break;
    if (end)
        diagnose(diagnostics, IRDB_NOTE, NOWHERE, "it said: %.*s", (int)(end - start),
                 text + start);
}

void trial_explain(Diagnostics *diagnostics, irdb_severity severity, const Trial *trial,
                   const char *what) {
    switch (trial->ending) {
    case ENDING_EXITED:
        diagnose(diagnostics, severity, NOWHERE, "the command exits with status %d on %s",
                 trial->code, what);
        break;
    case ENDING_MISSING:
        diagnose(diagnostics, severity, NOWHERE,
                 "the command cannot be run on %s: a program in it is %s (exit status %d)", what,
                 trial->code == NOT_FOUND ? "not found" : "not executable", trial->code);
        break;
    case ENDING_CRASHED:
        diagnose(diagnostics, severity, NOWHERE, "the command crashed on %s: %s", what,
                 strsignal(trial->code));
        break;
    case ENDING_TIMED_OUT:
        diagnose(diagnostics, severity, NOWHERE,
                 "the command timed out on %s, and was stopped after %g s", what, trial->seconds);
        break;
    }
    quote_last_lines(diagnostics, &trial->said);
}

void trial_free(Trial *trial) {
    buffer_free(&trial->printed);
    buffer_free(&trial->said);
}
