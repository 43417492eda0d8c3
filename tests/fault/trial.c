/* One run of a scenario under one fault, and what must hold after it. */
#include "fault.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define JOURNAL DATABASE "-journal"

enum { LARGEST_FILE = 1 << 20, REMEMBERED_FILES = 1024, PATIENCE_SECONDS = 120 };

typedef enum State { UNKNOWN, OLD, NEW } State;

/* What trials learn, in memory that they share with the process that forks them. */
typedef struct Findings {
    uint64_t states[NEW + 1], output;
    char complaint[256];
    char error[256]; /* the first one that irdb reported */
    /* Most trials leave one of a few files, and each of those is checked once. */
    struct {
        uint64_t hash;
        State state;
    } files[REMEMBERED_FILES];
} Findings;

typedef struct Image {
    char bytes[LARGEST_FILE];
    size_t size;
} Image;

static const Scenario *scenario;
static Findings *findings;
static Image original;
static irdb *db; /* open before the fork, unless the scenario OPENS */
static long blocks_at_rest;
static int files_at_rest;

/* Ends a child process unless `condition` holds. */
static void require(bool condition, const char *complaint) {
    if (condition)
        return;
    snprintf(findings->complaint, sizeof findings->complaint, "%s", complaint);
    _exit(1);
}

static void keep_error(void *context, const irdb_diagnostic *diagnostic) {
    (void)context;
    if (diagnostic->severity == IRDB_FAILURE && !*findings->error)
        snprintf(findings->error, sizeof findings->error, "%s", diagnostic->message);
}

static bool exists(const char *path) {
    return !access(path, F_OK);
}

static int count_entries(const char *path) {
    int count = 0;
    DIR *folder = opendir(path);
    for (const struct dirent *entry; folder && (entry = readdir(folder)) != NULL;)
        count += entry->d_name[0] != '.';
    if (folder)
        closedir(folder);
    return count;
}

static bool read_database(Image *image) {
    int file = open(DATABASE, O_RDONLY);
    ssize_t size = file < 0 ? -1 : read(file, image->bytes, sizeof image->bytes);
    image->size = size < 0 ? 0 : (size_t)size;
    return size >= 0 && !close(file) && size < LARGEST_FILE;
}

/* It is written in place, as `db` has it open. */
static bool restore_database(void) {
    unlink(JOURNAL);
    if (scenario->flags & CREATES)
        return !exists(DATABASE) || !unlink(DATABASE);
    int file = open(DATABASE, O_WRONLY);
    return file >= 0 && write(file, original.bytes, original.size) == (ssize_t)original.size &&
           !ftruncate(file, (off_t)original.size) && !close(file);
}

static int open_database(irdb **opened) {
    unsigned flags = scenario->flags & CREATES ? IRDB_OPEN_CREATE : 0;
    return irdb_open(DATABASE, flags, keep_error, NULL, opened);
}

static int run(uint64_t *output) {
    *output = 0;
    *findings->error = '\0';
    int status = db ? IRDB_OK : open_database(&db);
    return status == IRDB_OK ? scenario->run(db, output) : status;
}

/* The state as the next process to open the file finds it. */
static uint64_t checked_state(void) {
    irdb *next = NULL;
    uint64_t state = 0;
    require(open_database(&next) == IRDB_OK, "the database does not open");
    require(hash_state(next, &state) == IRDB_OK, "the database cannot be read");
    require(irdb_check(next) == IRDB_OK, "the database fails its check");
    irdb_close(next);
    return state;
}

static State find_state(void) {
    static Image image;
    if (!exists(DATABASE)) {
        require(scenario->flags & CREATES, "the database is gone");
        return OLD;
    }
    if (exists(JOURNAL)) { /* opening it plays that back */
        irdb *next = NULL;
        require(open_database(&next) == IRDB_OK, "the database does not recover");
        irdb_close(next);
    }
    require(read_database(&image), "the database is too large for this test");
    if (image.size == original.size && !memcmp(image.bytes, original.bytes, image.size))
        return OLD;
    uint64_t hash = 0;
    hash_output(&hash, image.bytes, image.size);
    size_t slot = (hash >> 32) % REMEMBERED_FILES;
    if (findings->files[slot].hash != hash) {
        uint64_t state = checked_state();
        require(state == findings->states[OLD] || state == findings->states[NEW],
                "the state is neither the old nor the new");
        findings->files[slot].hash = hash;
        findings->files[slot].state = state == findings->states[OLD] ? OLD : NEW;
    }
    return findings->files[slot].state;
}

