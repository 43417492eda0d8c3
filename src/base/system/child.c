#include "base/system/child.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#ifndef _GNU_SOURCE
extern char **environ;
#endif

enum { SHELL_SIGNAL_BASE = 128, POLL_NANOSECONDS = 1000000, UNNUMBERED = 1 << 20 };

/* How new the file is: NN for NAME-NN, more for NAME, and 0 for any other. */
static long version_rank(const char *name, bool needs_number, const char *file) {
    if (!starts_with(file, name))
        return 0;
    const char *suffix = file + strlen(name);
    if (!*suffix)
        return needs_number ? 0 : UNNUMBERED;
    char *end = NULL;
    long number = *suffix == '-' ? strtol(suffix + 1, &end, 10) : 0;
    return number > 0 && number < UNNUMBERED && !*end ? number : 0;
}

/* Makes `program` the newest in the folder, if that is newer than *best. */
static int search_folder(const char *folder, const char *name, bool needs_number, long *best,
                         Buffer *program) {
    DIR *listing = opendir(folder);
    if (!listing)
        return errno == ENOMEM ? IRDB_NOMEM : IRDB_OK;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        long rank = version_rank(name, needs_number, entry->d_name);
        if (rank > *best && !faccessat(dirfd(listing), entry->d_name, X_OK, 0)) {
            *best = rank;
            buffer_truncate(program, 0);
            buffer_printf(program, "%s/%s", folder, entry->d_name);
        }
    }
    closedir(listing);
    return buffer_status(program);
}

int find_newest_program(const char *name, bool needs_number, Buffer *program) {
    const char *path = getenv("PATH");
    Buffer folders = {0};
    buffer_puts(&folders, path ? path : "");
    int status = buffer_status(&folders);
    long best = 0;
    for (char *folder = folders.data, *colon; status == IRDB_OK && folder;
         folder = colon ? colon + 1 : NULL) {
        if ((colon = strchr(folder, ':')) != NULL)
            *colon = '\0';
        status = search_folder(folder, name, needs_number, &best, program);
    }
    buffer_free(&folders);
    return status;
}

static int redirect(posix_spawn_file_actions_t *actions, int descriptor, const char *path) {
    enum { PRIVATE = 0600 };
    int flags = descriptor == STDIN_FILENO ? O_RDONLY : O_WRONLY | O_CREAT | O_TRUNC;
    return posix_spawn_file_actions_addopen(actions, descriptor, path ? path : "/dev/null", flags,
                                            PRIVATE);
}

/* A signal that irdb ignores would stay ignored, and a pipeline relies on SIGPIPE. */
static int start_with(const char *const *words, ChildFiles files,
                      posix_spawn_file_actions_t *actions, posix_spawnattr_t *attributes,
                      pid_t *child) {
    sigset_t restored;
    sigemptyset(&restored);
    sigaddset(&restored, SIGPIPE);
    sigaddset(&restored, SIGXFSZ);
    TRY(redirect(actions, STDIN_FILENO, files.input));
    TRY(redirect(actions, STDOUT_FILENO, files.printed));
    TRY(redirect(actions, STDERR_FILENO, files.said));
    TRY(posix_spawnattr_setsigdefault(attributes, &restored));
    TRY(posix_spawnattr_setflags(attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF));
    union {
        const char *const *given;
        char *const *passed;
    } arguments = {words};
    return posix_spawnp(child, words[0], actions, attributes, arguments.passed, environ);
}

int child_start(const char *const *words, ChildFiles files, pid_t *child) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    TRY(posix_spawn_file_actions_init(&actions));
    int error = posix_spawnattr_init(&attributes);
    if (!error) {
        error = start_with(words, files, &actions, &attributes, child);
        posix_spawnattr_destroy(&attributes);
    }
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

/* Until the child is waited for, its id can't pass to another group. */
static int end_group(pid_t child) {
    int ending = 0;
    kill(-child, SIGKILL);
    while (waitpid(child, &ending, 0) < 0 && errno == EINTR)
        continue;
    return ending;
}

int child_poll(pid_t child, bool *has_ended, int *ending) {
    siginfo_t about = {0};
    *has_ended = false;
    if (waitid(P_PID, (id_t)child, &about, WEXITED | WNOHANG | WNOWAIT) != 0)
        return errno == EINTR ? 0 : errno;
    *has_ended = about.si_pid == child;
    if (*has_ended)
        *ending = end_group(child);
    return 0;
}

void child_pause(void) {
    nanosleep(&(struct timespec){0, POLL_NANOSECONDS}, NULL);
}

void child_stop(pid_t child) {
    end_group(child);
}

int child_signal(int ending) {
    if (WIFSIGNALED(ending))
        return WTERMSIG(ending);
    int number = WEXITSTATUS(ending) - SHELL_SIGNAL_BASE;
    sigset_t signals; /* which takes only the number of a signal */
    return number > 0 && !sigemptyset(&signals) && !sigaddset(&signals, number) ? number : 0;
}

void put_shell_word(Buffer *out, const char *word) {
    buffer_putc(out, '\'');
    for (; *word; word++) {
        if (*word == '\'')
            buffer_puts(out, "'\\'");
        buffer_putc(out, *word);
    }
    buffer_putc(out, '\'');
}
