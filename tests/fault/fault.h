/* Fault injection. A scenario runs once, unharmed. At each point where a fault can strike it forks
 * a trial, which suffers the fault and is judged; then the files are put back and it goes on. */
#ifndef FAULT_H
#define FAULT_H

/* This harness alone needs glibc and the GNU linker. */
#define _GNU_SOURCE 1 /* NOLINT(bugprone-reserved-identifier) */

#include "irdb.h"

#define DATABASE "k.db"
#define JOURNAL DATABASE "-journal"
#define FORMAT_1_DATABASE "format-1.db" /* beside the inputs */
#define COUNT(array) (sizeof(array) / sizeof *(array))

/* ---- Faults ---- */

/* The calls that can be made to fail. */
enum {
    ON_WRITE = 1,
    ON_SYNC = 2,
    ON_TRUNCATE = 4,
    ON_DELETE = 8,
    ON_OPEN = 16,
    ON_READ = 32, /* of a file's contents, size or existence */
    ON_LOCK = 64,
    ON_MALLOC = 128, /* irdb's own malloc, calloc and realloc */
    ON_ARENA = 256,  /* any allocation from an arena, as each may be the one that needs a chunk */
    ON_SQLITE = 512  /* SQLite's allocator */
};

typedef enum Effect { KILL, KILL_HALF_WAY, IO_ERROR, DISK_FULL, NO_MEMORY } Effect;

typedef struct Fault {
    const char *name;
    unsigned calls;
    Effect effect;
    bool persists; /* every later call fails too */
} Fault;

/* Hears of each point of a run that no fault has struck. It may strike by setting `injected`. */
extern void (*on_point)(unsigned call);
extern const Fault *injected; /* NULL before the strike, and once the fault is over */

/* Passes a point of the kind `call`, and says whether it is to fail. */
bool strikes(unsigned call);

/* Blocks that irdb and SQLite have allocated and not freed. */
extern long live_blocks;

/* Both must come before any other use of SQLite. */
bool install_allocator(void);
bool install_vfs(void);

/* ---- What a fork does not copy ---- */

/* Zeroed memory that children share. Like the rest of this part, it aborts if it fails. */
void *shared_memory(size_t size);

/* The allocator of irdb and SQLite. */
void heap_create(void);
void *heap_allocate(size_t size);
size_t heap_size(void *block);
void heap_release(void *block);
/* As fork(). In the parent it returns once the child has ended, with how in `ending`. */
int heap_fork(int *ending);

enum { LARGEST_FILE = 1 << 20, MOST_DESCRIPTORS = 64 };

typedef struct Image {
    char bytes[LARGEST_FILE];
    size_t size;
} Image;

void image_read(Image *image, const char *path);
void image_write(const Image *image, const char *path);

/* Keeps the database, its journal and the open temporary files, to be put back under the same
 * names and descriptors. */
void files_save(void);
void files_restore(void);

/* ---- Scenarios ---- */

/* Adds to the hash that `context` points to. */
int hash_output(void *context, const char *bytes, size_t length);

typedef int Action(irdb *db, uint64_t *output);

enum {
    OPENS = 1,      /* faults strike irdb_open() too */
    CREATES = 2,    /* there is no file at first */
    READS = 4,      /* it changes nothing */
    IS_FORMAT_1 = 8 /* the database is FORMAT_1_DATABASE at first */
};

typedef struct Scenario {
    const char *name;
    int preparation; /* for prepare() */
    unsigned flags;
    Action *run;
} Scenario;

extern const Scenario SCENARIOS[]; /* ended by one with no name */

/* Writes the inputs into the current folder, and does the first `stages` of a fixed history. */
int write_inputs(const char *payload_or_null);
int prepare(irdb *db, int stages);

/* Unpacks FORMAT_1_DATABASE into `folder`. The current folder must be the checkout. */
bool unpack_format_1(const char *folder);

/* Hashes the IR, the handles, the sessions and the steps that succeeded. */
int hash_state(irdb *db, uint64_t *hash);

/* ---- Trials ---- */

/* Makes the scenario's database in the current folder, learns what it does unharmed while `count`
 * hears of its points, and runs it again for `visit`. Prints what is wrong and returns false, if
 * one of these runs fails. `count` is called in a child process. */
bool trials_run(const Scenario *scenario, void (*count)(unsigned), void (*visit)(unsigned));

/* For `visit`: forks a trial of `fault`, in which it returns NULL with the fault injected. In the
 * parent it returns what was wrong with the outcome, or NULL. If the call under test fails and
 * `is_retried`, in shared memory, is false, the trial sets that and makes the call again. */
const char *trial(const Fault *fault, bool *is_retried);

/* Ends a trial as a kill would, and judges the files that it leaves. */
_Noreturn void trial_die(void);

#endif
