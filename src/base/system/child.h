/* Starting another program, and learning how it ended. */
#ifndef BASE_CHILD_H
#define BASE_CHILD_H

#include "base/buffer.h"

#include <sys/types.h>

/* Puts in `program` the path of NAME on PATH, or else of the newest NAME-NN, if there is one.
 * With `needs_number`, only the second sort counts. */
int find_newest_program(const char *name, bool needs_number, Buffer *program);

/* The paths of a child's standard input, output and error. NULL stands for /dev/null. */
typedef struct ChildFiles {
    const char *input, *printed, *said;
} ChildFiles;

/* Starts words[0], which is looked up on PATH. The child leads a process group, so that stopping a
 * wrapper script stops what it started. Returns 0 or an errno value. */
int child_start(const char *const *words, ChildFiles files, pid_t *child);

/* Looks whether the child has ended, and if so kills what is left of its group and sets *ending as
 * waitpid() does. Returns 0 or an errno value. */
int child_poll(pid_t child, bool *has_ended, int *ending);
/* Sleeps for as long as is right between two polls. */
void child_pause(void);
/* Kills the child's group, and waits for the child. */
void child_stop(pid_t child);

/* The signal that ended the child, or that its exit status reports as a shell's does; or 0. */
int child_signal(int ending);

/* Appends the word in single quotes, as `sh` reads it. */
void put_shell_word(Buffer *out, const char *word);

#endif
