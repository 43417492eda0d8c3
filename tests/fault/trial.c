/* The runs of a scenario, and what must hold after a fault has struck one. */
#include "fault.h"

#include "base/map.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { REMEMBERED_FILES = 1 << 14, PATIENCE_SECONDS = 120 };

typedef enum State { UNKNOWN, OLD, NEW } State;

/* What trials learn, in memory that they share with the process that forks them. */
typedef struct Findings {
    uint64_t states[NEW + 1], output;
    char complaint[512];
    Image original, latest;
    /* Most trials leave one of a few files, and each of those is checked once. */
    struct {
        uint64_t hash;
        State state;
    } files[REMEMBERED_FILES];
} Findings;

static const Scenario *scenario;
static Findings *findings;
static irdb *db;
static char first_error[256];
static bool *is_retried; /* see trial() */
static long blocks_at_rest;
static int descriptors_at_rest;

/* Ends a child process unless `condition` holds. */
static void require(bool condition, const char *complaint) {
    if (condition)
        return;
    snprintf(findings->complaint, sizeof findings->complaint, "%s (%s)", complaint, first_error);
    _exit(1);
}

static void keep_error(void *context, const irdb_diagnostic *diagnostic) {
    (void)context;
    if (diagnostic->severity == IRDB_FAILURE && !*first_error)
        snprintf(first_error, sizeof first_error, "%s", diagnostic->message);
}

static bool exists(const char *path) {
    return !access(path, F_OK);
}

static int count_files(void) {
    int count = 0;
    DIR *folder = opendir(".");
    for (const struct dirent *entry; folder && (entry = readdir(folder)) != NULL;)
        count += entry->d_name[0] != '.';
    if (folder)
        closedir(folder);
    return count;
}

static int count_descriptors(void) {
    int count = 0;
    for (int descriptor = 0; descriptor < MOST_DESCRIPTORS; descriptor++)
        count += fcntl(descriptor, F_GETFD) >= 0;
    return count;
}

static int open_database(irdb **opened) {
    unsigned flags = scenario->flags & CREATES ? IRDB_OPEN_CREATE : 0;
    return irdb_open(DATABASE, flags, keep_error, NULL, opened);
}

static int run(uint64_t *output) {
    *output = 0;
    *first_error = '\0';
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
    Image *image = &findings->latest;
    if (!exists(DATABASE)) {
        require(scenario->flags & CREATES, "the database is gone");
        return OLD;
    }
    if (exists(JOURNAL)) { /* opening it plays that back */
        irdb *next = NULL;
        require(open_database(&next) == IRDB_OK, "the database does not recover");
        irdb_close(next);
    }
    image_read(image, DATABASE);
    if (image->size == findings->original.size &&
        !memcmp(image->bytes, findings->original.bytes, image->size))
        return OLD;
    uint64_t hash = hash_bytes(image->bytes, image->size);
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
    require(count_descriptors() == descriptors_at_rest, "a file was left open");
}

static void require_no_strays(void) {
    require(count_files() == exists(DATABASE) + exists(JOURNAL), "a stray file was left");
}

static void require_success(int status, uint64_t output) {
    require(status == IRDB_OK, "it fails again once the fault is over");
    require(find_state() == (scenario->flags & READS ? OLD : NEW), "it succeeded with no effect");
    require(!(scenario->flags & READS) || output == findings->output, "its output is wrong");
}

static void judge_failure(const Fault *fault, int status) {
    require(*first_error, "it failed with no diagnostic");
    require(status == (fault->effect == NO_MEMORY ? IRDB_NOMEM : IRDB_IO),
            "its status does not name the fault");
    require(!(scenario->flags & CREATES) || fault->persists || !count_files(),
            "it failed, but left a file");
    if (*is_retried)
        close_without_leaks();
    /* SQLite still has files to tidy once a commit has taken effect. */
    bool took_effect = find_state() == NEW;
    require(!took_effect || fault->effect == IO_ERROR, "it failed, but took effect");
    if (!took_effect && !*is_retried) {
        uint64_t output;
        *is_retried = true;
        status = run(&output);
        require_success(status, output);
    }
}

