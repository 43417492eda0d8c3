/* Fault injection: each scenario is run once for each point at which each fault can strike. */
#ifndef FAULT_H
#define FAULT_H

#include "irdb.h"

#define DATABASE "k.db"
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

enum { CALL_KINDS = 10 };

typedef enum Effect { KILL, KILL_HALF_WAY, IO_ERROR, DISK_FULL, NO_MEMORY } Effect;

typedef struct Fault {
    const char *name;
    unsigned calls;
    Effect effect;
    bool persists; /* every later call fails too */
} Fault;

enum { DEEPEST_PATH = 48, MOST_POINTS = 1 << 22, KILLED = 42 };

/* Targets that strike nowhere. */
enum { COUNT_POINTS = -1, RECORD_PATHS = -2 };

/* The state of the injection, in memory that a trial shares with the process that forked it. */
typedef struct Injection {
    const Fault *fault;      /* NULL while nothing is injected */
    long target;             /* the point to strike at, from 0 */
    long points;             /* how many have been passed */
    long census[CALL_KINDS]; /* of each kind, in the last trial that had COUNT_POINTS */
    int depth;
    uintptr_t path[DEEPEST_PATH]; /* the calls in this program that led to the strike */
    uint32_t paths[MOST_POINTS];  /* a hash of those for each point */
} Injection;

extern Injection *injection;

/* Passes a point of the kind `call`, and says whether it is to fail. */
bool strikes(unsigned call);

/* Blocks that irdb and SQLite have allocated and not freed. */
extern long live_blocks;

/* Both must come before any other use of SQLite. */
bool install_allocator(void);
bool install_vfs(void);

/* ---- Scenarios ---- */

/* Adds to the hash that `context` points to. */
int hash_output(void *context, const char *bytes, size_t length);

typedef int Action(irdb *db, uint64_t *output);

enum {
    OPENS = 1,   /* faults strike irdb_open() too */
    CREATES = 2, /* there is no file at first */
    READS = 4    /* it changes nothing */
};

typedef struct Scenario {
    const char *name;
    int preparation; /* for prepare() */
    unsigned flags;
    Action *run;
} Scenario;

extern const Scenario SCENARIOS[]; /* ended by one with no name */

/* Writes the inputs into the current folder, and does the first `stages` of a fixed history. */
int write_inputs(void);
int prepare(irdb *db, int stages);

/* Hashes the IR, the handles, the sessions and the steps that succeeded. */
int hash_state(irdb *db, uint64_t *hash);

/* ---- Trials ---- */

/* Makes the scenario's database in an empty current folder, and learns what it does unharmed. */
bool trials_begin(const Scenario *scenario);
/* Runs it in a child process with `fault` at `point`. Prints what is
 * wrong with the outcome and returns false, if anything is. */
bool trial(const Fault *fault, long point);
void trials_end(void);

#endif