static void close_without_leaks(void) {
    irdb_close(db);
    db = NULL;
    require(live_blocks == blocks_at_rest, "memory leaked");
    require(count_entries("/proc/self/fd") == files_at_rest, "a file was left open");
}

static void require_no_strays(void) {
    require(count_entries(".") == exists(DATABASE) + exists(JOURNAL), "a stray file was left");
}

static void require_success(int status, uint64_t output) {
    require(status == IRDB_OK, "it fails again once the fault is over");
    require(find_state() == (scenario->flags & READS ? OLD : NEW), "it succeeded with no effect");
    require(!(scenario->flags & READS) || output == findings->output, "its output is wrong");
}

static void suffer_fault(const Fault *fault) {
    uint64_t output;
    injection->fault = fault;
    int status = run(&output);
    if (status != IRDB_OK && (scenario->flags & CREATES)) {
        irdb_close(db);
        db = NULL;
    }
    injection->fault = NULL;
    if (status == IRDB_OK) {
        require(!*findings->error, "it succeeded, but reported an error");
    } else {
        require(*findings->error, "it failed with no diagnostic");
        require(status == (fault->effect == NO_MEMORY ? IRDB_NOMEM : IRDB_IO),
                "its status does not name the fault");
        require(!(scenario->flags & CREATES) || fault->persists || !count_entries("."),
                "it failed, but left a file");
        /* SQLite still has files to tidy once a commit has taken effect. */
        bool took_effect = find_state() == NEW;
        require(!took_effect || fault->effect == IO_ERROR, "it failed, but took effect");
        status = took_effect ? IRDB_OK : run(&output);
    }
    require_success(status, output);
    close_without_leaks();
    require_no_strays();
}

static void inspect_after_kill(const Fault *fault) {
    (void)fault;
    require_no_strays();
    find_state();
}

static void learn_outcome(const Fault *fault) {
    (void)fault;
    findings->states[OLD] = checked_state();
    require(run(&findings->output) == IRDB_OK, "it fails with no fault");
    close_without_leaks();
    findings->states[NEW] = checked_state();
    require((findings->states[OLD] == findings->states[NEW]) == !!(scenario->flags & READS),
            "only reads may leave the state as it was, and they must");
}

/* Returns the exit status. */
static int in_child(void (*work)(const Fault *), const Fault *fault) {
    int ending = 0;
    *findings->complaint = '\0';
    pid_t child = fork();
    if (!child) {
        alarm(PATIENCE_SECONDS);
        work(fault);
        _exit(0);
    }
    if (child < 0 || waitpid(child, &ending, 0) != child)
        return 1;
    if (WIFSIGNALED(ending))
        snprintf(findings->complaint, sizeof findings->complaint, "%s",
                 strsignal(WTERMSIG(ending)));
    return WIFSIGNALED(ending) ? 1 : WEXITSTATUS(ending);
}

bool trials_begin(const Scenario *next) {
    scenario = next;
    findings =
        mmap(NULL, sizeof *findings, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (findings == MAP_FAILED)
        return false;
    int status = irdb_open(DATABASE, IRDB_OPEN_CREATE, keep_error, NULL, &db);
    if (status == IRDB_OK)
        status = prepare(db, scenario->preparation);
    irdb_close(db);
    db = NULL;
    read_database(&original);
    blocks_at_rest = live_blocks;
    files_at_rest = count_entries("/proc/self/fd");
    if (status == IRDB_OK && !(scenario->flags & OPENS))
        status = open_database(&db);
    if (status == IRDB_OK && in_child(learn_outcome, NULL) == 0)
        return true;
    printf("FAIL %s: %s (%s)\n", scenario->name, findings->complaint, findings->error);
    return false;
}

bool trial(const Fault *fault, long point) {
    injection->target = point;
    injection->points = injection->depth = 0;
    int ending = restore_database() ? in_child(suffer_fault, fault) : 1;
    injection->fault = NULL;
    if (ending == KILLED)
        ending = in_child(inspect_after_kill, fault);
    if (ending == 0 && injection->points > point)
        return true;
    printf("FAIL %s %s %ld: %s (%s)\n    at", scenario->name, fault->name, point,
           ending ? findings->complaint : "the point was not reached", findings->error);
    for (int i = 0; i < injection->depth; i++)
        printf(" %#lx", (unsigned long)injection->path[i]);
    putchar('\n');
    return false;
}

void trials_end(void) {
    irdb_close(db);
    db = NULL;
    unlink(JOURNAL);
    unlink(DATABASE);
    munmap(findings, sizeof *findings);
}
