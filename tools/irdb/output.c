/* Where a command's results go. */
#include "cli.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool same_file(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static int refuse_database(const char *path, const char *database) {
    struct stat ours;
    struct stat theirs;
    if (database && !stat(path, &ours) && !stat(database, &theirs) && same_file(&ours, &theirs))
        return fail(IRDB_ERROR, "cannot write '%s': it is the database", path);
    return IRDB_OK;
}

static int fail_to_write(const Output *output, int error) {
    if (output->name)
        return fail(IRDB_IO, "cannot write '%s': %s", output->name, strerror(error));
    return fail(IRDB_IO, "cannot write the output: %s", strerror(error));
}

static mode_t new_file_mode(void) {
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

/* Opens a file beside the one that `path` leads to, so that a link to that stays a link. */
static FILE *open_temporary(Output *output, const char *path, const struct stat *existing) {
    if (existing && access(path, W_OK) != 0)
        return NULL;
    char *name = NULL;
    output->target = existing ? realpath(path, NULL) : strdup(path);
    if (!output->target || asprintf(&name, "%s.XXXXXX", output->target) < 0)
        return NULL;
    int file = mkostemp(name, O_CLOEXEC);
    if (file < 0) {
        free(name);
        return NULL;
    }
    output->temporary = name;
    fchmod(file, existing ? existing->st_mode & 0777 : new_file_mode());
    return fdopen(file, "w");
}

int output_open(Output *output, const char *path, const char *database) {
    *output = (Output){.file = stdout};
    if (!path || !strcmp(path, "-"))
        return IRDB_OK;
    if (refuse_database(path, database) != IRDB_OK)
        return IRDB_ERROR;
    struct stat about;
    struct stat standard;
    bool exists = !stat(path, &about);
    if (exists && !fstat(STDOUT_FILENO, &standard) && same_file(&about, &standard))
        return IRDB_OK;
    output->name = path;
    if (exists && !S_ISREG(about.st_mode))
        output->file = fopen(path, "we");
    else
        output->file = open_temporary(output, path, exists ? &about : NULL);
    return output->file ? IRDB_OK : fail_to_write(output, errno);
}

static void note_failure(Output *output, bool failed) {
    if (failed && !output->error)
        output->error = errno ? errno : EIO;
}

int output_write(void *context, const char *bytes, size_t length) {
    Output *output = context;
    struct stat about;
    bool may_stall = !fstat(fileno(output->file), &about) && !S_ISREG(about.st_mode);
    if (!output->error && may_stall)
        output->error = backlog_write(output, bytes, length);
    else if (!output->error)
        note_failure(output, fwrite(bytes, 1, length, output->file) < length);
    /* A command that changes the database must learn of a failure before it commits. */
    if (!output->error && output->outlives_reader)
        note_failure(output, fflush(output->file) != 0);
    return output->error && !(output->error == EPIPE && output->outlives_reader);
}

void output_printf(Output *output, const char *format, ...) {
    va_list arguments;
    if (!output->error)
        output->error = backlog_drain(output);
    va_start(arguments, format);
    note_failure(output, vfprintf(output->file, format, arguments) < 0);
    va_end(arguments);
}

/* What a command prints once it has committed cannot fail it. */
static void warn_of_lost_summary(const Output *output) {
    enum { LONGEST_MESSAGE = 200 };
    char message[LONGEST_MESSAGE];
    snprintf(message, sizeof message, "the command succeeded, but its summary is lost: %s",
             strerror(output->error));
    print_diagnostic(NULL, &(irdb_diagnostic){.severity = IRDB_WARNING, .message = message});
}

int output_close(Output *output, const char *database, int status) {
    if (output->backlog) {
        if (!output->error && status != IRDB_INTERRUPTED)
            output->error = backlog_drain(output);
        fclose(output->backlog);
    }
    if (output->file) {
        note_failure(output, fflush(output->file) != 0 || ferror(output->file));
        note_failure(output, output->file != stdout && fclose(output->file) != 0);
    }
    if (output->error == EPIPE)
        status = status == IRDB_IO && !output->outlives_reader ? IRDB_OK : status;
    else if (output->error && status == IRDB_OK && output->outlives_reader && !output->temporary)
        warn_of_lost_summary(output);
    else if (output->error)
        status = fail_to_write(output, output->error);
    if (output->temporary) {
        /* The command may have created the database under this very name. */
        if (status == IRDB_OK)
            status = refuse_database(output->name, database);
        if (status == IRDB_OK && rename(output->temporary, output->target) != 0)
            status = fail_to_write(output, errno);
        if (status != IRDB_OK)
            unlink(output->temporary);
    }
    free(output->temporary);
    free(output->target);
    return status;
}