/* Ends a trial, whose run has returned. */
static _Noreturn void judge(int status, uint64_t output) {
    if (status != IRDB_OK && (scenario->flags & CREATES)) {
        irdb_close(db);
        db = NULL;
    }
    const Fault *fault = injected;
    injected = NULL;
    if (status == IRDB_OK) {
        require(!*first_error, "it succeeded, but reported an error");
        require_success(status, output);
    } else {
        judge_failure(fault, status);
    }
    close_without_leaks();
    require_no_strays();
    _exit(0);
}

/* A copy of a file is out of reach of the connections that have it open, and of their locks. */
static void abandon(const char *path) {
    if (!exists(path))
        return;
    image_read(&findings->latest, path);
    unlink(path);
    image_write(&findings->latest, path);
}

void trial_die(void) {
    injected = NULL;
    require_no_strays();
    abandon(DATABASE);
    abandon(JOURNAL);
    find_state();
    _exit(0);
}

/* Returns true in a child. The parent returns once that has ended, with its complaint or NULL. */
static bool branch(const char **complaint) {
    int ending = 0;
    *complaint = NULL;
    snprintf(findings->complaint, sizeof findings->complaint, "it ended early");
    if (!heap_fork(&ending))
        return true;
    if (ending)
        *complaint = WIFSIGNALED(ending) ? strsignal(WTERMSIG(ending)) : findings->complaint;
    return false;
}

const char *trial(const Fault *fault, bool *retried) {
    const char *complaint;
    files_save();
    if (branch(&complaint)) {
        alarm(PATIENCE_SECONDS);
        on_point = NULL;
        injected = fault;
        is_retried = retried;
    } else {
        files_restore();
    }
    return complaint;
}

static void make_database(void) {
    unlink(JOURNAL);
    unlink(DATABASE);
    if (scenario->flags & IS_FORMAT_1) {
        image_read(&findings->original, "../" FORMAT_1_DATABASE);
        image_write(&findings->original, DATABASE);
    }
    require(irdb_open(DATABASE, IRDB_OPEN_CREATE, keep_error, NULL, &db) == IRDB_OK &&
                prepare(db, scenario->preparation) == IRDB_OK,
            "its database cannot be made");
    irdb_close(db);
    if (exists(DATABASE))
        image_read(&findings->original, DATABASE);
    findings->states[OLD] = checked_state();
}

/* Runs the scenario from its start, with `listener` hearing of each point. */
static void walk(void (*listener)(unsigned), uint64_t *output) {
    unlink(DATABASE);
    if (!(scenario->flags & CREATES))
        image_write(&findings->original, DATABASE);
    require((scenario->flags & OPENS) || open_database(&db) == IRDB_OK, "it does not open");
    on_point = listener;
    int status = run(output);
    on_point = NULL;
    if (injected)
        judge(status, *output);
    require(status == IRDB_OK, "it fails with no fault");
}

static void learn_outcome(void (*count)(unsigned)) {
    walk(count, &findings->output);
    close_without_leaks();
    findings->states[NEW] = checked_state();
    require((findings->states[OLD] == findings->states[NEW]) == !!(scenario->flags & READS),
            "only reads may leave the state as it was, and they must");
}

/* The last check shows that no trial has left a trace in the run that it was forked from. */
static void run_trials(void (*visit)(unsigned)) {
    uint64_t output;
    walk(visit, &output);
    require_success(IRDB_OK, output);
    close_without_leaks();
}

bool trials_run(const Scenario *next, void (*count)(unsigned), void (*visit)(unsigned)) {
    const char *complaint;
    scenario = next;
    findings = shared_memory(sizeof *findings);
    blocks_at_rest = live_blocks;
    descriptors_at_rest = count_descriptors();
    if (branch(&complaint)) {
        make_database();
        _exit(0);
    }
    if (!complaint && branch(&complaint)) {
        learn_outcome(count);
        _exit(0);
    }
    if (!complaint && branch(&complaint)) {
        run_trials(visit);
        _exit(0);
    }
    if (complaint)
        printf("FAIL %s: %s\n", scenario->name, complaint);
    munmap(findings, sizeof *findings);
    return !complaint;
}
